"""A ship's turrets and bays, and the craft that it carries."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from game.content.importing.findings import Findings
from game.content.importing.passages import Passage

_WEAPONS = {
    "pulse laser": r"pulse(?: lasers?)?",
    "beam laser": r"beam lasers?",
    "particle beam": r"particle(?: beams?| accelerators?)?",
    "sandcaster": r"sand(?: ?casters?)?",
    "missile rack": r"missiles?(?: racks?| launchers?| banks?)?",
    "meson gun": r"meson(?: guns?)?",
    "fusion gun": r"fusion(?: guns?|(?= bay))",
}
_BAYS_ONLY = ("meson gun", "fusion gun")
_SIZES = {"single": 1, "double": 2, "dual": 2, "twin": 2, "triple": 3}
_CRAFT = {
    "fighter": "fighter",
    "cutter": "cutter",
    "ship'?s boat": "ships-boat",
    "launch(?:e(?=s))?": "launch",
    "life ?boat": "launch",
    "pinnace": "pinnace",
    "shuttle": "shuttle",
}
_MOUNT = r"\b(?:turret|(?<!cargo )(?<!docking )(?<!sick )(?<!hangar )bay|fixed mount(?! \w+ turret))(s?)\b"
_COUNT = r"\b(?:(\d{1,3})(?: ?x)?|an?)(?= )"
_BEFORE_CRAFT = rf"(?:\b(\d{{1,2}}) holding )?(?:{_COUNT} (?:\d+ ton )?(?:(?!hang)[a-z]+ )??)?"


class _Weapon(NamedTuple):
    name: str
    number: int | None  # None fills whatever room is left
    plural: bool


@dataclass
class _Mount:
    kind: str
    count: int | None
    size: int | None = None
    weapons: list[_Weapon] = field(default_factory=list)
    empty: bool = False


def _last_count(words: str) -> int | None:
    counts = re.findall(_COUNT, words)
    return int(counts[-1] or 1) if counts else None


def _take_weapons(item: Passage) -> list[_Weapon]:
    found = []
    for name, pattern in _WEAPONS.items():
        for each in item.take(rf"({_COUNT} )?\b(?P<name>{pattern})\b(?: ?x ?(?P<times>\d))?"):
            count = int(each["times"]) if each["times"] else _last_count(each[1] or "")
            found.append(_Weapon(name, count, each["name"].endswith("s")))
    return found


def _take_mount(item: Passage) -> _Mount | None:
    """The count before "turret" is of turrets, and one after it is of their weapons."""
    if not (noun := re.search(_MOUNT, item.left)):
        return None
    before = item.left[: noun.start()]
    after = item.left[noun.end() :]
    kind = "bay" if "bay" in noun[0] else "turret"
    mount = _Mount("fixed" if "fixed" in before + noun[0] else kind, _last_count(before) or (None if noun[1] else 1))
    mount.size = next((size for word, size in _SIZES.items() if word in before.split()), None)
    mount.empty = "empty" in item.left
    if times := re.match(r" ?x ?(\d{1,3})", after):
        mount.count = int(times[1])
    item.left = f"{re.sub(_COUNT, '', before)} ~ {after}"
    return mount


def _mounts_in(passage: Passage) -> list[_Mount]:
    """A weapon belongs to the mount that was named last. One with none stands in a turret of its own."""
    passage.take(r"\b(?:hardpoint|turret|bay) #?\d+(?=:)|^(?:turrets?|bays?)(?=:)|\b\d+ ton(?= (?:\w+ ){0,2}bay)")
    items = [Passage("", each) for each in re.split(r"[,;:()+]|\band\b|\bplus\b", passage.left)]
    mounts: list[_Mount] = []
    for item in items:
        if mount := _take_mount(item):
            mounts.append(mount)
        elif mounts and (times := re.fullmatch(r" ?x ?(\d{1,3})\W*", item.left)):
            mounts[-1].count = int(times[1])
        if mounts and mounts[-1].kind != "loose":
            mounts[-1].weapons += _take_weapons(item)
            mounts[-1].empty |= "empty" in item.left
        elif passage.has(r"armed|^(?:weapon|armament)|hardpoint|\bmounts\b|^ ~ :"):
            mounts += [_Mount("loose", each.number or 1, 1, [each._replace(number=1)]) for each in _take_weapons(item)]
    passage.left = ", ".join(item.left for item in items)
    return mounts


def _fill(mount: _Mount, passage: Passage, found: Findings) -> list[str]:
    """The weapon in each of a mount's places."""
    counts = [each.number or 1 for each in mount.weapons]
    uncounted = [n for n, each in enumerate(mount.weapons) if each.number is None and (each.plural or len(counts) == 1)]
    if uncounted and mount.size and mount.size > sum(counts):
        counts[uncounted[0]] += mount.size - sum(counts)
        if len(uncounted) > 1:
            found.doubt(f"It is not clear how many of each weapon a turret holds: '{passage.text}'")
    elif uncounted and mount.size is None and mount.kind == "turret" and mount.weapons[uncounted[0]].plural:
        found.doubt(f"A turret's size is not given, and is taken as single: '{passage.text}'")
    return [each.name for each, count in zip(mount.weapons, counts, strict=True) for _ in range(min(count, 4))]


def _fits(kind: str, weapons: list[str], size: int) -> bool:
    if kind == "bay":
        return len(weapons) == 1 and weapons[0] in (*_BAYS_ONLY, "particle beam", "missile bank")
    return 0 < len(weapons) <= size and not set(weapons) & set(_BAYS_ONLY)


def read_mounts(passage: Passage, found: Findings) -> None:
    for mount in _mounts_in(passage):
        weapons = _fill(mount, passage, found)
        if mount.kind == "loose":
            mount.kind = "bay" if weapons[0] in _BAYS_ONLY else "turret"
            found.doubt(f"No mount is named, so each weapon has a {mount.kind} of its own: '{passage.text}'")
        if mount.kind == "bay":
            weapons = [each.replace("missile rack", "missile bank") for each in weapons]
        if mount.empty and not weapons:
            passage.gave.append(f"an empty {mount.kind}, left out")
        elif _fits(mount.kind, weapons, mount.size or 3):
            if mount.count is None:
                found.doubt(f"The number of {mount.kind}s is not given, and is taken as 1: '{passage.text}'")
            found.ship.setdefault("mounts", []).append(
                {"count": mount.count or 1, "kind": mount.kind, "weapons": weapons}
            )
            passage.gave.append(f"{mount.count or 1} × {mount.kind} ({', '.join(weapons)})")
        else:
            found.doubt(f"Could not read the weapons of a {mount.kind}, which is left out: '{passage.text}'")


def read_craft(passage: Passage, found: Findings) -> None:
    if not passage.has(r"hang[ae]r|\bcarr(?:y|ies|ying)\b|are carried|docking|^(?:small )?craft:|^systems:"):
        return
    hangars = re.search(r"(\d{1,2}) (?:[a-z]+ ){0,2}hang[ae]rs", passage.left)
    each_holds = int(hangars[1]) if hangars and passage.has(r"\beach\b") else 1
    for pattern, name in _CRAFT.items():
        wanted = rf"{_BEFORE_CRAFT}\b{pattern}(s?)\b(?: ?x ?(\d+))?"
        for each in passage.take(wanted):
            holding, count, plural, times = each.groups()
            if plural and not (holding or count or times or hangars):
                found.doubt(f"The number of {name}s is not given, and is taken as 1: '{passage.text}'")
            in_every_hangar = int(hangars[1]) if hangars and plural and not (holding or count or times) else each_holds
            found.count(passage, "craft", name, int(holding or in_every_hangar) * int(count or times or 1))
    if "craft" in found.ship:
        passage.take(r"hang[ae]rs?")
