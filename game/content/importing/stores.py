"""Reads what a ship carries: ammunition, screens, fittings, backups, software and small craft."""

import re

from game.content.importing.findings import COUNT, TIMES, Findings, any_of, count_of, which
from game.content.importing.passages import Passage

FITTINGS = {
    "stealth": r"\bstealth\b(?! jump)(?: coating| hull)?",
    "reflec": r"\breflec\b(?: coating| armou?r)?",
    "repair drones": r"repair drones?",
    "launch tube": r"launch tubes?",
}
_SCREENS = {"meson screen": r"meson screens?", "nuclear damper": r"nuclear dampers?"}
_BACKUPS = {"j-drive": r"(?:jump|j)[- ]?drives?", "sensors": r"sensors?(?: suites?)?|electronics", "bridge": "bridges?"}
_SOFTWARE = {
    "fire_control": r"fire ?-?control",
    "evade": r"evade",
    "auto_repair": r"auto-? ?repair",
    "expert_pilot": r"expert \(?pilot(?:ing)?\)?",
    "expert_engineer": r"expert \(?engineer(?:ing)?\)?",
}
_CRAFT = {
    "fighter": r"fighters?",
    "cutter": r"cutters?",
    "ships-boat": r"ship'?s'? boats?",
    "launch": r"launch(?:es)?|life ?boats?",
    "pinnace": r"pinnaces?",
    "shuttle": r"shuttles?",
}
_MISSILE = r"(?:(?P<kind>smart|standard|nuclear) )?missiles?\b(?! (?:rack|turret|ba[yn]|launcher|barb))"
_SAND = r"(?:sand(?:caster)? )?(?:cann?isters?|barrels?)(?: of sand)?"
_HOLDING = r"(?:holding|holds?|containing|contains?|housing|houses?|carrying|for|with)"


def read_backups(passage: Passage, found: Findings) -> None:
    spare = r"(?:back-? ?up|spare|auxiliary|secondary|redundant|second|reserve)"
    its_rating = r"(?: \(?(?:jump|j)[- ]?\d\)?)?"
    for match in passage.take(rf"(?:{COUNT} )?\b{spare}s?:? ({any_of(_BACKUPS)}){its_rating}{TIMES}"):
        _tally(passage, found, "backups", which(match[2], _BACKUPS), count_of(match[1], match[3]) or 1, "backup {}")


def read_stores(passage: Passage, found: Findings) -> None:
    _read_ammunition(passage, found)
    passage.take(r"(?<!\d)\d+ screens?(?=:)")
    for match in passage.take(rf"(?:{COUNT} ?)?({any_of(_SCREENS)})(?:: (\d{{1,7}})\b)?{TIMES}"):
        _tally(passage, found, "screens", which(match[2], _SCREENS), count_of(match[1], match[3], match[4]) or 1)
    for name, pattern in FITTINGS.items():
        if passage.take(rf"(?:{COUNT} )?{pattern}(?:: yes)?{TIMES}") and name not in found.fittings:
            found.fittings.append(name)
            passage.gave.append(name)
    for name, pattern in _SOFTWARE.items():
        for match in passage.take(rf"{pattern}[ /-]+(\d)\b(?![- ]?ton)"):
            found.tallies["software"][name] = int(match[1])
            passage.gave.append(f"{name.replace('_', ' ')}/{match[1]}")
    _read_craft(passage, found)


def _tally(passage: Passage, found: Findings, key: str, kind: str | None, count: int, wording: str = "{}") -> None:
    if kind and count:
        found.tallies[key][kind] += count
        passage.gave.append(f"{count} × {wording.format(kind)}")


def _read_ammunition(passage: Passage, found: Findings) -> None:
    # In a turret, "two missiles" are racks.
    in_turret = passage.says("turret|mount") and not passage.says("ammunition")
    count = r"(?P<count>\d{2,7}|[4-9])" if in_turret else r"(?P<count>\d{1,7})"
    before = rf"(?<![\w.,/-]){count}(?: ?x)? "
    after = rf"(?::| ?x| \() ?{count}\b(?![- ]?d?ton|[.,]\d)"
    kind_after = r"(?: \(?(?P<later>smart|standard|nuclear)\b(?! missile)\)?)?"
    for pattern in (before + _MISSILE + kind_after, _MISSILE + after + kind_after):
        for match in passage.take(pattern):
            kind = match["kind"] or match["later"] or "standard"
            _tally(passage, found, "missiles", kind, int(match["count"]), "{} missile")
    for pattern in (before + _SAND, rf"(?:{_SAND}|\bsand){after}", before + r"sand\b(?! ?-?caster| turret)"):
        for match in passage.take(pattern):
            _tally(passage, found, "stores", "sand", int(match["count"]), "{} canister")
    if passage.gave:
        passage.take(r"\bfor (?:the|its|use in the) (?:missile|sand ?caster)s?(?: turrets?| bays?| racks?| and)*")
        passage.take(r"(?:missile|sand(?:caster)?) (?:storage|magazine)")


def _read_craft(passage: Passage, found: Findings) -> None:
    start = re.search(r"hang[ae]r|carr(?:ies|ying)|docking|berths?", passage.whole)
    if not (start or passage.topic in ("craft", "systems")) and not passage.says("carried|features"):
        return
    hangars = passage.take(rf"(?:{COUNT} )?(?:small craft |full )?hang[ae]rs?(?: bays?)?")
    each_hangar = count_of(hangars[0][1]) if hangars else None
    holders = rf"(?:(each|\d{{1,3}}) (?:of (?:which|them) )?{_HOLDING} )?"
    craft = rf"(?:{COUNT} )?(?:(?<!\d)\d+[- ]ton )?(?:modular |light )?\b({any_of(_CRAFT)})\b{TIMES}( each\b)?"
    for match in re.finditer(holders + craft, passage.words):
        if passage.topic == "prose" and re.search(r"\b(is|as|against|by|from) $", passage.words[: match.start()]):
            continue
        berths = each_hangar if match[1] == "each" or match[5] else count_of(match[1])
        in_each = count_of(match[2], match[4])
        is_plural = match[3].endswith("s")
        if not (berths or in_each) and is_plural:
            berths = each_hangar
        if berths or in_each or not is_plural:
            passage.take_span(*match.span())
            _tally(passage, found, "craft", which(match[3], _CRAFT), (berths or 1) * (in_each or 1))
