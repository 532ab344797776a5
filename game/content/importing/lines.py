"""Brings the many layouts of a stat block or a table to one: a line for each label, with tabs between its cells."""

import csv
import re
from itertools import dropwhile

from game.content.importing.labels import ANY_LABEL, is_field, is_label, label_of
from game.content.importing.patterns import MOUNT_NOUN, NUMBERS, which
from game.content.importing.wording import NOT_A_RATING, mend, unwrap

FIGURE = rf"(?:-+|(?:M?Cr\.? ?)?(?:{NOT_A_RATING}\d{{1,3}}(?: \d{{3}})+|\d[\d.,]*))"
_BETWEEN_CELLS = re.compile(r" *\t *| *\| *| {2,}")
_BULLET = re.compile(r"^\s*(?:(?:[-*•>+]|#+|\d{1,2}[.)]) +|>)+")
_UNIT_IN_LABEL = re.compile(rf"^({ANY_LABEL}) \((?:d?tons|d?t|g|points)\)", re.I)
_NEXT_FIELD = re.compile(rf"(?:[;|/•·,.] *|\t *| +)(?=({ANY_LABEL}) ?[:=])", re.I)
_FIGURE_COLUMNS = {
    "tons": r"^(d?tons|tonnage|mass|volume)\b",
    "count": r"^(qty|quantity|number|count|no\.|#)",
    "other": r"^(cost|price|m?cr|power|tl)\b",
}
_WORD_COLUMN = r"components?|items?|systems?|descriptions?|details?|notes?|field|value|stats?|attribute|tl ?-?\d+"


def cells_of(line: str) -> list[str]:
    return _BETWEEN_CELLS.split(line)


def is_table_head(line: str) -> bool:
    cells = [cell.lower() for cell in cells_of(line) if cell]
    known = [cell for cell in cells if re.fullmatch(_WORD_COLUMN, cell) or which(cell, _FIGURE_COLUMNS)]
    return len(known) > 1 and 3 * len(known) >= 2 * len(cells) and not re.search(r"\d", " ".join(cells[1:]))


def figure_headings(head: str) -> list[str]:
    """What each of a table's last columns holds: "tons", "count" or "other"."""
    kinds = [which(cell.lower(), _FIGURE_COLUMNS) for cell in cells_of(head) if cell]
    return [kind or "other" for kind in dropwhile(lambda kind: not kind, kinds)]


def lines_of(pasted: str) -> list[str]:
    lines = [bare(line) for line in _figures_last(_from_a_spreadsheet(mend(pasted).split("\n")))]
    lines = _turned([line for line in lines if re.search(r"\w|^-$", line)])
    return [field for line in _with_mounts_joined(_with_values_joined(lines)) for field in _fields_in(line)]


def bare(line: str) -> str:
    """The line with no bullet, leaders or edges of a table."""
    line = re.sub(r" ?\.{3,} ?", "\t", _BULLET.sub("", line))
    return _UNIT_IN_LABEL.sub(r"\1", line.strip(" \t|"))


def _from_a_spreadsheet(lines: list[str]) -> list[str]:
    """If labels stand in cells of their own between commas, semicolons or tabs, those part the columns."""
    for delimiter in ",;\t":
        rows = [[cell.strip() for cell in next(csv.reader([line], delimiter=delimiter), [])] for line in lines]
        labels = [cell for row in rows if len(row) > 1 for cell in row if is_label(cell)]
        has_bare_label = any(re.match(rf'"?{ANY_LABEL}"?{delimiter}\S', line, re.I) for line in lines)
        if len(labels) > 1 and has_bare_label:
            return ["\t".join(row) for row in rows]
    return lines


def _figures_last(lines: list[str]) -> list[str]:
    """Under a table's head, put each row's label first, then its other words, and then its figures."""
    head = next((line for line in lines if "\t" in line and is_table_head(line)), "")
    headings = head.split("\t")
    rows = {line: line.split("\t") for line in lines if line != head and line.count("\t") == len(headings) - 1}
    of_figures = [
        place
        for place, heading in enumerate(headings)
        if which(heading.lower(), _FIGURE_COLUMNS)
        or (
            heading
            and not re.fullmatch(_WORD_COLUMN, heading, re.I)
            and _are_figures([row[place] for row in rows.values()])
        )
    ]
    if not of_figures:
        return lines

    def in_order(cells: list[str]) -> str:
        words = [cell for place, cell in enumerate(cells) if cell and place not in of_figures]
        words.sort(key=lambda cell: not is_label(cell))
        figures = [cells[place] or "-" for place in of_figures]
        return "\t".join(words if set(figures) == {"-"} else words + figures)

    return [in_order(line.split("\t")) if line == head or line in rows else line for line in lines]


def _are_figures(cells: list[str]) -> bool:
    return any(cells) and all(re.fullmatch(f"{FIGURE}?", cell) for cell in cells)


def _turned(lines: list[str]) -> list[str]:
    """A table with its labels along the top, and a ship on each row, becomes a line for each cell.

    So does a row in which labels and values take turns.
    """
    turned = []
    labels: list[str] = []
    for line in lines:
        cells = cells_of(line)
        topics = [label_of(cell)[0] for cell in cells if is_label(cell)]
        if len(topics) > 2 and "thrust" in topics and not re.search(r"\d", line):
            labels = cells
            continue
        if labels and len(labels) >= len(cells) > 2 and (len(cells) == len(labels) or re.search(r"[\t|]", line)):
            turned += [f"{label}: {cell}" for label, cell in zip(labels, cells, strict=False) if cell]
        elif len(cells) > 3 and len(cells) % 2 == 0 and all(map(is_label, cells[::2])):
            turned += [f"{label}\t{cell}" for label, cell in zip(cells[::2], cells[1::2], strict=True)]
        else:
            turned.append(line)
    return turned


def _with_values_joined(lines: list[str]) -> list[str]:
    """A table pasted from a PDF may have a line for each cell."""
    has_a_line_a_cell = sum(bool(re.fullmatch(FIGURE, line)) for line in lines) > 5
    joined: list[str] = []
    for line in lines:
        above = joined[-1] if joined else ""
        takes_one_value = label_of(above)[0] not in ("crew", "weapons", "craft", "power needs", "prose")
        is_value = is_label(above) and takes_one_value and not is_label(line) and not is_field(line)
        is_cell = above and re.fullmatch(FIGURE, line) and (has_a_line_a_cell or is_field(above) or is_label(above))
        if is_cell or (is_value and not above[0].islower()):
            joined[-1] = f"{above}\t{line}"
        elif line != "-":
            joined.append(line)
    return joined


def _with_mounts_joined(lines: list[str]) -> list[str]:
    """A label such as "Hardpoints 1-3" may stand on a line of its own, above the turrets that it counts."""
    joined: list[str] = []
    gap = ""
    for line in lines:
        if gap and re.search("turret|bay|laser|rack|caster", line, re.I) and not (label_of(line)[0] or is_field(line)):
            joined[-1] = joined[-1].rstrip(":") + gap + line
            gap = ", "
        else:
            joined.append(line)
            gap = ": " if re.fullmatch(rf"{MOUNT_NOUN}(?:s|(?=.*\d\D+\d)) ?{NUMBERS}:?", line, re.I) else ""
    return joined


def _fields_in(line: str) -> list[str]:
    """Part a line such as "Tons: 200 | Thrust: 2" at each label that starts another topic."""
    if not re.match(rf"{ANY_LABEL} ?[:=]", line, re.I):
        return [line]
    fields = []
    start = 0
    for gap in _NEXT_FIELD.finditer(line):
        field = line[start : gap.start()]
        topics = label_of(field)[0], label_of(gap[1])[0]
        ends_a_value = gap[0].strip(" ") or re.search(r"(\d|\d ?g|tons)$", field, re.I)
        in_brackets = field.count("(") > field.count(")")
        if ends_a_value and not in_brackets and topics[0] != topics[1] and topics != ("crew", "electronics"):
            fields.append(field.strip(" \t|"))
            start = gap.end()
    return [*fields, line[start:]]


def with_rows_unwrapped(lines: list[str]) -> list[str]:
    """Join each row that was too long for its line."""
    joined: list[str] = []
    for line in lines:
        above = joined[-1] if joined else ""
        breaks_off = re.search(r"(,|[a-z]-|\b(and|with|of|an?|x|single|double|triple|beam|pulse)|\([^)]*)$", above)
        runs_on = line[0].islower() and len(above) > 30 and not label_of(line)[0] and not above.endswith((".", ")"))
        if (breaks_off or runs_on) and not is_field(line) and not (label_of(line)[0] and line[0].isupper()):
            joined[-1] = unwrap(above, line)
        else:
            joined.append(line)
    return joined
