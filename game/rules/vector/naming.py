"""Ships' names in orders. A name may hold commas, or words and signs that an order uses too."""

import re

from game.engine.board import QUOTES, spoken
from game.rules.vector.board import VectorBoard

_BEFORE = re.compile(r"\b(?:ram|board|at|lock|on|of) ")
_AFTER = re.compile(r"(?= ?[,;]| ?\+ ?[0-9]+$| instead of | aiming for |$)")
_AIMED_AND_HELPED = r"(?: aiming for (?:drive|sensors|gun [0-9]+))?(?: \+[0-9]+)?"
_DECLARED = r"(?:, (?:sand|deploy|abandon|ram [0-9]+|board [0-9]+))*"
_ALREADY_NUMBERED = re.compile(f"[0-9]+(?:{_AIMED_AND_HELPED}|{_DECLARED})")
_LONGEST = 200  # characters that a name could take, with its accents typed separately


def _plain(words: str) -> str:
    return spoken(words).strip(QUOTES)


def with_numbers(board: VectorBoard, order: str) -> str:
    """The order with a number in place of each ship's name, taking the longest name that fits.

    A name that two ships share, or that is itself a number, is left for `Board.find`.
    """
    done = ""
    rest = order
    names = list[str]()
    while (keyword := _BEFORE.search(rest)) and not _ALREADY_NUMBERED.fullmatch(rest, keyword.end()):
        done += rest[: keyword.end()]
        rest = rest[keyword.end() :]
        names = names or [_plain(ship.name) for ship in board.ships]
        for end in reversed([found.start() for found in _AFTER.finditer(rest[:_LONGEST])]):
            name = _plain(rest[:end])
            if names.count(name) == 1 and not name.isdecimal():
                done += str(names.index(name) + 1)
                rest = rest[end:]
                break
    return done + rest
