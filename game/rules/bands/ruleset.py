"""Makes a rule set from a board, its files and its procedures. The referee comes with it."""

from collections.abc import Sequence
from typing import Any

from game.engine.ruleset import PlayedOn, RuleSet
from game.engine.scenario import Scenario
from game.engine.table import Procedure, Table
from game.rules.bands.board import SimpleBoard, SimpleEntry
from game.rules.bands.entries import SimpleEntries
from game.rules.bands.handouts import SimpleHandouts
from game.rules.bands.sheets import SimpleClass
from game.rules.bands.staging import TrackStaging
from game.rules.bands.upkeep import SimpleUpkeep
from game.rules.boarding.refereeing import RefereeAboard
from game.rules.boarding.report import advise


class SimpleReferee(RefereeAboard[SimpleBoard[Any]]):
    entry = SimpleEntry

    def parts(self, board: SimpleBoard[Any], index: int) -> list[str]:
        return list(board.ships[index].design.tracks)

    def whereabouts(self, board: SimpleBoard[Any], index: int) -> dict[str, Any]:
        return {"position": board.ships[index].space}

    def move(self, board: SimpleBoard[Any], index: int, entry: SimpleEntry) -> None:
        board.ships[index].space = entry.position or 0

    def damage(self, table: Table[SimpleBoard[Any]], index: int, part: int, amount: int) -> None:
        ship = table.board.ships[index]
        track = self.parts(table.board, index)[part]
        room = ship.design.tracks[track] - ship.taken(track)
        ship.mark(track, max(0, min(amount, room)))

    def mend_everything(self, ship: Any) -> None:
        ship.restore()

    def add(self, table: Table[SimpleBoard[Any]], side: int, entry: SimpleEntry, design: SimpleClass) -> None:
        table.board.add(side, entry, design)
        self.upkeep.commission(table.board, entry)


def band_rules(
    name: str,
    revision: int,
    scenario: type[Scenario[Any, Any]],
    ship_class: type[SimpleClass],
    board: type[SimpleBoard[Any]],
    procedures: Sequence[type[Procedure[Any]]],
    help: str,
    handouts: SimpleHandouts,
    upkeep: SimpleUpkeep | None = None,
    entries: type[SimpleEntries[Any]] = SimpleEntries,
) -> RuleSet[Any]:
    """List every procedure that can be on the stack, with the round first."""
    upkeep = upkeep or SimpleUpkeep()
    return RuleSet(
        name=name,
        played_on=PlayedOn.TRACK,
        duel=f"{name}-duel",
        revision=revision,
        scenario=scenario,
        ship_class=ship_class,
        board=board,
        procedures=procedures,
        new_board=board.set_out,
        add_ship=board.add,
        opening=lambda _: procedures[0](),
        upkeep=upkeep,
        referee=SimpleReferee(upkeep),
        advise=advise,
        help=f"Orders     one at a time, from those on offer. 'target SHIP' is free.\n{help}",
        sheet=entries(name, upkeep).record_sheet,
        handouts=handouts,
        staging=TrackStaging(),
    )
