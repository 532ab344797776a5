"""Dice that are rolled on a real table, and typed in."""

import re
from itertools import product
from typing import Any

from msgspec.structs import replace

from game.engine.board import Board, Decision
from game.engine.checks import foregone, modifiers_in_words
from game.engine.table import DiceWanted, Table, Terms
from game.errors import IllegalOrder

ROLL = "roll"  # let the game roll them
THEN = " then "  # between the dice of an attack and those of its damage
MOST_LISTED = 3  # dice, beyond which the options would be too many


def who_rolls_what(board: Board[Any], wanted: DiceWanted) -> str:
    who = wanted.terms.who
    check = wanted.terms.check
    dice = f"{wanted.count}d{wanted.sides} for {check.about if check and check.about else wanted.reason}"
    if wanted.run:
        dice += f" ({wanted.run[0]} of {wanted.run[1]})"
    if damage := wanted.terms.damage:
        dice += f", and {damage.dice}d6 for damage if it hits"
    ship = board.ships[wanted.ship].name
    return f"{ship}: {who.name} rolls {dice}." if who else f"{ship}: roll {dice}."


def terms_in_words(terms: Terms) -> str:
    """The modifiers, and what is needed."""
    modifiers = ", ".join(modifiers_in_words(terms.modifiers or {}))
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
    who = wanted.terms.who
    decision = board.ask("dice", wanted.ship, prompt, options, wanted.side)
    return replace(decision, character=who.name) if who and who.named else decision


def damage_of(wanted: DiceWanted) -> DiceWanted | None:
    """The dice that may be given with an attack's own, in case it hits."""
    if (damage := wanted.terms.damage) is None:
        return None
    terms = Terms(wanted.terms.who, by_faces=False)
    return DiceWanted(wanted.ship, wanted.side, damage.dice, 6, damage.reason, "", terms)


def is_the_same_roll(one: DiceWanted, other: DiceWanted) -> bool:
    return (one.ship, one.side, one.count, one.reason) == (other.ship, other.side, other.count, other.reason)


def hits(wanted: DiceWanted, faces: list[int]) -> bool:
    check = wanted.terms.check
    return check is not None and check.resolve(faces).success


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
    return read_faces(text, wanted)


def read_faces(text: str, wanted: DiceWanted) -> list[int]:
    totals = totals_of(wanted)
    if text in map(str, totals):
        return _faces_for(int(text), wanted.count)
    words = re.split(r"[ ,+]+", text)
    if len(words) != wanted.count or not set(words) <= {str(face + 1) for face in range(wanted.sides)}:
        total = f" or their total from {totals[0]} to {totals[-1]}," if totals else ""
        raise IllegalOrder(f"Give {wanted.count} from 1 to {wanted.sides}, with spaces between,{total} or '{ROLL}'.")
    return [int(word) for word in words]
