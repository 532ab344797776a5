"""A narrative ship's record sheet, in a battle."""

from enum import StrEnum
from typing import ClassVar, Literal

from msgspec import Struct

from game.engine.sheets import left_in_words
from game.people.person import Person, Tier
from game.rules.bands.narrative.classes import Member, NarrativeClass, Station, Weapon
from game.rules.bands.narrative.fighting import NarrativeCombat
from game.rules.bands.narrative.injuries import mark_wounds
from game.rules.bands.narrative.orders import fire_order
from game.rules.bands.sheets import SheetShip
from game.rules.offers import Bar, Barred, bar_if

System = Literal["drive", "screens", "sensors", "navigation"]
Aim = Literal["drive", "weapons", "sensors", "screens"]
PILOTS_STRAIN = 10  # its threshold
_SPRINT = "sprint"  # follows "boost drive" in `done` if the check succeeded


class Injury(StrEnum):
    """What a Critical Hit does to a ship."""

    SHAKEN_CREW = "shaken crew"
    BLOWN_RELAYS = "blown relays"
    BLINDED_SENSORS = "blinded sensors"
    WEAPON_KNOCKED_OUT = "weapon knocked out"
    COOLANT_RUPTURE = "coolant rupture"
    DEFENSIVE_CONTROL = "defensive control"
    STALLED_DRIVE = "stalled drive"
    FIRE = "fire"
    CASCADE = "cascade"
    POWER_SURGE = "power surge"
    BUCKLED_FRAMES = "buckled frames"
    REACTOR_BREACH = "reactor breach"


class Standing(Struct, frozen=True):
    screens: Literal["up", "down"] = "up"


class Chase(Struct):
    """Kept by the ship that flees."""

    pursuer: int
    ours: int = 0
    theirs: int = 0


class NarrativeShip(SheetShip, kw_only=True):
    COMBAT: ClassVar[NarrativeCombat] = NarrativeCombat()
    TROOPS_TIER: ClassVar[Tier | None] = "minion"

    design: NarrativeClass
    standing: Standing = Standing()
    heading: int = 0  # quarter turns clockwise from right

    # What lasts for a turn or a round
    acted: list[int] = []  # the crew who have had their Action
    covering: dict[str, int] = {}  # who has acted at each empty station
    absent: list[int] = []  # the crew who are down, or in a fight
    overrun: list[Station] = []  # those that boarders hold
    manoeuvres: int = 0
    aiming: Aim | None = None  # the next attack
    channels: int = 0  # of the AI, used this round
    drawn: int = 0  # Power
    locked: int | None = None
    focus: bool = False
    boost: int = 0  # damage, for one attack
    evading: bool = False
    intercepts: int | None = None  # what is left of the round's point defence, once it is rolled

    offline: list[System] = []  # until the end of its next turn
    rattled: int = 0  # Bane dice on its next attack
    silenced: list[int] = []  # weapons that need a reset
    shots: list[int] = []  # the weapon of each one, where ammunition counts
    talents_used: list[int] = []
    boosted: bool = False
    criticals: list[Injury] = []
    ongoing: list[Injury] = []  # those that do damage every round
    adrift: bool = False  # it ended the last round out of control
    plotted: bool = False
    strain: int = 0  # the pilot's
    breaks_up: int | None = None  # at the end of this round, once it is wrecked
    broken_up: bool = False
    chase: Chase | None = None

    def begin_turn(self) -> None:
        self.done = []
        self.acted = []
        self.covering = {}
        self.manoeuvres = 0
        self.drawn = 0
        self.evading = False

    def end_turn(self) -> None:
        self.offline = []
        self.locked = None
        self.focus = False
        self.boost = 0
        self.aiming = None

    @property
    def nose(self) -> int:
        return 90 * (self.heading + 1)

    @property
    def health(self) -> float:
        return max(0, 1 - max(self.taken("hull") / self.design.hull, 0.9 * self.taken("system") / self.design.system))

    def counts_up(self, track: str) -> bool:
        return track == "heat"

    @property
    def wrecked(self) -> bool:
        return self.taken("hull") >= self.design.hull

    @property
    def out_of_control(self) -> bool:
        return self.taken("system") >= self.design.system

    @property
    def weightless(self) -> bool:
        return self.out_of_control

    @property
    def hot(self) -> bool:
        return self.taken("heat") >= self.design.hot_at

    def skill_of(self, member: Member) -> int:
        return max(0, member.skill + self.skill - 1)

    def works(self, system: System) -> bool:
        return not self.out_of_control and system not in self.offline

    def has_fired(self, weapon: int) -> bool:
        """This turn."""
        return self.has_done(fire_order(weapon))

    @property
    def has_attacked(self) -> bool:
        """This turn."""
        return bool(self.done) and any(map(self.has_done, self.design.fire_orders))

    @property
    def ai_is_free(self) -> bool:
        """The AI gives its channels to the first checks of the round that it has a package for."""
        return self.channels < self.design.ai.channels and not self.out_of_control

    def sprint(self) -> None:
        """Gain 1 Speed until the ship's next turn."""
        self.done.append(_SPRINT)

    @property
    def sprinting(self) -> bool:
        return _SPRINT in self.done

    @property
    def speed(self) -> int:
        if not self.works("drive"):
            return 0
        return self.design.speed + 1 if self.sprinting else self.design.speed

    @property
    def stranded(self) -> Bar | None:
        return bar_if(not self.speed, Barred.DAMAGE, "its drive is down")

    @property
    def evasive(self) -> bool:
        return self.evading and not self.out_of_control

    @property
    def intercepts_left(self) -> int:
        return 0 if self.out_of_control else self.intercepts or 0

    def is_loaded(self, weapon: int) -> bool:
        return not 0 < self.design.weapons[weapon].ammunition <= self.shots.count(weapon)

    @property
    def loaded(self) -> dict[int, Weapon]:
        """The weapons that have anything to fire, by their numbers."""
        loaded = dict(enumerate(self.design.weapons))
        for weapon in self.shots:
            if not self.is_loaded(weapon):
                loaded.pop(weapon, None)
        return loaded

    @property
    def screens(self) -> int:
        fitted = self.design.screens
        return fitted if fitted and self.works("screens") and self.standing.screens == "up" else 0

    def screens_against(self, weapon: Weapon) -> int:
        return self.screens if weapon.kind in ("beam", "plasma") else 0

    @property
    def jamming(self) -> dict[str, int]:
        """The Bane dice on its flying and its locks."""
        return {"jammed": 1 if "navigation" in self.offline else 0}

    @property
    def capacity(self) -> int:
        return max(0, self.design.power - 2 * self.criticals.count(Injury.POWER_SURGE))

    def deflection(self, facing: str) -> int:
        return max(0, int(getattr(self.design.deflection, facing)) - self.criticals.count(Injury.DEFENSIVE_CONTROL))

    def stores(self) -> list[str]:
        weapons = enumerate(self.design.weapons)
        return [f"{each.name} {each.ammunition - self.shots.count(n)}" for n, each in weapons if each.ammunition]

    @property
    def headline(self) -> str:
        hull, system = (max(0, self.design.tracks[name] - self.taken(name)) for name in ("hull", "system"))
        return f"{hull} Hull, {system} System left"

    @property
    def conditions(self) -> list[str]:
        conditions = ["out of control"] if self.out_of_control else []
        if self.aboard:
            conditions.append("boarded")
        if self.wrecked and not self.broken_up:
            conditions.append("breaking up")
        conditions += self.ongoing
        conditions += [f"{system} offline" for system in dict.fromkeys(self.offline)]
        conditions += [f"{self.design.weapons[number].name} out" for number in self.silenced]
        if self.chase:
            conditions.append(f"fleeing {self.chase.ours} to {self.chase.theirs}")
        if self.evasive:
            conditions.append("evading")
        if self.hot:
            conditions.append("running hot")
        if self.rattled:
            conditions.append("rattled")
        if self.strain:
            conditions.append(f"pilot's Strain {left_in_words(max(0, PILOTS_STRAIN - self.strain), PILOTS_STRAIN)}")
        if self.criticals:
            conditions.append(f"{len(self.criticals)} critical")
        return conditions

    def restore(self) -> None:
        super().restore()
        self.offline = []
        self.silenced = []
        self.criticals = []
        self.ongoing = []
        self.breaks_up = None
        self.broken_up = False

    def wound(self, person: Person, damage: int) -> None:
        mark_wounds(person, damage)
