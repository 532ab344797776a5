"""A person as a scenario or a ship file gives them."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Self

from msgspec import Meta, Struct

from game.people.arms import armours, name_among, weapons
from game.people.injuries import Injury
from game.people.person import CHARACTERISTICS, Person, State, Tier
from game.people.psi import Psi
from game.people.skill_names import respelled
from game.people.skills import POST_AT, STATION_OF, UNSKILLED, Level, Post, Station
from game.words import Name

MOST_ALIKE = 60
MOST_GRENADES = 12
MOST_INJURIES = 200
MOST_SKILLS = 100
MOST_WEAPONS = 12
_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
Wound = Annotated[int, Meta(ge=0, le=35)]


def scores_of(profile: str) -> tuple[int, ...]:
    return tuple(int(digit, 36) for digit in profile)


def profile_of(scores: tuple[int, ...]) -> str:
    return "".join(_DIGITS[max(1, min(score, len(_DIGITS) - 1))] for score in scores)


def typed_profile(typed: str) -> str:
    """A UPP as someone types it, in either case and with any spaces. Raises ValueError if it is none."""
    profile = "".join(typed.split()).upper()
    if not re.fullmatch("[1-9A-Z]{6}", profile):
        raise ValueError(f"'{typed}' is not a UPP, which is six characteristics from 1 up, with A for 10, as in 7A7876")
    return profile


def weapon_keys(carried: Sequence[str]) -> dict[str, Any]:
    """How a file gives some weapons: `weapon` for one, and `weapons` for several."""
    if len(carried) > 1:
        return {"weapon": "", "weapons": tuple(carried)}
    return {"weapon": carried[0] if carried else "", "weapons": ()}


def _unskilled(skills: dict[str, int]) -> int:
    return min(0, UNSKILLED + skills.get("jack of all trades", 0))


class Character(Struct, kw_only=True, omit_defaults=True):
    name: Name
    post: Post | None = None
    station: Station | None = None  # another way to give a post. Someone with neither is a marine
    upp: str = "777777"  # the six characteristics, with A for 10
    skills: Annotated[dict[Name, Level], Meta(max_length=MOST_SKILLS)] = {}
    weapon: str = ""
    weapons: Annotated[tuple[Name, ...], Meta(max_length=MOST_WEAPONS)] = ()  # the first is in hand, unless `weapon` is
    armour: str = ""
    wounds: tuple[Wound, Wound, Wound] = (0, 0, 0)
    further_wounds: Wound = 0  # these two come of the narrative rules
    injuries: Annotated[tuple[Injury, ...], Meta(max_length=MOST_INJURIES)] = ()
    state: State | None = None  # by default, what the wounds and the rads make it
    rads: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    named: bool = True
    other_skills: Annotated[int, Meta(ge=UNSKILLED, le=8)] | None = None
    count: Annotated[int, Meta(ge=1, le=MOST_ALIKE)] = 1
    mount: Annotated[int, Meta(ge=1)] | None = None  # that a Cepheus gunner serves
    grenades: Annotated[int, Meta(ge=0, le=MOST_GRENADES)] = 0
    tier: Tier | None = None
    psi: Psi | None = None
    room: str | None = None  # in which a fight finds them
    side: Name | None = None  # these two are for the vector game. Of a mutineer or a hijacker
    deserts: Annotated[int, Meta(ge=1, le=10_000)] | None = None  # on this turn, against orders

    def __post_init__(self) -> None:
        if not re.fullmatch("[1-9A-Za-z]{6}", self.upp):
            raise ValueError(f"{self.name}'s upp must be six characteristics from 1 up, with A for 10, such as 7A7876")
        self.weapon = name_among(self.weapon, weapons(), "a weapon")
        self.weapons = tuple(name_among(each, weapons(), "a weapon") for each in self.weapons)
        if len(self.carried) > MOST_WEAPONS:
            raise ValueError(f"{self.name} can carry at most {MOST_WEAPONS} weapons")
        self.skills = respelled(self.skills)
        self.armour = name_among(self.armour, armours(), "armour")
        if self.post and self.station and STATION_OF.get(self.post) != self.station:
            raise ValueError(f"{self.name} is given the post of {self.post}, and a station that does not go with it")
        for name, wound, score in zip(CHARACTERISTICS, self.wounds, scores_of(self.upp), strict=False):
            if wound > score:
                raise ValueError(f"{self.name}'s {name} is {score}, and cannot have a wound of {wound}")
        if self.wounds == scores_of(self.upp)[:3] and self.state not in (None, "dead"):
            raise ValueError(f"{self.name} has no Str, Dex or End left, and so is dead and not {self.state}")

    @property
    def duty(self) -> Post:
        return self.post or (POST_AT[self.station] if self.station else "marine")

    @property
    def carried(self) -> tuple[str, ...]:
        """Their weapons, beginning with the one in hand."""
        rest = list(self.weapons)
        if self.weapon in rest:
            rest.remove(self.weapon)
        return (self.weapon, *rest) if self.weapon else tuple(rest)

    def as_a_person(self) -> Person:
        return Person(**next(self.sheets()))

    def check_loyalty(self) -> None:
        """Raises ValueError for someone who is against their own ship, under rules that have no such people."""
        if self.side or self.deserts:
            raise ValueError(f"{self.name} has a side or deserts, which only the vector game takes")

    def sheets(self) -> Iterator[dict[str, Any]]:
        """The fields of a `Person`, for each of those that this stands for."""
        scores = scores_of(self.upp)
        body = Person(name="", scores=scores, wounds=self.wounds, rads=self.rads)
        state = body.state_by_wounds if self.state is None or (self.state == "able" and body.laid_low) else self.state
        carried = self.carried
        for number in range(1, self.count + 1):
            yield {
                "name": f"{self.name} {number}" if self.count > 1 else self.name,
                "named": self.named and self.count == 1,
                "post": self.duty,
                "scores": scores,
                "skills": dict(self.skills),
                "other_skills": _unskilled(self.skills) if self.other_skills is None else self.other_skills,
                "weapon": carried[0] if carried else "",
                "spare_weapons": carried[1:],
                "armour": self.armour,
                "wounds": self.wounds,
                "further_wounds": self.further_wounds,
                "injuries": self.injuries,
                "state": state,
                "rads": self.rads,
                "grenades": self.grenades,
                "tier": self.tier,
                "starts_in": " ".join((self.room or "").lower().split()),
                "psi": self.psi,
            }

    @classmethod
    def of(cls, person: Person, **more: Any) -> Self:
        """`more` adds keys, or takes the place of the person's own."""
        keys: dict[str, Any] = {
            "name": person.name[:60],
            "named": person.named,
            "post": person.post,
            "upp": profile_of(person.scores),
            "skills": dict(person.skills),
            "other_skills": None if person.other_skills == _unskilled(person.skills) else person.other_skills,
            **weapon_keys(person.weapons),
            "armour": person.armour,
            "wounds": person.wounds,
            "further_wounds": person.further_wounds,
            "injuries": person.injuries,
            "state": None if person.able and person.state_by_wounds == "able" else person.state,
            "rads": person.rads,
            "grenades": person.grenades,
            "tier": person.tier,
            "psi": person.psi,
        }
        return cls(**keys | more)

    @classmethod
    def after_the_battle(cls, person: Person, **more: Any) -> Self:
        """Those who yielded are free again, unless they are prisoners."""
        freed = {"state": None} if person.state == "surrendered" and person.post != "passenger" else {}
        return cls.of(person, **more | freed)
