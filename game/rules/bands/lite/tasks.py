"""Task rolls under the lite rules."""

from functools import cache
from math import fsum
from typing import NamedTuple

from game.engine.checks import Check, chance_of, totals
from game.people.person import CHARACTERISTICS, Person
from game.people.skills import Skill

CAP = 6
STANDARD = 8
HARD = 12


def capped(modifiers: dict[str, int]) -> dict[str, int]:
    """No roll gains more than +6."""
    return modifiers | {"over the cap": min(0, CAP - sum(modifiers.values()))}


def modifier(score: int) -> int:
    """Of a characteristic: +0 up to 5, and 1 more for each five after that."""
    return min(3, max(0, score - 1) // 5)


def task_modifiers(person: Person, characteristic: int, skill: Skill) -> dict[str, int]:
    """There is no penalty for lacking the skill."""
    return {CHARACTERISTICS[characteristic]: modifier(person.score(characteristic)), skill: max(0, person.level(skill))}


def _needed(target: int, evaded: int) -> int:
    return max(target, evaded + 1)


@cache
def _chance_at_an_evader(target: int, bonus: int, evasion: int) -> float:
    return fsum(share * chance_of(2, _needed(target, total + evasion) - bonus) for total, share in totals(2).items())


class AttackOdds(NamedTuple):
    """An attack must reach its target number, and beat an evader's roll as well."""

    modifiers: dict[str, int]
    evasion: dict[str, int] | None  # the modifiers of the evader's roll
    who: Person | None = None
    target: int = STANDARD

    def check(self, evaded: int = 0) -> Check:
        return Check("an attack", _needed(self.target, evaded), self.modifiers, who=self.who)

    def chance(self) -> float:
        if self.evasion is None:
            return self.check().chance()
        return _chance_at_an_evader(self.target, sum(self.modifiers.values()), sum(self.evasion.values()))

    def __str__(self) -> str:
        if self.evasion is None:
            return str(self.check())
        return f"{self.check()}, and must beat 2d6 + {sum(self.evasion.values())}"
