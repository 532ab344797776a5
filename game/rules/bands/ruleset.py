"""Makes a rule set from a board, its files and its procedures. The referee comes with it."""

from collections.abc import Sequence
from typing import Any

from game.engine.board import Status
from game.engine.referee import Referee
from game.engine.ruleset import PlayedOn, RuleSet
from game.engine.scenario import Scenario
from game.engine.table import Procedure, Table
from game.rules.bands.handouts import SheetHandouts
from game.rules.bands.offers import advise
from game.rules.bands.sheets import SheetBoard, SheetClass, SheetEntry, put_out
from game.rules.bands.staging import TrackStaging
from game.rules.bands.track import TITLE


class SheetReferee(Referee[SheetBoard[Any]]):
    entry = SheetEntry

    def parts(self, board: SheetBoard[Any], index: int) -> list[str]:
        return list(board.ships[index].design.tracks)

    def whereabouts(self, board: SheetBoard[Any], index: int) -> dict[str, Any]:
        return {"position": board.ships[index].space}

    def move(self, board: SheetBoard[Any], index: int, entry: SheetEntry) -> None:
        board.ships[index].space = entry.position or 0

    def damage(self, table: Table[SheetBoard[Any]], index: int, part: int, amount: int) -> None:
        ship, track = table.board.ships[index], self.parts(table.board, index)[part]
        ship.mark(track, max(0, min(amount, ship.design.tracks[track] - ship.taken(track))))
        table.show(index)
        if ship.fighting and ship.wrecked:
            put_out(table, index, Status.DESTROYED, "is destroyed")

    def repair(self, board: SheetBoard[Any], index: int, part: int | None) -> None:
        ship = board.ships[index]
        ship.restore() if part is None else ship.marks.pop(self.parts(board, index)[part], 0)
        if not ship.wrecked:
            ship.status = Status.FIGHTING

    def add(self, table: Table[SheetBoard[Any]], side: int, entry: SheetEntry, design: SheetClass) -> None:
        table.board.add(side, entry, design)


def band_rules(
    name: str,
    revision: int,
    scenario: type[Scenario[Any, Any]],
    ship_class: type[SheetClass],
    board: type[SheetBoard[Any]],
    procedures: Sequence[type[Procedure[Any]]],
    help: str,
    handouts: SheetHandouts,
) -> RuleSet[Any]:
    """The first procedure is the round."""
    return RuleSet(
        name=name,
        title=TITLE,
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
        referee=SheetReferee(),
        advise=advise,
        help=f"Orders     one at a time, from those on offer. 'target SHIP' is free.\n{help}",
        handouts=handouts,
        staging=TrackStaging(),
    )
