"""The others at a hosted table: who is there and ready, what they say, and what they point at."""

import math
import time
from functools import partial
from typing import Any

from game.drawing.canvas import Point, bearing, toward
from game.drawing.theme import Colour, Theme
from game.hosting.places import Place, Role
from game.hosting.seat import TableSitting
from game.hosting.table import Table
from game.hosting.talk import Remark
from game.screens.app import App
from game.screens.dialogs import Dialog
from game.screens.stage.mode import Mode
from game.ui.easel import Easel, Spot
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.watch import Watch
from game.ui.widgets import button, column, field, row, spacer, text, unseen

MARK_SECONDS = 6
PULSE_SECONDS = 1.2
LONGEST_REMARK = 120
HURRY = 10  # seconds


def presence_of(table: Table, place: Place) -> str:
    if place.role is Role.HOST:
        return "at the host's screen"
    if place.role is Role.WATCHER:
        return f"{table.present[place] or 'nobody'} watching"
    if table.present[place]:
        return "here"
    return "away" if place in table.has_come else "not here yet"


def _on_a_clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def _state_of(table: Table, place: Place) -> str:
    if place.left_to_the_captain:
        return "captain"
    awaited = bool(table.wanted_of(place))
    left = table.seconds_left(place)
    clock = f" {_on_a_clock(left)}" if awaited and left is not None else ""
    if place.role is Role.GUEST and not table.present[place]:
        return presence_of(table, place) + clock
    if table.plotting_in_secret:
        return f"plotting{clock}" if awaited else "ready"
    return f"to act{clock}" if awaited else ""


def _colour_of(theme: Theme, side: int | None) -> Colour:
    return theme.ink if side is None else theme.side(side)


def _in_words(remark: Remark) -> str:
    return f"{remark.speaker}: {remark.text}" if remark.speaker else remark.text


def _draw_mark_out_of_view(ui: Easel, name: str, at: Point | None, colour: Colour) -> None:
    middle = ui.area.center
    if at is None:
        ui.tag(f"{name} points beyond the track", (middle[0], 46), colour)
        return
    way = bearing(middle, at)
    tip = toward(middle, way, min(ui.area.size) / 2 - 12)
    ui.arrow(toward(tip, way, -44), tip, colour, 3)
    ui.tag(f"{name} points this way", toward(tip, way, -60), colour)


class Company:
    def __init__(self, app: App, seat: TableSitting, mode: Mode[Any]) -> None:
        self.app = app
        self.seat = seat
        self.table = seat.table
        self.mode = mode
        self.pointing = False  # the next click on the board is to point
        self._clocks = Watch(lambda: self._states() if self.table.arrangements.clock else None)
        self._talk = Watch(seat.latest_remark)
        self._dialog = Talk(self)
        mode.overlays.append(self._draw_marks)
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
        last = self.seat.latest_remark()
        is_in_sight = self.app.room.wide or self._dialog in self.app.screens
        if self._talk.changed() and last and last.speaker not in ("", self.seat.name) and not is_in_sight:
            self.app.notify(_in_words(last))
        ticked = self._clocks.changed()
        marked = self._marks.changed()
        pulsing = any(age < PULSE_SECONDS + 0.3 for age in self._ages().values())
        return ticked or marked or pulsing

    def _point(self, point: Point) -> None:
        self.pointing = False
        self.table.point_at(self.mode.figures_at(point, "position"), self.seat.name, self._side)

    def say(self, text: str) -> None:
        self.table.tell(text, self.seat.name, self._side)

    def _toggle_pointing(self) -> None:
        self.pointing = not self.pointing

    def _draw_marks(self, ui: Easel) -> None:
        board = ui.area
        if self.pointing:
            ui.spot(Spot(board, "point", click=self._point))
            ui.tag("Choose where everyone should look", (board.centerx, board.y + 20), ui.theme.accent, 14)
        with ui.clipped(board):
            for name, age in self._ages().items():
                mark = self.table.talk.marks[name]
                colour = _colour_of(ui.theme, mark.side)
                at = self.mode.point_of(mark.position)
                if at is None or not board.holds(at):
                    _draw_mark_out_of_view(ui, name, at, colour)
                    continue
                ui.circle(at, 14, colour, 2)
                if age < PULSE_SECONDS and not self.app.settings.reduced_motion:
                    ui.circle(at, 14 + 50 * (1 - age / PULSE_SECONDS), colour, 1.5)
                ui.tag(name, (at[0], at[1] - 18), colour, anchor="midbottom")

    def own_clock(self) -> Node | None:
        """The time that is left to this screen's seat, while it is running."""
        awaited = (place for place in self.seat.places if self.table.wanted_of(place))
        left = next(filter(None, map(self.table.seconds_left, awaited)), None)
        if left is None:
            return None
        warning = unseen(f"Less than {HURRY} seconds are left.", live=True) if left < HURRY else None
        return column(text(f"{_on_a_clock(left)} left", "danger" if warning else "dim", face="bold"), warning)

    def _chip(self, place: Place, state: str) -> Node:
        awaited = bool(self.table.wanted_of(place))
        tip = f"{place.name} is {presence_of(self.table, place)}."
        words = text(f"{place.name}: {state}" if state else place.name, place.side, face="bold", tip=tip)
        return row(words, pad=5, edge=place.side if awaited else "edge")

    def buttons(self) -> list[Node]:
        tip = "Then choose a place on the board, to show it to everyone."
        return [
            button("Point", "Point", self._toggle_pointing, tip=tip, chosen=self.pointing),
            button("Say", "Say", partial(self.app.open, self._dialog)),
        ]

    def view(self) -> Node:
        last = self.seat.latest_remark()
        return row(
            [self._chip(place, state) for place, state in self._states()],
            text(_in_words(last), last.side, live=bool(last.speaker), grow=1, width=200) if last else spacer(),
            self.buttons(),
            wrap=True,
        )


class Talk(Dialog):
    """All that has been said lately, and a field to add to it. What is typed there stays until it is sent."""

    lets_time_pass = True

    def __init__(self, company: Company) -> None:
        super().__init__(company.app)
        self.company = company
        self._text = ""

    def _send(self) -> None:
        self.company.say(self._text.strip())
        self._text = ""
        self.app.close()

    def _type(self, words: str) -> None:
        self._text = words

    def view(self, room: Room) -> Node:
        """The field is at the top, clear of a tablet's keyboard."""
        said = self.company.seat.talk()[::-1]
        return self.frame(
            room,
            "Say to everyone",
            field("text", "What you say", self._text, self._type, longest=LONGEST_REMARK),
            self.company.own_clock(),
            column([text(_in_words(each), each.side if each.speaker else "dim") for each in said], gap=2),
            foot=button("Send", "Send", self._send if self._text.strip() else None, key="Enter", kind="primary"),
            width=720,
        )
