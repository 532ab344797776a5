"""Reads turrets, bays and the weapons in them."""

import re
from collections import Counter
from typing import Any

from game.content.importing.findings import COUNT, TIMES, Findings, any_of, count_of, which
from game.content.importing.passages import Passage
from game.rules.bands.cepheus.classes import MOST_MOUNTS

_WEAPONS = {
    "particle beam": r"particle(?: ?beams?| accelerators?)?",
    "pulse laser": r"pulse(?:[- ]?lasers?)?",
    "beam laser": r"beam(?:[- ]?lasers?|s)?",
    "sandcaster": r"sand(?:[- ]?casters?)?",
    "missile rack": r"missile(?: racks?| launchers?| banks?|s)?",
    "meson gun": r"meson(?: guns?)?",
    "fusion gun": r"fusion(?: guns?)?",
}
_IN_A_BAY = {"missile rack": "missile bank"} | {name: name for name in ("particle beam", "meson gun", "fusion gun")}
_IN_A_TURRET = ("particle beam", "pulse laser", "beam laser", "sandcaster", "missile rack")
_SIZES = {"single": 1, "double": 2, "dual": 2, "twin": 2, "triple": 3}
_SIZE = "|".join(_SIZES)
_WEAPON = rf"(?:{COUNT} ?|\b({_SIZE}) |\b)({any_of(_WEAPONS)})\b(?: ?x ?(\d{{1,3}})\b)?"
_AND = r"(?:,? and |, ?| ?[/+&] ?)"
# The words before the noun are few, or a long run of weapons would be tried in every way that it can be split.
_MOUNT = re.compile(
    rf"(?:{COUNT} ?|\b)(?P<before>(?:(?:{_SIZE}|fixed|mount(?:ed)?|pop-?up|mixed|empty|\d+[- ]ton|{any_of(_WEAPONS)})"
    r"[ /-]){0,8})(?P<noun>turrets?|bays?|(?<=fixed )mount(?:ing)?s?)\b(?: ?x ?(?P<times>\d{1,3})\b| #?\d+(?=:))?"
)
_HOLDING = r"(?:[,:]| each| armed| fitted| equipped| with| of| mounting| holding| carrying| has| -)* ?\(?"
_CONTENTS = re.compile(rf"{_HOLDING}(?P<list>{_WEAPON}(?:{_AND}{_WEAPON})*)(?: each\b| apiece)?(?P<shut>\))?")


def read_weapons(passage: Passage, found: Findings) -> None:
    passage.take(r"^(?:hardpoint #?\d+:?|(?:turret|bay)s?(?: #?\d+)?:(?=.*(?:turret|bay)))")
    passage.take(r"(?:cargo|vehicle|medical|sick|docking|boat|repair|craft) bays?")
    mounts = list(_MOUNT.finditer(passage.words))
    ends = [*(mount.start() for mount in mounts), len(passage.words)][1:]
    for mount, end in zip(mounts, ends, strict=True):
        _read_mount(passage, found, mount, end)
    if not mounts and (passage.topic != "prose" or passage.says("armed with|mounts|carries|fitted|has")):
        _read_loose_weapons(passage, found)


def _read_mount(passage: Passage, found: Findings, mount: re.Match[str], limit: int) -> None:
    words = passage.words
    contents = _CONTENTS.match(words, mount.end(), limit)
    if re.search(any_of(_WEAPONS), mount["before"]) and contents and not re.search(r"\(|with", contents[0]):
        contents = None  # "a beam laser turret, a sandcaster"
    end = contents.end() if contents else mount.end()
    times = re.compile(TIMES).match(words, end)
    assert times
    count = count_of(mount[1], mount["times"], times[1])
    size = next((_SIZES[word] for word in re.findall(_SIZE, mount["before"])), None)
    listed = contents["list"] if contents else re.sub(_SIZE, "", mount["before"])
    kind = "fixed" if "fixed" in mount["before"] else "turret"
    if mount["noun"].startswith("bay"):
        kind = "bay"
    weapons = _fill(listed, kind, size)

    holds_unknown = not contents and re.match(
        r",? (?:each )?(?:armed|with|of|fitted)|[:,]? ?\(|[:,] \w", words[end:limit]
    )
    half_read = contents and "(" in contents[0] and not contents["shut"]
    uncounted = count is None and mount["noun"].endswith("s")
    if weapons is None or half_read or uncounted or (holds_unknown and not weapons) or (count or 1) > MOST_MOUNTS:
        clause = re.sub(r"(,? and|[,;.])? *$", "", words[:limit].rstrip("\0"))
        passage.cannot_read(mount.start(), max(end, len(clause)), "the weapon")
        return
    passage.take_span(mount.start(), times.end())
    if count == 0:
        return
    if weapons:
        found.mounts.append({"count": count or 1, "kind": kind, "weapons": weapons})
        passage.gave.append(describe(found.mounts[-1]))
    else:
        found.empty_turrets += [size or 1] * (count or 1)
        passage.gave.append(f"{count or 1} × turret with room for {size or 1}")


def _fill(listed: str, kind: str, size: int | None) -> list[str] | None:
    """The weapons in one mount, or None if they do not fit it. One that is not counted takes the room that is left."""
    matches = list(re.finditer(_WEAPON, listed))
    names = [str(which(match[3], _WEAPONS)) for match in matches]
    if kind == "bay":
        return [_IN_A_BAY[names[0]]] if len(names) == 1 and names[0] in _IN_A_BAY else None
    counts = [count_of(match[1], match[4]) or _SIZES.get(match[2]) for match in matches]
    uncounted = [place for place, count in enumerate(counts) if count is None]
    plurals = [place for place in uncounted if matches[place][3].endswith("s")]
    filled = [count or 1 for count in counts]
    if size and (len(plurals) == 1 or (len(names) == 1 and uncounted)):
        filled[(plurals or uncounted)[0]] += max(0, size - sum(filled))
    elif plurals and sum(filled) != size:
        return None
    if sum(filled) > (size or 3) or not set(names) <= set(_IN_A_TURRET):
        return None
    return [name for name, count in zip(names, filled, strict=True) for _ in range(count)]


def _read_loose_weapons(passage: Passage, found: Findings) -> None:
    for match in re.finditer(_WEAPON, passage.words):
        name = which(match[3], _WEAPONS)
        count = count_of(match[1], match[4])
        is_named_in_full = re.search("laser|caster|rack|launcher|particle ?[ba]", match[3])
        uncounted = count is None and not match[2] and match[3].endswith("s")
        if name not in _IN_A_TURRET or not is_named_in_full or uncounted or (count or 1) > 3 * MOST_MOUNTS:
            continue
        sized = re.search(rf"(?:{COUNT} )?({_SIZE}) {re.escape(match[3])}", passage.words[: match.end()])
        passage.take_span(sized.start() if sized else match.start(), match.end())
        if sized:  # "two triple beam lasers"
            weapons = [name] * _SIZES[sized[2]]
            found.mounts.append({"count": count_of(sized[1], match[4]) or 1, "kind": "turret", "weapons": weapons})
            passage.gave.append(describe(found.mounts[-1]))
        else:
            found.loose_weapons += [name] * (count or 1)
            passage.gave.append(f"{count or 1} × {name}")


def describe(mount: dict[str, Any]) -> str:
    weapons = (name if count == 1 else f"{count} {name}s" for name, count in Counter(mount["weapons"]).items())
    kind = "fixed mount" if mount["kind"] == "fixed" else mount["kind"]
    return f"{mount['count']} × {kind} ({', '.join(weapons)})"


def mount_loose_weapons(found: Findings) -> None:
    """Put weapons that came with no mount into the empty turrets, and any others into a single turret each."""
    loose = list(found.loose_weapons)
    turrets = Counter[tuple[str, ...]]()
    unarmed = 0
    for size in found.empty_turrets:
        if loose:
            turrets[tuple(loose[:size])] += 1
            del loose[:size]
        else:
            unarmed += 1
    turrets.update((weapon,) for weapon in loose)
    mounts = [{"count": count, "kind": "turret", "weapons": list(weapons)} for weapons, count in turrets.items()]
    found.mounts += mounts
    if mounts:
        found.notes.append(f"Some weapons came with no mount. They are taken as {', '.join(map(describe, mounts))}.")
    if unarmed:
        found.notes.append(f"Turrets with no weapon that could be read are left out: {unarmed}.")
