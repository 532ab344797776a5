"""A referee's edits in the Cepheus rules. Damage is counted in hits."""

from typing import Any

from game.engine.referee import CREW
from game.rules.bands.cepheus.board import CepheusBoard, CepheusTable
from game.rules.bands.cepheus.classes import CepheusClass
from game.rules.bands.cepheus.damage import check_ship, hit
from game.rules.bands.cepheus.engineering import mount_job
from game.rules.bands.cepheus.scenario import CepheusEntry
from game.rules.bands.cepheus.sheet import SYSTEMS
from game.rules.bands.cepheus.turn import roll_initiative
from game.rules.boarding.refereeing import RefereeAboard

_PARTS = ("hull", "structure", "armour", CREW, *SYSTEMS)
MOST_HITS = 500


class CepheusReferee(RefereeAboard[CepheusBoard]):
    entry = CepheusEntry

    def parts(self, board: CepheusBoard, index: int) -> list[str]:
        return [*_PARTS, *(mount_job(number) for number in range(len(board.ships[index].mount_hits)))]

    def whereabouts(self, board: CepheusBoard, index: int) -> dict[str, Any]:
        return {"position": board.ships[index].space, "speed": board.ships[index].speed}

    def move(self, board: CepheusBoard, index: int, entry: CepheusEntry) -> None:
        board.ships[index].space = entry.position or 0
        board.ships[index].speed = entry.speed

    def damage(self, table: CepheusTable, index: int, part: int, amount: int) -> None:
        ship = table.board.ships[index]
        mount = part - len(_PARTS)
        for _ in range(min(amount, MOST_HITS)):
            if ship.structure and mount < 0:
                hit(table, index, _PARTS[part])
            elif ship.structure:
                hit(table, index, "bay" if ship.design.each_mount[mount].kind == "bay" else "turret", mount)
        check_ship(table, index)

    def add(self, table: CepheusTable, side: int, entry: CepheusEntry, design: CepheusClass) -> None:
        table.board.add(side, entry, design)
        self.upkeep.commission(table.board, entry)
        roll_initiative(table, len(table.board.ships) - 1)
