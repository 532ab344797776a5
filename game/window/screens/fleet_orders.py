"""Orders for several of a side's ships at once."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.drawing.rect import Rect
from game.drawing.sprites import draw_badge
from game.engine.board import Board
from game.play.delegation import Delegation
from game.window.app import App
from game.window.controls import Controls, DrawnDialog, Row, Style

ROWS = 8
COLUMNS = 3


class FleetOrders(DrawnDialog):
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
        self.first = 0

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

    def draw(self, ui: Controls) -> None:
        page = self.fleet[self.first : self.first + ROWS * COLUMNS]
        columns = max(2, -(-len(page) // ROWS))
        rows = -(-len(page) // columns)
        body, foot = self.frame(ui, "Fleet orders", max(720, 300 * columns), 34 + 36 * rows, "Cancel")
        ui.text("The order goes to the ships that are lit.", body.topleft, 14, ui.theme.dim)
        width = body.w / columns
        for number, index in enumerate(page):
            self._draw_ship(
                ui,
                Row(Rect(body.x + width * (number // rows), body.y + 34 + 36 * (number % rows), width - 16, 30)),
                index,
            )
        if len(self.fleet) > len(page):
            following = self.first + len(page) if page[-1] != self.fleet[-1] else 0
            ui.button(
                Rect(body.right - 100, body.y - 4, 100, 28),
                "More",
                partial(setattr, self, "first", following),
                key="PgDn",
            )
        delegation = self.delegation
        if delegation.has_stations:
            label = f"Keep station on {self.board.ships[self.leader].name}"
            ui.button(foot.take(250), label, self._keep_station, key="Enter", style="primary", name="Keep station")
        ui.button(foot.take(180), "Hand to their captains", partial(self._order, delegation.hand_over))
        ui.button(foot.take(130), "Take them back", partial(self._order, delegation.take_back))

    def _draw_ship(self, ui: Controls, row: Row, index: int) -> None:
        ship = self.board.ships[index]
        draw_badge(ui, row.take(22).center, index, ship.side, 9)
        if self.delegation.has_stations:
            leads: Style = "chosen" if index == self.leader else "quiet"
            ui.button(
                row.take_last(70),
                "Leader",
                partial(self._lead, index),
                style=leads,
                size=12,
                name=f"Leader {index + 1}",
            )
        style: Style = "chosen" if index in self.ticked else "plain"
        toggle = partial(self.ticked.symmetric_difference_update, {index})
        ui.button(row.rest, f"{ship.name}, {ship.design.title}", toggle, style=style, size=13, name=f"Tick {index + 1}")
