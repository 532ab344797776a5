"""The dialogs in which a referee places a ship without the board, by steps or by typed figures."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import fields

from game.play.battle import Battle
from game.rules.vector.board import VectorBoard
from game.screens.app import App
from game.screens.dialogs import Dialog, Option, Picker
from game.screens.stage.mode import Mode
from game.space.hexes import DIRECTIONS, FACINGS, offset_in_words
from game.ui.nodes import Node
from game.ui.parts import choice, labelled
from game.ui.room import Room
from game.ui.widgets import Child, button, column, field, grid, heading, row, text
from game.words import sentence

Figures = tuple[int, ...]
Send = Callable[[Sequence[str]], object]
"""Takes the words of a referee's order."""

LONGEST = 20  # characters of figures
_TITLES = {"velocity": "Vector"}
_WANTED = {1: "one whole number, such as -2", 2: "two whole numbers, such as 3, -4"}


def _typed(figures: Figures) -> str:
    return ", ".join(map(str, figures))


def _read(typed: str) -> Figures:
    """Return the whole numbers in some text, or none if there is anything else in it."""
    plain = re.sub("[−–]", "-", unicodedata.normalize("NFKC", typed))
    words = re.findall(r"[^\s,;()\[\]]+", plain)
    return tuple(map(int, words)) if all(re.fullmatch(r"[+-]?\d+", word) for word in words) else ()


class Placing(Dialog):
    """It drafts the keys that place a ship under any rules, and gives one order for them all."""

    def __init__(self, app: App, mode: Mode[Any], whereabouts: dict[str, Any], send: Send) -> None:
        super().__init__(app)
        self.board = mode.board
        self.name = mode.board.ships[mode.selected].name  # of the ship from which steps are counted
        self.send = send
        self.facing: str | None = whereabouts.get("facing")
        self.start: dict[str, Figures] = {
            key: (value,) if isinstance(value, int) else tuple(value)
            for key, value in whereabouts.items()
            if key != "facing"
        }
        self.typed = {key: _typed(figures) for key, figures in self.start.items()}

    def _type(self, key: str, typed: str) -> None:
        self.typed[key] = typed

    def _face(self, facing: str) -> None:
        self.facing = facing

    def _figures(self, key: str) -> Figures | None:
        figures = _read(self.typed[key])
        return figures if len(figures) == len(self.start[key]) else None

    def _fault_in(self, key: str) -> str:
        if self._figures(key):
            return ""
        return f"The {_TITLES.get(key, key).lower()} is {_WANTED[len(self.start[key])]}."

    @property
    def fault(self) -> str:
        return next(filter(None, map(self._fault_in, self.start)), "")

    @property
    def details(self) -> dict[str, str]:
        """The draft by key, each in the referee's KEY=VALUE form."""
        values = {key: ",".join(map(str, _read(typed))) for key, typed in self.typed.items()}
        if self.facing:
            values["facing"] = self.facing
        return {key: f"{key}={value}" for key, value in values.items()}

    def agree(self, words: Sequence[str]) -> None:
        self.close_for(partial(self.send, words))

    def form(self) -> Child:
        facing = None
        if self.facing:
            ways = choice("Facing", {way: way for way in FACINGS}, self.facing, self._face)
            facing = column(heading("Facing", 3, "accent"), ways, gap=4)
        return [*map(self._section, self.start), facing]

    def _in_words(self, key: str, figures: Figures) -> str:
        start = self.start[key]
        if not isinstance(self.board, VectorBoard):
            now = f", and {self.name} is now in space {start[0]}"
            return f"space {figures[0]}{now}" if key == "position" else f"{key} {figures[0]}"
        if key == "velocity":
            return self.board.speed_in_words((figures[0], figures[1]))
        if figures == start:
            return f"where {self.name} is now"
        return f"{offset_in_words(figures[0] - start[0], figures[1] - start[1])} from where {self.name} is now"

    def _section(self, key: str) -> Node:
        title = _TITLES.get(key, key.capitalize())
        figures = self._figures(key)

        def step(label: str, way: str, change: Figures) -> Node:
            moved = figures and _typed(tuple(a + b for a, b in zip(figures, change, strict=True)))
            name = f"{title}: {way}"
            return button(name, label, partial(self._type, key, moved) if moved else None, spoken=name)

        if len(self.start[key]) == 2:
            steps = [step(way, way, change) for way, change in zip(FACINGS, DIRECTIONS, strict=True)]
        elif key == "position":
            steps = [step("Left", "left", (-1,)), step("Right", "right", (1,))]
        else:
            steps = [step("Less", "less", (-1,)), step("More", "more", (1,))]
        typing = field(title, title, self.typed[key], partial(self._type, key), longest=LONGEST, focus=False, width=90)
        words = sentence(self._in_words(key, figures)) if figures else self._fault_in(key)
        return column(
            row(heading(title, 3, "accent", grow=1, width=80), typing, wrap=True),
            grid(steps, least=46 if len(steps) > 2 else 70, gap=4),
            text(words, "dim" if figures else "danger", live=True),
            gap=4,
        )


class MoveShip(Placing):
    """Only what has been changed is sent."""

    def __init__(self, app: App, battle: Battle, mode: Mode[Any], send: Send) -> None:
        super().__init__(app, mode, battle.rules.referee.whereabouts(mode.board, mode.selected), send)
        self.index = mode.selected
        self._unchanged = self.details

    def view(self, room: Room) -> Node:
        changes = [detail for key, detail in self.details.items() if detail != self._unchanged[key]]
        move = partial(self.agree, ["move", str(self.index + 1), *changes])
        barred = self.fault or ("" if changes else "Nothing has been changed.")
        agree = button("Move it", "Move it", move, key="Enter", kind="primary", barred=barred)
        return self.frame(room, f"Move {self.name}", self.form(), foot=agree, leave="Cancel")


class AddShip(Placing):
    """It starts at rest, where the selected ship is. `place_on_the_board` takes the order without its position."""

    def __init__(self, app: App, battle: Battle, mode: Mode[Any], send: Send, place_on_the_board: Send) -> None:
        referee = battle.rules.referee
        beside = referee.whereabouts(mode.board, mode.selected)
        usual = {each.name: each.default for each in fields(referee.entry) if each.name in beside}
        super().__init__(app, mode, usual | {"position": beside["position"]}, send)
        self.place_on_the_board = place_on_the_board
        self.classes = {name: design.title for name, design in battle.scenario.classes.items()}
        alike = (kind for kind, title in self.classes.items() if title == mode.board.ships[mode.selected].design.title)
        self.kind = next(alike, next(iter(self.classes)))
        self.side = mode.board.sides[0]

    def _take_class(self, kind: str) -> None:
        self.kind = kind

    def _take_side(self, side: str) -> None:
        self.side = side

    def _choose_class(self) -> None:
        options = [
            Option(title, "", partial(self._take_class, kind), kind == self.kind)
            for kind, title in self.classes.items()
        ]
        self.app.open(Picker(self.app, "Class", options))

    def _leave_for_the_board(self, words: list[str]) -> None:
        self.app.close()
        self.place_on_the_board(words)

    def view(self, room: Room) -> Node:
        details = self.details
        position = details.pop("position")
        words = ["add", self.kind, self.side, *details.values()]
        title = self.classes[self.kind]
        kind = button("Class", title, self._choose_class, text(f"{title}…", grow=1), spoken=f"Class: {title}")
        sides = [
            button(f"Side: {side}", side, partial(self._take_side, side), text(side, grow=1), chosen=side == self.side)
            for side in self.board.sides
        ]
        on_the_board = partial(self._leave_for_the_board, words)
        foot = [
            button("Place on the board", "Place on the board", on_the_board, barred=self.fault),
            button(
                "Add", "Add", partial(self.agree, [*words, position]), key="Enter", kind="primary", barred=self.fault
            ),
        ]
        body = labelled("Class", kind), labelled("Side", grid(sides, least=110, gap=4)), self.form()
        return self.frame(room, "Add a ship", body, foot=foot, leave="Cancel")
