"""The board of the simple rule sets: those whose record sheets are only damage tracks."""

from typing import Annotated, Any, ClassVar, Self, TypeVar

from msgspec import Meta

from game.engine import events
from game.engine.condition import Condition
from game.engine.table import Table
from game.rules.bands.sheets import SheetShip, SimpleClass
from game.rules.bands.track import BandBoard, BandEntry

S = TypeVar("S", bound=SheetShip)
MOST_SKILL = 5


class SimpleEntry(BandEntry, frozen=True, kw_only=True):
    skill: Annotated[int, Meta(ge=0, le=MOST_SKILL)] = 1  # of the whole crew

    def stated(self) -> Condition | None:
        return None if self.skill == 1 else Condition(crew={"skill": self.skill})


class SimpleBoard(BandBoard[S], kw_only=True):
    SHIP: ClassVar[type[SheetShip]]

    aggressor: int | None = None

    @classmethod
    def set_out(cls, scenario: Any) -> Self:
        """A board with no ships yet. The scenario's `range` names one of the bands."""
        return cls(
            sides=scenario.side_names,
            ships=[],
            turn_limit=scenario.turn_limit,
            start_range=cls.BANDS.index(scenario.range),
            aggressor=scenario.side_called(scenario.aggressor) if scenario.aggressor else None,
        )

    def add(self, side: int, entry: SimpleEntry, design: SimpleClass) -> None:
        space, home = self.starting_place(side, entry)
        ship: Any = self.SHIP(name=entry.name, side=side, space=space, home=home, design=design, skill=entry.skill)
        self.ships.append(ship)

    def under_threat(self, index: int) -> bool:
        """Whether anything, such as a torpedo, is on its way to a ship."""
        return False

    def alarm(self, index: int) -> str:
        """What is on its way to a ship, in a few words."""
        return ""

    def incoming(self, index: int) -> str:
        """What is on its way to a ship, in full."""
        return self.alarm(index)

    def alarms(self) -> dict[int, str]:
        return {index: self.alarm(index) for index in self.in_the_fight()}

    def troubles(self, index: int) -> list[str]:
        """A ship's conditions, and what is on its way to it."""
        conditions = self.ships[index].conditions
        return [*conditions, self.incoming(index)] if self.under_threat(index) else conditions

    def card(self, index: int) -> list[str]:
        ship = self.ships[index]
        return [ship.headline, ship.design.title, ", ".join(ship.conditions).capitalize()]

    def describe(self, index: int) -> str:
        ship = self.ships[index]
        tracks = ", ".join(f"{name} {ship.reading(name)}/{most}" for name, most in ship.design.tracks.items())
        return "; ".join([*self.range_to_target(index), tracks, *self.troubles(index)])

    def report(self, index: int) -> dict[str, object]:
        ship = self.ships[index]
        return super().report(index) | {name.replace(" ", "_"): ship.reading(name) for name in ship.design.tracks}


def move_to(table: Table[Any], index: int, other: int, gap: int, words: str) -> None:
    """Put a ship `gap` spaces from another, without passing it. The log has its name and then the words."""
    board = table.board
    ship = board.ships[index]
    start = ship.space
    ship.home = board.way_from(index, other)
    ship.space = board.ships[other].space + ship.home * gap
    if not gap:  # each keeps the side that it was on
        board.ships[other].home = -ship.home
    text = f"{ship.name} {words}: {board.range_in_words(index, other)}."
    table.tell(events.Range(text, start=start), index, other)
