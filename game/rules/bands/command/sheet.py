"""A ship's record sheet under the command rules, in a battle."""

from game.engine.board import Status
from game.rules.bands.command.classes import HULLS, LOSSES, SERIOUS, CommandClass, Department
from game.rules.bands.sheets import SheetShip
from game.rules.offers import Bar, Barred, bar_if
from game.words import plural


class CommandShip(SheetShip, kw_only=True):
    design: CommandClass
    points: int = 0
    finished: bool = False  # for this round
    active: list[Department] = []  # those that have acted this round
    on_duty: list[Department] = []
    supported: Department | None = None
    fired: list[str] = []  # the kind of each weapon that has fired this round
    launched: int = 0  # torpedoes, in all
    evasion: int = 0
    aim: int = 0
    boost: int = 0

    def begin_round(self) -> None:
        self.done = []
        self.finished = False
        self.active = []
        self.on_duty = []
        self.supported = None
        self.fired = []
        self.evasion = 0

    @property
    def health(self) -> float:
        steps = sum(map(self.taken, LOSSES)) + 4 * sum(map(self.taken, SERIOUS))
        return 0 if self.status is Status.DESTROYED else max(0.05, 1 - steps / 24)

    @property
    def powerless(self) -> Bar | None:
        """What bars everything that needs the reactor."""
        return bar_if(self.taken("reactor offline"), Barred.DAMAGE, "the reactor is offline")

    @property
    def stranded(self) -> Bar | None:
        return self.powerless

    @property
    def live_evasion(self) -> int:
        return 0 if self.powerless else self.evasion

    @property
    def live_boost(self) -> int:
        return 0 if self.powerless else self.boost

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
        return self.loaded[-1] if self.taken("weapon offline") and self.loaded else None

    @property
    def torpedoes(self) -> int:
        return self.design.torpedoes - self.launched

    def stores(self) -> list[str]:
        return [plural(self.torpedoes, "torpedo", "torpedoes")] if self.design.tubes else []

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
