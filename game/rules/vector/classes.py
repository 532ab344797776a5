"""A ship class, as its file gives it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.engine.scenario import ShipClass
from game.words import Name

INTEGRITY_PER_HIT = 4

Skill = Annotated[int, Meta(ge=0, le=8)]
Working = Annotated[int, Meta(ge=-3, le=8)]  # a skill that may be lacking
Figure = Annotated[int, Meta(ge=0, le=1_000_000)]
Rating = Annotated[int, Meta(ge=1, le=1_000_000)]
Range = Annotated[int, Meta(ge=0, le=200)]
Slip = Annotated[int, Meta(ge=0, le=4)]
Hits = tuple[Rating, Rating]
"""The Hits at which a thing is inoperative, and destroyed."""

Skills = dict[Literal["tactics", "leader", "gunnery", "sensor_ops", "engineering"], Skill]
Mount = Literal["fixed", "turret", "port", "starboard", "broadside"]
Location = Literal["drive", "thrusters", "power", "sensors", "mount", "bridge", "crew", "hold"]


class Gun(Struct, frozen=True, cache_hash=True):
    name: Name
    mount: Mount
    damage: Rating
    penetration: Figure
    ranges: tuple[Range, Range, Range]  # the ends of short, medium and long

    def __post_init__(self) -> None:
        if list(self.ranges) != sorted(self.ranges):
            raise ValueError("ranges run short, medium, long")


class Armour(Struct, frozen=True, cache_hash=True):
    fore: Figure = 0
    side: Figure = 0
    aft: Figure = 0


class Sensors(Struct, frozen=True):
    rating: Annotated[int, Meta(ge=-8, le=8)] = 0
    step: Annotated[int, Meta(ge=1, le=200)] = 12
    locks: Annotated[int, Meta(ge=1, le=12)] = 1
    jamming: Skill = 0


class Crew(Struct, frozen=True):
    tactics: Skill = 1
    leader: Skill = 1
    gunnery: Working = 2
    sensor_ops: Working = 1
    engineering: Working = 1


class VectorClass(ShipClass, frozen=True, kw_only=True):
    rules: str = "vector"
    size: Annotated[int, Meta(ge=-4, le=4)] = 0
    acceleration: Annotated[int, Meta(ge=0, le=20)]
    manoeuvre: Annotated[int, Meta(ge=0, le=12)]
    sideslip: tuple[Slip, Slip, Slip, Slip, Slip] = (0, 0, 0, 0, 0)
    hits: Hits
    components: dict[Location, Hits] = {}
    armour: Armour = Armour()
    sensors: Sensors = Sensors()
    crew: Crew = Crew()
    guns: Annotated[tuple[Gun, ...], Meta(max_length=12)] = ()

    def __post_init__(self) -> None:
        if any(inoperative > destroyed for inoperative, destroyed in (self.hits, *self.components.values())):
            raise ValueError("Hits are given as [inoperative, destroyed], the smaller first")

    @property
    def armed(self) -> bool:
        return bool(self.guns)

    def summary(self) -> dict[str, object]:
        return {
            "acceleration": self.acceleration,
            "manoeuvre": self.manoeuvre,
            "sideslip": list(self.sideslip),
            "hits": list(self.hits),
            "integrity": [INTEGRITY_PER_HIT * hits for hits in self.hits],
            "guns": len(self.guns),
        }

    def figures(self) -> dict[str, object]:
        """The hull has one figure, which is the one that damage counts against."""
        others = {name: figure for name, figure in self.summary().items() if name not in ("hits", "integrity")}
        return {"hull": f"{INTEGRITY_PER_HIT * self.hits[0]:,}"} | others
