"""Figures drawn from a battle's events, for charts and reports."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from game.engine import events
from game.engine.board import Board
from game.engine.events import Event
from game.engine.view import Account
from game.words import plural


@dataclass
class Luck:
    """A side's checks, against their odds."""

    checks: int = 0
    successes: int = 0
    expected: float = 0
    totals: Counter[int] = field(default_factory=Counter)  # of the dice, or the net successes of symbol dice
    dice: int = 0  # in each check, if they are numbered


def luck_of_sides(account: Account) -> list[Luck]:
    picture = account.picture_at(len(account))
    lucks = [Luck() for _ in picture["sides"]]
    for event in account:
        if event.roll and event.roll.chance is not None and not event.roll.foregone and event.ships:
            luck = lucks[picture["ships"][event.ships[0]]["side"] if event.side is None else event.side]
            luck.checks += 1
            luck.successes += event.roll.success
            luck.expected += event.roll.chance
            luck.dice = len(event.roll.dice)
            luck.totals[sum(event.roll.dice) or event.roll.total] += 1
    return lucks


def _health_by_turn(account: Account, at_first: list[float]) -> list[list[float]]:
    """Each ship's, at the end of each turn from turn 0."""
    health = list(at_first)
    turns = []
    for event in account:
        if isinstance(event, events.Turn):
            turns.append(list(health))
        if event.changes and event.changes.ships:
            for index, changes in event.changes.ships.items():
                health[index] = changes.get("health", health[index])
    return [*turns, health]


def damage_by_turn(account: Account) -> list[list[float]]:
    """For each side, the share of its ships' strength that was lost by the end of each turn, from turn 0."""
    first = account.picture_at(0)["ships"]
    last = account.picture_at(len(account))
    ships = first + last["ships"][len(first) :]  # a prize counts for the side that it began on
    fleets = [[n for n, ship in enumerate(ships) if ship["side"] == side] for side in range(len(last["sides"]))]
    newcomers = len(ships) - len(first)
    turns = _health_by_turn(account, [ship["health"] for ship in first] + [1.0] * newcomers)
    return [[sum(1 - health[n] for n in fleet) / max(1, len(fleet)) for health in turns] for fleet in fleets]


def shots_and_hits(account: Account) -> tuple[Counter[int], Counter[int]]:
    """By the ship that fired."""
    shots = [(each.ships[0], each.roll.success) for each in account if isinstance(each, events.Attack) and each.roll]
    return Counter(ship for ship, _ in shots), Counter(ship for ship, hit in shots if hit)


@dataclass
class Shooting:
    """A side's rolls to hit, against their odds."""

    shots: int = 0
    hits: int = 0
    expected: float = 0
    variance: float = 0

    @property
    def luck(self) -> float:
        """In hits."""
        return self.hits - self.expected

    @property
    def verdict(self) -> str:
        """Luck is worth the name at one standard deviation, and is great at two."""
        deviations = self.luck / max(self.variance, 0.25) ** 0.5
        if abs(deviations) < 1:
            return "fair dice"
        word = "lucky" if deviations > 0 else "unlucky"
        return word if abs(deviations) < 2 else f"very {word}"

    def __str__(self) -> str:
        if not self.shots:
            return "rolled no attack"
        return f"hit with {self.hits} of {plural(self.shots, 'attack')}, where the odds gave {self.expected:.1f}"


def shooting_of_sides(told: Iterable[Event], board: Board[Any]) -> list[Shooting]:
    """Attacks by people aboard count too. A ship is taken to have fired for the side that has it on the board."""
    sides = [Shooting() for _ in board.sides]
    for event in told:
        roll = event.roll
        if isinstance(event, events.Attack | events.Melee) and roll and roll.chance is not None:
            shooting = sides[board.ships[event.ships[0]].side if event.side is None else event.side]
            shooting.shots += 1
            shooting.hits += roll.success
            shooting.expected += roll.chance
            shooting.variance += roll.chance * (1 - roll.chance)
    return sides


def turn_ends(account: Account) -> list[int]:
    """How many events there are before each turn begins, and at the end."""
    return [*account.turn_starts, len(account)]
