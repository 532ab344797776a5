"""Figures drawn from a battle's events, for charts and reports."""

from collections import Counter
from dataclasses import dataclass, field

from game.engine.history import History


@dataclass
class Luck:
    """A side's checks, against their odds."""

    checks: int = 0
    successes: int = 0
    expected: float = 0
    totals: Counter[int] = field(default_factory=Counter)  # of the dice, or the net successes of symbol dice
    dice: int = 0  # in each check, if they are numbered


def luck_of_sides(history: History) -> list[Luck]:
    picture = history.picture_at(len(history.events))
    lucks = [Luck() for _ in picture["sides"]]
    for event in history.events:
        if event.roll and event.roll.chance is not None and event.ships:
            luck = lucks[event.facts.get("side", picture["ships"][event.ships[0]]["side"])]
            luck.checks += 1
            luck.successes += event.roll.success
            luck.expected += event.roll.chance
            luck.dice = len(event.roll.dice)
            luck.totals[sum(event.roll.dice) or event.roll.total] += 1
    return lucks


def damage_by_turn(history: History) -> list[list[float]]:
    """For each side, the share of its ships' strength that was lost by the end of each turn, from turn 0."""
    last = history.picture_at(len(history.events))
    owners = (first := history.picture_at(0)["ships"]) + last["ships"][
        len(first) :
    ]  # a prize counts for its first side
    fleets = [[n for n, ship in enumerate(owners) if ship["side"] == side] for side in range(len(last["sides"]))]
    health, turns, turn = [1.0] * len(last["ships"]), [], 0
    for event in history.events:
        if event.turn != turn:
            turns.append(list(health))
            turn = event.turn
        for index, changes in event.ship_changes.items():
            health[index] = changes.get("health", health[index])
    return [[sum(1 - each[n] for n in fleet) / max(1, len(fleet)) for each in (*turns, health)] for fleet in fleets]


def shots_and_hits(history: History) -> tuple[Counter[int], Counter[int]]:
    """By the ship that fired."""
    shots = [
        (event.ships[0], event.roll.success)
        for event in history.events
        if event.kind in ("shot", "missile") and event.roll
    ]
    return Counter(ship for ship, _ in shots), Counter(ship for ship, hit in shots if hit)


def turn_ends(history: History) -> list[int]:
    """How many events there are before each turn begins, and at the end."""
    return [number for number, event in enumerate(history.events) if event.kind == "turn"] + [len(history.events)]


def without_unrevealed(history: History) -> History:
    """The battle up to the first secret that has yet to be revealed."""
    kept = len(history.steps)
    for number in range(kept - 1, -1, -1):
        events = history.steps[number].events
        if any(event.kind in ("reveal", "result") for event in events):
            break
        if any(event.secret_of is not None for event in events):
            kept = number
    return history if kept == len(history.steps) else History(history.steps[:kept])
