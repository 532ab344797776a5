"""Reads a turn's orders from text. Whether the ship can carry them out is not judged here."""

import re

from game.errors import IllegalOrder
from game.rules.bands.cepheus.actions import ACTIONS
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.command import station_called
from game.rules.bands.cepheus.engineering import carried
from game.rules.bands.cepheus.orders import (
    ANY_VERB,
    CrewOrders,
    Delay,
    LetTheTurnPass,
    Part,
    Repeat,
    TurnOrder,
    Verb,
    verb_and_words,
)

_TARGET = "target"
_TAKE_WORDS = Verb.RELOAD, Verb.SPEED, Verb.POST, Verb.REPAIR, Verb.LAUNCH, Verb.RECOVER  # other than a target
_PART = re.compile(f"({_TARGET}|{ANY_VERB})(?: (.+))?")


def read_order(board: CepheusBoard, index: int, text: str) -> TurnOrder:
    """The order that a lower-case text gives. Raises IllegalOrder if it gives none."""
    match text.split(" ", 2):
        case ["repeat"]:
            return Repeat()
        case ["delay"]:
            return Delay()
        case ["delay", "after", ship]:
            return Delay(board.find(ship))
        case ["delay", "to", "next turn"]:
            return LetTheTurnPass()
        case ["delay", *_]:
            raise IllegalOrder("Say 'delay', 'delay after' and a ship, or 'delay to next turn'.")
    return read_crew_orders(board, index, text)


def read_crew_orders(board: CepheusBoard, index: int, text: str) -> CrewOrders:
    clauses = split_order(board, index, text)
    targets = [clause.removeprefix(f"{_TARGET} ") for clause in clauses if clause.startswith(f"{_TARGET} ")]
    if not text.strip() or len(targets) > 1:
        raise IllegalOrder("Give actions such as 'target 2, range short, evade, fire', or 'repeat', or 'pass'.")
    parts = tuple(read_part(board, index, clause) for clause in clauses if not clause.startswith(f"{_TARGET} "))
    return CrewOrders(parts, board.find(targets[0]) if targets else None)


def read_part(board: CepheusBoard, index: int, clause: str) -> Part:
    verb, words = verb_and_words(clause)
    if words and verb is Verb.COORDINATE:
        return Part(verb, station_called(words) or words)
    if words and not (verb in _TAKE_WORDS or ACTIONS[verb].targeted):
        raise IllegalOrder(f"'{verb}' takes nothing after it.")
    return Part.parse(board, index, clause)


def split_order(board: CepheusBoard, index: int, text: str) -> list[str]:
    """An order's clauses. A comma or semicolon ends one, unless it is in the name of a ship or a craft."""
    names = [*(ship.name for ship in board.ships), *board.ships[index].craft]
    most_in_a_name = max(name.count(",") + name.count(";") for name in names)
    pieces = re.findall("[^,;]*[,;]", text + ",")
    clauses = []
    while pieces:
        sizes = range(min(most_in_a_name + 1, len(pieces)), 1, -1)
        size = next((n for n in sizes if _ends_in_a_name(board, index, _joined(pieces[:n]))), 1)
        clauses.append(_joined(pieces[:size]))
        del pieces[:size]
    return [clause for clause in clauses if clause and clause != "pass"]


def _joined(pieces: list[str]) -> str:
    """The pieces as one clause, without the comma that ends the last."""
    return "".join(pieces)[:-1].strip()


def _ends_in_a_name(board: CepheusBoard, index: int, clause: str) -> bool:
    """A number before a comma is always a ship's number, so the game's own orders mean the same whatever the names."""
    found = _PART.fullmatch(clause)
    if not found or not found[2]:
        return False
    verb, words = found.groups()
    if verb == Verb.LAUNCH:
        return carried(board.ships[index], words) is not None
    if verb == Verb.FIRE:
        words = f" {words}".partition(" at ")[2]
    names_a_ship = verb in (_TARGET, Verb.RECOVER) or (ACTIONS[Verb(verb)].targeted and verb != Verb.RANGE)
    if not names_a_ship or not words or re.match(r"\d+ ?[,;]", words):
        return False
    try:
        board.find(words)
    except IllegalOrder:
        return False
    return True
