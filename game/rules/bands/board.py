"""The board of the simple rule sets: those whose record sheets are only damage tracks."""

from typing import Annotated, Any, ClassVar, Self, TypeVar

from msgspec import Meta

from game.engine import events
from game.engine.condition import MOST_LISTED, Condition
from game.engine.table import Table
from game.people.character import Character
from game.people.person import Person
from game.rules.bands.sheets import SheetShip, SimpleClass
from game.rules.bands.track import BandBoard, BandEntry
from game.rules.boarding.parties import TROOPS, fighters_from

S = TypeVar("S", bound=SheetShip)
MOST_SKILL = 5
PARTY = 8  # the most who go through an airlock at once


class SimpleEntry(BandEntry, frozen=True, kw_only=True):
    skill: Annotated[int, Meta(ge=0, le=MOST_SKILL)] = 1  # of the whole crew
    people: Annotated[list[Character], Meta(max_length=MOST_LISTED)] = []

    def stated(self) -> Condition | None:
        skill = {} if self.skill == 1 else {"skill": self.skill}
        return Condition(crew=skill, people=self.people) if skill or self.people else None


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

    def free_to_board(self, index: int) -> dict[int, Person]:
        """A ship's able people who are in no fight, by the places that they have, or will have once mustered."""
        ship = self.ships[index]
        fighting = fighters_from(self, index) if ship.people else {}
        people = enumerate([*ship.people, *ship.unlisted_people()])
        return {number: each for number, each in people if each.able and number not in fighting}

    def boarding_party(self, index: int) -> list[int]:
        """The troops who would go next, the least hurt first."""
        ship = self.ships[index]
        if not (ship.people or ship.design.troops):
            return []
        troops = {number: each for number, each in self.free_to_board(index).items() if each.post in TROOPS}
        return sorted(troops, key=lambda number: troops[number].hurt)[:PARTY]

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

    def doings_in_words(self, index: int) -> list[str]:
        return ["It has boarders aboard."] if self.ships[index].aboard else []

    def card(self, index: int) -> list[str]:
        ship = self.ships[index]
        return [ship.headline, ship.design.title, ", ".join(ship.conditions).capitalize()]

    def describe(self, index: int) -> str:
        ship = self.ships[index]
        tracks = ", ".join(f"{name} {ship.track_in_words(name)}" for name in ship.design.tracks)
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
