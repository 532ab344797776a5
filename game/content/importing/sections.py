"""Parts the ship's own lines from those under a heading about something else, such as a refit or a carried craft."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from game.content.importing.labels import ANY_LABEL, POST_LABEL, label_of
from game.content.importing.lines import FIGURE, bare, is_table_head
from game.content.importing.passages import Passage
from game.content.importing.patterns import A_CRAFT, OF_A_FIGHT, TONS
from game.content.importing.phrases import are_known
from game.content.importing.wording import mend

LONGEST_RUN = 40  # rows
LONGEST_NAME = 6  # words, of a craft or a variant
_NOT_AS_SHE_IS = (
    r"\b(?:variants?|variations?|versions?|refits?|retrofits?|upgrades?|options?|optional|modifications|mods"
    r"|conversions?|alternat(?:e|ives?)|available|(?<!deck )plans|planned|proposed|proposals?|possible|suggested|future"
    r"|pending|wish(?:es| ?list)?|wants|wanted|hopes|shopping|on order|for sale|to (?:do|buy|add|be \w+)"
    r"|former(?:ly)?|previous(?:ly)?|original(?:ly)?|used to|as built|history|removed|sold|not (?:yet )?\w+ed"
    r"|sisters?|escorts|enem(?:y|ies)|other (?:ships|models|vessels))\b"
)
_AS_SHE_IS = r"^(?:current|present|installed|fitted|hull)\b|^\w+ \(?(?:installed|fitted)\)?$"
_OF_CRAFT = (
    r"(?:(?:small|carried|auxiliary|embarked|attached|onboard|other|ship's|sub)[ -]?){0,2}"
    r"(?:craft|vehicles?|boats|auxiliaries|hang[ae]rs?|air (?:wing|group))"
    r"(?: (?:carried|aboard|bays?|deck|contents|(?:and|&) \w+))?"
)
_OF_ANY_SHIP = (
    r"\b(?:statistics|data|technical|general|basics?|details?|design|overview|summary|components?|offen[cs]e|offensive"
    r"|defensive|combat|engineering|interior|internal|additional|layout|load-?out|suite|list|roster|manifest|status"
    r"|condition|information|characteristics|features|facilities|supplies|batter(?:y|ies)|secondary|following|follows"
    r"|here|current|present|options|upgrades|refit|officers|ratings|deck|plans|side|section|contents)\b|\d|\bx\b"
)
_INDENT = re.compile(r"\s*(?:[-*•+|,;] *|\d{1,2}[.)] )?")
_SINGLE_FIGURES = {"tons", "armour", "thrust", "jump", "computer", "electronics", "fuel", "cargo", "crew"}
_NEEDED = {"tons", "thrust"}


class About(Enum):
    """What a heading is about, if not the ship as she is."""

    CRAFT = auto()  # that she carries
    OTHER = auto()  # such as a variant, a refit or another ship


@dataclass(frozen=True)
class Line:
    pasted: str
    text: str  # with no bullet or emphasis
    depth: int  # how far it is indented, where a bullet or an empty cell counts too
    is_set_off: bool  # by a blank line, a rule or the mark of a heading
    label: str  # its first cell or what stands before its colon, in lower case
    value: str

    @property
    def leads_on(self) -> bool:
        """Whether it ends in a colon, and so introduces the lines below."""
        return self.text.endswith(":")

    @property
    def is_a_sentence(self) -> bool:
        """Whether it ends in a full stop, as no heading or name does."""
        return self.text.endswith(".")

    @property
    def subject(self) -> str:
        """What a row such as "Cargo: 50" gives, so that a second such row can be known. It is empty for other lines."""
        if not re.fullmatch(rf"{ANY_LABEL}|{POST_LABEL}", self.label):
            return ""
        topic = "tons" if self.label == "hull" and re.search(TONS, self.value) else label_of(self.label)[0]
        if topic in _SINGLE_FIGURES or (topic == "weapons" and not re.search(r"\d", self.label)):
            return topic
        return self.label

    @property
    def is_a_name(self) -> bool:
        """Whether the line only names something, such as a variant, whose own rows may follow."""
        words = self.text.lower()
        is_a_phrase = not (self.subject or self.value or self.is_a_sentence) and len(words.split()) <= LONGEST_NAME
        return is_a_phrase and not re.search(rf"{OF_A_FIGHT}|\d|^(?:none|nil)$", words) and not label_of(words)[0]

    @property
    def is_an_entry(self) -> bool:
        """A line with a count, columns or a ground vehicle is an entry in a list, and not the title of some rows."""
        return bool(re.search(r"(?i)^\d+ ?x? |x ?\d|\t|\||raft\b(?<!craft)|\batv", self.text))

    @property
    def names_a_craft(self) -> bool:
        return bool(re.match(A_CRAFT, self.text.lower()))


@dataclass
class Parted:
    own: list[str] = field(default_factory=list)  # as they were pasted
    left_out: list[Passage] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def part_sections(pasted: str) -> Parted:
    lines = _lines(pasted)
    parted = Parted()
    given = set[str]()  # the subjects of the ship's own rows so far
    at = 0
    while at < len(lines):
        line = lines[at]
        kind = _kind_of_heading(line, lines[at + 1 : at + LONGEST_RUN], given) if at else None
        if kind:
            section = Section(line, kind, given)
            section.gather(lines[at + 1 :])
            section.hand_to(parted)
            at += len(section.lines)
        else:
            parted.own.append(line.pasted)
            given |= _subjects_of(line)
        at += 1
    return parted


def _lines(pasted: str) -> list[Line]:
    lines: list[Line] = []
    mended = [(line, mend(line)) for line in pasted.splitlines()]
    filled = [bool(re.search(r"\w", line) or line.strip() == "-") for _, line in mended]
    is_double_spaced = sum(filled) > 3 and not any(map(all, pairwise(filled)))
    for place, (as_pasted, line) in enumerate(mended):
        if not filled[place]:
            continue
        text = re.sub(r"^=+ *|[ =,;]+$", "", bare(line))
        indent = _INDENT.match(re.sub(r"^\| ?", "", line))
        label, *value = re.split(r" *[:=\t|] *| {2,}|[,;](?=\S)| - ", text.lower().replace('"', ""), maxsplit=1)
        after_a_gap = place > 0 and not filled[place - 1] and not is_double_spaced
        is_set_off = after_a_gap or bool(re.match(r"#+ |==", line))
        depth = len(indent[0].expandtabs(4)) if indent else 0
        lines.append(Line(as_pasted, text, depth, is_set_off, label, "".join(value).strip(" |\t")))
    return lines


def _subjects_of(line: Line) -> set[str]:
    """A ship may give her tons and her Thrust in a heading or a sentence, as well as in a row."""
    words = line.text.lower()
    loosely = {"tons": rf"\d{TONS}|^tons \d", "thrust": r"\d[- ]?g\b|thrust \d"}
    return {line.subject} if line.subject else {key for key, pattern in loosely.items() if re.search(pattern, words)}


def _run(lines: list[Line]) -> set[str]:
    """The subjects of the rows that start these lines, up to the next gap or name."""
    subjects = set()
    for place, line in enumerate(lines[:LONGEST_RUN]):
        if place and (line.is_set_off or line.names_a_craft or re.search(_NOT_AS_SHE_IS, line.label)):
            break
        subjects.add(line.subject)
    return subjects - {""}


def _repeats(subjects: set[str], given: set[str]) -> bool:
    return bool(subjects & given & {*_SINGLE_FIGURES, "weapons"})


def _kind_of_heading(line: Line, below: list[Line], given: set[str]) -> About | None:
    """Return None for a line that is the ship's own."""
    ship_is_described = given >= _NEEDED
    is_over_a_list = bool(below) and below[0].depth > line.depth
    rows = _run(below) if below and below[0].subject else set()
    if re.fullmatch(_OF_CRAFT, line.label):
        return About.CRAFT if is_over_a_list or not line.value else None
    if _says_it_is_another(line, given):
        return About.OTHER
    is_only_a_name = not line.is_a_sentence and len(line.label.split()) <= LONGEST_NAME
    if line.names_a_craft and is_only_a_name and ship_is_described:
        return About.CRAFT if is_over_a_list or line.leads_on or (rows and line.is_set_off) else None
    is_unknown = not are_known(re.sub(_OF_ANY_SHIP, " ", re.sub(rf"\b(?:{ANY_LABEL}|{POST_LABEL})\b", " ", line.label)))
    is_a_second_ship = rows >= _NEEDED
    if is_unknown and line.is_a_name and ship_is_described and not is_a_second_ship and not is_table_head(line.text):
        return About.OTHER if line.leads_on or (line.is_set_off and _repeats(rows, given)) else None
    return None


def _says_it_is_another(line: Line, given: set[str]) -> bool:
    last_sentence = line.label.rpartition(". ")[2]
    if not re.search(_NOT_AS_SHE_IS, last_sentence) or re.search(_AS_SHE_IS, last_sentence):
        return False
    if line.leads_on and not line.value:
        return True
    if len(line.label.split()) > 5 or re.search(r"turret\b|laser|rack|caster|[.,]|\b(?:is|has|was|were)\b", line.label):
        return False
    if line.label == "options" and line.value:  # a designer's row of this name lists what is built into the hull
        return bool(re.search(r"turret|laser|bay|rack|caster|(?:armou?r|thrust|jump)\W+\d", line.value))
    is_a_wrapped_sentence = line.text[0].islower() and not (line.is_set_off or line.value)
    return bool(line.value or given) and not is_a_wrapped_sentence and not re.fullmatch(FIGURE, line.value)


@dataclass
class Section:
    """This is a heading that is not about the ship as she is, with the lines that stand under it."""

    heading: Line
    kind: About
    given: set[str]  # the subjects of the ship's own rows above it
    lines: list[Line] = field(default_factory=list)
    doubt: str = ""  # about where it ends
    _rows: set[str] = field(default_factory=set)  # the subjects of the rows of the latest craft or variant

    def gather(self, below: list[Line]) -> None:
        for place, line in enumerate(below):
            if self._ends_at(line, below[place : place + LONGEST_RUN]):
                return
            self.lines.append(line)
            if line.subject:
                self._rows.add(line.subject)
            elif line.is_a_name or line.names_a_craft:
                self._rows.clear()

    def _ends_at(self, line: Line, onward: list[Line]) -> bool:
        heading = self.heading
        above = self.lines[-1] if self.lines else heading
        is_indented = bool(self.lines) and self.lines[0].depth > heading.depth
        if line.depth > heading.depth and (is_indented or not self.lines):
            return False
        if is_indented and not (line.is_a_name or line.names_a_craft):
            return True
        if not line.subject:
            return self._is_own_text(line, onward)
        run = _run(onward)
        if (run & _NEEDED) - self.given:
            return True  # the ship cannot do without these rows
        heading_names_one = heading.value or not re.fullmatch(_OF_CRAFT, heading.label)
        lists_one = heading_names_one or any(each.names_a_craft or each.is_a_name for each in self.lines)
        if self.kind is About.CRAFT and not (lists_one or _repeats(run, self.given)):
            return True  # the list is empty
        follows_a_title = above.is_a_name or (above is heading and not heading.value) or above.leads_on
        if line.is_set_off and not (follows_a_title and self.kind is About.OTHER):
            is_a_heading = not line.value and not follows_a_title
            return is_a_heading or not _repeats(run, self.given)
        if self._rows:
            is_given_twice = line.subject in self._rows & _SINGLE_FIGURES
            has_a_jump_drive = line.subject == "jump" and bool(re.search("[1-9]", line.value))
            return is_given_twice or (self.kind is About.CRAFT and has_a_jump_drive)
        return self._first_row_is_hers(line, above, run)

    def _is_own_text(self, line: Line, onward: list[Line]) -> bool:
        """Whether a line that is not a row goes back to the ship, or starts another section."""
        if re.fullmatch(_OF_CRAFT, line.label) or _says_it_is_another(line, self.given):
            return self.kind is About.CRAFT or (line.is_set_off and not re.search(_NOT_AS_SHE_IS, line.label))
        if not self.lines and not self.heading.value:
            return False
        if re.match(r"(?:She|The ship|This ship|Using an?)\b", line.text):
            return line.is_set_off or not self.lines or not self.lines[-1].is_a_sentence
        is_a_heading = not line.value and (line.is_set_off or line.leads_on)
        if is_a_heading and are_known(re.sub(rf"\b{ANY_LABEL}\b|{_OF_ANY_SHIP}", " ", line.label)):
            return not re.search(r"\d", line.label) and not line.names_a_craft
        topic = label_of(line.text)[0]
        if topic in ("cargo", "fuel", "crew", "tons", "thrust") and topic not in self.given:  # as in "Cargo 50"
            return line.is_set_off or (self.kind is About.OTHER and self.given <= _NEEDED and not self._rows)
        may_be_of_a_craft = line.is_a_name or line.names_a_craft or line.is_a_sentence
        is_after_an_entry = bool(self.lines) and self.lines[-1].is_an_entry
        return self.kind is About.CRAFT and line.is_set_off and is_after_an_entry and not may_be_of_a_craft

    def _first_row_is_hers(self, line: Line, above: Line, run: set[str]) -> bool:
        """With no gap or indent to go by, a row is the ship's only if it does not look like part of the list."""
        heading = self.heading
        is_of_a_fight = line.subject in ("armour", "weapons", "computer", "electronics", "thrust", "tons")
        if above is heading and heading.value:
            names_a_variant = not re.search(rf"{OF_A_FIGHT}|\d", heading.value)
            return not (names_a_variant and (heading.is_set_off or _repeats(run, self.given)))
        if above is heading:
            return False
        if self.kind is About.CRAFT:
            is_a_plain_list = above.is_an_entry and not heading.is_set_off
            is_hers = not _repeats(run, self.given) and (is_a_plain_list or not is_of_a_fight)
        elif above.is_a_name:
            is_hers = not (above.is_set_off or is_of_a_fight or line.subject == "jump" or _repeats(run, self.given))
        else:
            is_an_item = heading.is_set_off and line.subject in ("armour", "weapons")
            is_hers = not (is_an_item or _repeats({line.subject}, self.given))
        if is_hers and line.subject in (*_SINGLE_FIGURES, "weapons"):
            row = " ".join(line.text.split())
            self.doubt = f"The list under '{self._title}' is taken to end before '{row}', which is read as the ship's."
        return is_hers

    @property
    def _title(self) -> str:
        return self.heading.text[: len(self.heading.label)].rpartition(". ")[2]

    def hand_to(self, parted: Parted) -> None:
        """The ship keeps the names of her craft, and any sentences of her own that end in the heading."""
        heading = self.heading
        if self.kind is About.CRAFT or ". " in heading.label:
            parted.own.append(heading.pasted)
        else:
            parted.left_out.append(_left_out(heading, "It is not about the ship as she is"))
        is_kept = self.kind is About.CRAFT
        for line in self.lines:
            if self.kind is About.CRAFT and not re.fullmatch(FIGURE, line.text):
                is_a_berth = (
                    re.search(r"hang[ae]r|docking|launch tube|drone|^none", line.text, re.I) and not line.subject
                )
                is_kept = bool(line.names_a_craft or is_a_berth)
            if is_kept:
                parted.own.append(line.pasted)
            else:
                parted.left_out.append(_left_out(line, f"It stands under '{self._title}'"))
        if self.doubt:
            parted.notes.append(self.doubt)


def _left_out(line: Line, why: str) -> Passage:
    passage = Passage(line.text, "left out")
    passage.cannot_read(0, len(passage.words), why=f"{why}, so it is left out.")
    return passage
