"""Dice that are rolled on a real table, and typed in."""

import re
from itertools import product
from typing import Any

from game.engine.board import Board, Decision
from game.engine.table import DiceWanted, Table
from game.errors import IllegalOrder

ROLL = "roll"  # let the game roll them
MOST_LISTED = 3  # dice, beyond which the options would be too many


def ask_for_dice(board: Board[Any], wanted: DiceWanted) -> Decision:
    prompt = f"{board.ships[wanted.ship].name}: roll {wanted.count}d{wanted.sides} for {wanted.reason}."
    options = [ROLL]
    if wanted.count <= MOST_LISTED:
        options += [" ".join(map(str, faces)) for faces in product(range(1, wanted.sides + 1), repeat=wanted.count)]
    return board.ask("dice", wanted.ship, prompt, options, wanted.side)


def read_dice(text: str, wanted: DiceWanted, table: Table[Any]) -> list[int]:
    if text.lower() == ROLL:
        return table.dice.throw(
            table.thrown, wanted.count, wanted.sides, (table.board.turn, wanted.ship, wanted.reason)
        )
    words = re.split(r"[ ,+]+", text)
    if len(words) != wanted.count or not set(words) <= {str(face + 1) for face in range(wanted.sides)}:
        raise IllegalOrder(f"Give {wanted.count} from 1 to {wanted.sides}, with spaces between, or '{ROLL}'.")
    return [int(word) for word in words]
