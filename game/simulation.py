"""Plays a scenario many times and reports the odds."""

import statistics
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from game.content.catalogue import AnyScenario, load_scenario
from game.engine.scenario import Scenario
from game.errors import Refusal
from game.play.battle import Battle

MOST_BATTLES = 1_000_000
_BATCH = 10


class Outcome(NamedTuple):
    winner: int | None
    turns: int
    ship_turns: int


@dataclass
class Odds:
    sides: list[str]
    outcomes: list[Outcome]

    def wins(self, side: int | None) -> int:
        """How often a side won. None counts the draws."""
        return sum(outcome.winner == side for outcome in self.outcomes)

    @property
    def scores(self) -> tuple[float, float]:
        """The wins of the first two sides, with half of the draws each."""
        return self.wins(0) + self.wins(None) / 2, self.wins(1) + self.wins(None) / 2

    def interval(self, side: int | None) -> tuple[float, float]:
        """The 95% Wilson interval of a side's share of the battles."""
        wins, battles, z = self.wins(side), len(self.outcomes), 1.96
        middle, reach = wins + z * z / 2, z * (wins * (battles - wins) / battles + z * z / 4) ** 0.5
        return max(0, (middle - reach) / (battles + z * z)), min(1, (middle + reach) / (battles + z * z))

    def report(self) -> dict[str, Any]:
        """The odds as `sideslip simulate --json` gives them."""
        turns = [outcome.turns for outcome in self.outcomes]
        return {
            "battles": len(self.outcomes),
            "wins": {name: self.wins(side) for side, name in enumerate(self.sides)},
            "draws": self.wins(None),
            "intervals": {name: [round(end, 4) for end in self.interval(n)] for n, name in enumerate(self.sides)},
            "median_turns": statistics.median(turns),
            "fewest_turns": min(turns),
            "most_turns": max(turns),
            "ship_turns": sum(outcome.ship_turns for outcome in self.outcomes),
        }


def fight(scenario: AnyScenario, players: Sequence[str], seeds: range) -> list[Outcome]:
    outcomes = []
    for seed in seeds:
        battle = Battle(scenario, seed, players=players, logged=False)
        if (result := battle.play()) is None:
            raise Refusal("A simulation needs a computer player on every side.")
        outcomes.append(Outcome(result.winner, battle.board.turn, battle.board.ship_turns))
    return outcomes


def simulate(
    scenario: str | Path | AnyScenario,
    battles: int = 100,
    players: Sequence[str] | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Callable[[int], None] | None = None,
) -> Odds:
    """Battle n has seed `seed + n`, so the odds do not depend on how an executor shares out the work."""
    if not 1 <= battles <= MOST_BATTLES:
        raise Refusal(f"The number of battles is 1 to {MOST_BATTLES:,}.")
    loaded = scenario if isinstance(scenario, Scenario) else load_scenario(scenario)
    seeds, odds = range(seed, seed + battles), Odds(loaded.side_names, [])
    job = partial(fight, loaded, players or ["captain"] * len(loaded.sides))
    batches = (seeds[start : start + _BATCH] for start in range(0, battles, _BATCH))
    results: Iterator[list[Outcome]] = executor.map(job, batches) if executor else map(job, batches)
    for outcomes in results:
        odds.outcomes += outcomes
        if progress:
            progress(len(odds.outcomes))
    return odds
