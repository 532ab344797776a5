"""Puts the weapons that a list names into the turrets or bays that it belongs to."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from game.content.importing.facts import MountKind, Mounts
from game.content.importing.passages import Passage
from game.content.importing.patterns import COUNT, any_of, count_of, which

WEAPONS = {
    "particle beam": r"particle(?: ?beams?| accelerators?)?",
    "pulse laser": r"pulse(?:[- ]?lasers?)?",
    "beam laser": r"beam(?:[- ]?lasers?|s)?",
    "sandcaster": r"sand(?:[- ]?casters?)?",
    "missile rack": r"missile(?: racks?| launchers?| banks?|s)?",
    "meson gun": r"meson(?: guns?)?",
    "fusion gun": r"fusion(?: guns?)?",
}
IN_A_BAY = {"missile rack": "missile bank"} | {name: name for name in ("particle beam", "meson gun", "fusion gun")}
_IN_A_TURRET = ("particle beam", "pulse laser", "beam laser", "sandcaster", "missile rack")
SIZES = {"single": 1, "double": 2, "dual": 2, "twin": 2, "triple": 3}
SIZE = "|".join(SIZES)
NAME = any_of(WEAPONS)
WEAPON = rf"(?:{COUNT} ?|\b)(?:({SIZE}) )?({NAME})\b(?: ?\(?x ?(\d{{1,3}})\b(?:(?<=\(x\d)\))?)?"


class Item(NamedTuple):
    """One entry in a list of weapons."""

    name: str
    count_given: int | None = None
    is_plural: bool = False

    @property
    def least(self) -> int:
        return 1 if self.count_given is None else self.count_given


@dataclass(frozen=True)
class Group:
    """One mention of turrets or bays, before it is known whether it stands alone or heads a list."""

    start: int
    end: int
    count: int | None  # None for a plural with no count
    kind: MountKind
    size: int | None
    listed: str  # the words that name its weapons
    has_noun: bool
    is_cut_short: bool = False  # the list of its weapons goes on with something unknown
    is_numbered: bool = False  # its count is that of a label such as "Turrets 1-2"


def items_of(listed: str) -> list[Item]:
    items = []
    for match in re.finditer(WEAPON, listed):
        count = count_of(match[1], match[4])
        if match[2]:
            count = SIZES[match[2]] * (1 if count is None else count)
        items.append(Item(which(match[3], WEAPONS), count, match[3].endswith("s")))
    return items


def readings_of(passage: Passage, group: Group) -> list[list[Mounts]]:
    """The ways in which a group's weapons can be put into its mounts, with the likeliest first."""
    items = items_of(group.listed)
    count = group.count
    if not items:
        return [[Mounts(count, group.kind, (), group.size or 1)]] if count is not None and group.kind != "bay" else []
    readings = []
    if count is not None and (in_each := _fill(items, group)):
        readings.append([Mounts(count, group.kind, in_each)])
    said = passage.whole[group.start : group.end]
    is_counted = all(item.count_given or not item.is_plural for item in items)
    if count == 1 or not is_counted or re.search(r"each|apiece|both|/|\) ?x", said):
        return readings
    if group.is_numbered and readings and re.match(SIZE, group.listed):
        return readings
    # The list may count the weapons of all the turrets together, as in "two double turrets with four lasers".
    divides = count and group.size and all(item.least % count == 0 for item in items)
    if count and divides and not readings:
        in_each = _fill([Item(item.name, item.least // count) for item in items], group)
        readings = [[Mounts(count, group.kind, in_each)]] if in_each else []
    # Or it may count the turrets, as in "five triple turrets: three lasers and two sandcasters".
    if count == sum(item.least for item in items) or (count is None and group.kind == "bay"):
        apart = [Mounts(item.least, group.kind, _fill([Item(item.name)], group)) for item in items]
        if all(mounts.weapons for mounts in apart) and apart not in readings:
            readings.insert(0 if ":" in said and not group.is_numbered else len(readings), apart)
    return readings


def _fill(items: list[Item], group: Group) -> tuple[str, ...]:
    """The weapons in one mount, or none if they do not fit it. One that is not counted takes the room that is left."""
    names = [item.name for item in items]
    filled = [item.least for item in items]
    if group.kind == "bay":
        return (IN_A_BAY[names[0]],) if filled == [1] and names[0] in IN_A_BAY else ()
    uncounted = [place for place, item in enumerate(items) if item.count_given is None]
    plurals = [place for place in uncounted if items[place].is_plural]
    if group.size and (len(plurals) == 1 or (len(names) == 1 and uncounted)):
        filled[(plurals or uncounted)[0]] += max(0, group.size - sum(filled))
    elif plurals and sum(filled) != group.size:
        return ()
    if sum(filled) > (group.size or 3) or not set(names) <= set(_IN_A_TURRET):
        return ()
    return tuple(name for name, count in zip(names, filled, strict=True) for _ in range(count))
