"""Cuts pasted text into passages: its heading, the sentences of a paragraph, the rows of a stat block or a table."""

import re

from game.content.importing.labels import POST_LABEL, is_field, is_label, label_of
from game.content.importing.lines import FIGURE, cells_of, figure_headings, is_table_head, lines_of, with_rows_unwrapped
from game.content.importing.passages import Passage
from game.content.importing.patterns import RANGE, TONS
from game.content.importing.wording import NOT_A_RATING, unwrap

CODE = r"(?=[A-Z-]*\d)[A-Z0-9]{1,7}(?:[- ][A-Z0-9]+){0,2}-[A-Z0-9]{4,}(?:-[A-Z0-9]+)*"  # such as a ship's profile
_SENTENCE_END = re.compile(r"(?:(?<=[.!?])|(?<=\.\)))(?<!No\.)(?<!Cr\.)(?<!approx\.)(?<!incl\.) +")
_NUMBERED_CELL = re.compile(  # such as "Hangars 1-2" and "Hardpoints (3)"
    rf"[a-z ]+s #?\d+(?:{RANGE}| ?& ?)#?\d+|hardpoints (?:[#(]?\d+[)+]?,? ?|or )+", re.I
)
_RUNS_TO_MORE_ROWS = ("crew", "weapons", "craft", "power needs")


def passages_of(pasted: str) -> list[Passage]:
    passages, lines = _split_heading(lines_of(pasted))
    rows = [line for line in lines if is_field(line) or (label_of(line)[0] and _starts_a_row(line))]
    is_block = len(rows) > 1 and 5 * len(rows) >= 2 * len(lines)
    prose = ""
    topic = "systems"
    headings = ["tons", "other"]
    for line in with_rows_unwrapped(lines) if is_block else lines:
        labelled = label_of(line)[0] and is_field(line) and line[0].isupper()
        reads_as_prose = not is_field(line) and (prose or _is_sentence(line, topic)) and line not in rows
        if is_table_head(line):
            headings = figure_headings(line) or headings
            passages.append(Passage(line, "nothing"))
        elif labelled or (is_block and not reads_as_prose):
            passages += [*_sentences(prose), _row(line, topic, headings)]
            prose = ""
            topic = passages[-1].topic if passages[-1].topic in _RUNS_TO_MORE_ROWS else "systems"
        else:
            prose = unwrap(prose, line)
    return passages + _sentences(prose)


def _starts_a_row(line: str) -> bool:
    return line[0].isupper() or bool(re.fullmatch(r"[a-z -]+ \d+( tons)?", line))


def _is_sentence(line: str, topic_above: str) -> bool:
    is_long = len(line) > 60 and topic_above not in _RUNS_TO_MORE_ROWS
    return is_long or bool(re.search(r"\. |^(Using|The|It|She|This|Each) |\b(is|has|carries)\b", line))


def _sentences(prose: str) -> list[Passage]:
    return [Passage(sentence) for sentence in _SENTENCE_END.split(prose) if sentence.strip()]


def _cells(line: str) -> list[str]:
    """A table may have lost its tabs, and then its last two figures are the tons and the cost."""
    cells = cells_of(line)
    is_one_number = re.fullmatch(rf"\D*{NOT_A_RATING}\d{{1,3}}( \d{{3}})+", line)
    spaced = re.fullmatch(rf"(.*?[^: ]) {NOT_A_RATING}({FIGURE}) ({FIGURE})", line)
    has_colon = is_label(line.partition(":")[0]) and ":" in line
    return list(spaced.groups()) if len(cells) == 1 and spaced and not (is_one_number or has_colon) else cells


def _topic(first_cell: str, topic_above: str) -> str:
    topic = label_of(first_cell)[0]
    if topic_above == "power needs" and re.match(r"(?i)basic|man|m-|jump|j-|sensors|weapons|fuel|turret", first_cell):
        return topic_above
    if topic_above == "crew" and re.match(r"(?i)sensors? (op|officer|tech)", first_cell):
        return topic_above
    if topic:
        return topic
    if re.fullmatch(rf"{POST_LABEL}(:.*)?", first_cell, re.I):
        return "crew"
    if re.search(r"weeks?'? (of )?(operation|endurance)", first_cell):
        return "fuel"
    if topic_above == "power needs" or re.match(r"[^:(]{1,25}:", first_cell):
        return "systems"
    return topic_above


def _row(line: str, topic_above: str, headings: list[str]) -> Passage:
    cells = _cells(line)
    topic = _topic(cells[0], topic_above)
    labelled = is_label(cells[0]) or re.fullmatch(rf"{POST_LABEL}:?", cells[0], re.I)
    labelled = labelled or _NUMBERED_CELL.fullmatch(cells[0])
    if len(list(filter(None, cells))) == 2 and (labelled or cells[0].endswith(":")):
        return Passage(f"{cells[0].rstrip(':')}: {cells[-1]}", topic)
    columns: list[str] = []
    while len(cells) > 1 and re.fullmatch(f"{FIGURE}?", cells[-1]):
        columns.insert(0, cells.pop())
    columns = list(filter(None, columns))
    if labelled and len(cells) == 1 and len(columns) > len(headings):
        cells.append(columns.pop(0))
    if labelled and len(cells) > 1:
        cells[:2] = [f"{cells[0].rstrip(':')}: {cells[1]}"]
    text = ("; " if topic == "name" else ", ").join(filter(None, cells))
    by_heading = _by_heading(columns, headings)
    if by_heading.get("count", "1").strip("-") not in ("", "1"):
        text += f" x{by_heading['count']}"
    return Passage(text, topic, tuple(columns), by_heading.get("tons", ""))


def _by_heading(columns: list[str], headings: list[str]) -> dict[str, str]:
    """If a row has empty cells, only its first figure can be placed."""
    if len(columns) == len(headings):
        return dict(zip(headings, columns, strict=True))
    return {headings[0]: columns[0]} if 0 < len(columns) < len(headings) else {}


def _split_heading(lines: list[str]) -> tuple[list[Passage], list[str]]:
    """The passages of the heading, which are the ship's name and any code, and the other lines."""
    codes = [line for line in lines[:3] if _is_code(line)]
    lines = [line for line in lines if line not in codes]
    passages = [Passage(code, "nothing") for code in codes]
    text = "\n".join(lines)
    opening = re.match(r"([^.:]{1,160}?)[.:]?\s+(?=Using\s+an?\s)", text)
    if opening:
        paragraph = text[opening.end() :]
        name, others = _name_among(opening[1].split("\n"), " ".join(paragraph.split()))
        return [Passage(name, "name"), *passages, *map(Passage, others)], paragraph.split("\n")
    if not lines or any(re.match(r"(ship )?name ?[:=\t|]", line, re.I) for line in lines):
        return passages, lines
    one_line = re.match(rf"([^:]{{1,60}}?)(?::| -) (?=[\d, ]+{TONS})", lines[0])
    if one_line and not label_of(one_line[1])[0]:
        return [Passage(one_line[1], "name"), *passages], [lines[0][one_line.end() :], *lines[1:]]
    place = 1 if len(lines) > 2 and _is_above_the_name(lines[0]) and _is_name(lines[1], lines[2:]) else 0
    if not _is_name(lines[place], lines[place + 1 :]) or is_table_head(lines[place]):
        return passages, lines
    name = ", ".join(filter(None, cells_of(lines.pop(place))))
    if len(lines) > 1 and _is_a_subtitle(lines[0], lines[1]):
        passages.append(Passage(lines.pop(0)))
    return [Passage(name, "name"), *passages], lines


def _is_above_the_name(line: str) -> bool:
    return is_table_head(line) or line.endswith((":", ",", "!")) or not _is_name(line, [])


def _is_a_subtitle(line: str, below: str) -> bool:
    """A short line over a paragraph is not the start of its first sentence."""
    is_short = 2 * len(line) < len(below) and not is_field(line) and not is_field(below)
    return is_short and not below[0].islower() and not re.search(r"\b(is|has|an?|the|of|and|with)\b|[,-]$", line, re.I)


def _is_code(line: str) -> bool:
    return bool(re.fullmatch(rf"(?:(?:USP|QSP|Code):? )?\(?{CODE}\)?", line))


def _name_among(heading: list[str], paragraph: str) -> tuple[str, list[str]]:
    """The name is what the paragraph calls the ship, or else the first line. The other lines are returned too."""
    for name, others in [(" ".join(heading), [])] + [
        (line, [each for each in heading if each != line]) for line in heading
    ]:
        if f"the {re.sub(r'^TL ?[0-9]+ ', '', name)}".lower() in paragraph.lower():
            return name, others
    return heading[0], heading[1:]


def _is_name(line: str, below: list[str]) -> bool:
    runs_on = below and below[0][0].islower() and not is_field(below[0]) and not label_of(below[0])[0]
    is_a_reference = below and re.fullmatch(r"[a-z.#: ]{0,8}\d\S*", below[0])
    is_sentence = re.search(r"^using |\b(is|has|carries|mounts)\b", line, re.I)
    is_row = label_of(line)[0] and (is_field(line) or re.search(r"\d", line)) and not re.match(r"TL ?-?\d+,? \w", line)
    is_hull = re.match(rf"[\d, ]+{TONS}(?: hull)?(?:[,.;\t]|  |$)", line, re.I)
    return not (
        (runs_on and not is_a_reference) or is_sentence or is_row or is_hull or is_label(line) or len(line) > 100
    )
