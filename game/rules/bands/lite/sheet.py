"""A lite ship's record sheet, in a battle."""

from typing import ClassVar

from game.engine.sheets import left_in_words
from game.people.skills import SKILL_AT, Post
from game.rules.bands.lite.classes import REACH, LiteClass
from game.rules.bands.lite.fighting import LiteCombat
from game.rules.bands.lite.tasks import capped
from game.rules.bands.sheets import SheetShip
from game.rules.boarding.combat import Combat
from game.rules.boarding.parties import TROOPS
from game.rules.offers import Bar, Barred, bar_if

VELOCITY_TO_WIN = 3


class LiteShip(SheetShip, kw_only=True):
    COUNTS_DOWN: ClassVar[bool] = True
    COMBAT: ClassVar[Combat] = LiteCombat()

    design: LiteClass
    evading: bool = False
    analysed: int | None = None  # which ship, this turn
    velocity: int = 0
    rerouted: dict[str, int] = {}  # auxiliary power, by where it has gone
    launched: list[str] = []
    repairs: int | None = None  # points a day, rolled when it is first damaged

    def score(self, name: str) -> int:
        return self.design.score(name) - self.taken(name)

    @property
    def able_crew(self) -> int:
        if not self.people:
            return self.design.crew
        hands = (each for each in (*self.people, *self.unlisted_people()) if each.post not in (*TROOPS, "passenger"))
        return min(self.design.crew, sum(each.able for each in hands))

    def skill_at(self, post: Post) -> int:
        """That of the best character at a post, or else the crew's."""
        characters = (each for each in self.people if each.named and each.able and each.post == post)
        return max((max(0, each.level(SKILL_AT[post])) for each in characters), default=self.skill)

    @property
    def hands_free(self) -> int:
        """How many of the crew have yet to act this turn."""
        return max(0, self.able_crew - len(self.done))

    @property
    def points_left(self) -> int:
        return sum(self.design.tracks.values()) - sum(self.marks.values())

    @property
    def health(self) -> float:
        return self.points_left / sum(self.design.tracks.values())

    @property
    def health_in_words(self) -> str:
        return left_in_words(max(0, self.points_left), sum(self.design.tracks.values()))

    @property
    def wrecked(self) -> bool:
        return self.points_left <= 0

    @property
    def stranded(self) -> Bar | None:
        return bar_if(not self.score("agility"), Barred.DAMAGE, "it has no Agility")

    @property
    def evasive(self) -> bool:
        return self.evading and not self.stranded

    @property
    def piloting(self) -> dict[str, int]:
        """The modifiers of the pilot's rolls. With no Agility, skill does not count either."""
        agility = self.score("agility")
        return capped({"agility": agility, "operations": self.skill_at("pilot") if agility else 0})

    @property
    def headline(self) -> str:
        return f"{self.points_left} of {sum(self.design.tracks.values())} points left"

    @property
    def conditions(self) -> list[str]:
        conditions = []
        if self.evasive:
            conditions.append("evading")
        if self.able_crew < self.design.crew:
            conditions.append(f"{self.able_crew} of {self.design.crew} crew able")
        if self.velocity:
            conditions.append(f"velocity {self.velocity} of {VELOCITY_TO_WIN}")
        for name in ("agility", *REACH):
            if self.taken(name) and not self.score(name):
                conditions.append(f"{name} broken")
        return conditions

    def restore(self) -> None:
        super().restore()
        self.rerouted = {}
