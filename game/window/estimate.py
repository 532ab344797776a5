"""The odds of a match, estimated in other processes while a player sets it up."""

import atexit
import multiprocessing
import os
from functools import cache
from itertools import takewhile
from multiprocessing.pool import AsyncResult, Pool

from game.captains import PEOPLE
from game.content.catalogue import AnyScenario
from game.simulation import Odds, Outcome, fight

BATTLES, BATCH = 100, 2
WORKERS = max(1, min(4, (os.cpu_count() or 1) - 1))  # one core is left to the window
PATIENCE = 0.4  # seconds for which a choice must stand before any work is done


@cache
def _workers() -> Pool:
    pool = multiprocessing.get_context("spawn").Pool(WORKERS)
    atexit.register(pool.terminate)
    return pool


class Estimate:
    """A person is taken to play as well as a captain."""

    def __init__(self, scenario: AnyScenario, players: list[str]) -> None:
        self.scenario, self.chosen = scenario, list(players)
        self.players = ["captain" if name in PEOPLE else name for name in players]
        self.odds, self._age = Odds(scenario.side_names, []), 0.0
        self._batches: list[AsyncResult[list[Outcome]]] = []
        self._asked = 0

    def update(self, seconds: float) -> bool:
        """Return whether there is anything new to show."""
        self._age += seconds
        ready = list(takewhile(AsyncResult.ready, self._batches))
        self.odds.outcomes += [outcome for batch in ready for outcome in batch.get()]
        del self._batches[: len(ready)]
        while self._age > PATIENCE and len(self._batches) < WORKERS and self._asked < BATTLES:
            seeds = range(self._asked, min(BATTLES, self._asked + BATCH + self._asked // 10))
            self._batches.append(_workers().apply_async(fight, (self.scenario, self.players, seeds)))
            self._asked = seeds.stop
        return bool(ready)

    def __str__(self) -> str:
        odds, count = self.odds, len(self.odds.outcomes)
        if not count:
            return "Estimating the odds…"
        levels = [f" as {player}" * (len(set(self.players)) > 1) for player in self.players]
        shares = ", ".join(
            f"{name}{levels[side]} {odds.wins(side) / count:.0%}" for side, name in enumerate(odds.sides)
        )
        draws = f", undecided {odds.wins(None) / count:.0%}" * bool(odds.wins(None))
        return f"Odds from {count} battles: {shares}{draws}"
