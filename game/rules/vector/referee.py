"""A referee's edits in the vector game."""

from typing import Any

from game.engine.board import Status
from game.engine.referee import Referee
from game.rules.vector.board import VectorBoard, VectorTable
from game.rules.vector.classes import VectorClass
from game.rules.vector.damage import check_hull
from game.rules.vector.scenario import VectorEntry
from game.rules.vector.sheet import HULL, POWER
from game.space.hexes import FACINGS


class VectorReferee(Referee[VectorBoard]):
    entry = VectorEntry

    def parts(self, board: VectorBoard, index: int) -> list[str]:
        return [component.name for component in board.ships[index].components]

    def whereabouts(self, board: VectorBoard, index: int) -> dict[str, Any]:
        report = board.report(index)
        return {key: report[key] for key in ("position", "velocity", "facing")}

    def move(self, board: VectorBoard, index: int, entry: VectorEntry) -> None:
        board.fleet.place(index, entry.position, entry.velocity, FACINGS.index(entry.facing))

    def damage(self, table: VectorTable, index: int, part: int, amount: int) -> None:
        table.board.ships[index].damage[part] += amount
        table.board.refit(index)
        table.show(index)
        check_hull(table, index)

    def repair(self, board: VectorBoard, index: int, part: int | None) -> None:
        ship = board.ships[index]
        ship.damage = [0 if part in (None, number) else damage for number, damage in enumerate(ship.damage)]
        if ship.works(HULL) and ship.condition(POWER) != "destroyed":
            ship.status = Status.FIGHTING
        board.refit(index)

    def add(self, table: VectorTable, side: int, entry: VectorEntry, design: VectorClass) -> None:
        table.board.add(side, entry, design)
