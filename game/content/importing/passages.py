"""Cuts pasted text into passages: the sentences of a paragraph, the lines of a stat block, the rows of a table."""

import re

from game.content.importing.wording import in_figures, mend, unwrap

TAKEN = "\0"

_TOPICS = {
    "name": r"(?:ship |class )?name|ship|class|vessel",
    "crew": r"crew|complement",
    "weapons": r"weapon(?:s|ry)?|armaments?|(?:hardpoint|turret|bay)s?(?: #?\d+)?",
    "fuel": r"fuel(?: tanks?| tankage| capacity)?",
    "cargo": r"cargo(?: hold| capacity| space| bay)?",
    "craft": r"(?:small |carried )?craft|hang[ae]rs?|vehicles?|auxiliaries",
    "sensors": r"sensors?|electronics",
    "systems": r"hull(?: points)?|structure|tons|tonnage|size|displacement|armou?r|[mj][- ]?drive|thrust|acceleration"
    r"|(?:jump|man[oe]+uv(?:re|er))(?: drive)?|drives?|performance|computer|software|screens?|defen[cs]es|ammo"
    r"|ammunition|magazine|missiles|sand|systems|fittings|extras|options|(?:special )?features|equipment",
    "nothing": r"power(?: plant| requirements?)?|bridge|staterooms?|low berths?|common areas?|accommodations?|tl"
    r"|tech level|(?:total |purchase |maintenance |running )?costs?|price|totals?|passengers|other items|component",
    "prose": r"notes?|description|role|type",
}
_LABELS = {topic: re.compile(rf"(?:{words})(?:\s*[:=]\s*|\s*$|(?:\s+-)?\s+)", re.I) for topic, words in _TOPICS.items()}
_FIGURE = r"(?:-+|(?:M?Cr\.? ?)?\d[\d.,]*)"
_COLUMNS = re.compile(r" *\t *| *\| *| {2,}")
_SENTENCE_END = re.compile(r"(?:(?<=[.!?])|(?<=\.\)))(?<!No\.)(?<!Cr\.)(?<!approx\.)(?<!incl\.) +")


class Passage:
    """A reader takes out of `words` whatever it understands, so that the rest can be named."""

    def __init__(self, text: str, topic: str = "prose", columns: tuple[str, ...] = ()) -> None:
        self.text = " ".join(text.split())
        self.topic = topic
        self.columns = columns  # a table's tons and cost
        self.whole, self._places = in_figures(self.text)
        self.words = self.whole
        self.gave: list[str] = []
        self.unread: list[str] = []

    def __str__(self) -> str:
        return " | ".join((self.text, *self.columns))

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.whole))

    def take(self, pattern: str) -> list[re.Match[str]]:
        matches = list(re.finditer(pattern, self.words))
        for match in matches:
            self.take_span(*match.span())
        return matches

    def take_span(self, start: int, end: int) -> None:
        self.words = self.words[:start] + TAKEN * (end - start) + self.words[end:]

    def quote(self, start: int, end: int) -> str:
        """Part of `words`, as the author wrote it."""
        return self.text[self._places[start] : self._places[end]].strip(" ,.;:-")

    def cannot_read(self, start: int, end: int, what: str = "", why: str = "") -> None:
        self.take_span(start, end)
        named = f"{what} '{self.quote(start, end)}'".strip()
        self.unread.append(f"Could not read {named}. {why}".strip())


def _label(line: str) -> tuple[str, int] | None:
    """The topic of the label that starts a line, and where the label ends."""
    found = [(topic, label.end()) for topic, pattern in _LABELS.items() if (label := pattern.match(line))]
    return max(found, key=lambda each: each[1], default=None)


def _bare(line: str) -> str:
    return re.sub(r"^\s*(?:[-*•>]|#+) +", "", line).strip(" \t|")


def _is_field(line: str) -> bool:
    return bool(re.match(r"[A-Za-z][\w #/'-]{0,24}:", line) or re.search(r"\t|\|| {3,}", line))


def _row(line: str, topic_above: str) -> Passage:
    cells = _COLUMNS.split(line)
    if len(cells) == 1 and (spaced := re.fullmatch(rf"([^:]*?) ({_FIGURE}) ({_FIGURE})", line)):
        cells = list(spaced.groups())  # a table that lost its tabs
    label = _label(cells[0])
    topic = label[0] if label else topic_above
    if not label and re.match(r"[^:(]{1,25}:", line):
        topic = "systems"
    if len(cells) == 2 and label and label[1] == len(cells[0]):
        return Passage(f"{cells[0].rstrip(':')}: {cells[1]}", topic)
    columns: list[str] = []
    while len(cells) > 1 and re.fullmatch(f"{_FIGURE}?", cells[-1]):
        columns.insert(0, cells.pop())
    if label and len(cells) > 1 and label[1] == len(cells[0]):
        cells[:2] = [f"{cells[0].rstrip(':')}: {cells[1]}"]
    return Passage(", ".join(filter(None, cells)), topic, tuple(filter(None, columns)))


def _sentences(prose: str) -> list[Passage]:
    return [Passage(sentence) for sentence in _SENTENCE_END.split(prose) if sentence.strip()]


def _split_heading(lines: list[str]) -> tuple[str, list[str]]:
    """The line that names the ship, if there is one, and the other lines."""
    text = "\n".join(lines)
    if heading := re.match(r"([^.]{1,80}?)\.?\s+(?=Using\s+an?\s)", text):
        return heading[1].replace("\n", " "), text[heading.end() :].split("\n")
    first = lines[0]
    runs_on = len(lines) > 1 and lines[1][:1].islower() and not _is_field(lines[1])
    is_sentence = re.search(r"^using |\b(is|has|carries|mounts)\b", first, re.I)
    is_row = _label(first) and (_is_field(first) or re.search(r"\d", first)) and not re.match(r"TL ?\d", first)
    if runs_on or is_sentence or is_row or len(first) > 100:
        return "", lines
    return ", ".join(filter(None, _COLUMNS.split(first))), lines[1:]


def passages_of(pasted: str) -> list[Passage]:
    lines = [_bare(line) for line in mend(pasted).split("\n") if re.search(r"\w", line)]
    if not lines:
        return []
    heading, lines = _split_heading(lines)
    passages = [Passage(heading, "name")] if heading else []
    rows = [line for line in lines if _is_field(line) or (_label(line) and line[0].isupper())]
    is_block = len(rows) > 1 and 5 * len(rows) >= 2 * len(lines)
    prose = ""
    topic = "systems"
    for line in _with_rows_unwrapped(lines) if is_block else lines:
        labelled = _label(line) and _is_field(line) and line[0].isupper()
        reads_as_prose = not _is_field(line) and (prose or len(line) > 60 or ". " in line) and line not in rows
        if labelled or (is_block and not reads_as_prose):
            passages += [*_sentences(prose), _row(line, topic)]
            prose = ""
            topic = passages[-1].topic
            if topic in ("name", "fuel", "cargo", "nothing"):  # these never run to a second row
                topic = "systems"
        else:
            prose = unwrap(prose, line)
    return passages + _sentences(prose)


def _with_rows_unwrapped(lines: list[str]) -> list[str]:
    joined: list[str] = []
    for line in lines:
        if joined and not _is_field(line) and re.search(r"(,|[a-z]-| and| with| of|\([^)]*)$", joined[-1]):
            joined[-1] = unwrap(joined[-1], line)
        else:
            joined.append(line)
    return joined
