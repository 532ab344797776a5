"""A ship under the command rules, its files and its board."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, NamedTuple, get_args

from msgspec import Meta, Struct

from game.engine.board import Status
from game.engine.scenario import Scenario
from game.engine.table import Table
from game.rules.bands.sheets import SheetBoard, SheetClass, SheetEntry, SheetShip

Band = Literal["close", "medium", "long"]
Department = Literal["captain", "pilot", "bridge", "gunnery", "engineering"]
Size = Literal["tiny", "small", "medium", "large", "huge"]
Few = Annotated[int, Meta(ge=0, le=6)]

BANDS: tuple[str, ...] = get_args(Band)
CLOSE, MEDIUM, LONG = range(3)
DEPARTMENTS: tuple[Department, ...] = get_args(Department)
LOSSES = ("collateral", "hull", "manoeuvrability", "sensors", "weapons")
SERIOUS = ("reactor offline", "weapon offline")
MOST_STEPS, FOCUS = 6, 2


class Hull(NamedTuple):
    dice: int
    sides: int
    minimum_crew: int

    def __str__(self) -> str:
        return f"{self.dice}d{self.sides}" if self.dice else "1"

    @property
    def defence(self) -> int:
        return max(8, 18 - self.minimum_crew)


HULLS: dict[Size, Hull] = {
    "tiny": Hull(0, 6, 1),
    "small": Hull(1, 3, 1),
    "medium": Hull(1, 6, 2),
    "large": Hull(2, 6, 4),
    "huge": Hull(3, 6, 16),
}


class Weapon(NamedTuple):
    reach: int
    dice: int


WEAPONS = {"cannon": Weapon(CLOSE, 2), "railgun": Weapon(MEDIUM, 3), "torpedo": Weapon(LONG, 4)}


class CommandClass(SheetClass, frozen=True, kw_only=True):
    rules: str = "command"
    size: Size
    crew: Annotated[int, Meta(ge=1, le=10_000)] = 5
    sensors: Annotated[int, Meta(ge=-2, le=6)] = 0
    manoeuvrable: bool = False
    faulty_systems: bool = False
    cannons: Few = 0
    railguns: Few = 0
    tubes: Few = 0
    torpedoes: Annotated[int, Meta(ge=0, le=100)] = 0
    focuses: tuple[Department, ...] = DEPARTMENTS

    @property
    def mounts(self) -> dict[str, int]:
        return {name: n for name, n in zip(WEAPONS, (self.cannons, self.railguns, self.tubes), strict=True) if n}

    @property
    def armed(self) -> bool:
        return bool(self.mounts)

    @property
    def tracks(self) -> dict[str, int]:
        return dict.fromkeys(LOSSES, MOST_STEPS) | dict.fromkeys(SERIOUS, 1)

    @property
    def particulars(self) -> list[str]:
        hull, tags = HULLS[self.size], [", manoeuvrable"] * self.manoeuvrable + [", faulty"] * self.faulty_systems
        return [
            f"{self.size.capitalize()}: Hull {hull}, Defence {hull.defence}, crew {self.crew}{''.join(tags)}",
            *(
                f"{count} × {name}: {WEAPONS[name].dice}d6, to {BANDS[WEAPONS[name].reach]} range"
                + f", {self.torpedoes} carried" * (name == "torpedo")
                for name, count in self.mounts.items()
            ),
        ]


class CommandScenario(Scenario[SheetEntry, CommandClass], frozen=True, kw_only=True):
    rules: str = "command"
    range: Band = "long"


class CommandShip(SheetShip, kw_only=True):
    design: CommandClass
    points: int = 0
    finished: bool = False  # for this round
    active: list[Department] = []  # those that have acted this round
    on_duty: list[Department] = []
    supported: Department | None = None
    fired: list[str] = []
    launched: int = 0
    evasion: int = 0
    aim: int = 0
    boost: int = 0

    @property
    def health(self) -> float:
        steps = sum(map(self.taken, LOSSES)) + 4 * sum(map(self.taken, SERIOUS))
        return 0 if self.status is Status.DESTROYED else max(0.05, 1 - steps / 24)

    @property
    def stranded(self) -> str:
        return "the reactor is offline" if self.taken("reactor offline") else ""

    @property
    def live_evasion(self) -> int:
        return 0 if self.taken("reactor offline") else self.evasion

    @property
    def live_boost(self) -> int:
        return 0 if self.taken("reactor offline") else self.boost

    @property
    def defence(self) -> int:
        return HULLS[self.design.size].defence + self.live_evasion

    @property
    def loaded(self) -> list[str]:
        """The kinds of weapon that have anything to fire, the heaviest last."""
        return [name for name in self.design.mounts if name != "torpedo" or self.torpedoes]

    @property
    def offline(self) -> str | None:
        """A serious Loss takes the heaviest kind of weapon that is loaded."""
        return self.loaded[-1] if self.loaded and self.taken("weapon offline") else None

    @property
    def torpedoes(self) -> int:
        return self.design.torpedoes - self.launched

    @property
    def headline(self) -> str:
        return f"{self.points} CP, Defence {self.defence}"

    @property
    def conditions(self) -> list[str]:
        states = {
            "reactor offline": self.taken("reactor offline"),
            f"{self.offline} offline": self.offline,
            f"evading +{self.evasion}": self.live_evasion,
            f"aim +{self.aim}": self.aim,
            f"boost +{self.boost}": self.live_boost,
            f"{self.torpedoes} torpedoes left": self.design.tubes,
        }
        return [text for text, so in states.items() if so]


class Torpedo(Struct):
    owner: int
    target: int
    band: int  # from its target
    accuracy: int
    launched: int


class Slug(Struct):
    """A railgun's hit that has yet to land."""

    owner: int
    target: int
    boost: int
    fired: int


class CommandBoard(SheetBoard[CommandShip], kw_only=True):
    BANDS: ClassVar[Sequence[str]] = (*BANDS, "distant")  # where no weapon reaches
    SHIP: ClassVar[type[SheetShip]] = CommandShip

    torpedoes: list[Torpedo] = []
    slugs: list[Slug] = []

    def aimed_at(self, index: int) -> list[Torpedo]:
        return [each for each in self.torpedoes if each.target == index]

    def incoming(self, index: int) -> str:
        torpedoes, slugs = self.aimed_at(index), sum(each.target == index for each in self.slugs)
        counts = [f"{len(torpedoes)} torpedo{'es' * (len(torpedoes) > 1)}"] * bool(torpedoes)
        counts += [f"{slugs} hit{'s' * (slugs > 1)}"] * bool(slugs)
        details = [f"accuracy {each.accuracy} at {BANDS[each.band]}" for each in torpedoes] + ["by railgun"] * bool(
            slugs
        )
        return f"{', '.join(counts)} incoming: {', '.join(details)}" if counts else ""


CommandTable = Table[CommandBoard]
