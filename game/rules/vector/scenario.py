"""A vector scenario, as its file gives it."""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta

from game.engine.condition import MOST_LISTED, Condition
from game.engine.objectives import Kind, Objective
from game.engine.scenario import Entry, Scenario
from game.people.character import Character
from game.rules.vector.classes import Skills, VectorClass
from game.space.hexes import length
from game.space.terrain import Feature

Start = Annotated[int, Meta(ge=-100_000, le=100_000)]
Pace = Annotated[int, Meta(ge=-1000, le=1000)]
Stock = Annotated[int, Meta(ge=0, le=1000)]


class VectorEntry(Entry, frozen=True, kw_only=True):
    position: tuple[Start, Start]
    velocity: tuple[Pace, Pace] = (0, 0)
    facing: Literal["N", "NE", "SE", "S", "SW", "NW"] = "N"
    crew: Skills = {}  # in place of the class's own
    people: Annotated[list[Character], Meta(max_length=MOST_LISTED)] = []
    missiles: Stock = 0
    sand: Stock = 0
    fuel: Stock | None = None  # points of acceleration; by default it never runs out

    def stated(self) -> Condition | None:
        stores: dict[str, float] = {
            name: count for name, count in (("missiles", self.missiles), ("sand", self.sand)) if count
        }
        if self.fuel is not None:
            stores["fuel"] = self.fuel
        crew = {str(skill): level for skill, level in self.crew.items()}
        return Condition(stores=stores, crew=crew, people=self.people) if stores or crew or self.people else None


class VectorScenario(Scenario[VectorEntry, VectorClass], frozen=True, kw_only=True):
    OBJECTIVES: ClassVar[tuple[str, ...]] = get_args(Kind)

    rules: str = "vector"
    terrain: Annotated[list[Feature], Meta(max_length=200)] = []
    ramming: bool = False
    boundary: Annotated[int, Meta(ge=1, le=100_000)] | None = None  # hexes from (0, 0)
    secret_plotting: bool = False
    hex_metres: Annotated[float, Meta(gt=0, le=1e12)] = 60.0
    turn_seconds: Annotated[float, Meta(ge=0.001, le=1e9)] = 6.0

    def __post_init__(self) -> None:
        super().__post_init__()
        for _, entry in self.entries():
            self._check_entry(entry)
        for side in self.sides:
            if sum(objective.kind in ("gates", "visit") for objective in side.objectives) > 1:
                raise ValueError(f"{side.name} has more than one course of places")
            for objective in side.objectives:
                if lack := self._lack(objective):
                    raise ValueError(f"{side.name}'s '{objective.kind}' objective needs {lack}")

    def _check_entry(self, entry: VectorEntry) -> None:
        if self.boundary is not None and length(*entry.position) > self.boundary:
            raise ValueError(f"{entry.name} starts outside the boundary")
        for name in filter(None, (each.side for each in entry.people)):
            self.side_called(name)
        for feature in self.terrain:
            if feature.solid and length(*feature.offset(entry.position, 0)) <= feature.radius:
                raise ValueError(f"{entry.name} starts inside {feature.title}")

    def stows_away(self, side: int) -> bool:
        return any(
            each.side and self.side_called(each.side) == side for _, entry in self.entries() for each in entry.people
        )

    def _lack(self, objective: Objective) -> str | None:
        berths = [*(entry.name for _, entry in self.entries()), *(each.name for each in self.terrain if each.name)]
        match objective.kind:
            case "gates" | "visit" if not objective.places:
                return "places"
            case "escape" | "escort" if not objective.places and self.boundary is None:
                return "places, or a boundary"
            case "dock" | "meet" | "bear" if (objective.target or "").casefold() not in map(str.casefold, berths):
                return f"a target: one of {', '.join(berths[-10:])}"
            case "orbit" if all(each.kind != "planet" for each in self.terrain):
                return "a planet"
        return None
