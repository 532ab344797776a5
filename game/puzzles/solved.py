"""Which puzzles the player has solved, and on which days the day's."""

from datetime import date, timedelta
from enum import StrEnum
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from game.folders import home
from game.puzzles.catalogue import built_in_puzzles, puzzle_of, today
from game.puzzles.puzzle import Puzzle
from game.saving import Autosaved, amend, still_unsaved

FILE = "puzzles.json"


class Standing(StrEnum):
    """The later ones are the better."""

    TRIED = "tried"  # it has had a wrong try, a hint or its solution shown
    SOLVED = "solved"
    FIRST_TRY = "first try"


class Solved(Struct):
    version: Literal[1] = 1
    puzzles: dict[str, Standing] = {}  # by id
    days: list[date] = []  # on which the day's puzzle was solved

    def has(self, puzzle: Puzzle) -> bool:
        return self.puzzles.get(puzzle.id) in (Standing.SOLVED, Standing.FIRST_TRY)

    def streak(self, day: date) -> int:
        """Count the days in a row on which the day's puzzle was solved. This day's may be still to do."""
        days = set(self.days)
        last = day if day in days else day - timedelta(1)
        count = 0
        while last - timedelta(count) in days:
            count += 1
        return count

    def next_after(self, puzzle: Puzzle | None) -> Puzzle | None:
        """Return the next in the list that is not solved, going round from its end. With no puzzle, the first."""
        puzzles = list(built_in_puzzles().values())
        if puzzle in puzzles:
            place = puzzles.index(puzzle)
            puzzles = puzzles[place + 1 :] + puzzles[:place]
        return next((each for each in puzzles if not self.has(each)), None)

    def join(self, other: "Solved") -> None:
        """Take in what another copy holds, keeping the better standing of each puzzle."""
        for id, standing in other.puzzles.items():
            self.puzzles[id] = max(standing, self.puzzles.get(id, standing), key=list(Standing).index)
        self.days = sorted({*self.days, *other.days})


def _path() -> Path:
    return home() / FILE


def _decoded(content: bytes) -> Solved:
    return msgspec.json.decode(content.decode("utf-8-sig"), type=Solved) if content else Solved()


def joined(ours: bytes, theirs: bytes) -> bytes:
    """Make one file of two. Raises ValueError if either cannot be read."""
    solved = _decoded(ours)
    solved.join(_decoded(theirs))
    return msgspec.json.format(msgspec.json.encode(solved))


class _News(Autosaved):
    """It is added to the file as that stands when it is written, so what another window has solved stays."""

    what = "Your progress in the puzzles"

    def __init__(self, solved: Solved) -> None:
        self.solved = solved

    def _write(self) -> None:
        amend(_path(), self._added)

    def _added(self, content: bytes) -> bytes:
        try:
            return joined(content, msgspec.json.encode(self.solved))
        except ValueError:
            return content


def load_solved() -> tuple[Solved, str]:
    """Return what is solved, and any trouble with the file. One that cannot be read is left alone."""
    waiting = still_unsaved(_News)
    solved = Solved()
    trouble = ""
    try:
        solved = _decoded(_path().read_bytes())
    except FileNotFoundError:
        pass
    except (OSError, ValueError):
        trouble = f"{_path()} is damaged, or needs a newer Sideslip, so what you solve is not being kept."
    for news in waiting:
        solved.join(news.solved)
    return solved, trouble


def note_tried(puzzle: Puzzle) -> None:
    """After this, a puzzle can no longer be solved at the first try."""
    if puzzle.id:
        _News(Solved(puzzles={puzzle.id: Standing.TRIED})).save()


def note_solved(puzzle: Puzzle, begun: date) -> None:
    """The day's puzzle counts for the day on which it was begun, even if it is finished after midnight."""
    if puzzle.id:
        standing = Standing.SOLVED if puzzle.id in load_solved()[0].puzzles else Standing.FIRST_TRY
        days = [day for day in (begun, today()) if puzzle_of(day) == puzzle]
        _News(Solved(puzzles={puzzle.id: standing}, days=days)).save()
