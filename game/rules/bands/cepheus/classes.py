"""A Cepheus vessel, as its file gives it."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.engine.scenario import ShipClass
from game.people.skills import Post
from game.rules.bands.cepheus.weapons import REFLEC, WEAPONS, MissileKind, WeaponName
from game.words import plural

Count = Annotated[int, Meta(ge=0, le=100_000)]
Small = Annotated[int, Meta(ge=0, le=20)]
Tons = Annotated[float, Meta(ge=0, le=1_000_000)]
Electronics = Literal["standard", "basic civilian", "basic military", "advanced", "very advanced"]

ELECTRONICS: dict[Electronics, int] = {
    "standard": -4, "basic civilian": -2, "basic military": 0, "advanced": 1, "very advanced": 2,
}  # fmt: skip
MOST_MOUNTS = 100
MOST_CREW = 500


class Mount(Struct, frozen=True, omit_defaults=True, dict=True, cache_hash=True):
    weapons: Annotated[tuple[WeaponName, ...], Meta(min_length=1, max_length=3)]
    kind: Literal["turret", "fixed", "bay"] = "turret"
    count: Annotated[int, Meta(ge=1, le=MOST_MOUNTS)] = 1

    def __post_init__(self) -> None:
        if self.kind == "bay" and len(self.weapons) > 1:
            raise ValueError("a bay holds one weapon")
        for weapon in self.weapons:
            if (WEAPONS[weapon].bay_dice if self.kind == "bay" else WEAPONS[weapon].turret_dice) is None:
                raise ValueError(f"a {self.kind} cannot hold a {weapon}")

    def dice(self, weapon: WeaponName) -> int:
        return (WEAPONS[weapon].bay_dice if self.kind == "bay" else WEAPONS[weapon].turret_dice) or 0

    @cached_property
    def batteries(self) -> dict[WeaponName, int]:
        """How many of each weapon. Each kind makes one attack."""
        return {weapon: self.weapons.count(weapon) for weapon in self.weapons}

    @cached_property
    def has_a_laser(self) -> bool:
        return any(WEAPONS[each].laser for each in self.weapons)

    @cached_property
    def short_title(self) -> str:
        """For a callout or a button. Three of a kind is the usual turret, and goes without saying."""
        return self.weapons[0] if self.weapons.count(self.weapons[0]) == 3 else self.title

    @cached_property
    def title(self) -> str:
        if self.kind == "bay":
            return f"{self.weapons[0].split()[0]} bay"
        names = (f"{('', 'twin ', 'triple ')[count - 1]}{weapon}" for weapon, count in self.batteries.items())
        return " and ".join(names)


class Software(Struct, frozen=True, omit_defaults=True):
    fire_control: Annotated[int, Meta(ge=0, le=5)] = 0
    evade: Annotated[int, Meta(ge=0, le=3)] = 0
    auto_repair: Annotated[int, Meta(ge=0, le=2)] = 0
    expert_pilot: Annotated[int, Meta(ge=0, le=3)] = 0
    expert_engineer: Annotated[int, Meta(ge=0, le=3)] = 0

    @property
    def rating(self) -> int:
        experts = sum(level + 1 for level in (self.expert_pilot, self.expert_engineer) if level)  # with their Intellect
        return 5 * self.fire_control + (5 + 5 * self.evade if self.evade else 0) + 10 * self.auto_repair + experts


class CepheusClass(ShipClass, frozen=True, kw_only=True):
    rules: str = "cepheus"
    tons: Annotated[int, Meta(ge=1, le=1_000_000)]
    hull: Count | None = None
    structure: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    armour: Annotated[int, Meta(ge=0, le=100)] = 0
    thrust: Small
    jump: Small = 0
    computer: Annotated[int, Meta(ge=1, le=7)] = 1
    electronics: Electronics = "standard"
    fuel: Tons | None = None
    cargo: Tons = 0.0
    sand: Count = 0
    missiles: dict[MissileKind, Count] = {}
    screens: dict[Literal["meson screen", "nuclear damper"], Small] = {}
    fittings: tuple[Literal["stealth", "reflec", "repair drones", "launch tube"], ...] = ()
    backups: dict[Literal["j-drive", "sensors", "bridge"], Small] = {}
    software: Software = Software()
    crew: dict[Post, Annotated[int, Meta(ge=0, le=MOST_CREW)]] = {}
    mounts: tuple[Mount, ...] = ()

    def __post_init__(self) -> None:
        if self.software.rating > 5 * self.computer:
            raise ValueError(
                f"the software needs a rating of {self.software.rating}, and the computer has {5 * self.computer}"
            )
        if (self.software.auto_repair or self.software.expert_engineer) and "repair drones" not in self.fittings:
            raise ValueError("that software needs repair drones among the fittings")
        if sum(mount.count for mount in self.mounts) > MOST_MOUNTS or sum(self.crew.values()) > MOST_CREW:
            raise ValueError(f"a ship has at most {MOST_MOUNTS} mounts and {MOST_CREW} crew")

    @property
    def armed(self) -> bool:
        return bool(self.mounts)

    @property
    def can_attack(self) -> bool:
        """Whether it has a beam, or missiles to launch. Sand alone is no attack."""
        has_missiles = any(self.missiles.values())
        weapons = ((mount, name) for mount in self.mounts for name in mount.weapons)
        return any(has_missiles if WEAPONS[name].missiles else mount.dice(name) for mount, name in weapons)

    @property
    def hardpoints(self) -> int:
        """A ship has one for each 100 tons, and a small craft has one."""
        return max(1, self.tons // 100)

    def warnings(self) -> list[str]:
        mounts = len(self.each_mount)
        if mounts <= self.hardpoints:
            return []
        room = plural(self.hardpoints, "hardpoint")
        return [f"{self.title} has {mounts} turrets and bays, but a hull of {self.tons} tons has only {room}."]

    @property
    def full_hull(self) -> int:
        return self.tons // 50 if self.hull is None else self.hull

    @property
    def full_structure(self) -> int:
        return self.structure or max(1, self.tons // 50)

    @property
    def layers(self) -> dict[str, int]:
        """Each as it is when whole."""
        return {"hull": self.full_hull, "structure": self.full_structure, "armour": self.armour}

    @property
    def full_fuel(self) -> float:
        return round(0.1 * self.tons * self.jump, 1) if self.fuel is None else float(self.fuel)

    @cached_property
    def each_mount(self) -> tuple[Mount, ...]:
        return tuple(mount for mount in self.mounts for _ in range(mount.count))

    @cached_property
    def laser_turrets(self) -> list[int]:
        """The numbers of the mounts that can give point defence."""
        return [number for number, mount in enumerate(self.each_mount) if mount.kind == "turret" and mount.has_a_laser]

    @cached_property
    def sand_turrets(self) -> list[int]:
        mounts = enumerate(self.each_mount)
        return [number for number, mount in mounts if mount.kind == "turret" and "sandcaster" in mount.weapons]

    @property
    def posts(self) -> dict[Post, int]:
        return self.crew or {"pilot": 1, "navigator": 1, "engineer": 1, "gunner": len(self.each_mount)}

    @property
    def has_marines(self) -> bool:
        people = self.condition.people if self.condition else []
        stock = [] if self.condition and self.condition.everyone else self.posts
        return any(post in ("marine", "security") for post in (*stock, *(each.duty for each in people)))

    def has(self, system: str) -> bool:
        return bool({"j-drive": self.jump, "m-drive": self.thrust, "hold": self.cargo}.get(system, True))

    def summary(self) -> dict[str, object]:
        return {
            "tons": self.tons,
            "hull": self.full_hull,
            "structure": self.full_structure,
            "armour": self.armour,
            "thrust": self.thrust,
            "jump": self.jump,
            "weapons": [f"{mount.count} × {mount.title}" for mount in self.mounts],
            "crew": sum(self.posts.values()),
        }

    def armour_against(self, weapon: WeaponName, armour: int) -> int:
        """What stops a weapon's damage, when the ship has `armour` left."""
        if weapon == "meson gun":
            return 0
        return armour + REFLEC if WEAPONS[weapon].laser and "reflec" in self.fittings else armour
