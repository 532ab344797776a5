"""What the shorter band rule sets share: a ship whose sheet is a few damage tracks, and the board that it is on."""

from typing import Annotated, Any, ClassVar, Self, TypeVar

from msgspec import Meta

from game.engine import events
from game.engine.scenario import ShipClass
from game.engine.table import Table
from game.rules.bands.track import BandBoard, BandEntry, BandShip


class SheetClass(ShipClass, frozen=True, kw_only=True):
    @property
    def tracks(self) -> dict[str, int]:
        """The length of each damage track."""
        raise NotImplementedError

    @property
    def particulars(self) -> list[str]:
        """What else its sheet says, a line each."""
        raise NotImplementedError

    def summary(self) -> dict[str, object]:
        return {name.replace(" ", "_"): most for name, most in self.tracks.items()} | {"fitted": self.particulars}


class SheetEntry(BandEntry, frozen=True, kw_only=True):
    skill: Annotated[int, Meta(ge=0, le=5)] = 1  # of the whole crew


class SheetShip(BandShip, kw_only=True):
    COUNTS_DOWN: ClassVar[bool] = False  # whether a sheet shows what is left, or the damage
    aboard: ClassVar[None] = None  # nobody fights inside it

    design: Any  # each rule set names its own
    skill: int
    marks: dict[str, int] = {}  # the damage on each track
    rolled: bool = False  # for initiative
    done: list[str] = []  # the orders given this turn

    def taken(self, track: str) -> int:
        return self.marks.get(track, 0)

    def mark(self, track: str, amount: int) -> None:
        self.marks[track] = max(0, self.taken(track) + amount)

    def reading(self, track: str) -> int:
        """A track's figure, as the sheet shows it."""
        return self.design.tracks[track] - self.taken(track) if self.COUNTS_DOWN else self.taken(track)

    @property
    def wrecked(self) -> bool:
        """Whether its tracks say that it is destroyed."""
        return False

    @property
    def stranded(self) -> str:
        """Why it cannot fly, if it cannot."""
        raise NotImplementedError

    @property
    def headline(self) -> str:
        """How it stands, in a few words."""
        raise NotImplementedError

    @property
    def conditions(self) -> list[str]:
        """What it is doing, and what ails it."""
        raise NotImplementedError

    def restore(self) -> None:
        """Mend everything."""
        self.marks = {}


S = TypeVar("S", bound=SheetShip)


class SheetBoard(BandBoard[S], kw_only=True):
    SHIP: ClassVar[type[SheetShip]]

    aggressor: int | None = None

    @classmethod
    def set_out(cls, scenario: Any) -> Self:
        """A scenario's `range` names one of the bands."""
        return cls(
            sides=scenario.side_names,
            ships=[],
            turn_limit=scenario.turn_limit,
            start_range=cls.BANDS.index(scenario.range),
            aggressor=scenario.aggressor and scenario.side_called(scenario.aggressor),
        )

    def add(self, side: int, entry: SheetEntry, design: SheetClass) -> None:
        space, home = self.starting_place(side, entry)
        ship: Any = self.SHIP(name=entry.name, side=side, space=space, home=home, design=design, skill=entry.skill)
        self.ships.append(ship)

    def incoming(self, index: int) -> str:
        """What is on its way to a ship, if anything is."""
        return ""

    def card(self, index: int) -> list[str]:
        ship = self.ships[index]
        return [ship.headline, ship.design.title, ", ".join(ship.conditions).capitalize()]

    def alarms(self) -> dict[int, str]:
        return {index: self.incoming(index).partition(":")[0] for index in self.in_the_fight()}

    def describe(self, index: int) -> str:
        ship, parts = self.ships[index], self.range_to_target(index)
        tracks = ", ".join(f"{name} {ship.reading(name)}/{most}" for name, most in ship.design.tracks.items())
        return "; ".join(filter(None, [*parts, tracks, *ship.conditions, self.incoming(index)]))

    def report(self, index: int) -> dict[str, object]:
        ship = self.ships[index]
        return super().report(index) | {name.replace(" ", "_"): ship.reading(name) for name in ship.design.tracks}


def move_to(table: Table[Any], index: int, other: int, gap: int, verb: str) -> None:
    """Put a ship a gap from another, on the side of it that it is on."""
    board, ship = table.board, table.board.ships[index]
    start, ship.home = ship.space, board.way_from(index, other)
    ship.space = board.ships[other].space + ship.home * gap
    if not gap:  # each keeps the side that it was on
        board.ships[other].home = -ship.home
    text = f"{ship.name} {verb}: {board.BANDS[board.band(index, other)]} range to {board.ships[other].name}."
    table.tell(events.Range(text, start=start), index, other)


def put_out(table: Table[Any], index: int, status: str, words: str) -> None:
    ship = table.board.ships[index]
    ship.status = status
    table.tell(events.Out(f"{ship.name} {words}."), index)
