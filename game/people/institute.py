"""How someone becomes a psion, grows stronger and comes by drugs."""

import random
from typing import NamedTuple

from msgspec.structs import replace

from game.people.psi import MOST_DOSES, MOST_LEVEL, Drug, Psi, Talent

FIND_AN_INSTITUTE = 11
HAVE_THE_GIFT = 11
TALENTS: dict[Talent, int] = {"telepathy": 5, "clairvoyance": 5, "telekinesis": 6, "awareness": 7, "teleportation": 9}
GROW = 8
EXPOSED = 4
DEALERS: dict[Drug, tuple[int, int]] = {"booster": (8, 1000), "doubler": (10, 4000), "special": (12, 10_000)}
"""The roll that finds each drug, and its price."""


class Outcome(NamedTuple):
    psi: Psi | None  # as it leaves them
    words: str  # that follow their name


def two_dice(dice: random.Random) -> int:
    return sum(1 + int(dice.random() * 6) for _ in range(2))


def train(dice: random.Random) -> Psi:
    """Each talent that is tried is at 1 less than the one before, so the hardest is tried first."""
    level = two_dice(dice)
    tried = sorted(TALENTS, key=TALENTS.__getitem__, reverse=True)
    gained = [talent for place, talent in enumerate(tried, 1) if two_dice(dice) - place >= TALENTS[talent]]
    return Psi(level, tuple(talent for talent in TALENTS if talent in gained))


def roll_psion(dice: random.Random) -> Psi:
    """Someone who has found an institute, and has come out of it with a talent."""
    while not (psi := train(dice)).talents:
        continue
    return psi


def seek_an_institute(terms: int, dice: random.Random) -> Outcome:
    if two_dice(dice) < FIND_AN_INSTITUTE:
        return Outcome(None, "finds no institute")
    if two_dice(dice) - terms < HAVE_THE_GIFT:
        return Outcome(None, "finds an institute, and has no gift")
    psi = train(dice)
    return Outcome(psi, f"is trained to level {psi.level}, with {', '.join(psi.talents) or 'no talent'}")


def practise_for_a_year(psi: Psi, dice: random.Random) -> Outcome:
    roll = two_dice(dice)
    if roll <= EXPOSED:
        return Outcome(psi, "is exposed, and imprisoned. What comes of that is for the referee to say")
    if roll < GROW or psi.level == MOST_LEVEL:
        return Outcome(psi, "gains nothing in a year")
    return Outcome(replace(psi, level=psi.level + 1), f"reaches level {psi.level + 1}")


def look_for(drug: Drug, psi: Psi, dice: random.Random) -> Outcome:
    needed, price = DEALERS[drug]
    if len(psi.drugs) == MOST_DOSES:
        return Outcome(psi, f"can carry no more than {MOST_DOSES} doses")
    if two_dice(dice) < needed:
        return Outcome(psi, f"finds no psi-{drug}")
    return Outcome(replace(psi, drugs=(*psi.drugs, drug)), f"finds a dose of psi-{drug}, at Cr{price:,}")
