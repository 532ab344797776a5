"""Figures drawn from a battle's events, for charts and reports."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import fsum
from typing import Any

from game.engine import events
from game.engine.board import Board
from game.engine.checks import Roll
from game.engine.events import Event
from game.engine.harm import DamageOdds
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
    """A side's rolls to hit and for damage, against their odds."""

    shots: int = 0
    hits: int = 0
    expected: float = 0  # hits
    damage: int = 0
    expected_damage: float = 0
    with_misses: bool = False  # whether the expected damage allows for misses, or is that of the hits that were made
    unweighed: tuple[int, int, float] = (0, 0, 0)  # the shots, hits and expected hits whose damage is not counted
    luck: float = 0  # in ordinary hits
    variance: float = 0  # of the luck

    def count_the_attack(self, roll: Roll, chance: float, is_weighed: bool) -> None:
        """The luck of an attack that is weighed by its damage is counted with that, and not here as well."""
        self.shots += 1
        self.hits += roll.success
        self.expected += chance
        if not is_weighed:
            shots, hits, expected = self.unweighed
            self.unweighed = shots + 1, hits + roll.success, expected + chance
            self.luck += roll.success - chance
            self.variance += chance * (1 - chance)

    def count_the_damage(self, odds: DamageOdds, ordinary: float) -> None:
        self.damage += odds.damage
        self.expected_damage += odds.average
        self.with_misses |= odds.with_misses
        self.luck += (odds.damage - odds.average) / ordinary
        self.variance += odds.variance / (ordinary * ordinary)

    @classmethod
    def together(cls, sides: Sequence["Shooting"]) -> "Shooting":
        return cls(
            shots=sum(each.shots for each in sides),
            hits=sum(each.hits for each in sides),
            expected=fsum(each.expected for each in sides),
            damage=sum(each.damage for each in sides),
            expected_damage=fsum(each.expected_damage for each in sides),
            with_misses=any(each.with_misses for each in sides),
            unweighed=(
                sum(each.unweighed[0] for each in sides),
                sum(each.unweighed[1] for each in sides),
                fsum(each.unweighed[2] for each in sides),
            ),
            luck=fsum(each.luck for each in sides),
            variance=fsum(each.variance for each in sides),
        )

    @property
    def has_rolled(self) -> bool:
        """A missile may do its damage in a turn with no roll to hit."""
        return bool(self.shots or self.expected_damage)

    @property
    def verdict(self) -> str:
        """Luck is worth the name at one standard deviation, and is great at two."""
        deviations = self.luck / max(self.variance, 0.25) ** 0.5
        if abs(deviations) < 1:
            return "fair dice"
        word = "lucky" if deviations > 0 else "unlucky"
        return word if abs(deviations) < 2 else f"very {word}"

    def _by_damage(self) -> str:
        """Attacks whose damage is not counted, such as those of people aboard, are told apart."""
        shots, hits, expected = self.unweighed
        odds = f"{self.expected - expected:.1f} hits for {self.expected_damage:,.0f}"
        made = f"hit with {self.hits - hits} of {plural(self.shots - shots, 'attack')} for {self.damage:,} damage"
        others = f", and otherwise {_hits_in_words(shots, hits, expected)}" if shots else ""
        return f"{made}, where the odds gave {odds}{others}"

    def __str__(self) -> str:
        if self.with_misses:
            return self._by_damage()
        parts = [_hits_in_words(self.shots, self.hits, self.expected)] if self.shots else []
        if round(self.expected_damage):
            parts.append(f"rolled {self.damage:,} damage, where such hits average {self.expected_damage:,.0f}")
        return ", and ".join(parts) or "rolled no attack"


def _hits_in_words(shots: int, hits: int, expected: float) -> str:
    return f"hit with {hits} of {plural(shots, 'attack')}, where the odds gave {expected:.1f}"


def ordinary_hit(told: Iterable[Event]) -> float:
    """Return the average damage of a hit in a battle, by the odds. It is 0 if the record lacks any of those odds."""
    damage = 0.0
    hits = 0.0
    for event in told:
        if event.odds:
            damage += event.odds.average
            hits += (event.roll.chance or 0) if event.odds.with_misses and event.roll else 1
        elif isinstance(event, events.Shot) and event.damage:
            return 0
    return damage / hits if hits else 0


def shooting_of_sides(told: Iterable[Event], board: Board[Any], ordinary: float) -> list[Shooting]:
    """Luck in damage is counted in hits of the `ordinary` size, or not at all if that is 0.

    Attacks by people aboard count too. A ship is taken to have fired for the side that has it on the board.
    """
    sides = [Shooting() for _ in board.sides]
    for event in told:
        roll = event.roll
        odds = event.odds if ordinary else None
        if isinstance(event, events.Attack | events.Melee) and roll and roll.chance is not None:
            shooting = sides[board.ships[event.ships[0]].side if event.side is None else event.side]
            shooting.count_the_attack(roll, roll.chance, is_weighed=bool(odds and odds.with_misses))
        if odds:
            attacker = event.ships[-1] if isinstance(event, events.Damage) else event.ships[0]
            sides[board.ships[attacker].side].count_the_damage(odds, ordinary)
    return sides


def turn_ends(account: Account) -> list[int]:
    """How many events there are before each turn begins, and at the end."""
    return [*account.turn_starts, len(account)]
