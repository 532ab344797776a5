"""Reads lists of skills, such as "Comms-0, Gun Combat (Slug Pistol)-1"."""

import re
from dataclasses import dataclass, field

from game.people.skill_names import known_skill, misspelt_skill, skill_title
from game.people.skills import MOST_LEVEL
from game.words import plain

DASHES = r"\-\u2010-\u2015\u2212"  # for a pattern's brackets
LONGEST_NAME = 60
_WITH_A_LEVEL = re.compile(rf"([^\W\d_].{{0,100}}?)(?: ?[{DASHES}:=+] ?| )(\d{{1,3}})")
_WITH_A_SPECIALITY = re.compile(rf"(.+?)(?: ?\((.+)\)|(?:: ?| [{DASHES}] )(.+))")


def items_in(line: str) -> list[str]:
    """The items of a list. A comma in brackets parts nothing."""
    items = re.findall(r"(?:\([^()]*\)|[^,;\t|•])+", line)
    return [words for item in items if (words := " ".join(item.split()).strip(". ").removeprefix("and "))]


def name_and_level(item: str) -> tuple[str, int] | None:
    found = _WITH_A_LEVEL.fullmatch(item)
    return (found[1], int(found[2])) if found else None


def skill_meant(name: str) -> str | None:
    """The known skill that a name means. Of "Gun Combat (Slug Pistol)" that is the speciality, if it is known."""
    if skill := known_skill(name):
        return skill
    if parts := _WITH_A_SPECIALITY.fullmatch(name):
        return known_skill(parts[2] or parts[3]) or known_skill(parts[1])
    return misspelt_skill(name)


@dataclass
class SkillList:
    levels: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what was assumed

    def add(self, name: str, level: int) -> None:
        """Raises ValueError for a level or a name that no character can have."""
        if level > MOST_LEVEL:
            raise ValueError(f"{name} is at level {level}, and the most is {MOST_LEVEL}")
        if len(name) > LONGEST_NAME:
            raise ValueError(f"a skill's name is at most {LONGEST_NAME} characters")
        skill = skill_meant(name)
        if skill is None:
            skill = next((each for each in self.levels if plain(each) == plain(name)), name)
            self.notes.append(f"'{name}' is kept as a skill by that name. No rule asks for it.")
        elif plain(skill) != plain(name):
            self.notes.append(f"'{name}' is taken as {skill_title(skill)}.")
        if skill in self.levels:
            self.notes.append(f"{skill_title(skill)} is given twice. The higher level is kept.")
        self.levels[skill] = max(level, self.levels.get(skill, 0))


def typed_skills(typed: str) -> dict[str, int]:
    """The skills that someone types in a field. One with no level is at 1. Raises ValueError for what is no skill."""
    skills = SkillList()
    for item in items_in(typed):
        name, level = name_and_level(item) or (item, 1)
        if re.search(rf"\d|[{DASHES}]$", name) or not plain(name):
            raise ValueError(f"'{item}' is not a skill and its level. Write them as in Piloting-2, Zero-G-1")
        skills.add(name, level)
    return skills.levels
