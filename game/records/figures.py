"""Figures drawn from a battle's events, for charts and reports."""

from collections import Counter
from dataclasses import dataclass, field

from game.engine import events
from game.engine.view import Account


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
        if event.roll and event.roll.chance is not None and event.ships:
            side = event.side if isinstance(event, events.Melee) else None
            luck = lucks[picture["ships"][event.ships[0]]["side"] if side is None else side]
            luck.checks += 1
            luck.successes += event.roll.success
            luck.expected += event.roll.chance
            luck.dice = len(event.roll.dice)
            luck.totals[sum(event.roll.dice) or event.roll.total] += 1
    return lucks


def _health_by_turn(account: Account, ships: int) -> list[list[float]]:
    """Each ship's, at the end of each turn from turn 0."""
    health = [1.0] * ships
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
    turns = _health_by_turn(account, len(ships))
    return [[sum(1 - health[n] for n in fleet) / max(1, len(fleet)) for health in turns] for fleet in fleets]


def shots_and_hits(account: Account) -> tuple[Counter[int], Counter[int]]:
    """By the ship that fired."""
    shots = [(each.ships[0], each.roll.success) for each in account if isinstance(each, events.Attack) and each.roll]
    return Counter(ship for ship, _ in shots), Counter(ship for ship, hit in shots if hit)


def turn_ends(account: Account) -> list[int]:
    """How many events there are before each turn begins, and at the end."""
    starts = [number for number in range(len(account)) if isinstance(account[number], events.Turn)]
    return [*starts, len(account)]
