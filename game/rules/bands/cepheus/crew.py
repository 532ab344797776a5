"""The people aboard: posts, skills, characteristics and wounds."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.engine.scenario import Name

Post = Literal["captain", "pilot", "navigator", "sensors", "engineer", "gunner", "security", "marine", "passenger"]
SkillName = Literal[
    "leadership", "tactics", "piloting", "navigation", "comms", "turret weapons", "bay weapons", "screens",
    "mechanics", "engineering", "jack of all trades",
]  # fmt: skip
Level = Annotated[int, Meta(ge=0, le=8)]

STR, DEX, END, INT, EDU, SOC = range(6)
CHARACTERISTICS = ("Str", "Dex", "End", "Int", "Edu", "Soc")
UNSKILLED = -3


class Radiation(Struct, frozen=True):
    rads: int
    endurance: int
    check: int
    extra_damage: int  # on 1D6


RADIATION = (Radiation(1000, -10, -2, 6), Radiation(600, -6, -1, 4), Radiation(200, -3, 0, 2), Radiation(100, -1, 1, 0))


def characteristic_dm(score: int) -> int:
    return max(score, 0) // 3 - 2


class Character(Struct, frozen=True):
    """A named member of a crew, in a scenario."""

    name: Name
    post: Post
    upp: Annotated[str, Meta(pattern=r"\A[1-9A-Za-z]{6}\Z")] = "777777"
    skills: dict[SkillName, Level] = {}


class Person(Struct, omit_defaults=True):
    name: str
    post: Post
    mount: int | None = None  # that a gunner serves
    scores: tuple[int, ...] = (7, 7, 7, 7, 7, 7)
    skills: dict[SkillName, int] = {}
    other_skills: int = 1  # the level in any skill that is not listed
    wounds: tuple[int, int, int] = (0, 0, 0)  # to Str, Dex and End
    rads: int = 0
    state: Literal["able", "unconscious", "dead"] = "able"

    @property
    def able(self) -> bool:
        return self.state == "able"

    @property
    def sickness(self) -> Radiation | None:
        return next((level for level in RADIATION if self.rads >= level.rads), None)

    def score(self, characteristic: int) -> int:
        lost = self.wounds[characteristic] if characteristic <= END else 0
        sickness = self.sickness if characteristic == END else None
        return self.scores[characteristic] - lost + (sickness.endurance if sickness else 0)

    def modifiers(self, skill: SkillName, characteristic: int) -> dict[str, int]:
        level = self.skills.get(skill, self.other_skills)
        dm = characteristic_dm(self.score(characteristic))
        return {skill if level >= 0 else "unskilled": level, CHARACTERISTICS[characteristic]: dm}

    def wound(self, damage: int) -> None:
        """Damage takes Endurance first, then the higher of Strength and Dexterity, then the other."""
        wounds = list(self.wounds)
        for each in (END, *sorted((STR, DEX), key=self.score, reverse=True)):
            taken = min(damage, self.scores[each] - wounds[each])
            wounds[each] += taken
            damage -= taken
        self.wounds = wounds[STR], wounds[DEX], wounds[END]
        gone = sum(wounds[each] == self.scores[each] for each in (STR, DEX, END))
        if gone >= 2:
            self.state = "dead" if gone == 3 else "unconscious"

    @property
    def condition(self) -> str:
        hurt = sum(map(bool, self.wounds))
        return self.state if not self.able else ("unhurt", "wounded", "seriously wounded")[min(hurt, 2)]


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
        scores = tuple(int(digit, 36) for digit in character.upp)
        person = Person(character.name, character.post, None, scores, character.skills, unskilled)
        if replaced := next((each for each in stock if each.post == character.post), None):
            stock.remove(replaced)
            crew[crew.index(replaced)] = person
        else:
            crew.append(person)
    for mount, gunner in zip(range(mounts), (each for each in crew if each.post == "gunner"), strict=False):
        gunner.mount = mount
    return crew
