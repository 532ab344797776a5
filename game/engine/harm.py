"""What an event says about damage: why there was so much, and how much the dice would give on average."""

from collections.abc import Iterable, Mapping
from math import fsum
from typing import Self

from msgspec import Struct

from game.engine.checks import Roll, totals

PLACES = 3  # of decimals, in a record


class Cause(Struct, frozen=True, omit_defaults=True, gc=False):
    """Why a ship took the damage that it did. Its words are only ever shown."""

    source: str  # such as "Vigilant's Turret", or "a crash into the asteroid"
    reasons: tuple[str, ...]  # such as "stern" and "raked"
    damage: int
    where: str = ""  # such as "to the drive", if the damage is not what the ship's health loses

    def __str__(self) -> str:
        """Such as "stern, raked, good roll: 640"."""
        return f"{', '.join(self.reasons)}: {self.damage:,} {self.where}".rstrip()

    def after(self, words: str) -> str:
        """Return a line of the log: words that give the damage, and then the reasons."""
        return f"{words} ({', '.join(self.reasons)})."


def what_stopped_it(damage: int, defences: Mapping[str, int]) -> list[str]:
    """Such as "armour stopped 4", for each defence in turn that had any of the damage left to stop."""
    reasons = []
    for name, strength in defences.items():
        if (stopped := min(damage, strength)) > 0:
            reasons.append(f"{name} stopped {stopped}")
            damage -= stopped
    return reasons


def reasons_for_a_roll(roll: Roll) -> tuple[str, ...]:
    """Explain a roll for damage: its dice with all that adds to them, and then each defence."""
    bonuses = {name: amount for name, amount in roll.modifiers.items() if amount > 0}
    defences = {name: -amount for name, amount in roll.modifiers.items() if amount < 0}
    rolled = [f"rolled {sum(roll.dice)}"] if roll.dice else []
    added = [f"{name} added {amount}" for name, amount in bonuses.items()]
    return *rolled, *added, *what_stopped_it(sum(roll.dice) + sum(bonuses.values()), defences)


class DamageOdds(Struct, frozen=True, omit_defaults=True, gc=False):
    """The damage that some dice gave, beside what they give on average."""

    damage: int
    average: float
    variance: float
    with_misses: bool = False  # whether the average is over misses too, or only over hits

    @classmethod
    def among(cls, damage: int, outcomes: Iterable[tuple[int, float]], with_misses: bool = False) -> Self:
        """Each outcome is an amount of damage and its chance."""
        outcomes = list(outcomes)
        average = fsum(amount * chance for amount, chance in outcomes)
        variance = fsum((amount - average) * (amount - average) * chance for amount, chance in outcomes)
        return cls(damage, round(average, PLACES), round(variance, PLACES), with_misses)

    @classmethod
    def of_a_roll(cls, roll: Roll) -> Self:
        """The roll is of six-sided dice, and a total below 0 does nothing."""
        count = len(roll.dice)
        bonus = sum(roll.modifiers.values())
        if count + bonus >= 0:  # no total is cut off, so even hundreds of dice need no table
            return cls(roll.total, 3.5 * count + bonus, round(35 * count / 12, PLACES))
        outcomes = ((max(0, total + bonus), chance) for total, chance in totals(count).items())
        return cls.among(max(0, roll.total), outcomes)
