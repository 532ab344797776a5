"""A lite ship, its files and its board."""

import math
from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, Self, get_args

from msgspec import Meta

from game.engine.scenario import Scenario
from game.engine.table import Table
from game.rules.bands.sheets import SheetBoard, SheetClass, SheetEntry, SheetShip

Band = Literal["short", "medium", "long", "distant"]
Score = Annotated[int, Meta(ge=0, le=40)]

BANDS: tuple[str, ...] = get_args(Band)
CHARACTERISTICS = ("agility", "auxiliary power", "cargo", "defences", "beams", "missiles", "jump drive", "size")
POWER = "auxiliary power"
REACH = {"beams": BANDS.index("long"), "missiles": BANDS.index("distant")}
CAP = 6


def capped(modifiers: dict[str, int]) -> dict[str, int]:
    """No task gains more than +6."""
    return modifiers | {"over the cap": min(0, CAP - sum(modifiers.values()))}


class LiteClass(SheetClass, frozen=True, kw_only=True):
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

    @property
    def armed(self) -> bool:
        return bool(self.beams or self.missiles)

    @property
    def tracks(self) -> dict[str, int]:
        """A characteristic of +0 is absent."""
        return {name: score for name in CHARACTERISTICS if (score := getattr(self, name.replace(" ", "_")))}

    @property
    def particulars(self) -> list[str]:
        carried = [f"Carries {count} × {name}" for name, count in self.craft.items()]
        return [f"Crew of {self.crew}, with one action each", *carried]


class LiteScenario(Scenario[SheetEntry, LiteClass], frozen=True, kw_only=True):
    rules: str = "lite"
    range: Band = "long"
    starport: Annotated[int, Meta(ge=0, le=21)] = 0  # the Tech Level of the repairs to be had afterwards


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
        return int(getattr(self.design, name.replace(" ", "_"))) - self.taken(name)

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
    def stranded(self) -> str:
        return "" if self.score("agility") else "it has no Agility"

    @property
    def evasive(self) -> bool:
        return self.evading and not self.stranded

    @property
    def piloting(self) -> dict[str, int]:
        """With its Agility broken, a ship has only the dice."""
        return capped({"agility": self.score("agility"), "operations": self.skill * bool(self.score("agility"))})

    @property
    def headline(self) -> str:
        return f"{self.points_left} of {sum(self.design.tracks.values())} points left"

    @property
    def conditions(self) -> list[str]:
        broken = [f"{name} broken" for name in ("agility", *REACH) if self.taken(name) and not self.score(name)]
        states = {"evading": self.evasive, f"velocity {self.velocity} of 3": self.velocity}
        return [text for text, so in states.items() if so] + broken

    def restore(self) -> None:
        self.marks, self.rerouted = {}, {}


class LiteBoard(SheetBoard[LiteShip], kw_only=True):
    BANDS: ClassVar[Sequence[str]] = BANDS
    SHIP: ClassVar[type[SheetShip]] = LiteShip

    starport: int = 0

    @classmethod
    def set_out(cls, scenario: LiteScenario) -> Self:
        board = super().set_out(scenario)
        board.starport = scenario.starport
        return board

    def report(self, index: int) -> dict[str, object]:
        """Cargo is gone for good, and the rest comes back at the engineer's rate or the starport's."""
        ship = self.ships[index]
        rate, lost = max(ship.repairs or 0, self.starport), ship.taken("cargo")
        if ship.wrecked or not rate:
            return super().report(index)
        days = math.ceil((sum(ship.marks.values()) - lost) / rate)
        words = [f"repaired in {days} day{'s' * (days > 1)}, at {rate} a day"] * bool(days)
        aftermath = "; ".join(words + [f"{lost} cargo lost"] * bool(lost))
        repairs = {"repairs_per_day": rate, "repair_days": days, "cargo_lost": lost, "aftermath": aftermath}
        return super().report(index) | repairs


LiteTable = Table[LiteBoard]
