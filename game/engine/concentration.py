"""Concentrating fire: a side names one enemy, which its ships attack before any other. Every side hears the order."""

from typing import Any

from game.engine import events
from game.engine.orders import Concentrate
from game.engine.table import Table
from game.errors import IllegalOrder

USAGE = "concentrate on SHIP | concentrate off"


def concentrate(table: Table[Any], side: int, order: Concentrate) -> None:
    board = table.board
    verb, _, name = order.words.partition(" ")
    if verb.lower() == "on" and name:
        target = board.find(name)
        enemy = board.ships[target]
        if enemy.side == side or not enemy.fighting:
            raise IllegalOrder(f"{enemy.name} is not an enemy in the fight.")
        words = f"concentrate fire on {enemy.name}"
    elif order.words.lower() == "off":
        target = None
        words = "choose their own targets"
    else:
        raise IllegalOrder("Say 'concentrate on SHIP' or 'concentrate off'.")
    targets = list(board.concentration or [None] * len(board.sides))
    targets[side] = target
    board.concentration = tuple(targets) if any(each is not None for each in targets) else ()
    table.tell(events.Signal(f"The ships of {board.sides[side]} {words}.", side=side))
