"""Orders for several of a side's ships at once."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.engine.board import Board
from game.play.delegation import Delegation
from game.screens.app import App
from game.screens.dialogs import Dialog, Option, Picker
from game.screens.pictures import badge
from game.ui.lists import Pages
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import button, grid, row, text

PAGE = 48  # ships


class FleetOrders(Dialog):
    """The first ship is the leader at first, and the rest are ticked."""

    def __init__(
        self, app: App, board: Board[Any], delegation: Delegation, fleet: list[int], changed: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self.board = board
        self.delegation = delegation
        self.leader = fleet[0]
        self.changed = changed
        self.fleet = fleet
        self.ticked = set(fleet[1:])
        self._pages = Pages("ships", PAGE)

    def _lead(self, index: int) -> None:
        self.ticked = (self.ticked | {self.leader}) - {index}
        self.leader = index

    def _order(self, order: Callable[[int], None]) -> None:
        for index in self.ticked:
            order(index)
        self.app.close()
        self.changed()

    def _keep_station(self) -> None:
        """The leader follows nobody, so that no two ships wait on each other."""
        if self.delegation.leader_of(self.board, self.leader) is not None:
            self.delegation.take_back(self.leader)
        self.ticked.discard(self.leader)
        self._order(partial(self.delegation.hand_over, leader=self.leader))

    def _tick(self, index: int) -> None:
        self.ticked ^= {index}

    def _tick_only(self, ships: list[int]) -> None:
        self.ticked = set(ships)

    def _choose_leader(self) -> None:
        ships = [
            Option(f"{n + 1}. {self.board.ships[n].name}", "", partial(self._lead, n), n == self.leader)
            for n in self.fleet
        ]
        self.app.open(Picker(self.app, "Leader", ships))

    def view(self, room: Room) -> Node:
        delegation = self.delegation
        none = "" if self.ticked else "Choose some ships first."
        orders = [
            button(label, label, partial(self._order, order), barred=none)
            for label, order in (
                ("Take them back", delegation.take_back),
                ("Hand to their captains", delegation.hand_over),
            )
        ]
        leader = None
        if delegation.has_stations:
            label = f"Leader to keep station on: {self.board.ships[self.leader].name}"
            leader = button("Leader", label, self._choose_leader, text(f"{label}…", grow=1))
            orders.append(
                button("Keep station", "Keep station", self._keep_station, key="Enter", kind="primary", barred=none)
            )
        count = row(
            text(f"The order goes to {len(self.ticked)} of {len(self.fleet)}.", "dim", live=True, grow=1, width=140),
            button("All", "All", partial(self._tick_only, self.fleet), spoken="All ships"),
            button("None", "None", partial(self._tick_only, []), spoken="None of the ships"),
            wrap=True,
        )
        ships = grid(map(self._ship, self._pages.shown(self.fleet)), least=240, gap=4)
        body = leader, count, self._pages.turner(len(self.fleet), "PgDn"), ships
        return self.frame(room, "Fleet orders", body, foot=orders, width=820, leave="Cancel")

    def _ship(self, index: int) -> Node:
        ship = self.board.ships[index]
        label = f"{ship.name}, {ship.design.title}"
        content = badge(self.app.theme, index, ship.side), text(label, grow=1)
        return button(f"Tick {index + 1}", label, partial(self._tick, index), content, chosen=index in self.ticked)
