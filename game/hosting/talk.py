"""What is said at a hosted table, and where people are pointing."""

import time
from collections import deque
from typing import NamedTuple

from game.hosting.places import Place

MOST_TALK = 200  # lines that are kept


class Remark(NamedTuple):
    speaker: str  # empty for the table's own news
    side: int | None
    text: str
    turn: int
    version: int  # of the table, just after it was made
    only_for: Place | None


class Mark(NamedTuple):
    """A place on the board that someone is pointing at."""

    position: int | tuple[int, int]
    side: int | None
    made_at: float  # by `time.monotonic`


class Talk:
    def __init__(self) -> None:
        self.remarks = deque[Remark](maxlen=MOST_TALK)
        self.marks: dict[str, Mark] = {}  # by the name of whoever points

    def point_at(self, position: int | tuple[int, int], name: str, side: int | None) -> None:
        self.marks[name] = Mark(position, side, time.monotonic())

    def forget_the_news(self) -> None:
        """Keep only what people have said."""
        self.remarks = deque((each for each in self.remarks if each.speaker), MOST_TALK)
