"""Reads a ship's name and its single figures: tons, drives, armour, computer and the like."""

import re

from game.content.importing.facts import Figure
from game.content.importing.findings import Findings
from game.content.importing.layout import CODE
from game.content.importing.passages import Passage
from game.content.importing.patterns import HULL_FORM, TONS, amount_of, which
from game.content.importing.wording import in_figures

_IS = (
    r"(?: rating| rated| capacity| value| level| points| number| range| of| is| at| about| a)*"
    r"[ :=/(]*(?:(?<![ :=(])-|- )?"  # a hyphen or a dash, but not a minus sign
)
_WHOLE = r"(?<![\d.])(\d{1,7})(?:\.0)?(?!\.?\d)"
_AMOUNT = r"(?<![\d.])(\d{1,7}(?:\.\d+)?)(?!\.?\d)"
_RATING = rf"{_WHOLE}(?!{TONS}| ?%| ?x\b)"
_TONS_OR_END = rf"(?:{TONS}|(?= *(?:[,;.()|]|$)))"
_FOR = r"(?:of |(?:are |is )?(?:(?:given over|devoted|allocated|reserved) )?(?:for|to) )?"
_MATERIAL = r"(?:titanium(?: steel)?|crystal ?iron|(?:bonded )?super-?dense|molecular bonded)"
_ANY_MATERIAL = r"(?:(?!reflec|stealth|\band\b)[a-z ]){1,30}"
_LETTER = r"(?:[ :-]+(?:type )?s?[a-z](?:,| -|:)?(?= ?\(?\d))?"  # of a drive, as in "M-Drive: B (2)"
_MANOEUVRE = r"(?:\bm[- ]?drive|man[oe]+uv(?:re|er)(?: drive)?)"

# Earlier patterns take their words first, so the tons of fuel and cargo are gone before the hull's are looked for.
_FIGURES = {
    "fuel": (
        rf"fuel(?: tank(?:s|age)?)?(?: holds?| takes?)?{_IS}{_AMOUNT}{_TONS_OR_END}(?! (?:of )?(?:fuel )?(?:proc|pur))",
        rf"{_AMOUNT}{TONS} {_FOR}(?:jump )?fuel(?! proc| purif| scoop)(?: tank(?:s|age)?)?",
        rf"\btank(?:s|age)(?: holds?| for)?{_IS}{_AMOUNT}{TONS}",
    ),
    "cargo": (
        rf"(?:cargo(?: hold| space| bay)?|\bhold)(?: holds| takes)?{_IS}{_AMOUNT}{_TONS_OR_END}",
        rf"{_AMOUNT}{TONS} {_FOR}(?:cargo(?: hold| space| bay| capacity)?|freight|hold)",
    ),
    "tons": (
        rf"{_WHOLE}{TONS}(?=,?(?: [a-z-]+){{0,3}}? (?:hull|(?:star)?ship|vessel)\b(?!:? ?\d|'s))",
        rf"(?:\bhull|\bsize|displac\w+|\bmass(?:es|ing)?),?{_IS}(?:{HULL_FORM},? ){{0,2}}\(?{_WHOLE}{TONS}",
        rf"(?:^d?tons|tonnage|displacement|^(?:hull )?size|^mass){_IS}{_WHOLE}(?:{TONS})?",
    ),
    "hull": (
        rf"(?:(?<=[(,:] )|(?<=\()){_WHOLE} hull\b(?: points)?",
        rf"\bhull{_IS}{_RATING}(?: points)?",
        rf"{_WHOLE} hull(?: points|(?= and \d+ structure))",
    ),
    "structure": (rf"structure{_IS}{_RATING}(?: points)?", rf"{_WHOLE} structure(?: points)?"),
    "thrust": (
        rf"(?:thrust|accel(?:eration)?|{_MANOEUVRE}{_LETTER}){_IS}{_RATING}(?:[- ]?gs?\b)?",
        rf"{_WHOLE}[- ]?g(?:s|ees?|ravit(?:y|ies))?\b(?:(?: of)? (?:acceleration|thrust))?",
        rf"\bm-?{_WHOLE}\b",
    ),
    "jump": (rf"(?:\bjump(?: drive)?|\bj[- ]?drive){_LETTER}{_IS}{_RATING}", rf"\bj-?{_WHOLE}\b"),
    "armour": (
        rf"^armou?r: {_ANY_MATERIAL}\({_WHOLE}(?: points?| pts)?\)",
        rf"{_WHOLE} (?:points?|pts\.?) (?:of )?(?:{_MATERIAL}(?: armou?r)?|armou?r)",
        rf"(?:armou?r(?:ed)?[:,]? (?:with |in |of )?)?{_MATERIAL}(?: armou?r)?,?{_IS}{_RATING}(?: points?| pts)?",
        rf"armou?r(?:ed)?(?: with {_ANY_MATERIAL}| to)?{_IS}{_RATING}(?: points?| pts)?",
    ),
}
_ELECTRONICS = {
    "very advanced": r"very ?-?advanced",
    "advanced": r"advanced|improved",
    "basic military": r"military",
    "basic civilian": r"civilian",
    "standard": r"standard|basic",
}
_GRADE = r"(?:very ?-?advanced|advanced|improved|(?:basic ?)?(?:military|civilian)|standard|basic)(?:[- ]grade)?"
_SUITE = r"(?:sensors?|electronics)(?: suite| package)?"
_SENSOR_DM = r"(?:,? ?\(?(?:dm ?)?[+-] ?\d(?: dm)?\)?| \((?:dm ?)?0\))?"
LONGEST_NAME = 60


def read_name(passage: Passage, found: Findings) -> None:
    if passage.topic == "name":
        _read_heading(passage, found)
    elif "title" not in found.figures and passage.is_prose:
        subject = re.search(r"(?:^|, )[Tt]he ((?:[A-Z][\w'-]*,? ){1,5}?)(?=[a-z])", passage.text)
        if subject:
            _name(passage, found, subject[1].strip(", "))
    if "title" in found.figures:  # so that "the Missile Boat" is not taken for a weapon
        title = in_figures(found.figures["title"])[0]
        for name in (title, title.rpartition(" ")[2]):
            passage.take(rf"(?:^|(?<=, ))the {re.escape(name)}\b")
    passage.take(r"\b(?:tl|tech level)[- ]?\d+\b")


def _read_heading(passage: Passage, found: Findings) -> None:
    passage.take(r"^[a-z' ]{0,8}(?:name|ship|class|vessel|title) ?[:=]|\btl[- ]?\d+\b|\btons, cost.*")
    for code in re.findall(rf"(?<= )\(?{CODE}\)?", passage.text):
        if code.count("-") > 1:
            passage.take(re.escape(code.lower()))
    for size in re.finditer(rf"{_WHOLE}{TONS}", passage.words):
        passage.claim(size.span(), Figure("tons", int(size[1])))
    ending = r";|,(?=.*\d)" if passage.says("^[^,;]*name ?[:=]") else "[,;]"
    if name := re.search(rf"\w[^\0]*?(?= *(?:{ending}|[,;(\[]? *\0|$))", passage.words):
        passage.take_span(*name.span())
        if "title" not in found.figures:
            _name(passage, found, passage.quote(*name.span()).strip('"'))


def _name(passage: Passage, found: Findings, name: str) -> None:
    found.figures["title"] = name[:LONGEST_NAME].strip()
    passage.gave.append(f"name {found.figures['title']}")
    if len(name) > LONGEST_NAME:
        found.notes.append(f"The name is cut to {LONGEST_NAME} characters.")


def read_figures(passage: Passage, found: Findings) -> None:
    _set_aside_endurance(passage)
    for unclear in passage.take(rf"(?<![\d.])[1-9]\d{{0,2}}\.\d{{3}}(?:{TONS}|$)"):
        if passage.topic in ("tons", "fuel", "cargo") or re.search(TONS, unclear[0]):
            why = "Its point may mark thousands or a fraction. Write it with no point, or with fewer decimals."
            passage.cannot_read(*unclear.span(), why=why)
    for key, patterns in _FIGURES.items():
        for pattern in patterns:
            for match in re.finditer(pattern, passage.words):
                passage.claim(match.span(), Figure(key, amount_of(match[1])))
    if "tons" not in found.figures:
        _read_bare_tons(passage)
    if passage.says(r"performance of \d+[- ]?g") and not passage.says("jump"):
        found.figures.setdefault("jump", 0)
    _read_tons_column(passage)
    _read_computer(passage)
    _read_sensors(passage)


def _set_aside_endurance(passage: Passage) -> None:
    """What the tanks and the software are good for is not the rating of the drive."""
    passage.take(r"(?:(?<!\d)\d+|\ban?) (?:x )?(?:jump|j)[- ]?\d jumps?|jump control[ /-]?\d?(?:bis)?")
    passage.take(r"man[oe]+uv(?:re|er)/0")
    if passage.topic == "fuel":
        passage.take(r"(?:(?<!\d)\d+ ?x? ?|\b)(?:jump|j)[- ]?\d(?: ?x ?\d)?|(?<!\d)\d+ weeks?")


def _read_bare_tons(passage: Passage) -> None:
    """Tons of nothing in particular are the ship's, if they open a line or say what the ship is."""
    if any(isinstance(claim.fact, Figure) and claim.fact.key == "tons" for claim in passage.claims):
        return
    alone = rf"^(?:\0+ ?)?{_WHOLE}{TONS}(?= *(?:[,;.(/|\0]|$)| {HULL_FORM})"
    as_the_subject = rf"(?:\bis an? |^an? |^this |^the |^at |^\0+,? an? )(?:[a-z]+,? ){{0,2}}{_WHOLE}{TONS}(?! of)"
    if passage.topic in ("prose", "systems"):
        match = re.search(f"{alone}|{as_the_subject}" if passage.is_prose else alone, passage.words)
        if match:
            start = match.start(1 if match[1] else 2)
            passage.claim((start, match.end()), Figure("tons", int(match[1] or match[2])))


def _read_tons_column(passage: Passage) -> None:
    is_store = passage.topic in ("fuel", "cargo") and not passage.says("scoop|proc|purif|crane|lock|belt|net|drop")
    tons = in_figures(passage.tons)[0]
    if is_store and not passage.claims and re.fullmatch(r"\d{1,7}(\.\d\d?)?", tons):
        label = re.match(r"(?:(?:fuel|cargo|hold|tanks?|tankage|capacity|space|bay)\b ?)*", passage.words)
        passage.claim(label.span() if label else (0, 0), Figure(passage.topic, amount_of(tons)))


def _read_computer(passage: Passage) -> None:
    """Mongoose names a computer by its rating, which is five times its model."""
    options = r"(?:[ /]?(?:bis|fib))*"
    if passage.says(r"computer|\bmodel ?/") or passage.topic == "electronics":
        for match in re.finditer(rf"(?:computer[:,]? )?\bmodel[ /-]*{_WHOLE}{options}(?: computer)?", passage.words):
            passage.claim(match.span(), Figure("computer", int(match[1])))
            passage.take(r"rating:? \d+")
    for match in re.finditer(rf"computer({_IS}){_RATING}{options}", passage.words):
        figure = int(match[2])
        is_rating = figure % 5 == 0 and (figure > 5 or bool(re.search("/|rating", match[1])))
        assumed = "If it is a rating of 5, write Model 1." if figure == 5 and not is_rating else ""
        passage.claim(match.span(), Figure("computer", figure // 5 if is_rating else figure), assumed)


def _read_sensors(passage: Passage) -> None:
    patterns = [rf"\b{_GRADE} {_SUITE}", rf"{_SUITE}(?::| are| is| -|,)? \(?{_GRADE}"]
    if passage.topic in ("electronics", "systems"):
        patterns.append(r"(?:^|(?<=, ))(?:(?:military|civilian)[- ]grade|basic (?:military|civilian))")
    if passage.topic == "systems" and passage.columns and re.fullmatch("improved|(very )?advanced", passage.words):
        grade = Figure("electronics", which(passage.words, _ELECTRONICS))
        passage.claim((0, len(passage.words)), grade, "Its row has no label.")
    for pattern in patterns:
        for match in re.finditer(pattern + _SENSOR_DM, passage.words):
            passage.claim(match.span(), Figure("electronics", which(match[0], _ELECTRONICS)))
