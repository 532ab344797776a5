"""Reads what a ship carries: ammunition, screens, fittings, backups, software and small craft."""

import re

from game.content.importing.condition import STATE
from game.content.importing.facts import Figure, Stock
from game.content.importing.findings import Findings
from game.content.importing.passages import Passage
from game.content.importing.patterns import COUNT, CRAFT, TIMES, TONS, any_of, count_of, which

SOFTWARE = {
    "fire_control": r"fire ?-?control",
    "evade": r"evade",
    "auto_repair": r"auto-? ?repair",
    "expert_pilot": r"expert \(?pilot(?:ing)?\)?",
    "expert_engineer": r"expert \(?engineer(?:ing)?\)?",
}
_FITTINGS = {
    "stealth": r"\bstealth\b(?: coating| hull)?",
    "reflec": r"\breflec\b(?: coating| armou?r)?",
    "repair drones": r"repair drones?",
    "launch tube": r"launch tubes?",
}
_SCREENS = {"meson screen": r"meson screens?", "nuclear damper": r"nuclear dampers?"}
_BACKUPS = {"j-drive": r"(?:jump|j)[- ]?drives?", "sensors": r"sensors?(?: suites?)?|electronics", "bridge": "bridges?"}
_MISSILE_KINDS = {"nuclear": "nuclear", "smart": "smart", "standard": ""}
_KIND = "(?:smart|standard|nuclear)"
_MISSILE = rf"(?:{_KIND} )?missiles?\b(?! (?:rack|turret|ba[yn]|launcher|barb))(?:,? \(?{_KIND}\b(?! missile)\)?)?"
_SAND = r"(?:(?:sand ?(?:caster)? )?(?:cann?isters?|barrels?)(?: of sand)?|\bsand\b(?! ?-?caster| turret))"
_MAGAZINE = rf"(?:(?:{_KIND} )?missile|sand ?(?:caster)?) (?:magazine|storage|ammo|ammunition|reloads?)\b"
_HOLDING = r"(?:holding|holds?|containing|contains?|housing|houses?|carrying|for|with)"
_OF_THE_CRAFT = (
    r" \((?![\d.]+[- ]tons?(?: each)?\))[^()]*\)|,? (?:each |both |all )?(?:armed|with|capable|which|that)\b[^.;]*"
)


def read_backups(passage: Passage, found: Findings) -> None:
    spare = r"(?:back-? ?up|spare|auxiliary|secondary|redundant|second|reserve)"
    its_rating = r"(?: \(?(?:jump|j)[- ]?\d\)?)?"
    for match in re.finditer(rf"(?:{COUNT} )?\b{spare}s?:? ({any_of(_BACKUPS)}){its_rating}{TIMES}", passage.words):
        _stock(passage, match, "backups", which(match[2], _BACKUPS), count_of(match[1], match[3]))


def read_stores(passage: Passage, found: Findings) -> None:
    _read_ammunition(passage)
    passage.take(r"(?<!\d)\d+ screens?(?=:)")
    for match in re.finditer(rf"(?:{COUNT} ?)?({any_of(_SCREENS)})(?:: (\d{{1,7}})\b)?{TIMES}", passage.words):
        _stock(passage, match, "screens", which(match[2], _SCREENS), count_of(match[1], match[3], match[4]))
    for name, pattern in _FITTINGS.items():
        for match in re.finditer(rf"(?:{COUNT} )?{pattern}(?:: (?:yes|(\d{{1,7}})\b))?{TIMES}", passage.words):
            _stock(passage, match, "fittings", name, count_of(match[1], match[2], match[3]))
    for name, pattern in SOFTWARE.items():
        for match in re.finditer(rf"{pattern}[ /-]+(\d)\b(?!{TONS})", passage.words):
            passage.claim(match.span(), Figure(name, int(match[1])))


def _stock(passage: Passage, match: re.Match[str], key: str, kind: str, count: int | None, assumed: str = "") -> None:
    passage.claim(match.span(), Stock(key, kind, 1 if count is None else count), assumed)


def _read_ammunition(passage: Passage) -> None:
    before = r"(?<![\w./-])(?P<count>\d{1,7})(?: ?x)? "
    after = rf"(?::|,? ?x|:? ?\(x?| -| (?=\d+ *(?:[,;]|$))) ?(?P<count>\d{{1,7}})\b(?!{TONS}|\.\d)(?: \(?{_KIND}\b)?\)?"
    for match in re.finditer(
        rf"{_MAGAZINE}(?::| ?\(| for| with| holds?| holding| of)? ?{before}(?:{_MISSILE}|{_SAND})\)?", passage.words
    ):
        _ammunition(passage, match)
    for match in re.finditer(rf"(?<![\w./-])(?P<count>[2-9]|\d{{2,7}}) ?x {_MAGAZINE}(?! ?\()", passage.words):
        _ammunition(passage, match, "If it counts magazines and not what they hold, write the number of rounds.")
    for pattern in (f"{before}(?:{_MISSILE}|{_SAND})", f"(?:{_MISSILE}|{_SAND}){after}"):
        for match in re.finditer(pattern, passage.words):
            if not _may_be_weapons(passage, match):
                _ammunition(passage, match)
    if passage.claims:
        passage.take(r"\bfor (?:the|its|use in the) (?:missile|sand ?caster)s?(?: turrets?| bays?| racks?| and)*")
    if passage.topic in ("systems", "weapons") and passage.says(r"^(missiles|ammo|ammunition|magazine):"):
        for match in re.finditer(rf"{before}{_KIND}(?= *(?:[,;.]|and|$))", passage.words):
            _ammunition(passage, match)


def _may_be_weapons(passage: Passage, match: re.Match[str]) -> bool:
    """Among turrets, "two missiles" and "4 sand" are racks and casters."""
    among_turrets = passage.topic == "weapons" or passage.says("turret|mount")
    if not among_turrets or passage.says("ammunition") or re.search(f"{_KIND}|cann?ister|barrel", match[0]):
        return False
    return int(match["count"]) < (4 if "missiles" in match[0] else 10)


def _ammunition(passage: Passage, match: re.Match[str], assumed: str = "") -> None:
    if re.search("sand|cann?ister|barrel", match[0]):
        _stock(passage, match, "sand", "sand", int(match["count"]), assumed)
    else:
        _stock(passage, match, "missiles", which(match[0], _MISSILE_KINDS), int(match["count"]), assumed)


def read_craft(passage: Passage, found: Findings) -> None:
    """Read the small craft, and set aside what is said of them so that it is not taken for the ship's own."""
    if passage.topic not in ("craft", "systems") and not passage.says("hang[ae]r|carr[iy]|docking|berth|features"):
        return
    hangars = passage.take(rf"(?:{COUNT} )?(?:small craft |full )?hang[ae]rs?(?: bays?)?")
    each_hangar = count_of(hangars[0][1]) if hangars else None
    holders = rf"(?:(each|\d{{1,3}}) (?:of (?:which|them) )?{_HOLDING} )?"
    size = rf"(?:(?<!\d)\d+{TONS} )?(?:modular |light )?"
    counted_after = rf"(?:: (\d{{1,7}})$| \((\d{{1,7}})\))?{TIMES}( each\b(?! \w))?"
    craft = rf"(?:{COUNT} ?)?{size}\b({any_of(CRAFT)})\b(?! tube| pilot| \0){counted_after}"
    for match in re.finditer(holders + craft, passage.words):
        is_what_the_ship_is = re.search(r"\b(is|as|against|by|from|the|this) $", passage.words[: match.start()])
        if (passage.is_prose and is_what_the_ship_is) or "\0" in passage.words[match.start() : match.end()]:
            continue
        berths = each_hangar if match[1] == "each" or match[7] else count_of(match[1])
        in_each = count_of(match[2], match[4], match[5], match[6])
        is_plural = match[3].endswith("s")
        if (
            berths is None
            and in_each is None
            and not is_plural
            and (each_hangar or 1) > 1
            and passage.says("^[^:]*hang[ae]rs:")
        ):
            continue  # "2 hangars: fighter" may be one fighter or two
        if berths is None and in_each is None and is_plural:
            berths = each_hangar
            if berths is None:
                continue
        _stock(passage, match, "craft", which(match[3], CRAFT), (berths or 1) * (1 if in_each is None else in_each))
        aside = re.compile(_OF_THE_CRAFT).match(passage.words, match.end())
        if aside and not re.search(rf"{STATE}|^, with|{any_of(CRAFT)}", aside[0]):
            passage.cannot_read(*aside.span(), why="The craft is the stock one.")
