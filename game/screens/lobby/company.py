"""The others at a hosted table: who is there and ready, what they say, and what they point at."""

from functools import partial
from typing import Any

from game.drawing.canvas import Point, bearing, toward
from game.drawing.theme import Colour
from game.hosting.clock import on_a_clock
from game.hosting.places import Place
from game.hosting.sitting import TableSitting
from game.hosting.talk import LONGEST_REMARK
from game.screens.app import App
from game.screens.dialogs import Dialog
from game.screens.stage.mode import Mode
from game.ui.easel import Easel, Spot
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.watch import Watch
from game.ui.widgets import button, column, field, row, spacer, text, unseen

PULSE_SECONDS = 1.2
HURRY = 10  # seconds


def _draw_pointer_out_of_view(ui: Easel, name: str, at: Point | None, colour: Colour) -> None:
    middle = ui.area.center
    if at is None:
        ui.tag(f"{name} points beyond the track", (middle[0], 46), colour)
        return
    way = bearing(middle, at)
    tip = toward(middle, way, min(ui.area.size) / 2 - 12)
    ui.arrow(toward(tip, way, -44), tip, colour, 3)
    ui.tag(f"{name} points this way", toward(tip, way, -60), colour)


class Company:
    def __init__(self, app: App, sitting: TableSitting, mode: Mode[Any]) -> None:
        self.app = app
        self.sitting = sitting
        self.table = sitting.table
        self.mode = mode
        self.pointing = False  # the next click on the board is to point
        self._clocks = Watch(lambda: self._states() if self.table.arrangements.clock else None)
        self._talk = Watch(sitting.latest_remark)
        self._dialog = TalkDialog(self)
        mode.overlays.append(self._draw_pointers)
        self._pointers = Watch(self.table.talk.pointers)

    def _states(self) -> list[tuple[Place, str]]:
        return [(each, self.table.state_of(each)) for each in self.table.places if each.side is not None]

    def update(self, seconds: float) -> bool:
        last = self.sitting.latest_remark()
        is_in_sight = self.app.room.wide or self._dialog in self.app.screens
        if self._talk.changed() and last and last.speaker not in ("", self.sitting.name) and not is_in_sight:
            self.app.notify(str(last))
        ticked = self._clocks.changed()
        pointed = self._pointers.changed()
        pulsing = any(pointer.age < PULSE_SECONDS + 0.3 for pointer in self.table.talk.pointers().values())
        return ticked or pointed or pulsing

    def _point(self, point: Point) -> None:
        self.pointing = False
        self.table.point_at(self.mode.figures_at(point, "position"), self.sitting.name, self.sitting.only_side)

    def say(self, text: str) -> None:
        self.table.tell(text, self.sitting.name, self.sitting.only_side)

    def _toggle_pointing(self) -> None:
        self.pointing = not self.pointing

    def _draw_pointers(self, ui: Easel) -> None:
        board = ui.area
        if self.pointing:
            ui.spot(Spot(board, "point", click=self._point))
            ui.tag("Choose where everyone should look", (board.centerx, board.y + 20), ui.theme.accent, 14)
        with ui.clipped(board):
            for name, pointer in self.table.talk.pointers().items():
                colour = ui.theme.ink if pointer.side is None else ui.theme.side(pointer.side)
                at = self.mode.point_of(pointer.position)
                if at is None or not board.holds(at):
                    _draw_pointer_out_of_view(ui, name, at, colour)
                    continue
                ui.circle(at, 14, colour, 2)
                if (age := pointer.age) < PULSE_SECONDS and not self.app.settings.reduced_motion:
                    ui.circle(at, 14 + 50 * (1 - age / PULSE_SECONDS), colour, 1.5)
                ui.tag(name, (at[0], at[1] - 18), colour, anchor="midbottom")

    def own_clock(self) -> Node | None:
        left = self.sitting.seconds_left()
        if left is None:
            return None
        warning = unseen(f"Less than {HURRY} seconds are left.", live=True) if left < HURRY else None
        return column(text(f"{on_a_clock(left)} left", "danger" if warning else "dim", face="bold"), warning)

    def _chip(self, place: Place, state: str) -> Node:
        awaited = bool(self.table.wanted_of(place))
        tip = f"{place.name} is {self.table.attendance.presence_of(place)}."
        words = text(f"{place.name}: {state}" if state else place.name, place.side, face="bold", tip=tip)
        return row(words, pad=5, edge=place.side if awaited else "edge")

    def buttons(self) -> list[Node]:
        tip = "Then choose a place on the board, to show it to everyone."
        return [
            button("Point", "Point", self._toggle_pointing, tip=tip, chosen=self.pointing),
            button("Say", "Say", partial(self.app.open, self._dialog)),
        ]

    def view(self) -> Node:
        last = self.sitting.latest_remark()
        return row(
            [self._chip(place, state) for place, state in self._states()],
            text(str(last), last.side, live=bool(last.speaker), grow=1, width=200) if last else spacer(),
            self.buttons(),
            wrap=True,
        )


class TalkDialog(Dialog):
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
        said = self.company.sitting.talk()[::-1]
        return self.frame(
            room,
            "Say to everyone",
            field("text", "What you say", self._text, self._type, longest=LONGEST_REMARK),
            self.company.own_clock(),
            column([text(str(each), each.side if each.speaker else "dim") for each in said], gap=2),
            foot=button("Send", "Send", self._send if self._text.strip() else None, key="Enter", kind="primary"),
            width=720,
        )
