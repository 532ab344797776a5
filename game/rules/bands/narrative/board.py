"""The narrative board, on which ships have facings and may be chased."""

from collections.abc import Sequence
from typing import ClassVar, Self

from game.engine.table import Table
from game.rules.bands.board import PARTY, SimpleBoard, SimpleEntry
from game.rules.bands.narrative.classes import BANDS, FACINGS, NarrativeScenario
from game.rules.bands.narrative.sheet import NarrativeShip
from game.rules.bands.sheets import SheetShip, SimpleClass
from game.rules.bands.track import LEFT
from game.rules.boarding.combat import Site
from game.rules.boarding.parties import TROOPS, take_all_wounds_back

HALF_TURN = 2  # a heading counts quarter turns


class NarrativeBoard(SimpleBoard[NarrativeShip], kw_only=True):
    BANDS: ClassVar[Sequence[str]] = BANDS
    METRES: ClassVar[Sequence[float]] = (600, 25e3, 100e3, 1e6, 1e7, 1e8)
    TURN_SECONDS: ClassVar[float] = 6
    SHIP: ClassVar[type[SheetShip]] = NarrativeShip

    chase: int = 3  # the successes that win one
    seam: bool = False

    @classmethod
    def set_out(cls, scenario: NarrativeScenario) -> Self:
        board = super().set_out(scenario)
        board.chase = scenario.chase
        board.seam = scenario.seam
        return board

    def add(self, side: int, entry: SimpleEntry, design: SimpleClass) -> None:
        super().add(side, entry, design)
        self.ships[-1].heading = 0 if self.ships[-1].home == LEFT else HALF_TURN

    def sides_present(self) -> set[int]:
        """Boarders fight on, whatever becomes of their ship."""
        fights = (ship.aboard for ship in self.ships if ship.aboard and ship.fighting)
        return super().sides_present() | {side for inside in fights for side in inside.sides()}

    def wind_up(self, table: "NarrativeTable") -> None:
        """The end of the battle is the end of each fight aboard."""
        for index, ship in enumerate(self.ships):
            if ship.aboard:
                ship.COMBAT.tend_the_dying(Site(table, index))
                table.show(*take_all_wounds_back(self, index))

    def boarding_party(self, index: int) -> list[int]:
        """A ship that has never had troops sends all its crew but the pilot."""
        ship = self.ships[index]
        if ship.design.troops or any(each.post in TROOPS for each in ship.people):
            return super().boarding_party(index)
        return [n for n, each in self.free_to_board(index).items() if each.post not in ("pilot", "passenger")][:PARTY]

    def bearing(self, index: int, other: int) -> int:
        """The heading that points a ship at another."""
        return 0 if self.way_from(index, other) == LEFT else HALF_TURN

    def facing(self, index: int, other: int) -> str:
        """Which of a ship's facings the other is in."""
        return FACINGS[(self.bearing(index, other) - self.ships[index].heading) % 4]

    def doings_in_words(self, index: int) -> list[str]:
        ship = self.ships[index]
        words = []
        if ship.fighting and (target := self.target_of(index)) is not None:
            words.append(f"It has {self.ships[target].name} on its {self.facing(index, target)} facing.")
        if ship.fighting and ship.chase:
            words.append(f"It is fleeing from {self.ships[ship.chase.pursuer].name}.")
        return words + super().doings_in_words(index)

    def quarry(self, index: int) -> int | None:
        """The ship that this one is chasing."""
        for other, ship in enumerate(self.ships):
            if ship.chase and ship.fighting and ship.chase.pursuer == index:
                return other
        return None


NarrativeTable = Table[NarrativeBoard]
