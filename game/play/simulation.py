"""Plays a scenario many times and reports the odds."""

import statistics
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from game.content.catalogue import AnyScenario, load_scenario
from game.engine.board import Result, Status
from game.engine.scenario import Scenario
from game.errors import Refusal
from game.play.match import Match
from game.play.risks import Risk, living_characters, what_befell
from game.rules import RULE_SETS

MOST_BATTLES = 1_000_000
_BATCH = 10  # battles
_IN_HAND = 128  # batches that an executor is given ahead


class Outcome(NamedTuple):
    winner: int | None
    turns: int
    ship_turns: int


class Starter(NamedTuple):
    """A ship that the scenario lists."""

    number: int
    name: str
    side: int
    has_characters: bool


@dataclass
class Odds:
    sides: list[str]
    outcomes: list[Outcome] = field(default_factory=list)
    endings: Counter[Result] = field(default_factory=Counter)
    fates: dict[Starter, Counter[str]] = field(default_factory=dict)
    risks: Counter[tuple[Starter, Risk]] = field(default_factory=Counter)

    def add(self, more: "Odds") -> None:
        self.outcomes += more.outcomes
        self.endings += more.endings
        self.risks += more.risks
        for ship, fates in more.fates.items():
            self.fates.setdefault(ship, Counter()).update(fates)

    def wins(self, side: int | None) -> int:
        """How often a side won. None counts the draws."""
        return sum(outcome.winner == side for outcome in self.outcomes)

    @property
    def scores(self) -> tuple[float, float]:
        """The wins of the first two sides, with half of the draws each."""
        return self.wins(0) + self.wins(None) / 2, self.wins(1) + self.wins(None) / 2

    def interval(self, side: int | None) -> tuple[float, float]:
        """The 95% Wilson interval of a side's share of the battles."""
        wins = self.wins(side)
        battles = len(self.outcomes)
        z = 1.96
        middle = wins + z * z / 2
        reach = z * (wins * (battles - wins) / battles + z * z / 4) ** 0.5
        return max(0, (middle - reach) / (battles + z * z)), min(1, (middle + reach) / (battles + z * z))

    def risks_in_words(self, ship: Starter) -> str:
        """Such as "Marigold: destroyed 4%, disabled 0%, taken 31%, gets away 12%, a character dies 40%"."""
        return f"{ship.name}: " + ", ".join(
            f"{risk} {n / len(self.outcomes):.0%}" for risk, n in self._risks_of(ship).items()
        )

    def _risks_of(self, ship: Starter) -> dict[str, int]:
        return {risk.value: self.risks[ship, risk] for risk in Risk if ship.has_characters or risk is not Risk.DEATH}

    def report(self) -> dict[str, Any]:
        """The odds as `sideslip simulate --json` gives them."""
        turns = [outcome.turns for outcome in self.outcomes]
        return {
            "battles": len(self.outcomes),
            "wins": {name: self.wins(side) for side, name in enumerate(self.sides)},
            "draws": self.wins(None),
            "intervals": {name: [round(end, 4) for end in self.interval(n)] for n, name in enumerate(self.sides)},
            "endings": [
                {
                    "winner": None if end.winner is None else self.sides[end.winner],
                    "reason": end.reason,
                    "battles": count,
                }
                for end, count in self.endings.most_common()
            ],
            "ships": [
                {
                    "name": ship.name,
                    "side": self.sides[ship.side],
                    "fates": dict(fates.most_common()),
                    "risks": self._risks_of(ship),
                }
                for ship, fates in self.fates.items()
            ],
            "median_turns": statistics.median(turns),
            "fewest_turns": min(turns),
            "most_turns": max(turns),
            "ship_turns": sum(outcome.ship_turns for outcome in self.outcomes),
        }


def fight(scenario: AnyScenario, players: Sequence[str], seeds: range) -> Odds:
    rules = RULE_SETS[scenario.rules]
    start = rules.set_up(scenario)
    crews = [
        {each for each in living_characters(rules.upkeep, start, index) if each[0] == ship.side}
        for index, ship in enumerate(start.ships)
    ]
    starters = [Starter(index + 1, ship.name, ship.side, bool(crews[index])) for index, ship in enumerate(start.ships)]
    odds = Odds(scenario.side_names, fates={starter: Counter() for starter in starters})
    for seed in seeds:
        battle = Match(scenario, seed, players=players, logged=False)
        if (result := battle.play()) is None:
            raise Refusal("A simulation needs a computer player on every side.")
        odds.outcomes.append(Outcome(result.winner, battle.board.turn, battle.board.ship_turns))
        odds.endings[result] += 1
        for index, starter in enumerate(starters):
            ship = battle.board.ships[index]
            changed_hands = ship.fighting and ship.side != starter.side
            odds.fates[starter][Status.CAPTURED.value if changed_hands else ship.fate] += 1
            for risk in what_befell(rules.upkeep, battle.board, index, starter.side, crews[index]):
                odds.risks[starter, risk] += 1
    return odds


def _shared_out(executor: Executor, job: Callable[[range], Odds], batches: Iterable[range]) -> Iterator[Odds]:
    """In order, as `executor.map` would give them, but with only so many batches in hand at once."""
    in_hand: deque[Future[Odds]] = deque()
    for batch in batches:
        in_hand.append(executor.submit(job, batch))
        if len(in_hand) == _IN_HAND:
            yield in_hand.popleft().result()
    for future in in_hand:
        yield future.result()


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
    seeds = range(seed, seed + battles)
    odds = Odds(loaded.side_names)
    job = partial(fight, loaded, players or ["captain"] * len(loaded.sides))
    batches = (seeds[start : start + _BATCH] for start in range(0, battles, _BATCH))
    results = _shared_out(executor, job, batches) if executor else map(job, batches)
    for batch in results:
        odds.add(batch)
        if progress:
            progress(len(odds.outcomes))
    return odds
