"""Handing ships to their captains: one at a time from the list of ships, or several at once."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.play.sitting import Sitting
from game.screens.app import App
from game.screens.battle.concentration import Concentration
from game.screens.battle.placing import ship_option
from game.screens.dialogs import Dialog
from game.screens.forms import one_of
from game.screens.pictures import badge
from game.screens.stage.mode import Mode
from game.ui.lists import Pages
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import button, grid, row, text

PAGE = 48  # ships


class Helms:
    """It gives the roster a button for each ship that this screen commands, and for each fleet."""

    def __init__(
        self, app: App, mode: Mode[Any], sitting: Sitting, concentration: Concentration, changed: Callable[[], None]
    ) -> None:
        self.app = app
        self.mode = mode
        self.sitting = sitting
        self.delegation = sitting.delegation
        self.concentration = concentration
        self.changed = changed

    def _commands(self, index: int) -> bool:
        in_the_battle = index < len(self.sitting.battle.board.ships)  # an edit that added it may have been undone
        return in_the_battle and self.mode.board.ships[index].fighting and self.sitting.commands(index)

    def for_side(self, side: int) -> Node | None:
        board = self.mode.board
        fleet = [index for index, ship in enumerate(board.ships) if ship.side == side and self._commands(index)]
        if len(fleet) < 2:
            return None
        tip = "Concentrate fire, hand several ships to their captains, or have them keep station on a leader."
        id = f"{board.sides[side]}: Fleet orders"
        return button(id, "Fleet orders", lambda: self.app.open(FleetOrders(self, fleet)), tip=tip)

    def _toggle(self, index: int) -> None:
        if self.delegation.has(index):
            self.delegation.take_back(index)
        else:
            self.delegation.hand_over(index)
        self.changed()

    def for_ship(self, index: int) -> Node | None:
        if not self._commands(index):
            return None
        ships = self.mode.board.ships
        name = ships[index].name
        is_handed_over = self.delegation.has(index)
        label = "You"
        tip = f"You give {name} its orders. This hands it to its captain."
        if (leader := self.delegation.leader_of(self.mode.board, index)) is not None:
            label = f"With {leader + 1}"
            tip = f"{name} keeps station on {ships[leader].name}. This takes it back."
        elif is_handed_over:
            label = "Captain"
            tip = f"{name}'s captain gives its orders. This takes it back."
        toggle = partial(self._toggle, index)
        spoken = f"Helm of {name}: {label}"
        return button(f"Helm {index + 1}", label, toggle, tip=tip, chosen=is_handed_over, spoken=spoken, width=80)


class FleetOrders(Dialog):
    """The first ship is the leader at first, and the rest are ticked."""

    def __init__(self, helms: Helms, fleet: list[int]) -> None:
        super().__init__(helms.app)
        self.board = helms.mode.board
        self.delegation = helms.delegation
        self.concentration = helms.concentration
        self.side = self.board.ships[fleet[0]].side
        self.changed = helms.changed
        self.leader = fleet[0]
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

    def _concentrate(self) -> None:
        self.app.close()
        self.concentration.choose(self.side)

    def _targets(self) -> Node:
        """Fire is concentrated by the whole side, whichever ships are ticked."""
        target = self.concentration.target_of(self.side)
        now = "Each ship picks its own target."
        if target is not None:
            now = f"Every ship fires at {self.board.ships[target].name} when it can."
        label = "Concentrate fire"
        tip = "Choose one enemy. All your ships then lock on to it and fire at it whenever they can."
        barred = "" if self.board.enemies(self.fleet[0]) else "There is no enemy in the fight."
        concentrate = button(label, f"{label}…", self._concentrate, tip=tip, barred=barred)
        return row(text(now, "dim", grow=1, width=140), concentrate, wrap=True)

    def _tick(self, index: int) -> None:
        self.ticked ^= {index}

    def _tick_only(self, ships: list[int]) -> None:
        self.ticked = set(ships)

    def view(self, room: Room) -> Node:
        delegation = self.delegation
        none = "" if self.ticked else "Choose some ships first."
        ways = {"Take them back": delegation.take_back, "Hand to their captains": delegation.hand_over}
        orders = [button(label, label, partial(self._order, order), barred=none) for label, order in ways.items()]
        leader = None
        if delegation.has_stations:
            leader = one_of(self.app, "Leader", self.leader, self.fleet, self._lead, partial(ship_option, self.board))
            label = "Keep station"
            orders.append(button(label, label, self._keep_station, key="Enter", kind="primary", barred=none))
        count = row(
            text(f"The order goes to {len(self.ticked)} of {len(self.fleet)}.", "dim", live=True, grow=1, width=140),
            button("All", "All", partial(self._tick_only, self.fleet), spoken="All ships"),
            button("None", "None", partial(self._tick_only, []), spoken="None of the ships"),
            wrap=True,
        )
        ships = grid(map(self._ship, self._pages.shown(self.fleet)), least=240, gap=4)
        body = self._targets(), leader, count, self._pages.turner(len(self.fleet)), ships
        return self.frame(room, "Fleet orders", body, foot=orders, width=820, leave="Cancel")

    def _ship(self, index: int) -> Node:
        ship = self.board.ships[index]
        label = f"{ship.name}, {ship.design.title}"
        content = badge(self.app.theme, index, ship.side), text(label, grow=1)
        return button(f"Tick {index + 1}", label, partial(self._tick, index), content, chosen=index in self.ticked)
