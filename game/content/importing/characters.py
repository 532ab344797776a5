"""Reads characters from the standard text form, and names whatever it leaves out.

Lieutenant Ines Varga   7A8B96   Age 34
Navy (4 terms)          Cr12,500
Comms-0, Energy Pistol-1, Piloting-2
Laser pistol, cutlass, vacc suit
"""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from game.content.importing.skill_lists import DASHES, SkillList, items_in, name_and_level, skill_meant
from game.content.party import MOST_IN_A_PARTY, party_from, party_text
from game.content.reading import parse_toml, typed
from game.errors import BadFile
from game.people.arms import GRENADE, armours, known_among, weapons
from game.people.character import MOST_WEAPONS, Character, scores_of, typed_profile, weapon_keys
from game.people.names import Names
from game.people.person import CHARACTERISTICS
from game.words import sentence, typed_in

_AGE = r"age:? ?\d{1,3}\b"
_GAP = r"[\s,;|()]"
_PSI = rf"(?:[{DASHES}](?P<psi>[0-9a-z]))?"
_A_UPP = rf"(?<!\bcr)(?<!credits)(?<!:)(?:^|{_GAP})(?P<upp>(?=\w{{0,5}}\d)[1-9a-h]{{6}}){_PSI}"
_HEADINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:^|{_GAP})upp[:\s]+(?P<upp>\w+){_PSI}",
        rf"(?:^|{_GAP})(?P<upp>(?=\w{{0,7}}\d)\w{{4,8}}|[a-h]{{6}}){_PSI}{_GAP}{{1,20}}(?={_AGE})",
        rf"{_A_UPP}\)?(?:{_GAP}+\d\d)?$",
        rf"{_A_UPP}(?={_GAP}[^:]{{0,40}}\b\d+ (?:terms?|years? old)\b)",
    )
]
_OF_NO_BEARING = re.compile(
    rf"\b{_AGE}|(?:\b[^\W\d][\w'/ -]{{0,40}})?\(\d+ terms?[^()]{{0,40}}\)|\b\d+ (?:terms?|years? old)\b"
    r"|\b(?:[km]?cr\.?|credits:?|cash:?) ?\d+(?:[,. ]\d{3})*(?:\.\d+)?",
    re.IGNORECASE,
)
_LABEL = re.compile(r"(skills?|equipment|gear|possessions|weapons?|armou?r|careers?|wounds|rads|left out) ?:\s*", re.I)
_PARTICULAR = re.compile(r"(age|careers?|rank|terms|sex|gender|species|homeworld|credits|cash) ?:", re.IGNORECASE)
_AFTER_A_LEVEL = re.compile(rf"(?<=[^\W\d][{DASHES}]\d)(?<!TL.\d) (?=[^\W\d])")  # where a list has no commas
_COUNTED = re.compile(r"(\d{1,4}) ?[x×]? (.+)|(.+?) \(?[x×] ?(\d{1,4})\)?", re.IGNORECASE)
_WOUND = re.compile(r"(str|dex|end) (\d{1,3})", re.IGNORECASE)
_A_FILE = re.compile(r"^[ \t]*(\[\[ *people *\]\]|(people|name|upp)[ \t]*=)", re.IGNORECASE | re.MULTILINE)
_LAST_PLAIN_LETTER = "H"  # after which some books skip I and O


@dataclass(frozen=True)
class PartyReading:
    characters: list[Character]  # none, if there is trouble
    notes: list[str] = field(default_factory=list)  # what was assumed or left out
    of_no_bearing: list[str] = field(default_factory=list)
    trouble: str = ""

    def as_toml(self) -> str:
        """The file, headed by whatever needs checking."""
        return "".join(f"# {note}\n" for note in self.notes) + party_text(self.characters)


class _Line(NamedTuple):
    number: int
    words: str


def _lines_of(text: str) -> list[_Line]:
    """Without blank lines and rules, or the marks that a chat or a web page adds."""
    lines = []
    for number, line in enumerate(typed_in(unicodedata.normalize("NFC", text), multiline=True).split("\n"), 1):
        words = re.sub(r"[^\S\t]+", " ", re.sub(r"[*`\ufeff\u200b]", "", line)).lstrip("#>•-| \t").rstrip("| \t")
        if re.search(r"\w", words):
            lines.append(_Line(number, words))
    return lines


def _heading_in(line: _Line) -> re.Match[str] | None:
    return next((found for pattern in _HEADINGS if (found := pattern.search(line.words))), None)


def _has_an_age(line: _Line) -> bool:
    return bool(re.search(rf"\b{_AGE}", line.words, re.IGNORECASE))


def is_a_party_file(text: str) -> bool:
    """Whether the text is that of a character's or a party's own .toml file."""
    return bool(_A_FILE.search(text)) and not re.search(r"(?im)^[ \t]*title[ \t]*=", text)


def names_characters(text: str) -> bool:
    return is_a_party_file(text) or any(map(_heading_in, _lines_of(text)))


def opens_with_a_character(text: str) -> bool:
    """Whether the first line has a UPP and an age, which no ship's text begins with."""
    return any(_heading_in(line) and _has_an_age(line) for line in _lines_of(text)[:1])


def _lists_skills(words: str) -> bool:
    skills = [name_and_level(item) for item in items_in(words)]
    if any(skill and skill_meant(skill[0]) for skill in skills):
        return True
    return bool(skills) and all(skills) and not re.search(r"\bTL\b|:", words)


def _is_one_item(above: str, below: str) -> bool:
    """Whether a skill, a weapon or an armour begins at the end of one line and goes on at the start of the next."""
    if re.search(r"[\d,;.]$", above) or _LABEL.match(below):
        return False
    start = re.split(r"[,;:\t]", above)[-1]
    rest = re.split(r"[,;.\t]", below)[0]
    if known_among(f"{start} {rest}", [*weapons(), *armours()]):
        return True
    return rest[-1:].isdecimal() and _lists_skills(above)


def _unwrapped(lines: list[_Line]) -> list[_Line]:
    joined = lines[:1]
    for above, line in pairwise(lines):
        if above.words and _is_one_item(above.words, line.words):
            joined[-1] = _Line(joined[-1].number, f"{joined[-1].words} {line.words}")
        else:
            joined.append(line)
    return joined


class _Sheet:
    """What has been read of one character. Its methods raise ValueError for what no character can have."""

    def __init__(self, name: str, heading: re.Match[str], number: int) -> None:
        self.name = " ".join(re.sub(r"(?i)^name ?:|^\d+[.)] ", "", name).split()).strip(",;:|–—- ")
        self.number = number  # of its first line
        self.upp = typed_profile(heading["upp"])
        self.lines = [_Line(number, heading.string[heading.end() :].lstrip(")"))]
        self.skills = SkillList()
        self.weapons: list[str] = []
        self.armour = ""
        self.grenades = 0
        self.wounds = [0, 0, 0]
        self.rads = 0
        self.notes: list[str] = []
        self.left_out: list[str] = []
        self.of_no_bearing: list[str] = []
        if not self.name:
            raise ValueError(f"there is no name before the UPP {self.upp}")
        if heading["psi"]:
            self.notes.append(f"Psionic strength {heading['psi']} is left out. Set it on their Psi page.")
        if (letter := max(self.upp)) > _LAST_PLAIN_LETTER:
            self.notes.append(f"{letter} in the UPP is taken as {scores_of(letter)[0]}, with no letter skipped.")

    def read(self, words: str) -> None:
        labelled = _LABEL.match(words)
        label = labelled[1].lower().removesuffix("s") if labelled else ""
        words = words[labelled.end() :] if labelled else words
        if label == "left out":
            self.left_out.append(words)
        elif label == "career":
            self.of_no_bearing.append(words)
        elif label == "rad" and words.isdecimal():
            self.rads = int(words[:9])
        elif label == "wound":
            self._read_wounds(words)
        else:
            self.of_no_bearing += _OF_NO_BEARING.findall(words)
            words = _AFTER_A_LEVEL.sub(", ", _OF_NO_BEARING.sub(",", words))
            self._read_list(words, of_skills=label == "skill" or (not label and _lists_skills(words)))

    def _read_wounds(self, words: str) -> None:
        for item in items_in(words):
            if not (wound := _WOUND.fullmatch(item)):
                raise ValueError(f"'{item}' is not a wound. Give the points lost, as in 'Wounds: Str 2, End 7'")
            self.wounds[CHARACTERISTICS.index(wound[1].capitalize())] = int(wound[2])

    def _read_list(self, words: str, of_skills: bool) -> None:
        for item in items_in(words):
            if of_skills and (skill := name_and_level(item)):
                if re.search(rf"[{DASHES} ]\d+ |[{DASHES}]$", skill[0]):
                    raise ValueError(f"'{item}' is not one skill and its level. Write them as in Piloting-2, Zero-G-1")
                self.skills.add(*skill)
            elif not self._take_arms(item):
                self.left_out += [part for part in item.split(" and ") if not self._take_arms(part)]

    def _take_arms(self, item: str) -> bool:
        """Take a weapon, some grenades or armour, and return whether the item was one of those."""
        name = item
        count = 1
        if counted := _COUNTED.fullmatch(item):
            name = counted[2] or counted[3]
            count = int(counted[1] or counted[4])
        name = re.sub(r"(?i)^an? |\([^()]*\)|\bTL[ -]?\d+", "", name).strip()
        weapon = known_among(name, weapons()) or known_among(name.removesuffix("s"), weapons())
        armour = known_among(name, armours()) or known_among(re.sub(r"(?i) armou?r$", "", name), armours())
        if weapon == GRENADE and not re.search(r"(?i)smoke|stun|aerosol|gas", item):
            self.grenades += count
        elif weapon and weapon != GRENADE:
            self.weapons += [weapon] * count
            if len(self.weapons) > MOST_WEAPONS:
                raise ValueError(f"{self.name} can carry at most {MOST_WEAPONS} weapons")
        elif armour and self.armour:
            self.notes.append(f"One armour is worn, so {self.armour} is kept and {armour} is left out.")
        elif armour:
            self.armour = armour
        else:
            return False
        return True

    def character(self) -> Character:
        keys = {"name": self.name, "upp": self.upp, "skills": self.skills.levels, "armour": self.armour}
        condition = {"grenades": self.grenades, "wounds": self.wounds, "rads": self.rads}
        return typed(keys | condition | weapon_keys(self.weapons), Character, f"line {self.number}")

    def all_notes(self) -> list[str]:
        notes = [*self.skills.notes, *self.notes]
        if not self.skills.levels:
            notes.append("Could not read any skills. Write them as in Piloting-2, Zero-G-1.")
        if self.left_out:
            notes.append(f"Left out, as no skill, weapon or armour that the game knows: {'; '.join(self.left_out)}.")
        return [f"{self.name}: {note}" for note in notes]


def _mistake(number: int, error: ValueError) -> BadFile:
    return BadFile(f"line {number}: {error}" if str(error).endswith("?") else f"line {number}: {error}.")


def _is_a_spoilt_heading(line: _Line, sheet: _Sheet) -> bool:
    """Whether a line seems to begin another character, whose skills and arms must not be given to this one."""
    words = _OF_NO_BEARING.sub("", line.words).rstrip(",;| \t")
    if _LABEL.match(words) or not re.search(r"\w", words):
        return False
    if _has_an_age(line) and (_has_an_age(sheet.lines[0]) or len(sheet.lines) > 1):
        return True
    ends_in_one = re.search(r"\s(?=\w{0,4}\d\w{0,4}\d)[0-9A-H]{5,7}$", words)
    return bool(ends_in_one or re.search(r"^[^,:]*[\s(](?=\w{0,4}\d\w{0,4}\d)[1-9A-H]{6}\b(?! ?[Cc]r)", words))


def _take_the_name(above: list[_Line]) -> tuple[str, list[_Line]]:
    """Remove a name from the end of some lines. Return it, with any lines such as "Age: 30" that follow it."""
    particulars: list[_Line] = []
    while above and _PARTICULAR.match(above[-1].words):
        particulars.insert(0, above.pop())
    has_a_name = above and not _lists_skills(above[-1].words)
    return above.pop().words if has_a_name else "", particulars


def _sheets_in(text: str) -> tuple[list[_Sheet], list[_Line]]:
    """Each character's lines, and any that come before the first. A name may be on the line above its UPP."""
    sheets: list[_Sheet] = []
    before: list[_Line] = []
    for line in _lines_of(text):
        above = sheets[-1].lines if sheets else before
        heading = _heading_in(line)
        if heading is None and sheets and _is_a_spoilt_heading(line, sheets[-1]):
            raise BadFile(f"line {line.number}: this seems to begin a character, and has no UPP such as 7A7876.")
        if heading is None:
            above.append(line)
            continue
        name = line.words[: heading.start()]
        name, particulars = (name, []) if name.strip() else _take_the_name(above)
        try:
            sheets.append(_Sheet(name, heading, line.number))
            sheets[-1].lines += particulars
        except ValueError as error:
            raise _mistake(line.number, error) from error
    return sheets, before


def _read_the_text_form(text: str) -> PartyReading:
    sheets, before = _sheets_in(text)
    if not sheets:
        raise BadFile("cannot find a name and a UPP, as in 'Ines Varga 7A8B96 Age 34'.")
    if len(sheets) > MOST_IN_A_PARTY:
        raise BadFile(f"there are {len(sheets)} characters here, and a party has at most {MOST_IN_A_PARTY}.")
    names = Names()
    for sheet in sheets:
        if sheet.name in names:
            raise BadFile(f"line {sheet.number}: two are called '{sheet.name}'. Give each a name of their own.")
        names.claim(sheet.name)
        for line in _unwrapped(sheet.lines):
            try:
                sheet.read(line.words)
            except ValueError as error:
                raise _mistake(line.number, error) from error
    notes = [sentence(f"Line {line.number} is of no character, and is left out: {line.words}") for line in before]
    return PartyReading(
        [sheet.character() for sheet in sheets],
        notes + [note for sheet in sheets for note in sheet.all_notes()],
        [f"{sheet.name}: {', '.join(sheet.of_no_bearing)}" for sheet in sheets if sheet.of_no_bearing],
    )


def _read_the_file(text: str) -> PartyReading:
    try:
        data = parse_toml(text)
    except (ValueError, RecursionError) as error:
        raise BadFile(f"not valid TOML: {error}.") from error
    characters = party_from(data, "the party")
    return PartyReading(characters, trouble="" if characters else "the party has nobody in it.")


def read_party(text: str) -> PartyReading:
    """Read one character or several, in the standard text form or as their own file gives them."""
    try:
        return _read_the_file(text) if is_a_party_file(text) else _read_the_text_form(text)
    except BadFile as mistake:
        return PartyReading([], trouble=str(mistake))
