"""Pasted text, cut into passages: the sentences of a paragraph, or the rows of a stat block or a table.

A reader takes the words that it understands out of a passage. What is left shows what nobody understood.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from text_to_num import alpha2digit

NUMBER = r"(?<![\w.])(\d{1,7}(?:\.\d+)?)"
_LABEL = re.compile(
    r"(name|class|hull|structure|tonnage|displacement|armou?r|[mj]-? ?drive|(jump|man\w+) drive|jump|thrust"
    r"|acceleration|power|fuel|bridge|computer|software|sensors|electronics|weapons?|armaments?|hardpoints?|turrets?|bays?"
    r"|ammunition|missiles|sand|screens|craft|small craft|systems|fittings|extras|staterooms|cargo|crew|cost)( [\w#]+)?",
    re.IGNORECASE,
)
_COLUMNS = re.compile(r" *[\t|] *| {2,}")
_FIGURE = re.compile(r"[-\d.,]*")


@dataclass
class Passage:
    text: str  # as it was written
    left: str  # in lower case, with numbers as digits, less what has been read
    gave: list[str] = field(default_factory=list)
    doubted: bool = False

    def take(self, pattern: str) -> list[re.Match[str]]:
        found = list(re.finditer(pattern, self.left))
        self.left = re.sub(pattern, " ~ ", self.left)
        return found

    def has(self, pattern: str) -> bool:
        return re.search(pattern, self.left) is not None


def _in_digits(words: str) -> str:
    digits: str = alpha2digit(words, "en", threshold=0)
    return digits


def _joined(broken: re.Match[str]) -> str:
    """A word that was hyphenated at the end of a line. After a number, the hyphen was there already."""
    return f"{broken[1]}-" if _in_digits(broken[1]).isdigit() else broken[1]


def mend(text: str) -> str:
    """Undo what pasting does: ligatures, curly quotes, odd dashes, Markdown's emphasis and broken words."""
    text = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFKC", text))
    text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", " ", text)
    text = re.sub("\u00ad\\s*|[\u200b\ufeff*]|(?m:^#+ +)", "", text)
    text = re.sub("[\u2010-\u2015\u2212]", "-", re.sub("[‘’`]", "'", text)).replace("×", "x")
    text = re.sub(r"\b([A-Za-z]+)-[ ]*\n[ ]*(?=[A-Za-z])", _joined, text)
    return re.sub(r"(?<=\w)-[ ]*\n[ ]*(?=\w)", "-", text)


def _plainly(text: str) -> str:
    text = " ".join(text.lower().split())
    text = re.sub(r"(?<=\d),(?=\d{3}\b)|(?<=\d) (?=000\b|\d{3}(?: d?tons\b|[- ]ton (?:\w+ )?hull))", "", text)
    text = re.sub(r"(?<=jump)-|(?<=thrust)-|-(?=g\b|ton\b)", " ", text)
    text = re.sub(r"\b(?:a|one) (?=hundred|thousand)", "one ", text)
    text = _in_digits(text).replace("half a dozen", "6")
    text = re.sub(r"\ba (?:pair|brace) of\b", "2", text)
    return re.sub(r"\b(?:an?|(\d{1,3})) dozen\b", lambda found: str(12 * int(found[1] or 1)), text)


def _cells(line: str, after_a_row: bool) -> list[str] | None:
    """The cells of a table's row, or the two halves of a line such as "Armour: 4". None for a line of prose."""
    cells = _COLUMNS.split(re.sub(r"^ ?\||\| ?$", "", line.rstrip()))
    if len(cells) > 1 and (_LABEL.fullmatch(cells[0].strip(" :")) or "|" in line or "\t" in line.strip()):
        return [cell.strip(" :") for cell in cells]
    if len(cells) > 1 and after_a_row and not cells[0]:
        return cells
    label, _, rest = line.strip(" -•").partition(":")
    return [label, rest.strip()] if label[:1].isupper() and _LABEL.fullmatch(label.strip()) else None


def _row(cells: list[str]) -> Passage:
    """A table's last columns are tons and cost. Only for fuel and cargo do the tons bear on a fight."""
    label, *rest = cells
    words = rest[:1] + [cell for cell in rest[1:] if not _FIGURE.fullmatch(cell)]
    tons = next((cell for cell in rest if _FIGURE.fullmatch(cell) and re.search(r"\d", cell)), None)
    if tons and re.fullmatch(r"fuel( tank\w*)?|cargo( \w+)?", label, re.IGNORECASE) and "ton" not in " ".join(words):
        words = [f"{tons} tons"]
    return Passage(
        " ".join(filter(None, [f"{label}:" if label else "", *rest])), _plainly(f"{label}: {', '.join(words)}")
    )


def _sentences(lines: list[str]) -> Iterator[Passage]:
    for sentence in re.split(r"(?<=[.!?]) (?=[A-Z\d(])|(?<=[.!?]\)) ", " ".join(" ".join(lines).split())):
        if sentence:
            yield Passage(sentence, _plainly(sentence))


def _runs_on(row: list[str], line: str) -> bool:
    """Whether a line of prose is the rest of the row before it."""
    return bool(line.strip()) and (not row[-1] or row[-1].endswith((",", " and")) or line.strip()[0].islower())


def passages(lines: list[str]) -> list[Passage]:
    blocks: list[tuple[bool, list[str]]] = []  # a row with its cells, or prose with its lines
    for line in lines:
        after_a_row = bool(blocks) and blocks[-1][0]
        if cells := _cells(line, after_a_row):
            blocks.append((True, cells))
        elif after_a_row and _runs_on(blocks[-1][1], line):
            blocks[-1][1][-1] += f" {line.strip()}"
        elif blocks and not after_a_row and line.strip():
            blocks[-1][1].append(line)
        else:
            blocks.append((False, [line]))
    return [each for is_row, parts in blocks for each in ([_row(parts)] if is_row else _sentences(parts))]
