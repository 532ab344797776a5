"""A referee's edits in the vector game."""

from typing import Any

from game.rules.boarding.refereeing import RefereeAboard
from game.rules.vector.board import VectorBoard, VectorTable
from game.rules.vector.classes import VectorClass
from game.rules.vector.psionics import VectorPsionics
from game.rules.vector.scenario import VectorEntry
from game.rules.vector.upkeep import part_names
from game.space.hexes import FACINGS


class VectorReferee(RefereeAboard[VectorBoard]):
    TURNS = (*RefereeAboard.TURNS, VectorPsionics)
    entry = VectorEntry

    def parts(self, board: VectorBoard, index: int) -> list[str]:
        return part_names(board.ships[index])

    def whereabouts(self, board: VectorBoard, index: int) -> dict[str, Any]:
        report = board.report(index)
        return {key: report[key] for key in ("position", "velocity", "facing")}

    def move(self, board: VectorBoard, index: int, entry: VectorEntry) -> None:
        board.fleet.place(index, entry.position, entry.velocity, FACINGS.index(entry.facing))

    def damage(self, table: VectorTable, index: int, part: int, amount: int) -> None:
        table.board.ships[index].add_damage(part, amount)

    def add(self, table: VectorTable, side: int, entry: VectorEntry, design: VectorClass) -> None:
        table.board.add(side, entry, design)
        self.upkeep.commission(table.board, entry)
