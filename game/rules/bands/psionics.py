"""Psionics on the band track."""

from collections.abc import Sequence
from typing import Any

from game.engine.table import Table
from game.people.person import Person
from game.rules.boarding.interior import Interior
from game.rules.boarding.parties import at_home, empty_deck, people_as_they_stand, take_wounds_back
from game.rules.psionics import Psionics, psions_turns


class BandPsionics(Psionics):
    """The board gives `TURN_SECONDS`, and the `METRES` of each band."""

    def seconds_a_turn(self, board: Any) -> float:
        return float(board.TURN_SECONDS)

    def metres_to(self, board: Any, other: int) -> float:
        return float(board.METRES[board.band(self.ship, other)])

    def people_of(self, board: Any, index: int) -> Sequence[Person]:
        return [*people_as_they_stand(board, index), *board.ships[index].unlisted_people()]

    def muster(self, board: Any, index: int) -> None:
        board.ships[index].muster()

    def deck_of(self, board: Any, index: int) -> Interior:
        return empty_deck(board.ships[index])

    def is_free(self, board: Any) -> bool:
        return self.person in at_home(board, self.ship)

    def count_casualties(self, table: Table[Any], target: int) -> None:
        take_wounds_back(table.board, target)
        table.show(target)


def psions_on_the_track(table: Table[Any], kind: type[BandPsionics]) -> list[Psionics]:
    board = table.board
    with_psions = (index for index in board.order if any(each.psi for each in board.ships[index].people))
    return psions_turns(table, kind, {index: people_as_they_stand(board, index) for index in with_psions})
