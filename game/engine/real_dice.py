"""Dice that are rolled on a real table, and typed in."""

import re
from itertools import product
from typing import Any

from game.engine.board import Board, Decision
from game.engine.checks import foregone, modifiers_in_words
from game.engine.table import DiceWanted, Table, Terms
from game.errors import IllegalOrder

ROLL = "roll"  # let the game roll them
MOST_LISTED = 3  # dice, beyond which the options would be too many


def who_rolls_what(board: Board[Any], wanted: DiceWanted) -> str:
    who = wanted.terms.who
    check = wanted.terms.check
    dice = f"{wanted.count}d{wanted.sides} for {check.about if check and check.about else wanted.reason}"
    ship = board.ships[wanted.ship].name
    return f"{ship}: {who.name} rolls {dice}." if who else f"{ship}: roll {dice}."


def terms_in_words(terms: Terms) -> str:
    """The modifiers, and what is needed."""
    modifiers = ", ".join(modifiers_in_words(terms.modifiers))
    sentences = [f"{modifiers}."] if modifiers else []
    if terms.against:
        sentences.append(f"Against {terms.against}.")
    elif check := terms.check:
        natural = check.rules.natural_needed(check.target, check.bonus)
        sentences.append(f"Needs {check.target}, which is {natural} on the dice ({check.chance():.0%}).")
        if foregone(check.chance()) is not None:
            sentences.append("The roll decides by how much.")
    return " ".join(sentences)


def ask_for_dice(board: Board[Any], wanted: DiceWanted) -> Decision:
    prompt = f"{who_rolls_what(board, wanted)} {terms_in_words(wanted.terms)}".strip()
    options = [ROLL]
    if wanted.count <= MOST_LISTED:
        options += [" ".join(map(str, faces)) for faces in product(range(1, wanted.sides + 1), repeat=wanted.count)]
    return board.ask("dice", wanted.ship, prompt, options, wanted.side)


def totals_of(wanted: DiceWanted) -> range:
    """The totals that may be typed in place of the faces."""
    if wanted.terms.by_faces or wanted.count < 2:
        return range(0)
    return range(wanted.count, wanted.count * wanted.sides + 1)


def _faces_for(total: int, count: int) -> list[int]:
    """Faces that add up to a total, as nearly equal as they can be."""
    return [(total + number) // count for number in reversed(range(count))]


def read_dice(text: str, wanted: DiceWanted, table: Table[Any]) -> list[int]:
    if text.lower() == ROLL:
        purpose = table.board.turn, wanted.ship, wanted.reason
        return table.dice.throw(table.thrown, wanted.count, wanted.sides, purpose)
    totals = totals_of(wanted)
    if text in map(str, totals):
        return _faces_for(int(text), wanted.count)
    words = re.split(r"[ ,+]+", text)
    if len(words) != wanted.count or not set(words) <= {str(face + 1) for face in range(wanted.sides)}:
        total = f" or their total from {totals[0]} to {totals[-1]}," if totals else ""
        raise IllegalOrder(f"Give {wanted.count} from 1 to {wanted.sides}, with spaces between,{total} or '{ROLL}'.")
    return [int(word) for word in words]
