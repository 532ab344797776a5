"""What one person aboard can be told to do."""

from enum import StrEnum
from typing import NamedTuple


class Verb(StrEnum):
    HOLD = "hold"
    RESOLVE = "resolve"  # do whatever seems best
    AIM = "aim"
    PRONE = "prone"
    ASSAULT = "assault"
    WITHDRAW = "withdraw"
    ATTACK = "attack"
    ABANDON = "abandon"
    YIELD = "yield"


class Deed(NamedTuple):
    verb: Verb
    room: str | None = None  # to assault, or withdraw to
    person: int | None = None  # to attack

    def __str__(self) -> str:
        if self.person is not None:
            return f"{self.verb} {self.person + 1}"
        return f"{self.verb} {self.room}" if self.room else self.verb.value


HOLD = Deed(Verb.HOLD)
RESOLVE = Deed(Verb.RESOLVE)
ABANDON = Deed(Verb.ABANDON)
