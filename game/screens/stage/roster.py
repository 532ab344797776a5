"""Every ship's health, side by side."""

from functools import partial
from itertools import groupby
from typing import Any, Protocol

from game.screens.pictures import badge
from game.screens.stage.mode import Mode
from game.ui.lists import Pages
from game.ui.nodes import Node
from game.ui.widgets import button, heading, meter, row, scroller, text

PAGE = 24  # ships


class Beside(Protocol):
    """It gives the buttons that stand beside the names of sides and ships."""

    def for_side(self, side: int) -> Node | None: ...
    def for_ship(self, index: int) -> Node | None: ...


class Roster:
    def __init__(self, mode: Mode[Any]) -> None:
        self.mode = mode
        self.beside: Beside | None = None
        self._pages = Pages("ships", PAGE)

    def view(self) -> Node:
        board = self.mode.board
        beside = self.beside
        ships = sorted(range(len(board.ships)), key=lambda index: board.ships[index].side)
        lines = []
        for side, fleet in groupby(self._pages.shown(ships), lambda index: board.ships[index].side):
            lines.append(row(heading(board.sides[side], 3, side, grow=1), beside.for_side(side) if beside else None))
            lines += [row(self._ship(index), beside.for_ship(index) if beside else None) for index in fleet]
        return scroller("Roster", "Ships", self._pages.turner(len(ships), by_keys=False), lines, gap=4, grow=1, pad=10)

    def _ship(self, index: int) -> Node:
        ship = self.mode.board.ships[index]
        state = f"{ship.health:.0%} left" if ship.fighting else ship.fate
        return button(
            f"Ship {index + 1}",
            ship.name,
            partial(self.mode.select, index),
            badge(self.mode.theme, index, ship.side, out=not ship.fighting, size=22),
            text(ship.name, None if ship.fighting else "dim", grow=1),
            meter(ship.health, ship.side, width=60) if ship.fighting else text(ship.fate, "dim"),
            chosen=index == self.mode.selected,
            spoken=f"{ship.name}, {state}",
            tip=f"{ship.design.title}, {state}.",
            grow=1,
        )
