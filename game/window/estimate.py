"""The odds of a match, estimated in another process while a player sets it up."""

import atexit
import multiprocessing
from functools import cache
from multiprocessing.pool import AsyncResult, Pool

from game.captains import PEOPLE
from game.content.catalogue import AnyScenario
from game.simulation import Odds, Outcome, fight

BATTLES, BATCH = 100, 2
PATIENCE = 0.4  # seconds for which a choice must stand before any work is done


@cache
def _worker() -> Pool:
    pool = multiprocessing.get_context("spawn").Pool(1)
    atexit.register(pool.terminate)
    return pool


class Estimate:
    """A person is taken to play as well as a captain."""

    def __init__(self, scenario: AnyScenario, players: list[str]) -> None:
        self.scenario, self.chosen = scenario, list(players)
        self.odds, self._age = Odds(scenario.side_names, []), 0.0
        self._batch: AsyncResult[list[Outcome]] | None = None

    def update(self, seconds: float) -> bool:
        """Return whether there is anything new to show."""
        self._age += seconds
        news = self._batch is not None and self._batch.ready()
        if self._batch and news:
            self.odds.outcomes += self._batch.get()
            self._batch = None
        if self._batch is None and self._age > PATIENCE and (done := len(self.odds.outcomes)) < BATTLES:
            players = ["captain" if name in PEOPLE else name for name in self.chosen]
            self._batch = _worker().apply_async(fight, (self.scenario, players, range(done, done + BATCH + done // 5)))
        return news

    def __str__(self) -> str:
        odds, count = self.odds, len(self.odds.outcomes)
        if not count:
            return "Estimating the odds…"
        shares = ", ".join(f"{name} {odds.wins(side) / count:.0%}" for side, name in enumerate(odds.sides))
        draws = f", undecided {odds.wins(None) / count:.0%}" * bool(odds.wins(None))
        return f"Odds from {count} battles: {shares}{draws}"
