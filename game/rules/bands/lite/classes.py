"""A lite ship and scenario, as their files give them."""

from bisect import bisect_right
from functools import cached_property
from itertools import cycle, islice
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import force_setattr

from game.engine.scenario import Scenario
from game.people.skills import Post
from game.rules.bands.board import SimpleEntry
from game.rules.bands.sheets import TroopCarrier

Band = Literal["short", "medium", "long", "distant"]
Score = Annotated[int, Meta(ge=0, le=40)]

BANDS: tuple[str, ...] = get_args(Band)
CHARACTERISTICS = ("agility", "auxiliary power", "cargo", "defences", "beams", "missiles", "jump drive", "size")
POWER = "auxiliary power"
REACH = {"beams": BANDS.index("long"), "missiles": BANDS.index("distant")}
FINE_SCANS = BANDS.index("long")  # the furthest band at which a scan shows more than what a ship is
SIZE_STEPS = (
    10, 30, 60, 120, 250, 500, 1000, 2000, 4000, 8000, 16_000, 32_000, 65_000, 130_000, 250_000, 500_000,
    1_000_000, 2_000_000, 5_000_000, 10_000_000, 25_000_000, 50_000_000, 100_000_000,
)  # fmt: skip
"""The tons at which Size goes up, from +1."""
_POSTS: tuple[Post, ...] = ("pilot", "gunner", "engineer", "sensors", "captain", "gunner", "navigator", "engineer")
_FIELDS = {name: name.replace(" ", "_") for name in CHARACTERISTICS}


class LiteClass(TroopCarrier, frozen=True, kw_only=True):
    rules: str = "lite"
    crew: Annotated[int, Meta(ge=1, le=100)] = 2
    agility: Score = 0
    auxiliary_power: Score = 0
    cargo: Score = 0
    defences: Score = 0
    beams: Score = 0
    missiles: Score = 0
    jump_drive: Score = 0
    size: Score = 0  # by default, from its tons
    tons: Annotated[int, Meta(ge=0, le=200_000_000)] = 0

    def __post_init__(self) -> None:
        if not (self.size or self.tons):
            raise ValueError("a lite ship needs a size, or its tons")
        if not self.size:
            force_setattr(self, "size", 1 + bisect_right(SIZE_STEPS, self.tons))

    @property
    def posts(self) -> list[Post]:
        return [*islice(cycle(_POSTS), self.crew), *super().posts]

    def score(self, name: str) -> int:
        score: int = getattr(self, _FIELDS[name])
        return score

    @property
    def armed(self) -> bool:
        return bool(self.beams or self.missiles)

    @cached_property
    def tracks(self) -> dict[str, int]:
        """A characteristic of +0 is absent."""
        return {name: score for name, field in _FIELDS.items() if (score := getattr(self, field))}

    @property
    def particulars(self) -> list[str]:
        carried = [f"Carries {count} × {name}" for name, count in self.craft.items()]
        troops = f", and {self.troops} troops" if self.troops else ""
        return [f"Crew of {self.crew}, with one action each{troops}", *carried]


class LiteScenario(Scenario[SimpleEntry, LiteClass], frozen=True, kw_only=True):
    rules: str = "lite"
    range: Band = "long"
    starport: Annotated[int, Meta(ge=0, le=21)] = 0  # the Tech Level of the repairs to be had afterwards
