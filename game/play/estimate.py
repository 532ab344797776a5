"""The odds of a match, estimated in the background while a player sets it up."""

from functools import partial
from itertools import takewhile
from typing import Self

from game.captains import PEOPLE
from game.content.catalogue import AnyScenario
from game.errors import Refusal
from game.jobs import Job, workers
from game.play.simulation import Odds, fight

BATTLES = 100
FEWEST_TO_TELL = 10
BATCH = 2
PATIENCE = 0.4  # seconds for which a choice must stand before any work is done


def stand_ins(players: list[str]) -> list[str]:
    """A captain stands in for each person."""
    return ["captain" if name in PEOPLE else name for name in players]


class Estimate:
    """A scenario's odds, from battles fought in the background. A captain stands in for each person."""

    def __init__(self, scenario: AnyScenario, players: list[str]) -> None:
        self.scenario = scenario
        self.chosen = list(players)
        self.players = stand_ins(players)
        self.odds = Odds(scenario.side_names)
        self._age = 0.0
        self._batches: list[Job[Odds]] = []
        self._asked = 0

    @classmethod
    def of_captains(cls, scenario: AnyScenario) -> Self:
        return cls(scenario, ["captain"] * len(scenario.sides))

    def update(self, seconds: float) -> bool:
        """Return whether there is anything new to show."""
        self._age += seconds
        ready = list(takewhile(lambda batch: batch.is_done(0), self._batches))
        del self._batches[: len(ready)]
        try:
            for batch in ready:
                self.odds.add(batch.result())
        except Refusal:
            self._asked = BATTLES  # the rest would fail too
            raise
        while self._age > PATIENCE and len(self._batches) < workers().at_once and self._asked < BATTLES:
            seeds = range(self._asked, min(BATTLES, self._asked + BATCH + self._asked // 10))
            self._batches.append(workers().in_the_background(partial(fight, self.scenario, self.players, seeds)))
            self._asked = seeds.stop
        return bool(ready)

    def risks(self) -> list[str]:
        """A line for each ship: those with characters first, and then those that people play."""
        ships = sorted(
            self.odds.fates, key=lambda ship: (not ship.has_characters, self.chosen[ship.side] not in PEOPLE)
        )
        return [self.odds.risks_in_words(ship) for ship in ships[:6]]

    @property
    def first_sides_share(self) -> float | None:
        """Of the wins, once there have been enough battles to tell."""
        count = len(self.odds.outcomes)
        return self.odds.wins(0) / count if count >= FEWEST_TO_TELL else None

    def first_sides_chance(self) -> str:
        share = self.first_sides_share
        return "Estimating the odds" if share is None else f"A captain wins {5 * round(20 * share)}%"

    def __str__(self) -> str:
        odds = self.odds
        count = len(odds.outcomes)
        if not count:
            return "Estimating the odds…"
        names = odds.sides
        if len(set(self.players)) > 1:
            names = [f"{name} as {player}" for name, player in zip(names, self.players, strict=True)]
        shares = [f"{name} {odds.wins(side) / count:.0%}" for side, name in enumerate(names)]
        if odds.wins(None):
            shares.append(f"no winner {odds.wins(None) / count:.0%}")
        least, most = odds.interval(0)
        return f"Odds from {count} battles: {', '.join(shares)} (±{50 * (most - least):.0f})"
