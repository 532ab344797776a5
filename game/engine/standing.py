"""Standing orders: what a ship does without being asked. It may change them whenever it has a decision."""

from functools import cache
from typing import Any, get_args, get_type_hints

from msgspec.structs import replace

from game.engine.table import Table
from game.errors import IllegalOrder, suggest


@cache
def _orders_of(kind: type) -> dict[str, tuple[str, str]]:
    fields = get_type_hints(kind).items()
    return {
        f"standing {name.replace('_', ' ')} {each}": (name, each) for name, hint in fields for each in get_args(hint)
    }


def standing_orders(ship: object) -> dict[str, tuple[str, str]]:
    """Each order's text, with the field and the value that it sets. Every field is a Literal."""
    kind: type = type(getattr(ship, "standing", None))
    return _orders_of(kind)


def change_standing(table: Table[Any], index: int, order: str) -> None:
    ship = table.board.ships[index]
    known = standing_orders(ship)
    if not known:
        raise IllegalOrder("These rules have no standing orders.")
    if order not in known:
        raise IllegalOrder(f"'{order}' is not a standing order. {suggest(order, known)}")
    ship.standing = replace(ship.standing, **dict([known[order]]))
    table.tell("standing", "", index)
