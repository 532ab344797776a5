"""Turns characters exported from twodsix into the standard text form, to be read and corrected as text."""

import re
from typing import Any

from game.content.importing.exports import at, find
from game.errors import BadFile
from game.people.character import profile_of
from game.people.person import CHARACTERISTICS
from game.words import listed, plain

_CHARACTERISTICS = ("strength", "dexterity", "endurance", "intelligence", "education", "socialStanding")
_MOST_SCORE = 35
_NOT_CARRIED = ("ship", "vehicle", "base")  # where twodsix lets an item be left


def is_a_traveller(actor: Any) -> bool:
    return plain(at(actor, "type")) in ("traveller", "traveler", "character", "npc")


def _whole_number(data: Any, path: str, place: str, default: int | None = None) -> int:
    written = at(data, path)
    if not written and default is not None:
        return default
    if not re.fullmatch(r"-?\d{1,7}", written):
        raise BadFile(f"{place}: '{path}' must be a whole number.")
    return int(written)


def _heading(actor: Any, place: str) -> str:
    scores = tuple(_whole_number(actor, f"system.characteristics.{each}.value", place) for each in _CHARACTERISTICS)
    for name, score in zip(CHARACTERISTICS, scores, strict=True):
        if not 1 <= score <= _MOST_SCORE:
            raise BadFile(f"{place}: {name} is {score}, and must be from 1 to {_MOST_SCORE}.")
    age = at(actor, "system.age.value")
    return f"{at(actor, 'name')}\tUPP {profile_of(scores)}" + (f"\tAge {age}" if age.isdecimal() else "")


def _name_of(item: Any) -> str:
    """A comma would part it in a list, so "Pistol, Snub" becomes "Snub Pistol"."""
    return " ".join(reversed(re.split(r" ?[,;|] ?", at(item, "name")))) or "one with no name"


def _skills(items: list[Any], place: str) -> list[str]:
    """An untrained skill has a level below 0."""
    levels = [(_name_of(item), _whole_number(item, "system.value", f"{place}: {_name_of(item)}")) for item in items]
    return sorted(f"{name}-{level}" for name, level in levels if level >= 0 and plain(name) != "untrained")


def _arms(items: list[Any], place: str) -> list[str]:
    """What is equipped comes first, and so is in hand or worn."""
    arms = []
    for item in sorted(items, key=lambda item: at(item, "system.equipped") not in ("equipped", "True")):
        count = _whole_number(item, "system.quantity", f"{place}: {_name_of(item)}", default=1)
        arms.append(_name_of(item) if count == 1 else f"{count} x {_name_of(item)}")
    return arms


def _condition(actor: Any, place: str) -> list[str]:
    lost = [_whole_number(actor, f"system.characteristics.{each}.damage", place, 0) for each in _CHARACTERISTICS[:3]]
    wounds = [f"{name} {points}" for name, points in zip(CHARACTERISTICS, lost, strict=False) if points]
    lines = [f"Wounds: {', '.join(wounds)}"] if wounds else []
    if rads := _whole_number(actor, "system.radiationDose.value", place, 0):
        lines.append(f"Rads: {rads}")
    if psi := _whole_number(actor, "system.characteristics.psionicStrength.value", place, 0):
        lines.append(f"Left out: psionic strength {psi}")
    return lines


def text_form(actor: Any, source: object) -> str:
    place = f"{source}: {at(actor, 'name')[:60] or 'a character with no name'}"
    items = find(actor, "items") or []
    if not isinstance(items, list):
        raise BadFile(f"{place}: 'items' must be a list.")
    skills = []
    arms = []
    others = []
    for item in items:
        kind = plain(at(item, "type"))
        if kind in ("skills", "skill"):
            skills.append(item)
        elif kind in ("weapon", "armour") and at(item, "system.equipped") not in _NOT_CARRIED:
            if plain(at(item, "name")) != "unarmed":  # which twodsix gives to everyone
                arms.append(item)
        else:
            others.append(_name_of(item))
    lists = {"Skills": _skills(skills, place), "Equipment": _arms(arms, place)}
    lines = [_heading(actor, place), *(f"{label}: {', '.join(each)}" for label, each in lists.items() if each)]
    lines += _condition(actor, place)
    if others:
        lines.append(f"Left out: what is not carried as arms ({listed(others, most=12)})")
    return "\n".join(lines)
