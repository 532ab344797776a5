"""What is said at a hosted table, and where people are pointing."""

import time
from collections import deque
from typing import NamedTuple

from game.hosting.places import Place

MOST_TALK = 200  # lines that are kept
LONGEST_REMARK = 120
POINTER_SECONDS = 6


class Remark(NamedTuple):
    speaker: str  # empty for the table's own news
    side: int | None
    text: str
    turn: int
    version: int  # of the table, just after it was made
    only_for: Place | None

    def __str__(self) -> str:
        return f"{self.speaker}: {self.text}" if self.speaker else self.text


class Pointer(NamedTuple):
    """Where on the board someone is pointing."""

    position: int | tuple[int, int]
    side: int | None
    made_at: float  # by `time.monotonic`

    @property
    def age(self) -> float:
        return time.monotonic() - self.made_at


class Talk:
    def __init__(self) -> None:
        self.remarks = deque[Remark](maxlen=MOST_TALK)
        self._pointers: dict[str, Pointer] = {}  # by the name of whoever points

    def point_at(self, position: int | tuple[int, int], name: str, side: int | None) -> None:
        self._pointers[name] = Pointer(position, side, time.monotonic())

    def pointers(self) -> dict[str, Pointer]:
        """Return those that still show, by who is pointing."""
        return {name: pointer for name, pointer in self._pointers.items() if pointer.age < POINTER_SECONDS}

    def forget_the_news(self) -> None:
        """Keep only what people have said."""
        self.remarks = deque((each for each in self.remarks if each.speaker), MOST_TALK)
