"""Every ship's health, side by side."""

from functools import partial
from itertools import groupby
from typing import Any, Protocol

from game.screens.pictures import badge
from game.screens.stage.mode import Mode
from game.screens.stage.sheet import tone_of_fate
from game.ui.lists import Pages
from game.ui.nodes import Node
from game.ui.widgets import button, column, heading, meter, row, scroller, text
from game.words import listed

PAGE = 24  # ships
NAME = 64  # the least width for a name, or else the health goes beneath it
HEALTH = 128  # the width of a ship's figure and bar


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
        board = self.mode.board
        ship = board.ships[index]
        state = ship.health_in_words if ship.fighting else ship.fate
        hunters = [name for side, name in enumerate(board.sides) if board.concentrated_on(side) == index]
        hunted = f"Target of {listed(hunters)}" if hunters else ""
        name = text(ship.name, None if ship.fighting else "dim")
        named = column(name, text(hunted, "accent") if hunted else None, gap=0, grow=1, width=NAME)
        health = column(text(state, "dim", align="end"), meter(ship.health, ship.side), gap=1, width=HEALTH)
        return button(
            f"Ship {index + 1}",
            ship.name,
            partial(self.mode.select, index),
            badge(self.mode.theme, index, ship.side, out=not ship.fighting, size=22),
            row(named, health if ship.fighting else text(ship.fate, tone_of_fate(ship)), wrap=True, grow=1),
            chosen=index == self.mode.selected,
            tip=f"{ship.design.title}, {state}.",
            grow=1,
        )
