"""Repairs, treatment and restocking in the Hangar. Work that needs real dice waits for them."""

import random
from collections.abc import Callable, Sequence
from enum import Enum
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.money import Charge
from game.engine.stay import Deed, Stay
from game.engine.table import DiceWanted
from game.engine.upkeep import mended_between
from game.fleet import bills
from game.fleet.vessel import Vessel
from game.words import listed, plural


class WhoRolls(Enum):
    """Those whose dice are rolled on the table."""

    NOBODY = "Off"
    CHARACTERS = "Characters"
    EVERYONE = "Everyone"


class Report(NamedTuple):
    """What came of some work."""

    news: str = ""
    deeds: Sequence[Deed] = ()
    bill: Sequence[Charge] = ()


Task = Callable[[Vessel, Stay], str]
"""It changes the vessel, and returns the news."""


def pass_days(days: int, vessel: Vessel, stay: Stay) -> str:
    damage = vessel.damage()
    priced = vessel.upkeep.for_the_yard(vessel.ship())
    people = vessel.people()
    vessel.pass_days(days, stay)
    mended = mended_between(damage, vessel.damage())
    if stay.in_port:
        stay.bill[:0] = bills.repairs(vessel, {part: mended[part] for part in priced if part in mended})
    parts = [f"{part} by {amount:g}" for part, amount in mended.items()]
    healed = [
        f"{new.name} (now {new.wounds_in_words()})"
        for old, new in zip(people, vessel.people(), strict=True)
        if (old.points_lost, old.injuries, old.state) != (new.points_lost, new.injuries, new.state)
    ]
    news = [f"{deed}: {listed(names, 6)}." for deed, names in (("Mended", parts), ("Healed", healed)) if names]
    place = "in port" if stay.in_port else "in space"
    return f"{plural(days, 'day')} {place}. {' '.join(news) or 'Nothing was mended, and nobody healed.'}"


def treat(name: str, vessel: Vessel, stay: Stay) -> str:
    vessel.treat(name, stay)
    return f"{name}."


def restock(vessel: Vessel, stay: Stay) -> str:
    stay.bill += bills.stores(vessel)
    return vessel.restock()


class Work:
    """A task that is done on a copy of a vessel, afresh and with the same luck whenever its real dice change."""

    def __init__(self, vessel: Vessel, task: Task, in_port: bool, rollers: WhoRolls, seed: int) -> None:
        self._start = vessel
        self._task = task
        self._in_port = in_port
        self._rollers = rollers
        self._seed = seed
        self._given: list[list[int] | None] = []  # the faces of each real roll, or None where the game was to roll
        self._asking = True
        self._do()

    def _real_dice(self, wanted: DiceWanted) -> list[int] | None:
        who = wanted.terms.who
        is_a_character = who is not None and who.named
        if self._rollers is WhoRolls.NOBODY or (self._rollers is WhoRolls.CHARACTERS and not is_a_character):
            return None
        if self._unused:
            return self._unused.pop(0)
        if self._asking:
            raise wanted
        return None

    def _do(self) -> None:
        self._unused = list(self._given)
        self.vessel = replace(self._start)
        stay = Stay(random.Random(self._seed), in_port=self._in_port, real_dice=self._real_dice)
        self.wanted: DiceWanted | None = None  # until that has been given, the vessel and the report are not final
        news = ""
        try:
            news = self._task(self.vessel, stay)
        except DiceWanted as wanted:
            self.wanted = wanted
        self.day = stay.day
        self.report = Report(news, stay.deeds, stay.bill)

    @property
    def has_dice(self) -> bool:
        return bool(self._given)

    def give(self, faces: list[int] | None) -> None:
        """Give the dice that are wanted. With None, the game rolls them."""
        self._given.append(faces)
        self._do()

    def take_back(self) -> None:
        self._given.pop()
        self._do()

    def roll_the_rest(self) -> None:
        self._asking = False
        self._do()
