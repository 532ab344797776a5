"""What the engine needs to know of a rule set."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import Any, Generic

import msgspec

from game.engine.board import B, Decision
from game.engine.scenario import Scenario, ShipClass
from game.engine.table import Procedure, Table


@dataclass(frozen=True)
class RuleSet(Generic[B]):
    name: str
    title: str
    revision: int  # goes up when the same orders and dice would give another battle
    scenario: type[Scenario[Any, Any]]
    ship_class: type[ShipClass]
    board: type[B]
    procedures: Sequence[type[Procedure[B]]]
    set_up: Callable[[Any], tuple[B, Procedure[B]]]  # from a scenario to its board and first procedure
    aside: Callable[[Table[B], Decision, str], bool]  # obeys an order that fits any decision, if this is one
    advise: Callable[[B, Decision], list[str]]  # the options and their odds, for the terminal
    help: str  # the orders' text forms

    @cached_property
    def stack_decoder(self) -> msgspec.json.Decoder[list[Procedure[B]]]:
        any_procedure: Any = reduce(or_, self.procedures)
        return msgspec.json.Decoder(list[any_procedure])
