"""Every ship's health, side by side, and who has the helm of each of a person's own."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from game.drawing.rect import Rect

from game.drawing.sprites import draw_badge
from game.engine.board import Board
from game.play.delegation import Delegation
from game.window.controls import Controls, Row, Spot, Style
from game.window.mode import Mode
from game.words import sentence_case

ROSTER = 184  # its width
PITCH = 31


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
        self.first = 0  # of the rows, when they do not all fit

    def _rows(self, board: Board[Any]) -> list[tuple[int, int | None]]:
        """A side and None for its heading, then the side and each of its ships."""
        rows: list[tuple[int, int | None]] = []
        for side in range(len(board.sides)):
            if fleet := [index for index, ship in enumerate(board.ships) if ship.side == side]:
                rows += [(side, None), *((side, index) for index in fleet)]
        return rows

    def _scroll(self, rows: float) -> None:
        self.first = max(0, self.first - round(rows))

    def draw(self, ui: Controls, rect: Rect) -> None:
        board = self.mode.board
        ui.box(rect, ui.theme.panel)
        ui.line(rect.topright, rect.bottomright, ui.theme.edge)
        ui.spot(Spot(rect, wheel=lambda notches: self._scroll(3 * notches)))
        rows = self._rows(board)
        room = max(2, int((rect.h - 6) // PITCH))
        if len(rows) > room:
            room -= 1
            self._draw_paging(ui, Row(Rect(rect.x + 8, rect.bottom - PITCH, rect.w - 16, 26)), room, len(rows))
        self.first = max(0, min(self.first, len(rows) - room))
        for number, (side, index) in enumerate(rows[self.first : self.first + room]):
            row = Row(Rect(rect.x + 8, rect.y + 5 + PITCH * number, rect.w - 14, PITCH - 4))
            if index is None:
                self._draw_heading(ui, row, board, side)
            else:
                self._draw_ship(ui, row, board, index)

    def _draw_paging(self, ui: Controls, row: Row, room: int, count: int) -> None:
        earlier = partial(self._scroll, room) if self.first else None
        later = partial(self._scroll, -room) if self.first + room < count else None
        for place, label, action in zip(row.share((90, 90)), ("Earlier", "Later"), (earlier, later), strict=True):
            ui.button(place, label, action, size=12, name=f"Roster: {label}")

    def _draw_heading(self, ui: Controls, row: Row, board: Board[Any], side: int) -> None:
        name = board.sides[side]
        command = self.command
        if command and sum(board.ships[index].side == side for index in command.ships) > 1:
            tip = "Hand several ships to their captains, or have them keep station on a leader."
            press = partial(command.give_fleet_orders, side)
            ui.button(
                row.take_last(88).inflate(0, -3),
                "Fleet orders",
                press,
                tip=tip,
                size=11.5,
                name=f"{name}: Fleet orders",
            )
        ui.text(name, row.rest.midleft, 13, ui.theme.side(side), "bold", "midleft", row.rest.w)

    def _draw_ship(self, ui: Controls, row: Row, board: Board[Any], index: int) -> None:
        ship = board.ships[index]
        theme = ui.theme
        helm = row.take_last(50 if self.command else 0, 3).inflate(0, -3)
        if ship.fighting and self.command and index in self.command.ships:
            self._draw_helm(ui, helm, self.command, index)
        place = row.rest.inflate(8, 2)
        state = ", ".join(ship.toll().damage) if place.holds(ui.mouse) else ""
        tip = f"{ship.name}, {ship.design.title}: {ship.health:.0%} left. {sentence_case(state)}".strip()
        hovered = ui.spot(Spot(place, f"Ship {index + 1}", click=lambda _: self.mode.select(index), tip=tip))
        if hovered or index == self.mode.selected:
            ui.box(place, theme.raised, theme.accent if index == board.token else None, 5)
        draw_badge(ui, row.take(18).center, index, ship.side, 8, out=not ship.fighting)
        rest = row.rest
        ui.text(ship.name, (rest.x, rest.y - 1), 12.5, theme.ink if ship.fighting else theme.dim, width=rest.w)
        if ship.fighting:
            ui.bar(Rect(rest.x, rest.bottom - 8, rest.w - 2, 5), ship.health, theme.side(ship.side))
        else:
            ui.text(ship.fate, (rest.x, rest.y + 13), 10.5, theme.dim, width=rest.w)

    def _draw_helm(self, ui: Controls, rect: Rect, command: Command, index: int) -> None:
        board = self.mode.board
        delegation = command.delegation
        name = board.ships[index].name
        leader = delegation.leader_of(board, index)
        label = "You"
        tip = f"You give {name} its orders. Click to hand it to its captain."
        if leader is not None:
            label = f"With {leader + 1}"
            tip = f"{name} keeps station on {board.ships[leader].name}. Click to take it back."
        elif delegation.has(index):
            label = "Captain"
            tip = f"{name}'s captain gives its orders. Click to take it back."

        def press() -> None:
            if delegation.has(index):
                delegation.take_back(index)
            else:
                delegation.hand_over(index)
            command.changed()

        style: Style = "chosen" if delegation.has(index) else "plain"
        ui.button(rect, label, press, tip=tip, style=style, size=11, name=f"Helm {index + 1}")
