"""One screen's share of a hosted table."""

from typing import Any

from game.engine.board import Board, Decision
from game.engine.events import Event
from game.engine.loop import tidy
from game.engine.referee import TAKE_BACK
from game.engine.rollers import Someone
from game.engine.view import ActingView
from game.errors import IllegalOrder
from game.hosting.places import HeldOrder, Place, Role
from game.hosting.table import HostedTable
from game.hosting.talk import Remark
from game.play.sitting import Sitting


class TableSitting(Sitting):
    """It is for a link's place or, with None, for the host's screen, which has every place that needs no link."""

    def __init__(self, table: HostedTable, place: Place | None) -> None:
        self.table = table
        self.place = place
        self.may_referee = place is None or place.role is Role.REFEREE
        self.choosing = True  # the order that is being given is a person's choice, and not an automatic one
        super().__init__(table.battle, recorded=False)
        self._heard = max(
            (each.version for each in table.talk.remarks if each.turn != table.battle.board.turn), default=0
        )
        if len(self.sides) == 1:
            self.seated = self.sides[0]

    @property
    def name(self) -> str:
        """What the others at the table call this screen."""
        if self.place is None:
            return self.places[0].name if len(self.places) == 1 else "Host"
        return {Role.WATCHER: "A watcher", Role.REFEREE: "Referee"}.get(self.place.role, self.place.name)

    @property
    def places(self) -> list[Place]:
        """The places that this screen gives orders for."""
        if self.place is None:
            return [each for each in self.table.places if each.role is Role.HOST]
        return [self.place] if self.place.side is not None and self.place in self.table.places else []

    @property
    def sides(self) -> list[int]:
        return [each.side for each in self.places if each.side is not None]

    @property
    def only_side(self) -> int | None:
        return self.sides[0] if len(self.sides) == 1 else None

    @property
    def captains_place(self) -> Place | None:
        """A place of this screen's that has been left to a captain."""
        return next((place for place in self.places if place.left_to_the_captain), None)

    def flown_by_hand(self, board: Board[Any]) -> list[int]:
        return [ship for ship in board.in_the_fight() if self.commands(ship) and not self.delegation.has(ship)]

    def seconds_left(self) -> float | None:
        """Return the time that this screen has left, while its clock is running."""
        awaited = (place for place in self.places if self.table.wanted_of(place))
        return next(filter(None, map(self.table.seconds_left, awaited)), None)

    def is_still_asked(self, view: ActingView[Any]) -> bool:
        wanted = [decision.ship for place in self.places for decision in self.table.wanted_of(place)]
        return view.step == self.battle.step and view.decision.ship in wanted

    def is_in_its_last_second(self, view: ActingView[Any]) -> bool:
        """Return whether a captain is about to answer a decision, because its time is up."""
        place = self.table.arrangements.place_for(view.decision)
        left = self.table.seconds_left(place) if place else None
        return left is not None and left < 1 and self.is_still_asked(view)

    def note_catching_up(self, is_catching_up: bool) -> None:
        """The turn clock waits a while for a screen that is playing out what has happened."""
        self.table.attendance.catching_up -= set(self.places)
        if is_catching_up:
            self.table.attendance.catching_up |= set(self.places)

    def let_a_captain_act(self) -> bool:
        """Give the next order, if its ship has been handed to its captain. Return whether it was given."""
        decision = self.decision
        if decision is None or self.hand_over is not None or not self.delegation.covers(self.battle.board, decision):
            return False
        view = self.ask()
        self.give(str(self.delegation.order(view)), view)
        return True

    def commands(self, index: int) -> bool:
        ships = self.battle.board.ships
        return index < len(ships) and self.table.arrangements.place_of(ships[index].side, index) in self.places

    @property
    def decision(self) -> Decision | None:
        if self.battle is not self.table.battle:
            return None
        wanted = [each for place in self.places for each in self.table.wanted_of(place)]
        return min(wanted, key=lambda each: each.side != self.seated, default=None)

    def early_events(self) -> list[Event]:
        """Return the events of the plotting so far, which the battle has yet to be told of."""
        seated = self.seated
        plots = self.table.plots
        return plots.prospect(seated).events if plots.are_wanted and isinstance(seated, int) else []

    def _view_for(self, decision: Decision) -> ActingView[Any]:
        return self.table.view_for(decision)

    def _act(self, order: str, view: ActingView[Any], delegated: bool) -> list[Event]:
        place = self.table.arrangements.place_for(view.decision)
        if place is None or place not in self.places or self.battle is not self.table.battle:
            raise IllegalOrder("That ship is no longer yours.")
        self.table.give(place, order, view, delegated, giver=self, chosen=self.choosing)
        return []

    def referee(self, order: str) -> None:
        takes_back = tidy(order).lower() == str(TAKE_BACK)
        if not (self.may_referee or (takes_back and self.may_take_back_dice)):
            raise IllegalOrder("Only the referee may give a referee's order.")
        if takes_back:
            self.table.take_back_dice(self.name)
        else:
            self.table.edit(order, giver=self)
        self._told = min(self._told, len(self.account) - 1)

    def may_switch(self, someone: Someone) -> bool:
        side, name = someone
        return self.may_referee or any(each.side == side and each.character in ("", name) for each in self.places)

    def ask_in_turn(self, someone: Someone, is_on: bool) -> None:
        self.table.ask_in_turn(someone, is_on)

    @property
    def plays_one_character(self) -> bool:
        return bool(self.place and self.place.character)

    @property
    def may_take_back_dice(self) -> bool:
        """A player may take back their own last dice, until somebody has made a choice on the strength of them.

        Their own orders do not stand in the way while the next dice are wanted, or once the battle is over.
        """
        table = self.table
        battle = self.battle
        if battle.take_back_barred() or not all(each.delegated for each in table.plots.held):
            return False
        rolling = battle.dice_wanted is not None or battle.decision is None
        return any(table.rolls.last_belongs_to(each, rolling) and not table.has_a_captain(each) for each in self.places)

    def _held(self) -> list[HeldOrder]:
        """Return the seated side's held orders that can still be taken back."""
        return [each for place in self.places if place.side == self.seated for each in self.table.held_from(place)]

    @property
    def last_plot(self) -> HeldOrder | None:
        """The last plot that the person gave, if it can be taken back."""
        return next((each for each in reversed(self._held()) if not each.delegated), None)

    def undo_barred(self) -> str | None:
        battle = self.battle
        if self._held():
            return None
        if self.table.givers.get(len(battle.history.steps)) is not self:
            return battle.undo_barred() or "The last order was not yours."
        if reason := battle.undo_barred():
            return reason
        return "Dice are being rolled." if battle.dice_wanted and not self.may_referee else None

    def _undo_one(self) -> None:
        if reason := self.undo_barred():
            raise IllegalOrder(reason)
        if held := self._held():
            self.table.plots.withdraw(held[-1])
        else:
            self.table.undo(self.name)

    def talk(self) -> list[Remark]:
        """Return all that this screen may be shown of what has been said, the oldest first."""
        places = self.places
        return [each for each in self.table.talk.remarks if each.only_for is None or each.only_for in places]

    def latest_remark(self) -> Remark | None:
        """The table's own news is stale once its turn is over."""
        turn = self.battle.board.turn
        return next((each for each in reversed(self.talk()) if each.speaker or each.turn == turn), None)

    def table_news(self) -> list[str]:
        """Return the table's own news that this screen has yet to be told."""
        if self._heard == self.table.version:
            return []
        news = [each.text for each in self.talk() if not each.speaker and each.version > self._heard]
        self._heard = self.table.version
        return list(dict.fromkeys(news))
