"""A Cepheus ship's damage sheet, and what the ship can still do."""

from collections import Counter
from typing import ClassVar, Literal, Self

from msgspec import Struct

from game.engine.board import Status, Toll
from game.engine.sheets import left_in_words
from game.people.person import casualties_among
from game.people.skills import Post
from game.rules.bands.cepheus.classes import ELECTRONICS, CepheusClass, Mount
from game.rules.bands.cepheus.crew import CrewMember, stock_crew
from game.rules.bands.cepheus.orders import Part
from game.rules.bands.cepheus.scenario import CepheusEntry
from game.rules.bands.cepheus.weapons import WEAPONS, MissileKind, WeaponName
from game.rules.bands.track import BandShip
from game.rules.boarding.cepheus import CepheusCombat
from game.rules.boarding.combat import Combat
from game.rules.boarding.interior import Interior
from game.words import plural

SYSTEMS = ("m-drive", "j-drive", "power plant", "sensors", "bridge", "fuel", "hold")
DISABLED = 2
DESTROYED = 3
STATES = ("on a backup", "damaged", "out", "destroyed")  # of a system that has been hit, at each level
_OTHER_STATES = {  # of those that a second hit does not put out
    "m-drive": ("on a backup", "damaged", "badly damaged", "out"),
    "power plant": ("on a backup", "damaged", "badly damaged", "destroyed"),
    "fuel": ("on a backup", "leaking", "partly lost", "tank destroyed"),
    "hold": ("on a backup", "damaged", "badly damaged", "destroyed"),
}
ESCAPE = 7  # as a wanted range: one beyond Distant


class Standing(Struct, frozen=True):
    """What a ship does without being asked."""

    reactions: Literal["auto", "ask"] = "auto"
    dodge: Literal["on", "off"] = "on"
    sand: Literal["on", "off"] = "on"
    point_defence: Literal["on", "off"] = "on"
    screens: Literal["on", "off"] = "on"
    haste: Literal["off", "on"] = "off"
    missiles: Literal["smart", "standard", "nuclear"] = "smart"
    drones: Literal["repair", "aid"] = "repair"


class Stowed(Struct, frozen=True):
    """A craft that has been recovered. It keeps its damage, stores and crew."""

    ship: int
    ship_class: str
    berth: str  # the class that its berth was built for


class CepheusShip(BandShip, kw_only=True):
    COMBAT: ClassVar[Combat] = CepheusCombat()

    design: CepheusClass
    crew: list[CrewMember]
    skill: int = 1  # of the unnamed crew, and of those who fly its craft
    hull: int
    structure: int
    armour: int
    hits: dict[str, int] = {}  # on each system
    mount_hits: list[int]
    spent: list[tuple[int, WeaponName]] = []  # a mount and a weapon, for each that must reload under the strict rules
    empty: list[int] = []  # whole mounts that must reload, as records of revision 1 hold them
    missiles: dict[MissileKind, int]
    sand: int
    fuel: float
    leak: int = 0  # tons an hour
    cargo: float
    repair_supplies: float | None = None  # in tons, or None while it has its usual load
    craft: dict[str, int]  # ready to launch, by class
    stowed: list[Stowed] = []
    launching: list[tuple[str, int]] = []  # a class, and the turn on which it is out
    speed: int = 0

    rolled: int = 0  # initiative, before what changes it
    fleet_tactics: int = 0
    rallied: int = 0  # initiative for the next turn only
    let_pass: int = 0  # the last turn that it let pass, to lead the next
    hasty: bool = False
    reactions: int = 0

    standing: Standing = Standing()
    orders: tuple[Part, ...] = ()  # that carry over
    wanted_range: int | None = None  # None holds the range as it is

    pool: int = 0  # from coordinating the crew
    pool_for: Post = "gunner"
    fire_control: int = 0
    evading: int = 0
    lined_up: int = 0
    locks: list[tuple[int, int]] = []  # a target, and the bonus against it
    insight: int | None = None  # the enemy whose comms have been read
    jammed_by: int | None = None
    pursuing: int | None = None
    pursuit_turns: int = 0
    docked: int | None = None
    aboard: Interior | None = None  # while a boarding is fought out
    boarding_edge: int = 0
    edge_over: int | None = None  # the ship that the edge was won against
    edge_in_defence: bool = False
    jump_plotted: int | None = None  # on which turn

    def __post_init__(self) -> None:
        if self.empty:
            held = [(mount, name) for mount in set(self.empty) for name in self.design.each_mount[mount].weapons]
            self.spent = [(mount, name) for mount, name in held if self.rounds_for(name) is not None]
            self.empty = []

    @classmethod
    def build(cls, side: int, entry: CepheusEntry, design: CepheusClass, space: int, home: int) -> Self:
        mounts = len(design.each_mount)
        return cls(
            name=entry.name,
            side=side,
            space=space,
            home=home,
            design=design,
            crew=stock_crew(design.posts, entry.skill, mounts),
            skill=entry.skill,
            hull=design.full_hull,
            structure=design.full_structure,
            armour=design.armour,
            mount_hits=[0] * mounts,
            missiles=dict(design.missiles),
            sand=design.sand,
            fuel=design.full_fuel,
            cargo=float(design.cargo),
            craft=dict(design.craft),
            speed=entry.speed,
        )

    @property
    def people(self) -> list[CrewMember]:
        return self.crew

    @property
    def weightless(self) -> bool:
        return self.level("power plant") == DESTROYED

    @property
    def health(self) -> float:
        return (self.hull + self.structure) / (self.design.full_hull + self.design.full_structure)

    @property
    def fitness(self) -> Status:
        if not self.structure:
            return Status.DESTROYED
        helpless = self.level("power plant") == DESTROYED or not any(person.able for person in self.crew)
        return Status.DISABLED if helpless else Status.FIGHTING

    def state_of(self, system: str) -> str:
        """Such as "sound" or "leaking"."""
        return _OTHER_STATES.get(system, STATES)[self.level(system)] if self.hits.get(system) else "sound"

    def is_out(self, system: str) -> bool:
        return self.level(system) >= (DESTROYED if system in _OTHER_STATES else DISABLED)

    def damage_in_words(self, system: str) -> str:
        """Such as "sensors out", of a system that has been hit."""
        return f"{system} {self.state_of(system)}"

    def toll(self) -> Toll:
        damage = [self.damage_in_words(system) for system in SYSTEMS if self.hits.get(system)]
        mounts = Counter(STATES[hits] for hits in self.mount_hits if hits)
        damage += [f"{plural(count, 'mount')} {state}" for state, count in mounts.items()]
        left = {"Hull": self.hull, "Structure": self.structure, "armour": self.armour}
        full = self.design.layers.values()
        damage += [
            f"{name} {left_in_words(now, most)}"
            for (name, now), most in zip(left.items(), full, strict=True)
            if now < most
        ]
        stores = [plural(count, f"{kind} missile") for kind, count in self.missiles.items()]
        if self.design.sand:
            stores.append(f"sand {self.sand}")
        return Toll(damage, casualties_among(self.crew), [*stores, f"fuel {round(self.fuel, 1):g} t"])

    def leak_for(self, seconds: float) -> None:
        self.fuel = round(max(0.0, self.fuel - self.leak * seconds / 3600), 3)

    def copies(self, system: str) -> int:
        return 1 + next((count for name, count in self.design.backups.items() if name == system), 0)

    def level(self, system: str) -> int:
        """The hits that count. Backups take over in turn, and none is destroyed until all are disabled."""
        hits = self.hits.get(system, 0)
        if hits < DISABLED:
            return hits
        copies = self.copies(system)
        if hits < 2 * copies:
            return hits % 2
        return DISABLED if hits < 3 * copies else DESTROYED

    @property
    def thrust(self) -> int:
        rated = self.design.thrust if self.fighting else 0
        hits = self.level("m-drive") if "m-drive" in self.hits else 0
        if not (hits and rated):
            return rated
        return (rated - 1, (rated - 1) // 2, 0)[hits - 1]

    @property
    def has_drive(self) -> bool:
        return self.thrust > 0

    @property
    def commanded(self) -> bool:
        """Whether the bridge still allows pilot and sensor actions."""
        return self.fighting and ("bridge" not in self.hits or self.level("bridge") < DISABLED)

    @property
    def can_fly(self) -> bool:
        return self.commanded and self.thrust > 0

    @property
    def can_sense(self) -> bool:
        return self.commanded and self.level("sensors") < DISABLED

    @property
    def sensor_dms(self) -> dict[str, int]:
        return {
            "electronics": ELECTRONICS[self.design.electronics],
            "sensor damage": -2 if self.level("sensors") else 0,
        }

    def armour_against(self, weapon: WeaponName) -> int:
        return self.design.armour_against(weapon, self.armour)

    def working_mounts(self) -> dict[int, Mount]:
        mounts = enumerate(self.design.each_mount) if self.fighting else ()
        return {number: mount for number, mount in mounts if self.mount_hits[number] < DISABLED}

    def mount_name(self, number: int) -> str:
        return f"{self.design.each_mount[number].title} {number + 1}"

    def missile_kind(self) -> MissileKind | None:
        """The kind that the standing order names, or else any that is left."""
        if self.missiles.get(self.standing.missiles):
            return self.standing.missiles
        return next((kind for kind, count in self.missiles.items() if count), None)

    def rounds_for(self, weapon: WeaponName) -> int | None:
        """The missiles or canisters aboard for a weapon, or None if it needs neither."""
        if WEAPONS[weapon].missiles:
            return sum(self.missiles.values())
        return self.sand if weapon == "sandcaster" else None

    def loaded(self, mount: int, weapon: WeaponName, fitted: int) -> int:
        """How many of a mount's `fitted` weapons of one kind have something to shoot."""
        return 0 if self.rounds_for(weapon) == 0 else fitted - self.spent.count((mount, weapon))

    def to_reload(self, mount: int) -> WeaponName | None:
        """The first spent weapon of a working mount that the magazine can fill."""
        if self.mount_hits[mount] >= DISABLED:
            return None
        return next((name for each, name in self.spent if each == mount and self.rounds_for(name)), None)

    def at_post(self, *posts: Post) -> list[int]:
        return [number for number, person in enumerate(self.crew) if person.post in posts and person.state == "able"]

    def able_at(self, place: Post | int) -> list[int]:
        """Those at one post, or the gunners of one mount. Only a gunner has a mount."""
        crew = enumerate(self.crew)
        if isinstance(place, int):
            return [number for number, person in crew if person.mount == place and person.state == "able"]
        return [number for number, person in crew if person.post == place and person.state == "able"]
