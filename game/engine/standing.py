"""Standing orders: what a ship does without being asked. It may change them whenever it has a decision."""

from functools import cache
from typing import Any, get_args, get_type_hints

from msgspec.structs import replace

from game.engine.orders import SetStanding
from game.engine.table import Table
from game.errors import IllegalOrder, suggest


@cache
def _orders_of(kind: type) -> list[SetStanding]:
    return [SetStanding(topic, choice) for topic, hint in get_type_hints(kind).items() for choice in get_args(hint)]


def standing_orders(ship: object) -> list[SetStanding]:
    """One for each value of each field of the ship's `standing`. Every field is a Literal."""
    kind: type = type(getattr(ship, "standing", None))
    return _orders_of(kind)


def change_standing(table: Table[Any], index: int, order: SetStanding) -> None:
    ship = table.board.ships[index]
    known = standing_orders(ship)
    if not known:
        raise IllegalOrder("These rules have no standing orders.")
    if order not in known:
        raise IllegalOrder(f"That is not a standing order. {suggest(str(order), map(str, known))}")
    ship.standing = replace(ship.standing, **{order.topic: order.choice})
    table.show(index)
