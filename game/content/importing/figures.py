"""A ship's figures, stores and fittings."""

from game.content.importing.findings import Findings, number
from game.content.importing.passages import NUMBER, Passage

_N = NUMBER
_TONS = r" ?d?tons?\b"
_IS = r"(?: of| is|:|,)? "
_FIGURES = {
    "hull": [rf"{_N} hull\b(?! point)", rf"\bhull:? {_N}\b(?!{_TONS}|\.\d)"],
    "structure": [rf"{_N} structure", rf"structure:? {_N}"],
    "fuel": [
        rf"\bfuel(?: tank\w*| capacity)?(?: of| is| holds?|:)? {_N}(?:{_TONS}|$)",
        rf"{_N}{_TONS}(?: of)? fuel\b(?! (?:proc|scoop|purif))",
    ],
    "cargo": [
        rf"\bcargo(?: capacity| hold| space| bay)?{_IS}{_N}(?:{_TONS}|$)",
        rf"{_N}{_TONS} (?:of |for )?cargo",
    ],
    "tons": [
        rf"{_N}{_TONS},? (?:[a-z-]+ ){{0,3}}?hull",
        rf"\b(?:hull|tonnage|displacement|displaces|displacing){_IS}{_N}{_TONS}",
        rf"\b(?:tonnage|displacement){_IS}{_N}",
    ],
    "armour": [
        rf"\barmou?r(?:ed)?\b[^.(~]*\((?:armou?r:? )?{_N}(?: points?)?\)",
        rf"{_N} points? of (?:[a-z]+ ){{0,3}}armou?r",
        rf"\barmou?r(?:ed)?\b[^.\d~]{{0,40}}{_N} points?",
        rf"(?:^armou?r: [^\d]*)?\barmou?r(?: rating| value)?{_IS}{_N}\b(?!{_TONS})",
    ],
    "thrust": [rf"{_N} ?gs?\b", rf"\b(?:thrust|m-? ?drive|man\w+ drive|acceleration)(?: rating)?{_IS}{_N}\b"],
    "jump": [rf"\b(?:jump|j-? ?drive|jump drive)(?: rating)?{_IS}{_N}\b", r"\bj-?(\d)\b"],
    "computer": [r"\bmodel[ /-]?(\d)\b"],
}
_ELECTRONICS = {
    "very advanced": "very advanced",
    "advanced|improved": "advanced",
    "(?:basic )?military(?:[ -]grade)?": "basic military",
    "(?:basic )?civilian(?:[ -]grade)?": "basic civilian",
    "standard|basic": "standard",
}
_FITTINGS = {
    "stealth": r"stealth",
    "reflec": r"\breflec\b",
    "repair drones": r"repair drones?",
    "launch tube": r"launch tubes?",
}
_BACKUPS = {"j-drive": r"(?:jump|j)[- ]?drive", "sensors": r"sensors?|electronics", "bridge": r"bridge"}
_SOFTWARE = {"fire_control": "fire control", "evade": "evade", "auto_repair": "auto-? ?repair"}
_LACKED = {
    "armour": r"armou?r(?:ed)?",
    "jump": r"jump(?: drives?| capability)?|j-drive",
    "cargo": r"cargo(?: capacity)?",
    "mounts": r"weapons?|armaments?|turrets?",
    "missiles": r"missiles",
    "sand": r"sand",
    "screens": r"screens?|(?:nuclear )?dampers?",
    "craft": r"small craft|hang[ae]rs?",
    "backups": rf"back-?ups?(?: (?:{'|'.join(_BACKUPS.values())}))?",
    **_FITTINGS,
}
_NOT = r"\b(?:no|not|nor|neither|without|lacks?|lacking|cannot|never)\b(?: (?!and\b|but\b|with\b)[a-z']+){0,3}? "
_COUNT = rf"(?:{_N}(?: ?x)?|\ban?) "


def read_what_it_lacks(passage: Passage, found: Findings) -> None:
    """First of all, so that "no stealth coating" is never read as stealth."""
    anything = "|".join(_LACKED.values())
    passage.left = passage.left.replace("unarmed", "no weapons").replace("unarmo", "no armo")
    denials = passage.take(
        rf"{_NOT}(?:{anything})\b(?:(?: coating)?(?:,| or|, or) (?:{anything})\b)*"
        rf"|\b(?:{anything}): (?:none|no|nil|-)\W*$"
    )
    for denial in denials:
        words = Passage("", denial[0])
        for key in ("backups", *_LACKED):
            if words.take(_LACKED[key]):
                found.lacks.add(key)
                passage.gave.append(f"no {'weapons' if key == 'mounts' else key}")


def read_fittings(passage: Passage, found: Findings) -> None:
    for system, pattern in _BACKUPS.items():
        for each in passage.take(rf"(?:{_COUNT})?(?:back-?up|spare|auxiliary|reserve) (?:{pattern})s?"):
            found.count(passage, "backups", system, int(each[1] or 1))
    for name, pattern in _FITTINGS.items():
        if passage.take(pattern) and name not in found.ship.setdefault("fittings", []):
            found.ship["fittings"].append(name)
            passage.gave.append(name)
    for name in ("meson screen", "nuclear damper"):
        for each in passage.take(rf"(?:{_COUNT})?{name}s?(?: ?x ?(\d{{1,2}}))?"):
            found.count(passage, "screens", name, int(each[1] or each[2] or 1))
            passage.take(r"\bscreens?\b(?=:)")
    for key, name in _SOFTWARE.items():
        for each in passage.take(rf"{name}[/ -](\d)\b(?! ?tons?)"):
            found.count(passage, "software", key, int(each[1]))


def read_figures(passage: Passage, found: Findings) -> None:
    passage.take(r"\d+ (?:consecutive )?jump \d jumps?|jump control[/ ]\d|(?<=\()jump \d(?=\))")  # range, not rating
    for key, patterns in _FIGURES.items():
        for pattern in patterns:
            for each in passage.take(pattern):
                found.figure(passage, key, number(each[1]))
    for each in passage.take(r"\b(?:computer|core)[/ ]([123]?[05])(?!\d)"):  # by its rating, which is 5 for each Model
        found.figure(passage, "computer", int(each[1]) // 5)
    for words, grade in _ELECTRONICS.items():
        if passage.take(rf"\b(?:{words}) (?:sensors?|electronics)\b|\b(?:sensors|electronics)(?::| are) (?:{words})\b"):
            found.figure(passage, "electronics", grade)


def read_ammunition(passage: Passage, found: Findings) -> None:
    """Beside a turret, "two missiles" are its racks."""
    count = r"(?<![\w.])(\d{2,6}|[4-9])" if passage.has(r"armed|turrets? \(") else r"(?<![\w.])(\d{1,6})"
    kind = r"(?:(smart|standard|nuclear) )?"
    stores = [(each[2], each[1]) for each in passage.take(rf"{count}(?: ?x)? {kind}missiles\b")]
    stores += [(each[1], each[2]) for each in passage.take(rf"{kind}missiles(?:: | ?x ?| \(){count}\b(?! ?tons)")]
    for name, amount in stores:
        found.count(passage, "missiles", name or "standard", int(amount))
    barrels = r"(?:sand(?: ?caster)? )?(?:canisters|barrels)"
    for each in passage.take(rf"{_N}(?: ?x)? {barrels}(?: of sand)?|(?:{barrels}|^sand)(?:: | ?x ?| \()(\d{{1,6}})"):
        found.ship["sand"] = found.ship.get("sand", 0) + int(number(each[1] or each[2]))
        passage.gave.append(f"sand {each[1] or each[2]}")
        stores.append(("sand", ""))
    if stores:
        passage.take(
            r"(?:as )?ammunition|missile (?:storage|magazine)|\bfor (?:the|its) [a-z ]*(?:turret|bay|rack|caster)s?"
        )
