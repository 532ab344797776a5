"""The secret plots that a table holds until everyone has committed."""

from collections.abc import Callable

from game.hosting.places import Arrangements, HeldOrder
from game.hosting.plotting import Prospect, prospect_of
from game.play.battle import Battle


class SecretPlots:
    """They are kept in the table's arrangements, which are saved after each change."""

    def __init__(self, battle: Battle, arrangements: Arrangements, save: Callable[[], None]) -> None:
        self._battle = battle
        self._arrangements = arrangements
        self._save = save
        self._prospects: dict[int, tuple[object, Prospect]] = {}  # each side's, after all that it depends on

    def take_up(self) -> None:
        """The orders in the table's file may be another battle's, or have been given just before the host stopped."""
        recorder = self._battle.recorder
        if recorder and self._arrangements.held_in not in ("", recorder.header.id):
            self._arrangements.held = []
        void = self.void_orders()
        self._arrangements.held = [each for each in self.held if each not in void]

    @property
    def are_wanted(self) -> bool:
        decision = self._battle.decision
        return decision is not None and decision.can_wait

    @property
    def held(self) -> list[HeldOrder]:
        return [each for each in self._arrangements.held if each.turn == self._battle.board.turn]

    def hold(self, orders: list[HeldOrder]) -> None:
        """Hold these, in place of all that were held."""
        self._arrangements.held = orders
        self._save()

    def withdraw(self, order: HeldOrder) -> None:
        newest_first = self.held[::-1]
        newest_first.remove(order)
        self.hold(newest_first[::-1])

    def prospect(self, side: int) -> Prospect:
        held = [each for each in self.held if each.side == side]
        grounds = self._battle.step, held
        if side not in self._prospects or self._prospects[side][0] != grounds:
            self._prospects[side] = grounds, prospect_of(self._battle, side, held)
        return self._prospects[side][1]

    def void_orders(self) -> list[HeldOrder]:
        """Return the held orders that the battle would refuse, or will never ask for."""
        void = [each for each in self._arrangements.held if each.turn != self._battle.board.turn]
        if self.are_wanted:
            void += [each for side in self._battle.people for each in self.prospect(side).void]
        return void
