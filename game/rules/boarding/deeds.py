"""What one person aboard can be told to do."""

from enum import StrEnum
from typing import NamedTuple


class Verb(StrEnum):
    HOLD = "hold"
    RESOLVE = "resolve"  # do whatever seems best
    ASSAULT = "assault"  # a compartment
    WITHDRAW = "withdraw"  # to a compartment
    ATTACK = "attack"  # a person
    CHARGE = "charge"
    THROW = "throw"  # into a compartment
    SEAL = "seal"
    ABANDON = "abandon"
    YIELD = "yield"

    # Each of these is in some rule sets only
    AIM = "aim"
    AIM_TO_KILL = "aim to kill"
    PRONE = "prone"
    RELOAD = "reload"
    WRECK = "wreck"  # a part of the ship
    AID = "aid"
    EVADE = "evade"
    RUSH = "rush"  # a compartment
    ASSIST = "assist"  # a person

    # A psion's
    PSI_ASSAULT = "psi assault"  # a person
    TELEPORT = "teleport"  # to a compartment
    ENHANCE = "enhance"  # strength or endurance
    REGENERATE = "regenerate"
    GRIP = "grip"  # a station
    DOSE = "dose"  # a drug


ADVANCING = (Verb.ASSAULT, Verb.RUSH)
FLEEING = (Verb.WITHDRAW, Verb.ABANDON)
PSIONIC = (Verb.PSI_ASSAULT, Verb.TELEPORT, Verb.ENHANCE, Verb.REGENERATE, Verb.GRIP, Verb.DOSE)
FIGHTING = (*ADVANCING, Verb.HOLD, Verb.ATTACK, Verb.CHARGE, Verb.AIM_TO_KILL, Verb.PRONE, Verb.RELOAD)
"""Those who are given one of these attack whoever is in reach."""


class Deed(NamedTuple):
    verb: Verb
    what: str | None = None
    person: int | None = None

    def __str__(self) -> str:
        if self.person is not None:
            return f"{self.verb} {self.person + 1}"
        return f"{self.verb} {self.what}" if self.what else self.verb.value


HOLD = Deed(Verb.HOLD)
RESOLVE = Deed(Verb.RESOLVE)
ABANDON = Deed(Verb.ABANDON)
