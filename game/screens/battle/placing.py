"""The dialogs in which a referee places a ship without the board, by steps or by typed figures."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import fields

from game.content.catalogue import is_one_ship
from game.engine.board import Board
from game.errors import Refusal
from game.play.battle import Battle
from game.play.drafting.edits import Figures, as_figures, detail, read_figures
from game.rules.vector.board import VectorBoard
from game.screens.app import App
from game.screens.dialogs import Dialog
from game.screens.forms import one_of, words
from game.screens.stage.mode import Mode
from game.space.hexes import DIRECTIONS, FACINGS, offset_in_words
from game.ui.nodes import Node
from game.ui.parts import choice, labelled
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, text
from game.words import sentence

Send = Callable[[Sequence[object]], object]
"""It takes the words of a referee's order."""


def ship_option(board: Board[Any], index: int) -> tuple[str, str]:
    """A ship's side is named too, if any side has several."""
    ship = board.ships[index]
    side = f" ({board.sides[ship.side]})" if len(board.ships) > len(board.sides) else ""
    return f"{index + 1}. {ship.name}{side}", ""


class Whereabouts:
    """It is the form of the keys that place a ship, under any rules."""

    def __init__(self, mode: Mode[Any], entry: Mapping[str, Any]) -> None:
        self.board = mode.board
        self.name = mode.board.ships[mode.selected].name  # of the ship from which steps are counted
        self.facing: str | None = entry.get("facing")
        self.start = {key: as_figures(value) for key, value in entry.items() if key != "facing"}
        self.figures = dict(self.start)

    @property
    def details(self) -> dict[str, str]:
        """These are the keys, each in the referee's KEY=VALUE form."""
        details = {key: detail(key, figures) for key, figures in self.figures.items()}
        return details | {"facing": f"facing={self.facing}"} if self.facing else details

    def _face(self, facing: str) -> None:
        self.facing = facing

    def view(self) -> Child:
        facings = {way: way for way in FACINGS}
        facing = labelled("Facing", choice("Facing", facings, self.facing, self._face)) if self.facing else None
        return map(self._section, self.start), facing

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
        title = "Vector" if key == "velocity" else key.capitalize()
        figures = self.figures[key]

        def enter(typed: str) -> None:
            self.figures[key] = read_figures(typed, len(figures), title.lower())

        def step(change: Figures) -> None:
            self.figures[key] = tuple(a + b for a, b in zip(self.figures[key], change, strict=True))

        ways: dict[str, Figures] = dict(zip(FACINGS, DIRECTIONS, strict=True))
        if len(figures) == 1:
            ways = {"Left": (-1,), "Right": (1,)} if key == "position" else {"Less": (-1,), "More": (1,)}
        steps = [button(f"{title}: {way}", way, partial(step, ways[way]), spoken=f"{title}: {way}") for way in ways]
        return column(
            words(title, ", ".join(map(str, figures)), enter, longest=20),
            grid(steps, least=46 if len(steps) > 2 else 70, gap=4),
            text(sentence(self._in_words(key, figures)), "dim", live=True),
            gap=4,
        )


class MoveShip(Dialog):
    """Only what has been changed is sent."""

    def __init__(self, app: App, battle: Battle, mode: Mode[Any], send: Send) -> None:
        super().__init__(app)
        self.send = send
        self.index = mode.selected
        self.form = Whereabouts(mode, battle.rules.referee.whereabouts(mode.board, self.index))
        self._unchanged = self.form.details

    def _move(self) -> None:
        changes = [now for key, now in self.form.details.items() if now != self._unchanged[key]]
        self.close_for(partial(self.send, ["move", self.index + 1, *changes]) if changes else lambda: None)

    def view(self, room: Room) -> Node:
        agree = button("Move it", "Move it", self._move, key="Enter", kind="primary")
        return self.frame(room, f"Move {self.form.name}", self.form.view(), foot=agree, leave="Cancel")


class AddShip(Dialog):
    """It starts at rest, where the selected ship is. `place_on_the_board` takes the order without its position."""

    def __init__(self, app: App, battle: Battle, mode: Mode[Any], send: Send, place_on_the_board: Send) -> None:
        super().__init__(app)
        referee = battle.rules.referee
        beside = referee.whereabouts(mode.board, mode.selected)
        usual = {field.name: field.default for field in fields(referee.entry) if field.name in beside}
        self.form = Whereabouts(mode, usual | {"position": beside["position"]})
        self.send = send
        self.place_on_the_board = place_on_the_board
        classes = battle.scenario.classes
        self.classes = {kind: design for kind, design in classes.items() if not is_one_ship(design)}
        if not self.classes:
            raise Refusal("Each ship here is one of a kind, with a crew of its own, so no more can be added.")
        title = mode.board.ships[mode.selected].design.title
        alike = (kind for kind, design in self.classes.items() if design.title == title)
        self.kind = next(alike, next(iter(self.classes)))
        self.sides: list[str] = mode.board.sides
        self.side = self.sides[0]

    def _take_class(self, kind: str) -> None:
        self.kind = kind

    def _take_side(self, side: str) -> None:
        self.side = side

    def _add(self, on_the_board: bool) -> None:
        details = [now for key, now in self.form.details.items() if not (on_the_board and key == "position")]
        send = self.place_on_the_board if on_the_board else self.send
        self.close_for(partial(send, ["add", self.kind, self.side, *details]))

    def view(self, room: Room) -> Node:
        app = self.app
        classes = self.classes
        kind = one_of(app, "Class", self.kind, list(classes), self._take_class, lambda kind: (classes[kind].title, ""))
        side = one_of(app, "Side", self.side, self.sides, self._take_side, lambda side: (side, ""))
        foot = [
            button("Place on the board", "Place on the board", partial(self._add, on_the_board=True)),
            button("Add", "Add", partial(self._add, on_the_board=False), key="Enter", kind="primary"),
        ]
        return self.frame(room, "Add a ship", kind, side, self.form.view(), foot=foot, leave="Cancel")
