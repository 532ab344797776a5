"""Waiting on computer players, while a screen or a hosted table goes on."""

from functools import partial

from game.captains import HUMAN, hire
from game.engine.orders import Order
from game.engine.view import ActingView
from game.errors import Refusal
from game.jobs import Job, workers
from game.play.battle import Battle
from game.play.seats import STAND_IN


class Thinking:
    def __init__(self, battle: Battle, successor: str) -> None:
        """The successor takes over any side whose player, being a user's own, fails."""
        self._battle = battle
        self._successor = successor
        self._job: Job[Order | str | None] | None = None

    @property
    def is_busy(self) -> bool:
        """Whether a computer is thinking about the live board, which must stay as it is meanwhile."""
        return self._job is not None

    def carry_on(self, seconds: float = 0.002) -> bool:
        """Have the battle's decision answered, by a captain if it is a person's. Return whether it has been."""
        battle = self._battle
        assert battle.decision
        side = battle.decision.side
        job = self._job = self._job or self._begin(side)
        if not job.is_done(seconds):
            return False
        self._job = None
        if self._is_a_persons(side):
            battle.act(str(job.result()), delegated=True)
        else:
            self._obey(job, side)
        return True

    def _is_a_persons(self, side: int) -> bool:
        return side in self._battle.people and not self._battle.dice_wanted

    def _begin(self, side: int) -> Job[Order | str | None]:
        battle = self._battle
        if not self._is_a_persons(side):
            return workers().job(battle.computer_order)
        captain = hire(STAND_IN, battle.rules.name)
        view = battle.view(side)
        assert captain and isinstance(view, ActingView)
        return workers().job(partial(captain.decide, view))

    def _obey(self, job: Job[Order | str | None], side: int) -> None:
        battle = self._battle
        try:
            if (order := job.result()) is not None:
                battle.act_for_computer(order)
        except Refusal as refusal:
            battle.seat([self._successor if number == side else seat for number, seat in enumerate(battle.seats)])
            outcome = (
                "That side is now yours to play." if self._successor == HUMAN else "The captain takes over that side."
            )
            battle.notices.append(f"{refusal} {outcome}")
