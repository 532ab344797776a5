"""A list that may be too long to show whole."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from game.ui.nodes import Node
from game.ui.widgets import button, row, text

T = TypeVar("T")


class Pages:
    """`topic` is what the list holds, such as "people"."""

    def __init__(self, topic: str, length: int) -> None:
        self.topic = topic
        self.length = length
        self._first = 0

    def turn_to(self, first: int) -> None:
        self._first = first

    def _first_of(self, count: int) -> int:
        return self._first if self._first < count else 0

    def shown(self, items: Sequence[T]) -> Sequence[T]:
        first = self._first_of(len(items))
        return items[first : first + self.length]

    def turner(self, count: int, key: str = "") -> Node | None:
        """Return the buttons that turn the page, if there are several. They go round from the last to the first."""
        if count <= self.length:
            return None
        first = self._first_of(count)
        starts = range(0, count, self.length)
        earlier, later = (partial(self.turn_to, starts[(starts.index(first) + way) % len(starts)]) for way in (-1, 1))
        return row(
            text(f"{first + 1} to {min(first + self.length, count)} of {count}", "dim", live=True, grow=1, width=100),
            button(f"Earlier {self.topic}", "Earlier", earlier, spoken=f"Earlier {self.topic}"),
            button(f"Later {self.topic}", "Later", later, key=key, spoken=f"Later {self.topic}"),
            wrap=True,
        )
