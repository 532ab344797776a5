"""Searching a list, and turning the pages of one that is too long to show whole."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from anyascii import anyascii

from game.ui.nodes import Node
from game.ui.widgets import button, row, search_field, text

T = TypeVar("T")


class Search:
    """It finds what has all the words typed, whatever their case and accents."""

    def __init__(self, topic: str) -> None:
        self.topic = topic
        self.typed = ""

    def _type(self, typed: str) -> None:
        self.typed = typed

    def finds(self, *texts: str) -> bool:
        if not self.typed:
            return True
        within = anyascii(" ".join(texts)).casefold()
        return all(word in within for word in anyascii(self.typed).casefold().split())

    def view(self, found: Sequence[T] = (), take: Callable[[T], object] | None = None, focus: bool = False) -> Node:
        """Enter gives `take` the first of those `found`, once something has been typed."""
        take_first = partial(take, found[0]) if take and found and self.typed.strip() else None
        box = search_field(f"Search {self.topic}", self.typed, self._type, take_first, focus)
        return row(text("Search", "dim"), box, gap=8)


class Pages:
    """`topic` is what the list holds, such as "people"."""

    def __init__(self, topic: str, length: int) -> None:
        self.topic = topic
        self.length = length
        self._first = 0

    def turn_to(self, first: int) -> None:
        self._first = first

    @property
    def end(self) -> int:
        """How many items it takes to fill the list as far as this page."""
        return self._first + self.length

    def _first_of(self, count: int) -> int:
        return self._first if self._first < count else 0

    def shown(self, items: Sequence[T]) -> Sequence[T]:
        first = self._first_of(len(items))
        return items[first : first + self.length]

    def turner(self, count: int, by_keys: bool = True) -> Node | None:
        """Return the buttons that turn the page, if there are several. They go round from the last to the first."""
        if count <= self.length:
            return None
        first = self._first_of(count)
        starts = range(0, count, self.length)
        earlier, later = (partial(self.turn_to, starts[(starts.index(first) + way) % len(starts)]) for way in (-1, 1))
        up, down = ("PgUp", "PgDn") if by_keys else ("", "")
        return row(
            text(f"{first + 1} to {min(first + self.length, count)} of {count}", "dim", live=True, grow=1, width=120),
            button(f"Earlier {self.topic}", "Previous", earlier, key=up, spoken=f"Previous {self.topic}"),
            button(f"Later {self.topic}", "Next", later, key=down, spoken=f"Next {self.topic}"),
            wrap=True,
        )
