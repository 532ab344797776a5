"""The lite board, which reports the repairs that follow a battle."""

import math
from collections.abc import Sequence
from typing import ClassVar, Self

from game.engine.table import Table
from game.rules.bands.board import SimpleBoard
from game.rules.bands.lite.classes import BANDS, LiteScenario
from game.rules.bands.lite.sheet import LiteShip
from game.rules.bands.sheets import SheetShip
from game.words import plural


class LiteBoard(SimpleBoard[LiteShip], kw_only=True):
    BANDS: ClassVar[Sequence[str]] = BANDS
    METRES: ClassVar[Sequence[float]] = (5e6, 5e7, 5e8, 5e9)
    TURN_SECONDS: ClassVar[float] = 1200
    SHIP: ClassVar[type[SheetShip]] = LiteShip

    starport: int = 0

    @classmethod
    def set_out(cls, scenario: LiteScenario) -> Self:
        board = super().set_out(scenario)
        board.starport = scenario.starport
        return board

    def report(self, index: int) -> dict[str, object]:
        """Cargo is gone for good, and the rest comes back at the engineer's rate or the starport's."""
        ship = self.ships[index]
        rate = max(ship.repairs or 0, self.starport)
        if ship.wrecked or not rate:
            return super().report(index)
        lost = ship.taken("cargo")
        days = math.ceil((sum(ship.marks.values()) - lost) / rate)
        aftermath = []
        if days:
            aftermath.append(f"repaired in {plural(days, 'day')}, at {rate} a day")
        if lost:
            aftermath.append(f"{lost} cargo lost")
        repairs = {"repairs_per_day": rate, "repair_days": days, "cargo_lost": lost, "aftermath": "; ".join(aftermath)}
        return super().report(index) | repairs


LiteTable = Table[LiteBoard]
