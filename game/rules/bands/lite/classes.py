"""A lite ship and scenario, as their files give them."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta

from game.engine.scenario import Scenario
from game.rules.bands.board import SimpleEntry
from game.rules.bands.sheets import SimpleClass

Band = Literal["short", "medium", "long", "distant"]
Score = Annotated[int, Meta(ge=0, le=40)]

BANDS: tuple[str, ...] = get_args(Band)
CHARACTERISTICS = ("agility", "auxiliary power", "cargo", "defences", "beams", "missiles", "jump drive", "size")
POWER = "auxiliary power"
REACH = {"beams": BANDS.index("long"), "missiles": BANDS.index("distant")}
_FIELDS = {name: name.replace(" ", "_") for name in CHARACTERISTICS}


class LiteClass(SimpleClass, frozen=True, kw_only=True):
    rules: str = "lite"
    crew: Annotated[int, Meta(ge=1, le=100)] = 2
    agility: Score = 0
    auxiliary_power: Score = 0
    cargo: Score = 0
    defences: Score = 0
    beams: Score = 0
    missiles: Score = 0
    jump_drive: Score = 0
    size: Annotated[int, Meta(ge=1, le=40)]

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
        return [f"Crew of {self.crew}, with one action each", *carried]


class LiteScenario(Scenario[SimpleEntry, LiteClass], frozen=True, kw_only=True):
    rules: str = "lite"
    range: Band = "long"
    starport: Annotated[int, Meta(ge=0, le=21)] = 0  # the Tech Level of the repairs to be had afterwards
