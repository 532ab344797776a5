"""A lite ship's record sheet, in a battle."""

from typing import ClassVar

from game.rules.bands.lite.classes import REACH, LiteClass
from game.rules.bands.offers import Bar, Barred, bar_if
from game.rules.bands.sheets import SheetShip

CAP = 6
VELOCITY_TO_WIN = 3


def capped(modifiers: dict[str, int]) -> dict[str, int]:
    """No roll gains more than +6."""
    return modifiers | {"over the cap": min(0, CAP - sum(modifiers.values()))}


class LiteShip(SheetShip, kw_only=True):
    COUNTS_DOWN: ClassVar[bool] = True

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
    def hands_free(self) -> int:
        """How many of the crew have yet to act this turn."""
        return self.design.crew - len(self.done)

    @property
    def points_left(self) -> int:
        return sum(self.design.tracks.values()) - sum(self.marks.values())

    @property
    def health(self) -> float:
        return self.points_left / sum(self.design.tracks.values())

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
        return capped({"agility": agility, "operations": self.skill if agility else 0})

    @property
    def headline(self) -> str:
        return f"{self.points_left} of {sum(self.design.tracks.values())} points left"

    @property
    def conditions(self) -> list[str]:
        conditions = []
        if self.evasive:
            conditions.append("evading")
        if self.velocity:
            conditions.append(f"velocity {self.velocity} of {VELOCITY_TO_WIN}")
        for name in ("agility", *REACH):
            if self.taken(name) and not self.score(name):
                conditions.append(f"{name} broken")
        return conditions

    def restore(self) -> None:
        super().restore()
        self.rerouted = {}
