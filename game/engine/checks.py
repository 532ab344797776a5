"""A check gives the roll, the exact odds and the line in the log."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import cache
from math import fsum

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from game.people.person import Person


@cache
def totals(count: int) -> dict[int, float]:
    """The chance of each total on `count` six-sided dice."""
    ways = np.ones(1, object)  # Python's own ints, which are exact at any size
    for _ in range(count):
        ways = np.convolve(ways, np.ones(6, object))
    return {total: each / 6**count for total, each in enumerate(ways, count)}


@cache
def chance_of(count: int, least: int) -> float:
    """The chance that `count` dice total `least` or more."""
    return min(1.0, fsum(chance for total, chance in totals(count).items() if total >= least))


def opposed_odds(lead: int) -> tuple[float, float]:
    """The chances that 2d6 + `lead` beats another 2d6, and that it ties."""
    tie = 14 - lead  # 2d6 − 2d6 falls as 4d6 − 14
    return chance_of(4, tie + 1), totals(4).get(tie, 0.0)


class Margin(Enum):
    """When the rules care by how much a check succeeds or fails."""

    NEVER = auto()
    OF_A_SUCCESS = auto()
    ALWAYS = auto()


_ROUNDING = 1e-9


def foregone(chance: float, margin: Margin = Margin.NEVER) -> bool | None:
    """Whether a roll succeeds, if the dice could change nothing about it. None means that it has to be rolled."""
    if chance < _ROUNDING and margin is not Margin.ALWAYS:
        return False
    if chance > 1 - _ROUNDING and margin is Margin.NEVER:
        return True
    return None


def cannot_succeed(chance: float) -> bool:
    return foregone(chance) is False


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def modifiers_in_words(modifiers: Mapping[str, int]) -> list[str]:
    """Such as "+2 gunnery", for each that is not 0."""
    return [f"{signed(amount)} {name}" for name, amount in modifiers.items() if amount]


def added(modifiers: Mapping[str, int], more: Mapping[str, int]) -> dict[str, int]:
    """Two that have the same name count as one."""
    return {name: modifiers.get(name, 0) + more.get(name, 0) for name in (*modifiers, *more)}


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    """Dice as they fell. Only a check has a target, a chance and an outcome."""

    dice: list[int]
    total: int
    modifiers: dict[str, int] = {}
    target: int | None = None
    chance: float | None = None
    success: bool = False
    faces: tuple[tuple[str, str], ...] = ()  # of dice that show symbols: each one's kind, and its symbols
    by: str = ""  # the character who rolled
    foregone: bool = False  # no dice were thrown, since they could change nothing

    def without_its_target(self) -> "Roll":
        """For an opposed check, which is compared with another roll."""
        return Roll(self.dice, self.total, self.modifiers, by=self.by)

    @property
    def margin(self) -> int:
        """How far the total is over the target, or under it."""
        return self.total - (self.target or 0)

    def __str__(self) -> str:
        parts = ["+".join(map(str, self.dice))] if self.dice else []
        parts += [f"{signed(amount)} {name}" for name, amount in self.modifiers.items()]
        if self.foregone:
            outcome = f"needs {self.target}, and cannot {'fail' if self.success else 'succeed'}"
            return ", ".join([*parts, outcome])
        is_a_sum = len(self.dice) + len(self.modifiers) > 1
        line = f"{', '.join(parts)} = {self.total}" if is_a_sum else f"rolled {self.total}"
        return line if self.chance is None else f"{line}, needs {self.target} ({self.chance:.0%})"


class CheckRules(Struct, frozen=True, cache_hash=True):
    """How a rule set rolls its checks."""

    dice: int = 2
    cap: int = 1000  # on the sum of the modifiers, either way
    fumble: int = 0  # a natural total this low always fails
    by_faces: bool = False  # whether more than the total matters

    def capped(self, bonus: int) -> int:
        return bonus if -self.cap <= bonus <= self.cap else max(-self.cap, min(self.cap, bonus))

    def natural_needed(self, target: int, bonus: int) -> int:
        needed = target - self.capped(bonus)
        return needed if needed > self.fumble else self.fumble + 1

    def chance(self, target: int, bonus: int) -> float:
        return chance_of(self.dice, self.natural_needed(target, bonus))


_chance = cache(CheckRules.chance)


@cache
def _terms(rules: CheckRules, target: int, modifiers: int) -> tuple[int, int, float]:
    """The bonus that counts, the natural roll that is needed, and its chance as the log keeps it."""
    needed = rules.natural_needed(target, modifiers)
    return rules.capped(modifiers), needed, round(chance_of(rules.dice, needed), 4)


class Check(Struct, frozen=True, gc=False):
    name: str
    target: int
    modifiers: dict[str, int]
    rules: CheckRules = CheckRules()
    who: Person | None = None
    about: str = ""  # a fuller name, for whoever rolls it on a real table

    @property
    def bonus(self) -> int:
        return self.rules.capped(sum(self.modifiers.values()))

    def chance(self, over: int = 0) -> float:
        """The exact chance to succeed by `over` or more."""
        return _chance(self.rules, self.target + over, sum(self.modifiers.values()))

    def resolve(self, dice: list[int]) -> Roll:
        natural = sum(dice)
        bonus, needed, chance = _terms(self.rules, self.target, sum(self.modifiers.values()))
        named = {name: amount for name, amount in self.modifiers.items() if amount}
        by = self.who.name if self.who and self.who.named else ""
        return Roll(dice, natural + bonus, named, self.target, chance, natural >= needed, (), by)

    def without_dice(self, success: bool) -> Roll:
        """The outcome of a foregone check. Its total is the one that would have come nearest to another outcome."""
        nearest = self.resolve([1 if success else 6] * self.rules.dice)
        return replace(nearest, dice=[], foregone=True)

    def __str__(self) -> str:
        return ", ".join([f"Needs {self.target} on {self.rules.dice}d6", *modifiers_in_words(self.modifiers)])
