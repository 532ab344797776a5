"""A ship's record sheet: its components, their damage, and what the ship can still do."""

from functools import cached_property, lru_cache
from typing import ClassVar, Literal, Self

from msgspec import Struct

from game.engine.board import Ship, Status, Toll
from game.engine.sheets import left_in_words
from game.people.person import Person, casualties_by_side
from game.people.skills import STATION_SKILLS, Station
from game.rules.boarding.combat import Combat
from game.rules.boarding.interior import Interior
from game.rules.vector.classes import INTEGRITY_PER_HIT, Armour, Crew, Gun, Hits, Location, VectorClass
from game.rules.vector.fighting import IsolatedCombat
from game.rules.vector.scenario import VectorEntry
from game.space.plot import Budgets

SHARES: dict[Location, float] = {
    "drive": 0.3,
    "thrusters": 0.3,
    "power": 0.35,
    "sensors": 0.25,
    "bridge": 0.3,
    "crew": 0.3,
    "hold": 0.5,
    "mount": 0.25,
}
"""A component's Hits as a share of the hull's, where its class gives none."""

HULL, DRIVE, THRUSTERS, POWER, SENSORS, BRIDGE, CREW, HOLD, FIRST_MOUNT = range(9)
CASUALTIES = -2
MOST_EVASION = 2
RANGE_STEPS = 4  # of the sensors, within which they hold a lock

Condition = Literal["sound", "damaged", "inoperative", "destroyed"]
_IN_BRIEF: dict[Condition, str] = {
    "sound": "sound",
    "damaged": "damaged",
    "inoperative": "out",
    "destroyed": "destroyed",
}


class Component(Struct, frozen=True, array_like=True):
    """The two figures are in Integrity."""

    name: str
    inoperative: int
    destroyed: int

    def condition(self, damage: int) -> Condition:
        if damage >= self.inoperative:
            return "destroyed" if damage >= self.destroyed else "inoperative"
        return "damaged" if 2 * damage >= self.inoperative else "sound"


@lru_cache(maxsize=256)
def _components(hull: Hits, stated: tuple[tuple[Location, Hits], ...], guns: tuple[Gun, ...]) -> tuple[Component, ...]:
    """The hull, the others in SHARES, then a mount for each gun. `stated` has the Hits that the class gives."""

    def rated(label: str, location: Location) -> Component:
        share = (max(1, round(hits * SHARES[location])) for hits in hull)
        inoperative, destroyed = dict(stated).get(location, share)
        return Component(label, INTEGRITY_PER_HIT * inoperative, INTEGRITY_PER_HIT * destroyed)

    return (
        Component("hull", *(INTEGRITY_PER_HIT * each for each in hull)),
        *(rated(location, location) for location in SHARES if location != "mount"),
        *(rated(gun.name, "mount") for gun in guns),
    )


class Standing(Struct, frozen=True):
    """What a ship does without being asked."""

    seize: Literal["never", "auto", "ask"] = "auto"
    locks: Literal["auto", "ask"] = "auto"
    repairs: Literal["auto", "ask"] = "auto"
    fire: Literal["ask", "auto", "always"] = "ask"  # at will: never, when there is no choice, or at every chance
    away: Literal["fire", "wait"] = "fire"  # with a shot as the plots are revealed, while another player has the file


class Abilities(Struct, frozen=True, cache_hash=True):
    """All that counts when ships exchange fire, as damage, surprise and empty stations have left one of them."""

    piloted: bool
    evasion: int  # each manoeuvring point that it leaves unspent is a point of evasion, up to this many
    sensor_range: int  # how far the sensors hold a lock, or -1 if they hold none
    lock_bonus: int
    gunnery_bonus: int
    casualties: int  # the modifier on every task, if the crew is down
    gun_numbers: tuple[int, ...]  # of the guns that could fire, by their place in the class's list
    guns: tuple[Gun, ...]
    gun_range: int  # of the longest, or -1
    size: int
    armour: Armour


class VectorShip(Ship, kw_only=True, dict=True):
    """Change its damage, its crew and its surprise through its methods, which keep its `abilities` up to date."""

    COMBAT: ClassVar[Combat] = IsolatedCombat()

    design: VectorClass
    crew: Crew
    components: tuple[Component, ...]
    damage: list[int]
    locks: list[int] = []
    fired: list[int] = []  # the guns that have, since the last attack phase began
    missiles: int = 0
    sand: int = 0
    fuel: int | None = None
    craft: dict[str, int] = {}
    full: dict[str, int] = {}  # the full load of missiles, sand and fuel
    aboard: Interior | None = None  # if its people are named, or it has been boarded
    gates: int = 0  # passed
    orbited: int = 0  # moves in a row round a planet, while that is its objective
    tactics: int = 0
    surprised: bool = False
    plotted: bool = False
    read_by: tuple[int, ...] = ()  # the sides whose telepaths will know this turn's plot
    standing: Standing = Standing()

    @classmethod
    def build(cls, side: int, entry: VectorEntry, design: VectorClass) -> Self:
        components = _components(design.hits, tuple(design.components.items()), design.guns)
        return cls(
            name=entry.name,
            side=side,
            design=design,
            crew=design.crew,
            components=components,
            damage=[0] * len(components),
            craft=dict(design.craft),
        )

    @cached_property
    def abilities(self) -> Abilities:
        """They count only while the ship is in the fight."""
        design = self.design
        piloted = not self.surprised and self.works(BRIDGE) and self.manned("helm")
        sees = self.works(SENSORS) and self.manned("sensors")
        casualties = 0 if self.works(CREW) else CASUALTIES
        can_fire = not self.surprised and self.works(POWER) and self.manned("guns")
        numbers = [number for number in range(len(design.guns)) if can_fire and self.works(FIRST_MOUNT + number)]
        guns = tuple([design.guns[number] for number in numbers])
        return Abilities(
            piloted=piloted,
            evasion=MOST_EVASION if piloted and self.works(THRUSTERS) else 0,
            sensor_range=RANGE_STEPS * design.sensors.step if sees else -1,
            lock_bonus=self.crew.sensor_ops + design.sensors.rating + casualties,
            gunnery_bonus=self.crew.gunnery + casualties,
            casualties=casualties,
            gun_numbers=tuple(numbers),
            guns=guns,
            gun_range=max([gun.ranges[-1] for gun in guns], default=-1),
            size=design.size,
            armour=design.armour,
        )

    def _reassess(self) -> None:
        self.__dict__.pop("abilities", None)

    def set_damage(self, component: int, damage: int) -> None:
        worked = self.works(component)
        self.damage[component] = damage
        if self.works(component) != worked:
            self._reassess()

    def add_damage(self, component: int, damage: int) -> None:
        self.set_damage(component, self.damage[component] + damage)

    def set_crew(self, crew: Crew) -> None:
        self.crew = crew
        self._reassess()

    def set_surprised(self, surprised: bool) -> None:
        self.surprised = surprised
        self._reassess()

    def stores(self) -> list[str]:
        counts = {"missiles": self.missiles, "sand": self.sand, **self.craft}
        stores = [f"{name} {count}" for name, count in counts.items() if count]
        return stores if self.fuel is None else [f"fuel {self.fuel}", *stores]

    def state_of(self, component: int) -> str:
        """Such as "thrusters out"."""
        name = "cargo hold" if component == HOLD else self.components[component].name  # "hold out" reads as an order
        return f"{name} {_IN_BRIEF[self.condition(component)]}"

    def toll(self) -> Toll:
        damage = [self.state_of(part) for part in range(DRIVE, len(self.components)) if self.condition(part) != "sound"]
        people = self.aboard.people if self.aboard else []
        casualties = casualties_by_side((each.side, each) for each in people)
        return Toll(damage, casualties.pop(self.side, []), self.stores(), casualties)

    @property
    def has_boat(self) -> bool:
        """One that its named crew can leave in."""
        return self.aboard is not None and self.aboard.room_with("boat") is not None

    @property
    def health(self) -> float:
        return max(0.0, 1 - self.damage[HULL] / self.components[HULL].inoperative)

    @property
    def hull_left(self) -> int:
        """The damage that would put the ship out of the fight."""
        return max(0, self.components[HULL].inoperative - self.damage[HULL])

    @property
    def health_in_words(self) -> str:
        return left_in_words(self.hull_left, self.components[HULL].inoperative)

    @property
    def fitness(self) -> Status:
        if self.condition(HULL) == "destroyed":
            return Status.DESTROYED
        return Status.FIGHTING if self.works(HULL) and self.condition(POWER) != "destroyed" else Status.DISABLED

    def condition(self, component: int) -> Condition:
        return self.components[component].condition(self.damage[component])

    def works(self, component: int) -> bool:
        return self.damage[component] < self.components[component].inoperative

    def manned(self, station: Station) -> bool:
        return self.aboard is None or station not in self.aboard.idle

    def at(self, station: Station) -> Person | None:
        """Who works a station, if the ship's people are named."""
        return self.aboard.operator(self.side, station) if self.aboard else None

    def muster(self) -> None:
        """Take the skills of those now at their posts, less 1 or 2 for wounds. A post that is empty falls idle."""
        if not (inside := self.aboard):
            return
        levels = {}
        for station in STATION_SKILLS:
            person = inside.operator(self.side, station)
            levels[station] = person.level_at(station) if person else 0
            if person is None and station not in inside.idle:
                inside.idle.append(station)
        ours = [each for each in inside.people if each.able and each.party == self.side]
        tactics = max([0, *(each.level("tactics") - each.hurt for each in ours)])
        crew = Crew(
            tactics=tactics,
            leader=max([0, *(each.level("leadership") - each.hurt for each in ours)]),
            gunnery=levels["guns"],
            sensor_ops=levels["sensors"],
            engineering=levels["engineering"],
        )
        self.set_crew(crew)
        self.tactics = min(self.tactics, tactics)

    @property
    def piloted(self) -> bool:
        return self.fighting and self.abilities.piloted

    @property
    def has_plotted(self) -> bool:
        """Whether its move is settled: a ship with no pilot coasts."""
        return self.plotted or not self.piloted

    def has_aboard(self, side: int) -> bool:
        """Whether any of a side's people are still fighting aboard."""
        return self.aboard is not None and side in self.aboard.sides()

    def budgets(self) -> Budgets:
        """A damaged drive or thrusters give half, rounded up; inoperative ones nothing. The drive needs power."""

        def output(component: int, rated: int) -> int:
            if not self.works(component):
                return 0
            return rated if self.condition(component) == "sound" else (rated + 1) // 2

        design = self.design
        acceleration = output(DRIVE, design.acceleration) if self.works(POWER) else 0
        acceleration = acceleration if self.fuel is None else min(acceleration, self.fuel)
        sideslip = design.sideslip if self.condition(THRUSTERS) == "sound" else (0, 0, 0, 0, 0)
        return Budgets(acceleration, output(THRUSTERS, design.manoeuvre), sideslip)

    @property
    def has_drive(self) -> bool:
        return self.budgets().acceleration > 0

    def working_guns(self) -> dict[int, Gun]:
        """The guns that could fire, by their place in the class's list."""
        return dict(zip(self.abilities.gun_numbers, self.abilities.guns, strict=True)) if self.fighting else {}

    @property
    def disarmed(self) -> bool:
        """Whether the ship was built with guns and can never fire them again."""
        if self.abilities.guns and self.abilities.sensor_range >= 0:
            return False
        mounts = range(FIRST_MOUNT, len(self.components))
        lost = self.condition(SENSORS) == "destroyed" or all(self.condition(each) == "destroyed" for each in mounts)
        return bool(mounts) and lost and not any(self.craft.values())
