"""Every ship's health, side by side, and who has the helm of each of a person's own."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from game.drawing.theme import Theme
from game.engine.board import Board
from game.play.delegation import Delegation
from game.screens.pictures import badge
from game.screens.stage.mode import Mode
from game.ui.lists import Pages
from game.ui.nodes import Node
from game.ui.widgets import button, heading, meter, row, scroller, text

PAGE = 24  # ships


class Command(NamedTuple):
    """What the people at the screen may do from the roster."""

    ships: Collection[int]
    delegation: Delegation
    changed: Callable[[], None]
    give_fleet_orders: Callable[[int], None]  # to a side


class Roster:
    def __init__(self, mode: Mode[Any]) -> None:
        self.mode = mode
        self.command: Command | None = None
        self._pages = Pages("ships", PAGE)

    def view(self, theme: Theme) -> Node:
        board = self.mode.board
        ships = sorted(range(len(board.ships)), key=lambda index: board.ships[index].side)
        lines = []
        for side, fleet in groupby(self._pages.shown(ships), lambda index: board.ships[index].side):
            lines += [self._heading(board, side), *(self._ship(theme, board, index) for index in fleet)]
        return scroller("Roster", "Ships", self._pages.turner(len(ships)), lines, gap=4, grow=1, pad=10)

    def _heading(self, board: Board[Any], side: int) -> Node:
        name = board.sides[side]
        command = self.command
        orders = None
        if command and sum(board.ships[index].side == side for index in command.ships) > 1:
            tip = "Hand several ships to their captains, or have them keep station on a leader."
            orders = button(f"{name}: Fleet orders", "Fleet orders", partial(command.give_fleet_orders, side), tip=tip)
        return row(heading(name, 3, side, grow=1), orders)

    def _ship(self, theme: Theme, board: Board[Any], index: int) -> Node:
        ship = board.ships[index]
        state = f"{ship.health:.0%} left" if ship.fighting else ship.fate
        line = button(
            f"Ship {index + 1}",
            ship.name,
            partial(self.mode.select, index),
            badge(theme, index, ship.side, out=not ship.fighting, size=22),
            text(ship.name, None if ship.fighting else "dim", grow=1),
            meter(ship.health, ship.side, width=60) if ship.fighting else text(ship.fate, "dim"),
            chosen=index == self.mode.selected,
            spoken=f"{ship.name}, {state}",
            tip=f"{ship.design.title}, {state}.",
            grow=1,
        )
        command = self.command
        return row(line, self._helm(command, index) if ship.fighting and command and index in command.ships else None)

    def _helm(self, command: Command, index: int) -> Node:
        board = self.mode.board
        delegation = command.delegation
        name = board.ships[index].name
        leader = delegation.leader_of(board, index)
        label = "You"
        tip = f"You give {name} its orders. This hands it to its captain."
        if leader is not None:
            label = f"With {leader + 1}"
            tip = f"{name} keeps station on {board.ships[leader].name}. This takes it back."
        elif delegation.has(index):
            label = "Captain"
            tip = f"{name}'s captain gives its orders. This takes it back."

        def press() -> None:
            if delegation.has(index):
                delegation.take_back(index)
            else:
                delegation.hand_over(index)
            command.changed()

        spoken = f"Helm of {name}: {label}"
        return button(f"Helm {index + 1}", label, press, tip=tip, chosen=delegation.has(index), spoken=spoken, width=80)
