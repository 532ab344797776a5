"""A psion's sheet: talents, points and drugs, and what each power costs at each distance."""

from enum import Enum
from typing import Annotated, Literal, NamedTuple, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

Talent = Literal["telepathy", "clairvoyance", "telekinesis", "awareness", "teleportation"]
Drug = Literal["booster", "doubler", "special"]
Raised = Literal["level", "strength", "endurance"]

MOST_LEVEL = 20
MOST_DOSES = 10
HOUR = 3600
HOURS_BEFORE_RECOVERY = 3
DRUGS: dict[Drug, tuple[int, int]] = {"booster": (3, 1), "doubler": (6, 1), "special": (1, 15)}  # levels, and hours

# The points that a distance adds, up to so many metres. Beyond the last, a talent does not reach.
RANGE_COSTS: dict[Talent, dict[int, int]] = {
    "telepathy": {0: 0, 2: 1, 55: 2, 110: 3, 25_000: 4, 100_000: 5, 100_000_000: 6},
    "clairvoyance": {0: 0, 2: 1, 110: 2, 600: 3, 100_000: 4},
    "telekinesis": {0: 0, 2: 1, 55: 2, 110: 4, 600: 9},
    "awareness": {0: 0},
    "teleportation": {0: 1, 2: 2, 55: 3, 600: 4, 100_000: 5},
}


class _Terms(NamedTuple):
    talent: Talent
    level: int
    points: int


class Power(_Terms, Enum):
    SHIELD = "telepathy", 1, 0
    DETECT_LIFE = "telepathy", 1, 1
    READ_THOUGHTS = "telepathy", 4, 2
    ASSAULT = "telepathy", 10, 10
    SENSE = "clairvoyance", 2, 1
    MOVE_A_KILOGRAM = "telekinesis", 5, 5
    STRENGTH = "awareness", 4, 1  # these three cost so much for each point
    ENDURANCE = "awareness", 5, 1
    REGENERATE = "awareness", 9, 1
    TELEPORT = "teleportation", 5, 0
    TELEPORT_CLOTHED = "teleportation", 7, 0
    TELEPORT_EQUIPPED = "teleportation", 9, 0

    def cost(self, metres: float = 0) -> int | None:
        """None if it does not reach so far."""
        costs = RANGE_COSTS[self.talent]
        return next((self.points + more for most, more in costs.items() if metres <= most), None)


class Psi(Struct, frozen=True, omit_defaults=True):
    """What lasts from one battle to the next."""

    level: Annotated[int, Meta(ge=1, le=MOST_LEVEL)]
    talents: tuple[Talent, ...] = ()
    spent: Annotated[int, Meta(ge=0, le=MOST_LEVEL)] = 0  # of as many points as the level
    drugs: Annotated[tuple[Drug, ...], Meta(max_length=MOST_DOSES)] = ()

    def __post_init__(self) -> None:
        if self.spent > self.level:
            raise ValueError(f"a psion of level {self.level} cannot have spent {self.spent} points")

    @property
    def points(self) -> int:
        return self.level - self.spent


class Boost(Struct, frozen=True):
    raised: Raised
    amount: int
    seconds: float  # that it has left


class Trance(Struct, frozen=True, omit_defaults=True):
    """What a psion has under way."""

    boosts: tuple[Boost, ...] = ()
    rested: float = 0  # seconds since the last power

    def with_boost(self, raised: Raised, amount: int, hours: int) -> Self:
        return replace(self, boosts=(*self.boosts, Boost(raised, amount, hours * HOUR)))

    def after_damage(self, damage: int) -> tuple[Self, int]:
        """Enhanced Endurance is lost first. Return the damage that is left, too."""
        boosts = []
        for each in self.boosts:
            lost = min(damage, each.amount) if each.raised == "endurance" else 0
            damage -= lost
            if lost < each.amount:
                boosts.append(replace(each, amount=each.amount - lost))
        return replace(self, boosts=tuple(boosts)), damage

    def after(self, seconds: float) -> Self:
        boosts = tuple(replace(each, seconds=each.seconds - seconds) for each in self.boosts if each.seconds > seconds)
        return replace(self, boosts=boosts, rested=self.rested + seconds)

    @property
    def points_regained(self) -> int:
        """Since the last power."""
        return max(0, int(self.rested // HOUR) - HOURS_BEFORE_RECOVERY)
