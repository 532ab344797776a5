"""The others at a hosted table: who is there and ready, what they say, and what they point at."""

import math
import time
from collections.abc import Callable
from typing import Any

from game.drawing.rect import Rect

from game.drawing.canvas import Point
from game.drawing.theme import Colour, Theme
from game.host.places import Place, Role
from game.host.seat import TableSitting
from game.host.table import Table
from game.host.talk import Remark
from game.window.controls import DrawnDialog
from game.window.app import App
from game.window.controls import Controls, Row, Spot, Style
from game.window.mode import Mode
from game.window.screens.dialogs import Dialog
from game.ui.textbox import TextBox
from game.ui.watch import Watch

STRIP = 32  # its height
MARK_SECONDS = 6
PULSE_SECONDS = 1.2
LONGEST_REMARK = 120


def presence_of(table: Table, place: Place) -> str:
    if place.role is Role.HOST:
        return "at the host's screen"
    if place.role is Role.WATCHER:
        return f"{table.present[place] or 'nobody'} watching"
    if table.present[place]:
        return "here"
    return "away" if place in table.has_come else "not here yet"


def _state_of(table: Table, place: Place) -> str:
    if place.left_to_the_captain:
        return "captain"
    awaited = bool(table.wanted_of(place))
    left = table.seconds_left(place)
    clock = f" {math.ceil(left) // 60}:{math.ceil(left) % 60:02}" if awaited and left is not None else ""
    if place.role is Role.GUEST and not table.present[place]:
        return presence_of(table, place) + clock
    if table.plotting_in_secret:
        return f"plotting{clock}" if awaited else "ready"
    return f"to act{clock}" if awaited else ""


def _colour_of(theme: Theme, side: int | None) -> Colour:
    return theme.ink if side is None else theme.side(side)


def _in_words(remark: Remark) -> str:
    return f"{remark.speaker}: {remark.text}" if remark.speaker else remark.text


class Company:
    def __init__(self, app: App, seat: TableSitting, mode: Mode[Any]) -> None:
        self.app = app
        self.seat = seat
        self.table = seat.table
        self.mode = mode
        self.pointing = False  # the next click on the board is to point
        self._clocks = Watch(lambda: self._states() if self.table.arrangements.clock else None)
        self._marks = Watch(lambda: list(self._ages()))

    @property
    def _side(self) -> int | None:
        return self.seat.sides[0] if len(self.seat.sides) == 1 else None

    def _states(self) -> list[tuple[Place, str]]:
        return [(each, _state_of(self.table, each)) for each in self.table.places if each.side is not None]

    def _ages(self) -> dict[str, float]:
        """The age in seconds of each mark that still shows, by who made it."""
        now = time.monotonic()
        return {
            name: now - mark.made_at
            for name, mark in self.table.talk.marks.items()
            if now - mark.made_at < MARK_SECONDS
        }

    def update(self, seconds: float) -> bool:
        ticked = self._clocks.changed()
        marked = self._marks.changed()
        pulsing = any(age < PULSE_SECONDS + 0.3 for age in self._ages().values())
        return ticked or marked or pulsing

    def _point(self, point: Point) -> None:
        self.pointing = False
        self.table.point_at(self.mode.figures_at(point, "position"), self.seat.name, self._side)

    def _say(self, text: str) -> None:
        self.table.tell(text, self.seat.name, self._side)

    def draw_marks(self, ui: Controls) -> None:
        board = next((spot.rect for spot in ui.spots if spot.name == "board"), None)
        if board is None:
            return
        if self.pointing:
            ui.spot(Spot(board, "point", click=self._point))
            ui.tag("Click where everyone should look", (board.centerx, board.y + 20), ui.theme.accent, 14)
        with ui.clipped(board):
            for name, age in self._ages().items():
                mark = self.table.talk.marks[name]
                colour = _colour_of(ui.theme, mark.side)
                if (at := self.mode.point_of(mark.position)) is None:
                    ui.tag(f"{name} points out of your view", (board.centerx, board.y + 46), colour)
                    continue
                ui.circle(at, 14, colour, 2)
                if age < PULSE_SECONDS and not self.app.settings.reduced_motion:
                    ui.circle(at, 14 + 50 * (1 - age / PULSE_SECONDS), colour, 1.5)
                ui.tag(name, (at[0], at[1] - 18), colour, anchor="midbottom")

    def draw(self, ui: Controls, rect: Rect) -> None:
        theme = ui.theme
        ui.line((rect.x - 12, rect.y - 4), (rect.right + 12, rect.y - 4), theme.edge)
        row = Row(rect)
        talk = Talk(self.app, self.seat, self._say)
        ui.button(
            row.take_last(56, 4), "Say", lambda: self.app.open(talk), tip="Send everyone a line of text.", size=13
        )
        style: Style = "chosen" if self.pointing else "plain"
        tip = "Then click the board, to show everyone a place."
        ui.button(
            row.take_last(56, 10),
            "Point",
            lambda: setattr(self, "pointing", not self.pointing),
            tip=tip,
            style=style,
            size=13,
        )
        states = self._states()
        labels = [f"{place.name}: {state}" if state else place.name for place, state in states]
        widths = [ui.measure(label, 12, "bold")[0] + 20 for label in labels]
        seats = Row(row.take(min(sum(widths) + 6 * len(widths), row.rest.w * 0.7)))
        for (place, state), label, chip in zip(states, labels, seats.share(widths), strict=True):
            colour = _colour_of(theme, place.side)
            awaited = bool(self.table.wanted_of(place))
            ui.box(chip, theme.raised if awaited else None, colour if awaited else theme.edge, 12)
            ui.text(label, chip.center, 12, colour, "bold", "center", chip.w - 8)
            ui.tip(chip, f"{place.name} is {presence_of(self.table, place)}. {state.capitalize()}".strip())
        if last := self.seat.latest_remark():
            ui.tip(
                ui.text(
                    _in_words(last),
                    row.rest.midleft,
                    13,
                    _colour_of(theme, last.side),
                    anchor="midleft",
                    width=row.rest.w,
                ),
                _in_words(last),
            )


class Talk(DrawnDialog):
    """All that has been said lately, and a box to add to it."""

    def __init__(self, app: App, seat: TableSitting, say: Callable[[str], None]) -> None:
        super().__init__(app)
        self.seat = seat
        self.say = say
        self.box = TextBox(longest=LONGEST_REMARK)
        self._changes = Watch(lambda: seat.table.version)

    def update(self, seconds: float) -> bool:
        return self._changes.changed()

    def _send(self) -> None:
        self.say(self.box.text.strip())
        self.app.close()

    def draw(self, ui: Controls) -> None:
        """The box is at the top, clear of a tablet's keyboard."""
        body, foot = self.frame(ui, "Say to everyone", 900, 340)
        self.box.draw(ui, Rect.at(body.topleft, (body.w, 40)))
        top = body.y + 52
        with ui.clipped(body):
            for remark in reversed(self.seat.talk()[-14:]):
                colour = _colour_of(ui.theme, remark.side) if remark.speaker else ui.theme.dim
                top = ui.text(_in_words(remark), (body.x, top), 14, colour, width=body.w, wrap=True).bottom + 2
        ui.button(
            foot.take_last(120), "Send", self._send if self.box.text.strip() else None, key="Enter", style="primary"
        )
