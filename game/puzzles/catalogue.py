"""The puzzles that come with the game, and which of them is the day's."""

import zlib
from datetime import date
from functools import cache
from pathlib import Path

import msgspec

from game.content.catalogue import find
from game.errors import Refusal
from game.folders import ASSETS
from game.puzzles.puzzle import Puzzle

PUZZLES = ASSETS / "puzzles.jsonl"


def read_puzzles(path: Path) -> list[Puzzle]:
    return msgspec.json.Decoder(Puzzle).decode_lines(path.read_bytes())


@cache
def built_in_puzzles() -> dict[str, Puzzle]:
    """They are by id, theme by theme, and in each theme the easiest come first."""
    return {puzzle.id: puzzle for puzzle in read_puzzles(PUZZLES)}


def puzzle_called(id: str) -> Puzzle:
    if puzzle := find(id, built_in_puzzles()):
        return puzzle
    raise Refusal(f"There is no puzzle {id[:60]!r}. An id looks like {next(iter(built_in_puzzles()))}.")


def today() -> date:
    """Return the date where the player is."""
    return date.today()


def puzzle_of(day: date) -> Puzzle:
    """Every puzzle has its day before any comes again, in an order that mixes the themes and the grades."""
    ids = sorted(built_in_puzzles(), key=lambda id: zlib.crc32(id.encode()))
    return built_in_puzzles()[ids[day.toordinal() % len(ids)]]


def title_of(puzzle: Puzzle) -> str:
    """Such as "Make orbit 7". One that is not built in has no number."""
    ids = [each.id for each in built_in_puzzles().values() if each.theme is puzzle.theme]
    return f"{puzzle.theme.label} {ids.index(puzzle.id) + 1}" if puzzle.id in ids else puzzle.theme.label
