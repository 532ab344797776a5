"""Personal weapons and armour, as `assets/arms.toml` gives them."""

from collections.abc import Collection
from functools import cache

import msgspec
from msgspec import Struct

from game.errors import suggest
from game.folders import asset
from game.people.skills import Skill
from game.words import plain

UNARMED = "unarmed"
GRENADE = "grenade"
_HAND_WEAPONS = ("close quarters", "extended reach")


class Weapon(Struct, frozen=True):
    name: str
    kind: str
    skill: Skill  # the speciality for it
    dice: int
    lite: tuple[int, int]  # the dice, and what is added to them
    narrative: tuple[int, int]  # Damage and Crit
    rounds: int = 0  # that it holds
    burst: int = 1  # the rounds that one attack uses
    recoil: bool = False
    strength: int = 0  # that it takes to handle it with no penalty
    laser: bool = False
    throwable: bool = False
    explodes: bool = False

    @property
    def hand_to_hand(self) -> bool:
        return self.kind in _HAND_WEAPONS

    @property
    def thrown(self) -> bool:
        return self.kind == "thrown"


class Armour(Struct, frozen=True):
    cepheus: tuple[int, int]  # against most things, and against lasers
    lite: int
    narrative: int
    powered: int = 0


@cache
def weapons(strict: bool = False) -> dict[str, Weapon]:
    """The strict rules take the SRD's figures where the quick reference has others."""
    found = {}
    for name, keys in asset("arms")["weapons"].items():
        differences = keys.get("strict", {}) if strict else {}
        found[name] = msgspec.convert(keys | differences | {"name": name}, Weapon)
    return found


@cache
def armours() -> dict[str, Armour]:
    return msgspec.convert(asset("arms")["armour"], dict[str, Armour])


def _spellings(names: Collection[str]) -> dict[str, str]:
    others: dict[str, str] = {other: name for other, name in asset("arms")["other_names"].items() if name in names}
    return {name: name for name in names} | others


@cache
def _by_plain_name(names: tuple[str, ...]) -> dict[str, str]:
    return {plain(spelling): name for spelling, name in _spellings(names).items()}


def known_among(word: str, names: Collection[str]) -> str | None:
    """A weapon's or an armour's name as the tables spell it, from any name that it goes by."""
    return _by_plain_name(tuple(names)).get(plain(word))


def name_among(word: str, names: Collection[str], what: str) -> str:
    """The same, for a word that must be blank or known."""
    if not word.strip() or word in names:
        return word.strip()
    if name := known_among(word, names):
        return name
    raise ValueError(f"'{word}' is not {what}. {suggest(word.lower(), _spellings(names)).removesuffix('.')}")
