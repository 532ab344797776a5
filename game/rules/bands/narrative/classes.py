"""A narrative ship and scenario, as their files give them."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from game.engine.orders import Order
from game.engine.scenario import Scenario
from game.people.skills import Post
from game.rules.bands.board import SimpleEntry
from game.rules.bands.narrative.orders import fire_order
from game.rules.bands.sheets import TroopCarrier
from game.words import Name

Band = Literal["engaged", "short", "medium", "long", "extra long", "extreme"]
Station = Literal["helm", "gunnery", "engineering", "sensors", "command"]
Few = Annotated[int, Meta(ge=0, le=4)]
Some = Annotated[int, Meta(ge=0, le=40)]
Points = Annotated[int, Meta(ge=1, le=500)]

BANDS: tuple[str, ...] = get_args(Band)
ENGAGED, SHORT, MEDIUM, LONG, EXTRA_LONG, EXTREME = range(6)
FACINGS = ("fore", "starboard", "aft", "port")  # clockwise
POSTS: dict[Station, Post] = {
    "helm": "pilot", "gunnery": "gunner", "engineering": "engineer", "sensors": "sensors", "command": "captain",
}  # fmt: skip
RUNNING_HOT = 3  # Heat above the threshold
RUNAWAY = 6


class Weapon(Struct, frozen=True, omit_defaults=True, dict=True):
    name: Name
    damage: Some
    kind: Literal["kinetic", "beam", "plasma", "ion", "missile", "torpedo"] = "kinetic"
    mount: Literal["turret", "fore", "starboard", "aft", "port"] = "turret"
    range: Band = "medium"
    system: Some = 0  # System Damage
    crit: Annotated[int, Meta(ge=1, le=6)] = 4
    heat: Some = 1
    pierce: Some = 0
    accurate: Few = 0
    linked: Few = 0
    disable: bool = False
    ammunition: Some = 0  # with none given, it never runs out

    @cached_property
    def reach(self) -> int:
        """The longest gap at which it can fire."""
        return BANDS.index(self.range)

    @property
    def guided(self) -> bool:
        return self.kind in ("missile", "torpedo")

    @property
    def qualities(self) -> list[str]:
        ratings = {"Pierce": self.pierce, "Accurate": self.accurate, "Linked": self.linked}
        qualities = [f"{name} {rating}" for name, rating in ratings.items() if rating]
        return [*qualities, "Disable"] if self.disable else qualities

    @cached_property
    def particulars(self) -> str:
        harm = f"{self.damage} + {self.system} System" if self.system else str(self.damage)
        figures = [f"{self.kind} {self.mount}", harm, f"to {self.range}", f"Crit {self.crit}", f"Heat {self.heat}"]
        return f"{self.name}: {', '.join(figures + self.qualities)}"


class Member(Struct, frozen=True, omit_defaults=True):
    station: Station
    characteristic: Annotated[int, Meta(ge=1, le=6)] = 3
    skill: Annotated[int, Meta(ge=0, le=5)] = 2
    kit: Few = 0  # Boon dice on every check at the station
    talent: Few = 0  # Boon dice on the first, outside the Boon Limit


class Deflection(Struct, frozen=True, omit_defaults=True):
    fore: Few = 0
    starboard: Few = 0
    aft: Few = 0
    port: Few = 0


class Assistance(Struct, frozen=True, omit_defaults=True):
    """A directive AI: its channels, and the packages that it has."""

    channels: Few = 0
    flight: bool = False
    fire_control: bool = False
    sensors: bool = False
    defence: bool = False

    def helps(self, station: Station) -> bool:
        return {"helm": self.flight, "gunnery": self.fire_control, "sensors": self.sensors}.get(station, False)


class NarrativeClass(TroopCarrier, frozen=True, kw_only=True):
    rules: str = "narrative"
    scale: Annotated[int, Meta(ge=1, le=10)]
    speed: Annotated[int, Meta(ge=0, le=10)]
    handling: Annotated[int, Meta(ge=-4, le=4)] = 0
    armour: Some = 0
    hull: Points
    system: Points
    power: Points = 8
    dissipation: Some = 2
    heat_threshold: Points = 10
    screens: Few = 0
    ecm: Few = 0
    point_defence: Few = 0  # the suite's Ability dice
    deflection: Deflection = Deflection()
    ai: Assistance = Assistance()
    crew: Annotated[tuple[Member, ...], Meta(min_length=1, max_length=20)]
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=6)] = ()

    def __post_init__(self) -> None:
        if self.craft:
            raise ValueError("the narrative rules launch no craft")

    @property
    def armed(self) -> bool:
        return bool(self.weapons)

    @property
    def posts(self) -> list[Post]:
        return [*(POSTS[each.station] for each in self.crew), *super().posts]

    @cached_property
    def hands(self) -> dict[Station, list[int]]:
        """The numbers of the crew at each station."""
        return {station: [n for n, each in enumerate(self.crew) if each.station == station] for station in POSTS}

    @cached_property
    def fire_orders(self) -> dict[Order, int]:
        """The order that fires each weapon, and the weapon's number."""
        return {fire_order(number): number for number in range(len(self.weapons))}

    @property
    def hot_at(self) -> int:
        """The Heat that spoils its aim."""
        return self.heat_threshold + RUNNING_HOT

    @property
    def tracks(self) -> dict[str, int]:
        return {"hull": self.hull, "system": self.system, "heat": self.heat_threshold + RUNAWAY}

    @property
    def fitted(self) -> dict[str, int]:
        """The rating of each thing that a ship may have, or 0."""
        return {"screens": self.screens, "ECM": self.ecm, "point defence": self.point_defence, "AI": self.ai.channels}

    @property
    def particulars(self) -> list[str]:
        deflection = {f"Deflection {facing}": getattr(self.deflection, facing) for facing in FACINGS}
        lines = [
            f"Scale {self.scale}, Speed {self.speed}, Handling {self.handling:+d}, Armour {self.armour}",
            f"Power {self.power}. Heat Threshold {self.heat_threshold}, sheds {self.dissipation}",
        ]
        if defences := [f"{name} {rating}" for name, rating in (deflection | self.fitted).items() if rating]:
            lines.append(", ".join(defences))
        lines.append("Crew: " + ", ".join(f"{each.station} {each.characteristic}/{each.skill}" for each in self.crew))
        if self.troops:
            lines[-1] += f", and {self.troops} troops"
        return lines + [weapon.particulars for weapon in self.weapons]


class NarrativeScenario(Scenario[SimpleEntry, NarrativeClass], frozen=True, kw_only=True):
    rules: str = "narrative"
    range: Band = "medium"
    chase: Annotated[int, Meta(ge=1, le=20)] = 3  # the successes that win one
    seam: bool = False  # a plotted course then shortens an escape
