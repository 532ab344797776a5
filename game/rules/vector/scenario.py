"""A vector scenario, as its file gives it."""

from typing import Annotated, Literal

from msgspec import Meta

from game.engine.scenario import Entry, Scenario
from game.rules.vector.classes import Skills, VectorClass
from game.space.hexes import length

Coordinate = Annotated[int, Meta(ge=-100_000, le=100_000)]
Speed = Annotated[int, Meta(ge=-1000, le=1000)]


class VectorEntry(Entry, frozen=True, kw_only=True):
    position: tuple[Coordinate, Coordinate]
    velocity: tuple[Speed, Speed] = (0, 0)
    facing: Literal["N", "NE", "SE", "S", "SW", "NW"] = "N"
    crew: Skills = {}  # in place of the class's own


class VectorScenario(Scenario[VectorEntry, VectorClass], frozen=True, kw_only=True):
    rules: str = "vector"
    boundary: Annotated[int, Meta(ge=1, le=100_000)] | None = None  # hexes from (0, 0)
    secret_plotting: bool = False
    hex_metres: Annotated[float, Meta(gt=0, le=1e12)] = 60.0
    turn_seconds: Annotated[float, Meta(ge=0.001, le=1e9)] = 6.0

    def __post_init__(self) -> None:
        super().__post_init__()
        for _, entry in self.entries():
            if self.boundary is not None and length(*entry.position) > self.boundary:
                raise ValueError(f"{entry.name} starts outside the boundary")
