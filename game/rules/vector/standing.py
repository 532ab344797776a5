"""Standing orders, which a ship may change whenever it has a decision."""

from typing import get_args, get_type_hints

from msgspec.structs import replace

from game.engine.board import Decision
from game.errors import IllegalOrder, suggest
from game.rules.vector.board import VectorTable
from game.rules.vector.sheet import Standing

CHOICES: dict[str, tuple[str, ...]] = {name: get_args(kind) for name, kind in get_type_hints(Standing).items()}


def obey(table: VectorTable, decision: Decision, order: str) -> bool:
    if not order.lower().startswith("standing"):
        return False
    topic, _, choice = order.lower().removeprefix("standing").strip().partition(" ")
    if choice not in CHOICES.get(topic, ()):
        known = [f"standing {name} {each}" for name, choices in CHOICES.items() for each in choices]
        raise IllegalOrder(f"'{order}' is not a standing order. {suggest(order, known)}")
    ship = table.board.ships[decision.ship]
    ship.standing = replace(ship.standing, **{topic: choice})
    table.tell("standing", "", decision.ship)
    return True
