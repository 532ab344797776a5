"""Concentrating a fleet's fire: choosing the enemy, and the line that says the order is in force."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.engine.orders import Concentrate
from game.play.sitting import Sitting
from game.screens.app import App
from game.screens.dialogs import Option, Picker
from game.screens.pictures import badge
from game.screens.stage.mode import Mode
from game.screens.stage.vector.mode import VectorMode
from game.ui.nodes import Node
from game.ui.widgets import button, row, text


class Concentration:
    """The order waits for its side's next decision, which may be one that a captain would answer."""

    def __init__(self, app: App, mode: Mode[Any], sitting: Sitting, ordered: Callable[[int], None]) -> None:
        """`ordered` is called with a side whenever it has an order waiting."""
        self.app = app
        self.mode = mode
        self.sitting = sitting
        self.ordered = ordered
        self._waiting: dict[int, int | None] = {}  # the target for each side, or None to end the order

    def target_of(self, side: int) -> int | None:
        return self._waiting.get(side, self.mode.board.concentrated_on(side))

    def order(self, side: int, target: int | None) -> None:
        self._waiting[side] = target
        if isinstance(self.mode, VectorMode) and target is not None:
            self.mode.cockpit.targets.drop_the_choices_of(self.mode.board, side)
        self.ordered(side)

    def take_order(self, side: int) -> Concentrate | None:
        """Return the order that a side has waiting, unless its target has gone meanwhile."""
        if side not in self._waiting:
            return None
        target = self._waiting.pop(side)
        return Concentrate.on(target) if target is None or target in self._enemies(side) else None

    def _enemies(self, side: int) -> list[int]:
        board = self.mode.board
        return [index for index in board.in_the_fight() if board.ships[index].side != side]

    def choose(self, side: int) -> None:
        """Open a list of the enemies, the nearest to being beaten first."""
        ships = self.mode.board.ships
        options = [
            Option(
                f"{index + 1}. {ships[index].name}: {ships[index].health_in_words}",
                ships[index].design.title,
                partial(self.order, side, index),
                index == self.target_of(side),
            )
            for index in sorted(self._enemies(side), key=lambda index: ships[index].health)
        ]
        self.app.open(Picker(self.app, "Concentrate fire on", options))

    def lines(self) -> list[Node]:
        """Return a line for each side at this screen whose order is in force, or has just lost its target."""
        return [line for side in self.sitting.sides if (line := self._line(side))]

    def _line(self, side: int) -> Node | None:
        board = self.mode.board
        named = self._waiting.get(side, board.concentration[side] if board.concentration else None)
        if named is None or named >= len(board.ships) or not self._enemies(side):
            return None
        ship = board.ships[named]
        name = board.sides[side]
        if named in self._enemies(side):
            words = text(f"{name} concentrates fire on {ship.name}.", "accent", live=True, grow=1)
            label = "Change"
        else:
            words = text(f"{ship.name} is out, so each ship picks its own target.", "thrust", live=True, grow=1)
            label = "Next"
        return row(
            badge(self.mode.theme, named, ship.side, out=not ship.fighting, size=20),
            words,
            button(f"{name}: Another target", label, partial(self.choose, side), spoken=f"{label} target for {name}"),
            button(
                f"{name}: End", "End", partial(self.order, side, None), spoken=f"End the concentrated fire of {name}"
            ),
            gap=4,
        )
