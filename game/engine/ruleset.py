"""What the engine needs to know of a rule set."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, reduce
from operator import or_
from typing import Any, Generic

import msgspec

from game.engine.board import B, Decision, Status
from game.engine.orders import Order
from game.engine.referee import Referee
from game.engine.scenario import Scenario, ShipClass
from game.engine.sealing import Unseal
from game.engine.sheets import Sheet
from game.engine.supplies import Handouts, Staging
from game.engine.table import Procedure
from game.engine.upkeep import Upkeep


class PlayedOn(Enum):
    HEXES = auto()
    TRACK = auto()


@dataclass(frozen=True)
class RuleSet(Generic[B]):
    """Everything that a rule set supplies. No other code branches on its name or its types."""

    name: str
    played_on: PlayedOn
    duel: str  # the id of its mirror match
    revision: int  # goes up when the same orders and dice would give another battle
    scenario: type[Scenario[Any, Any]]
    ship_class: type[ShipClass]
    board: type[B]
    procedures: Sequence[type[Procedure[B]]]
    new_board: Callable[[Any], B]  # with a scenario's options, and no ships yet
    add_ship: Callable[[B, int, Any, Any], None]  # to a side, from an entry and its class
    opening: Callable[[Any], Procedure[B]]
    upkeep: Upkeep[B]
    referee: Referee[B]
    advise: Callable[[B, Decision], list[str]]  # the options and their odds, for the terminal
    help: str  # the orders' text forms
    sheet: Callable[[B, int], Sheet]  # one ship's record sheet, for screens and paper
    handouts: Handouts[B]
    staging: Staging
    in_absence: Callable[[B, Decision], Order | None] | None = None  # by standing order, for a side without the file

    def set_up(self, scenario: Scenario[Any, Any]) -> B:
        """Raises ValueError if a ship's condition does not fit its class."""
        board = self.new_board(scenario)
        board.at_peace = [number for number, side in enumerate(scenario.sides) if side.peaceful]
        if any(side.flees_at for side in scenario.sides):
            board.flees_at = [side.flees_at or 0 for side in scenario.sides]
        board.goals = scenario.goals()
        board.points_to_win = [
            side.points_to_win or sum(each.points for each in side.objectives) for side in scenario.sides
        ]
        for side, entry in scenario.entries():
            self.add_ship(board, side, entry, scenario.classes[entry.ship_class])
            self.upkeep.commission(board, entry)
            if entry.arrives > 1 and board.ships[-1].fighting:
                board.ships[-1].status = Status.EXPECTED
                board.ships[-1].arrives = entry.arrives
        return board

    @cached_property
    def stack_decoder(self) -> msgspec.json.Decoder[list[Procedure[B]]]:
        any_procedure: Any = reduce(or_, [*self.procedures, Unseal])
        return msgspec.json.Decoder(list[any_procedure])
