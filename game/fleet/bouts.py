"""A few battles of one match, fought in the background, with a measure of the work that they took."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.content.catalogue import AnyScenario
from game.engine.dice import Purpose, SeededDice
from game.jobs import workers
from game.play.match import Match

# About how many seconds each takes on a small computer, under any rules.
AN_ORDER = 15e-6
AN_ORDER_FOR_EACH_SHIP = 1.2e-6
A_DIE = 8e-6
A_SHIPS_TURN = 105e-6


class Tally(NamedTuple):
    won: float = 0  # by the first side, where a draw is half a win
    fought: int = 0
    work: float = 0  # in seconds, but counted and not timed, so that it is the same on every computer

    def plus(self, more: "Tally") -> "Tally":
        return Tally(self.won + more.won, self.fought + more.fought, self.work + more.work)


class _CountedDice(SeededDice):
    thrown = 0

    def throw(self, first: int, count: int, sides: int, purpose: Purpose) -> list[int]:
        self.thrown = first + count
        return super().throw(first, count, sides, purpose)


def tally_of(scenario: AnyScenario, players: Sequence[str], seeds: range) -> Tally:
    tally = Tally()
    for seed in seeds:
        dice = _CountedDice(seed)
        battle = Match(scenario, seed, players=players, dice=dice, logged=False)
        result = battle.play()
        assert result
        board = battle.board
        orders = battle.step * (AN_ORDER + AN_ORDER_FOR_EACH_SHIP * len(board.ships))
        work = orders + A_DIE * dice.thrown + A_SHIPS_TURN * board.ship_turns
        tally = tally.plus(Tally(0.5 if result.winner is None else float(result.winner == 0), 1, work))
    return tally


class Bout:
    """Its battles are shared among the workers."""

    def __init__(self, scenario: AnyScenario, players: Sequence[str], seeds: range) -> None:
        shares = min(workers().at_once, len(seeds))
        work = partial(tally_of, scenario, players)
        self._jobs = [workers().in_the_background(partial(work, seeds[n::shares])) for n in range(shares)]

    @property
    def is_done(self) -> bool:
        return all(job.is_done(0) for job in self._jobs)

    def tally(self) -> Tally:
        tally = Tally()
        for job in self._jobs:
            tally = tally.plus(job.result())
        return tally._replace(work=round(tally.work, 6))  # whatever the order in which it was added up
