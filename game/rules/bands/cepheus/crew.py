"""The people aboard: posts, skills, characteristics and wounds."""

from typing import Literal

from msgspec import Struct

from game.engine.scenario import Name
from game.rules.boarding.body import CHARACTERISTICS, END, UNSKILLED, Body, Level, Profile, characteristic_dm, scores_of

Post = Literal["captain", "pilot", "navigator", "sensors", "engineer", "gunner", "security", "marine", "passenger"]
SkillName = Literal[
    "leadership", "tactics", "piloting", "navigation", "comms", "turret weapons", "bay weapons", "screens",
    "mechanics", "engineering", "jack of all trades",
]  # fmt: skip


class Radiation(Struct, frozen=True):
    rads: int
    endurance: int
    check: int
    extra_damage: int  # on 1D6


RADIATION = (Radiation(1000, -10, -2, 6), Radiation(600, -6, -1, 4), Radiation(200, -3, 0, 2), Radiation(100, -1, 1, 0))


class Character(Struct, frozen=True):
    """A named member of a crew, in a scenario."""

    name: Name
    post: Post
    upp: Profile = "777777"
    skills: dict[SkillName, Level] = {}


class Person(Body, omit_defaults=True):
    name: str
    post: Post
    mount: int | None = None  # that a gunner serves
    skills: dict[SkillName, int] = {}
    other_skills: int = 1  # the level in any skill that is not listed
    rads: int = 0

    @property
    def sickness(self) -> Radiation | None:
        return next((level for level in RADIATION if self.rads >= level.rads), None)

    def score(self, characteristic: int) -> int:
        score = Body.score(self, characteristic)
        if characteristic == END and (sickness := self.sickness):
            return score + sickness.endurance
        return score

    def level(self, skill: SkillName) -> int:
        return self.skills.get(skill, self.other_skills)

    def modifiers(self, skill: SkillName, characteristic: int) -> dict[str, int]:
        level = self.level(skill)
        dm = characteristic_dm(self.score(characteristic))
        return {skill if level >= 0 else "unskilled": level, CHARACTERISTICS[characteristic]: dm}


def muster(posts: dict[Post, int], characters: list[Character], level: int, mounts: int) -> list[Person]:
    """A class's crew, all of one skill level, with each named character in the place of one of them."""
    crew = [
        Person(f"{post.capitalize()} {number + 1}" if count > 1 else post.capitalize(), post, other_skills=level)
        for post, count in posts.items()
        for number in range(count)
    ]
    stock = list(crew)
    for character in characters:
        unskilled = min(0, UNSKILLED + character.skills.get("jack of all trades", 0))
        person = Person(
            character.name, character.post, None, character.skills, unskilled, scores=scores_of(character.upp)
        )
        if replaced := next((each for each in stock if each.post == character.post), None):
            stock.remove(replaced)
            crew[crew.index(replaced)] = person
        else:
            crew.append(person)
    for mount, gunner in zip(range(mounts), (each for each in crew if each.post == "gunner"), strict=False):
        gunner.mount = mount
    return crew
