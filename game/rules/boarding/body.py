"""Characteristics and wounds."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

STR, DEX, END, INT, EDU, SOC = range(6)
CHARACTERISTICS = ("Str", "Dex", "End", "Int", "Edu", "Soc")
UNSKILLED = -3

Level = Annotated[int, Meta(ge=0, le=8)]
Profile = Annotated[str, Meta(pattern=r"\A[1-9A-Za-z]{6}\Z")]
"""The six characteristics, with A for 10."""


def characteristic_dm(score: int) -> int:
    return score // 3 - 2 if score > 0 else -2


def scores_of(profile: str) -> tuple[int, ...]:
    return tuple(int(digit, 36) for digit in profile)


class Body(Struct, kw_only=True, omit_defaults=True):
    scores: tuple[int, ...] = (7, 7, 7, 7, 7, 7)
    wounds: tuple[int, int, int] = (0, 0, 0)  # to Str, Dex and End
    state: Literal["able", "unconscious", "dead", "surrendered"] = "able"

    @property
    def able(self) -> bool:
        return self.state == "able"

    def score(self, characteristic: int) -> int:
        return self.scores[characteristic] - (self.wounds[characteristic] if characteristic <= END else 0)

    def wound(self, damage: int) -> None:
        """Damage takes Endurance first, then the higher of Strength and Dexterity, then the other."""
        if damage <= 0:
            return
        wounds = list(self.wounds)
        for each in (END, *sorted((STR, DEX), key=self.score, reverse=True)):
            taken = min(damage, self.scores[each] - wounds[each])
            wounds[each] += taken
            damage -= taken
        self.wounds = wounds[STR], wounds[DEX], wounds[END]
        gone = sum(wounds[each] == self.scores[each] for each in (STR, DEX, END))
        if gone >= 2:
            self.state = "dead" if gone == 3 else "unconscious"

    @property
    def hurt(self) -> int:
        """0, 1 if wounded, or 2 if seriously."""
        return min(2, sum(map(bool, self.wounds)))

    @property
    def condition(self) -> str:
        return ("unhurt", "wounded", "seriously wounded")[self.hurt] if self.able else self.state


def casualties_among(people: Iterable[Body]) -> list[str]:
    """Such as "2 dead" and "1 wounded"."""
    counts = Counter(person.condition for person in people if person.hurt or not person.able)
    return [f"{count} {condition}" for condition, count in counts.most_common()]
