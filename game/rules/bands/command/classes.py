"""A ship and a scenario of the command rules, as their files give them."""

from functools import cached_property
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta

from game.engine.scenario import Scenario
from game.rules.bands.board import SimpleEntry
from game.rules.bands.sheets import SimpleClass

Band = Literal["close", "medium", "long"]
Department = Literal["captain", "pilot", "bridge", "gunnery", "engineering"]
Size = Literal["tiny", "small", "medium", "large", "huge"]
Few = Annotated[int, Meta(ge=0, le=6)]

BANDS: tuple[str, ...] = get_args(Band)
CLOSE, MEDIUM, LONG = range(3)
DEPARTMENTS: tuple[Department, ...] = get_args(Department)
LOSSES = ("collateral", "hull", "manoeuvrability", "sensors", "weapons")
SERIOUS = ("reactor offline", "weapon offline")
MOST_STEPS = 6  # of each Loss


class Hull(NamedTuple):
    dice: int
    sides: int
    minimum_crew: int

    def __str__(self) -> str:
        return f"{self.dice}d{self.sides}" if self.dice else "1"

    @property
    def defence(self) -> int:
        return max(8, 18 - self.minimum_crew)


HULLS: dict[Size, Hull] = {
    "tiny": Hull(0, 6, 1),
    "small": Hull(1, 3, 1),
    "medium": Hull(1, 6, 2),
    "large": Hull(2, 6, 4),
    "huge": Hull(3, 6, 16),
}


class Weapon(NamedTuple):
    reach: int
    dice: int


WEAPONS = {"cannon": Weapon(CLOSE, 2), "railgun": Weapon(MEDIUM, 3), "torpedo": Weapon(LONG, 4)}


class CommandClass(SimpleClass, frozen=True, kw_only=True):
    rules: str = "command"
    size: Size
    crew: Annotated[int, Meta(ge=1, le=10_000)] = 5
    sensors: Annotated[int, Meta(ge=-2, le=6)] = 0
    manoeuvrable: bool = False
    faulty_systems: bool = False
    cannons: Few = 0
    railguns: Few = 0
    tubes: Few = 0
    torpedoes: Annotated[int, Meta(ge=0, le=100)] = 0
    focuses: tuple[Department, ...] = DEPARTMENTS

    @cached_property
    def mounts(self) -> dict[str, int]:
        """How many it has of each kind of weapon, the heaviest last."""
        counts = {"cannon": self.cannons, "railgun": self.railguns, "torpedo": self.tubes}
        return {name: count for name, count in counts.items() if count}

    @property
    def armed(self) -> bool:
        return bool(self.mounts)

    @property
    def tracks(self) -> dict[str, int]:
        return dict.fromkeys(LOSSES, MOST_STEPS) | dict.fromkeys(SERIOUS, 1)

    @property
    def particulars(self) -> list[str]:
        hull = HULLS[self.size]
        build = f"{self.size.capitalize()}: Hull {hull}, Defence {hull.defence}, crew {self.crew}"
        if self.manoeuvrable:
            build += ", manoeuvrable"
        if self.faulty_systems:
            build += ", faulty"
        lines = [build]
        for name, count in self.mounts.items():
            line = f"{count} × {name}: {WEAPONS[name].dice}d6, to {BANDS[WEAPONS[name].reach]} range"
            if name == "torpedo":
                line += f", {self.torpedoes} carried"
            lines.append(line)
        return lines


class CommandScenario(Scenario[SimpleEntry, CommandClass], frozen=True, kw_only=True):
    rules: str = "command"
    range: Band = "long"
