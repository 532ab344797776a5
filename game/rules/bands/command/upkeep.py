"""What lasts of a ship under the command rules, and how it is mended between battles."""

from typing import Any

from game.engine.stay import Stay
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

    def price_of_repair(self, part: str) -> int:
        return 4_000

    def price_of_store(self, store: str) -> int | None:
        return 5_000

    def repair_for_a_day(self, board: SimpleBoard[Any], index: int, stay: Stay) -> None:
        """The engineers test once, and each SP mends a step of Loss, the serious ones first."""
        ship = board.ships[index]
        before = self.damage(ship)
        test = stay.attempt(department_test(ship, "engineering", "repairs"))
        for _ in range(worth(test) + (YARD_STEPS if stay.in_port else 0)):
            self.mend_a_point(ship, (*SERIOUS, *LOSSES))
        helped = f", and with the yard's {YARD_STEPS} steps" if stay.in_port else ", and"
        stay.tell(f"The engineers earn {worth(test)} SP{helped} mend {self.mended_since(before, ship)}.", test)
