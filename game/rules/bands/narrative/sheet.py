"""A narrative ship in a battle, and its board."""

from collections.abc import Sequence
from typing import ClassVar, Literal, Self

from msgspec import Struct

from game.engine.table import Table
from game.rules.bands.narrative.classes import BANDS, FACINGS, Member, NarrativeClass, NarrativeScenario, Weapon
from game.rules.bands.sheets import SheetBoard, SheetClass, SheetEntry, SheetShip
from game.rules.bands.track import LEFT

System = Literal["drive", "screens", "sensors", "navigation"]
RUNNING_HOT = 3  # Heat above the threshold


class Standing(Struct, frozen=True):
    screens: Literal["up", "down"] = "up"


class Chase(Struct):
    """Kept by the ship that flees."""

    pursuer: int
    ours: int = 0
    theirs: int = 0


class NarrativeShip(SheetShip, kw_only=True):
    design: NarrativeClass
    standing: Standing = Standing()
    heading: int = 0  # quarter turns clockwise from right

    # This turn's. `done` holds the orders given.
    acted: list[int] = []  # the crew who have had their Action
    covering: dict[str, int] = {}  # who has acted at each empty station
    manoeuvres: int = 0
    channels: int = 0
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
    criticals: list[str] = []
    ongoing: list[str] = []
    adrift: bool = False  # it ended the last round out of control
    plotted: bool = False
    chase: Chase | None = None

    @property
    def nose(self) -> int:
        return 90 * (self.heading + 1)

    @property
    def health(self) -> float:
        return max(0, 1 - max(self.taken("hull") / self.design.hull, 0.9 * self.taken("system") / self.design.system))

    @property
    def wrecked(self) -> bool:
        return self.taken("hull") >= self.design.hull

    @property
    def out_of_control(self) -> bool:
        return self.taken("system") >= self.design.system

    @property
    def hot(self) -> bool:
        return self.taken("heat") >= self.design.heat_threshold + RUNNING_HOT

    def skill_of(self, member: Member) -> int:
        return max(0, member.skill + self.skill - 1)

    def works(self, system: System) -> bool:
        return not self.out_of_control and system not in self.offline

    @property
    def speed(self) -> int:
        return (self.design.speed + ("sprint" in self.done)) * self.works("drive")

    @property
    def stranded(self) -> str:
        return "" if self.speed else "its drive is down"

    @property
    def evasive(self) -> bool:
        return self.evading and not self.out_of_control

    @property
    def intercepts_left(self) -> int:
        return 0 if self.out_of_control else self.intercepts or 0

    @property
    def loaded(self) -> dict[int, Weapon]:
        """The weapons that have anything to fire, by their numbers."""
        weapons = enumerate(self.design.weapons)
        return {n: each for n, each in weapons if not each.ammunition or self.shots.count(n) < each.ammunition}

    @property
    def screens(self) -> int:
        return self.design.screens * (self.works("screens") and self.standing.screens == "up")

    @property
    def jamming(self) -> dict[str, int]:
        return {"jammed": int("navigation" in self.offline)}

    @property
    def capacity(self) -> int:
        return max(0, self.design.power - 2 * self.criticals.count("power surge"))

    def deflection(self, facing: str) -> int:
        return max(0, int(getattr(self.design.deflection, facing)) - self.criticals.count("defensive control"))

    @property
    def headline(self) -> str:
        hull, system = (max(0, self.design.tracks[name] - self.taken(name)) for name in ("hull", "system"))
        return f"{hull} Hull, {system} System left"

    @property
    def conditions(self) -> list[str]:
        states = {
            "out of control": self.out_of_control,
            **dict.fromkeys(self.ongoing, True),
            **{f"{system} offline": True for system in self.offline},
            **{f"{self.design.weapons[number].name} out": True for number in self.silenced},
            f"fleeing {self.chase and self.chase.ours} to {self.chase and self.chase.theirs}": self.chase,
            "evading": self.evasive,
            "running hot": self.hot,
            "rattled": self.rattled,
            f"{len(self.criticals)} critical": self.criticals,
        }
        return [text for text, so in states.items() if so]

    def restore(self) -> None:
        self.marks, self.offline, self.silenced, self.criticals, self.ongoing = {}, [], [], [], []


class NarrativeBoard(SheetBoard[NarrativeShip], kw_only=True):
    BANDS: ClassVar[Sequence[str]] = BANDS
    SHIP: ClassVar[type[SheetShip]] = NarrativeShip

    chase: int = 3
    seam: bool = False

    @classmethod
    def set_out(cls, scenario: NarrativeScenario) -> Self:
        board = super().set_out(scenario)
        board.chase, board.seam = scenario.chase, scenario.seam
        return board

    def add(self, side: int, entry: SheetEntry, design: SheetClass) -> None:
        super().add(side, entry, design)
        self.ships[-1].heading = 0 if self.ships[-1].home == LEFT else 2

    def bearing(self, index: int, other: int) -> int:
        """The heading that points a ship at another."""
        return 0 if self.way_from(index, other) == LEFT else 2

    def facing(self, index: int, other: int) -> str:
        """Which of a ship's facings the other is in."""
        return FACINGS[(self.bearing(index, other) - self.ships[index].heading) % 4]

    def quarry(self, index: int) -> int | None:
        """The ship that this one is chasing."""
        chased = (
            n for n, ship in enumerate(self.ships) if ship.chase and ship.fighting and ship.chase.pursuer == index
        )
        return next(chased, None)


NarrativeTable = Table[NarrativeBoard]
