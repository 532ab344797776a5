"""What lasts of a ship under the command rules, and how it is mended between battles."""

import random
from typing import Any

from game.engine.upkeep import Gauge, Gauges
from game.rules.bands.board import SimpleBoard
from game.rules.bands.command.classes import LOSSES, SERIOUS
from game.rules.bands.command.drama import department_test, worth
from game.rules.bands.command.sheet import CommandShip
from game.rules.bands.upkeep import SimpleUpkeep

YARD_STEPS = 3  # of Loss, that a port mends in a day


class CommandUpkeep(SimpleUpkeep):
    def stores(self, ship: CommandShip) -> Gauges:
        return {"torpedoes": Gauge(ship.torpedoes, ship.design.torpedoes, 100)} if ship.design.tubes else {}

    def put_store(self, ship: CommandShip, store: str, amount: Any) -> None:
        ship.launched = ship.design.torpedoes - amount

    def repair_for_a_day(self, board: SimpleBoard[Any], index: int, dice: random.Random, in_port: bool) -> None:
        """The engineers test once, and each SP mends a step of Loss, the serious ones first."""
        ship = board.ships[index]
        test = department_test(ship, "engineering", "repairs").resolve([dice.randint(1, 6) for _ in range(3)])
        for _ in range(worth(test) + (YARD_STEPS if in_port else 0)):
            self.mend_a_point(ship, (*SERIOUS, *LOSSES))
