"""Reads a ship's name and its single figures: tons, drives, armour, computer and the like."""

import re

from game.content.importing.findings import Findings, which
from game.content.importing.passages import Passage

_IS = r"(?: rating| capacity| value| level| points| of| is)*[ :=/(-]*"
_WHOLE = r"(\d{1,7})(?![.,]?\d)"
_AMOUNT = r"(?<![\d.,])(\d{1,7}(?:\.\d+)?)(?![.,]?\d)"
_TONS = r"[- ]?(?:(?:displacement |d-?)?ton(?:ne)?s?|d?t)\b"
_RATING = rf"{_WHOLE}(?!{_TONS}| ?%| ?x\b)"
_MATERIAL = r"(?:titanium(?: steel)?|crystal ?iron|(?:bonded )?super-?dense|molecular bonded)"
_MANOEUVRE = r"(?:\bm[- ]?drive|man[oe]+uv(?:re|er)(?: drive)?)"

# Earlier patterns take their words first, so the tons of fuel and cargo are gone before the hull's are looked for.
_FIGURES = {
    "fuel": (
        rf"fuel(?: tank(?:s|age)?)?(?: holds?)?{_IS}{_AMOUNT}(?:{_TONS}|(?= *(?:[,;.()]|$)))",
        rf"{_AMOUNT}{_TONS} (?:of )?fuel(?! proc| purif)(?: tank(?:s|age)?)?",
    ),
    "cargo": (
        rf"(?:cargo(?: hold| space| bay)?|\bhold){_IS}{_AMOUNT}(?:{_TONS}|(?= *(?:[,;.()]|$)))",
        rf"{_AMOUNT}{_TONS} (?:of |for )?(?:cargo(?: hold| space| bay| capacity)?|freight|hold)",
    ),
    "tons": (
        rf"(?<![\d.,]){_WHOLE}{_TONS},?(?: [a-z-]+){{0,3}}? (?:hull|(?:star)?ship|vessel)\b(?! ?\d|'s)",
        rf"(?:\bhull|\bsize|displac\w+|masses|massing){_IS}(?:[a-z]+,? ){{0,2}}\(?{_WHOLE}{_TONS}",
        rf"(?:^tons|tonnage|displacement){_IS}{_WHOLE}(?:{_TONS})?",
    ),
    "hull": (rf"(?<=[(,] ){_WHOLE} hull\b(?: points)?", rf"(?<=\(){_WHOLE} hull\b", rf"\bhull{_IS}{_RATING}"),
    "structure": (rf"structure{_IS}{_RATING}", rf"{_WHOLE} structure(?: points)?"),
    "thrust": (
        rf"(?:thrust|acceleration|{_MANOEUVRE}){_IS}{_RATING}(?:[- ]?g\b)?",
        rf"(?<![\d.,]){_WHOLE}[- ]?g(?:s|ees?|ravities)?\b(?: of)?(?: acceleration| thrust)?",
        rf"\bm-?{_WHOLE}\b",
    ),
    "jump": (rf"(?:\bjump(?: drive)?|\bj[- ]?drive){_IS}{_RATING}", rf"\bj-?{_WHOLE}\b"),
    "armour": (
        rf"(?<![\d.,]){_WHOLE} (?:points? |pts )of (?:{_MATERIAL}(?: armou?r)?|armou?r)",
        rf"(?:armou?r(?:ed)?[:,]? (?:with |in |of )?)?{_MATERIAL}(?: armou?r)?,?{_IS}{_RATING}(?: points?| pts)?",
        rf"armou?r(?:ed)?(?: with [a-z ]{{1,30}}| to)?{_IS}{_RATING}(?: points?| pts)?",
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
        passage.take(r"^(?:(?:ship |class )?name|ship|class|vessel) ?[:=]|\btl[- ]?\d+\b|\btons, cost.*")
        for size in passage.take(rf"(?<![\d.,]){_WHOLE}{_TONS}"):
            found.give(passage, "tons", int(size[1]), size.span())
        name = re.search(r"\w[^\0,;]*?(?= *(?:[,;]|\(? *\0|$))", passage.words)
        if name and "title" not in found.figures:
            found.figures["title"] = passage.quote(*name.span())[:LONGEST_NAME].strip()
            passage.gave.append(f"name {found.figures['title']}")
        if name:
            passage.take_span(*name.span())
    elif "title" not in found.figures:
        subject = re.search(r"(?:^|, )[Tt]he ((?:[A-Z][\w'-]* ){1,5})(?=[a-z])", passage.text)
        if subject:
            found.figures["title"] = subject[1][:LONGEST_NAME].strip()
            passage.gave.append(f"name {found.figures['title']}")
    if "title" in found.figures:  # so that "the Missile Boat" is not taken for a weapon
        passage.take(rf"(?:^|(?<=, ))the {re.escape(found.figures['title'].lower())}\b")


def read_figures(passage: Passage, found: Findings) -> None:
    passage.take(r"(?:(?<!\d)\d+|\ban?) (?:x )?(?:jump|j)[- ]?\d jumps?|jump control[ /]?\d?(?:bis)?")
    if passage.topic == "fuel":
        passage.take(r"(?:(?<!\d)\d+ ?x ?)?\b(?:jump|j)[- ]?\d(?: ?x ?\d)?")  # what the tanks are good for
    for key, patterns in _FIGURES.items():
        for pattern in patterns:
            for match in passage.take(pattern):
                value = float(match[1]) if "." in match[1] else int(match[1])
                found.give(passage, key, value, match.span())
    if "tons" not in found.figures and passage.topic == "prose":
        for match in passage.take(rf"(?:\bis an? |^an? |^this |^the |^at ){_WHOLE}{_TONS}"):
            found.give(passage, "tons", int(match[1]), match.span())
    if passage.says(r"performance of \d+[- ]?g") and not passage.says("jump"):
        found.figures.setdefault("jump", 0)
    _read_tons_column(passage, found)
    _read_computer(passage, found)
    _read_sensors(passage, found)


def _read_tons_column(passage: Passage, found: Findings) -> None:
    is_store = passage.topic in ("fuel", "cargo") and not passage.says("scoop|proc|purif|crane|lock")
    if is_store and passage.columns and not passage.gave:
        tons = passage.columns[0]
        if re.fullmatch(r"\d{1,3}(,?\d{3})?(\.\d+)?", tons):
            amount = float(tons.replace(",", ""))
            found.give(passage, passage.topic, int(amount) if amount.is_integer() else amount, (0, len(passage.words)))


def _read_computer(passage: Passage, found: Findings) -> None:
    """Mongoose names a computer by its rating, which is five times its model."""
    options = r"(?:[ /]?(?:bis|fib))*"
    if passage.says(r"computer|\bmodel ?/"):
        for match in passage.take(rf"(?:computer[:,]? )?\bmodel[ /-]*{_WHOLE}{options}(?: computer)?"):
            found.give(passage, "computer", int(match[1]), match.span())
            passage.take(r"rating:? \d+")
    for match in passage.take(rf"computer(/| rating |{_IS}){_RATING}{options}"):
        figure = int(match[2])
        is_rating = figure % 5 == 0 and (figure > 5 or match[1] in ("/", " rating "))
        found.give(passage, "computer", figure // 5 if is_rating else figure, match.span())


def _read_sensors(passage: Passage, found: Findings) -> None:
    patterns = [rf"\b{_GRADE} {_SUITE}", rf"{_SUITE}(?::| are| is)? {_GRADE}"]
    for pattern in patterns:
        for match in passage.take(pattern + _SENSOR_DM):
            found.give(passage, "electronics", which(match[0], _ELECTRONICS), match.span())
