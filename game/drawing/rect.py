"""Points and rectangles. Across is x, and down is y."""

from collections.abc import Iterable, Iterator
from typing import Final, Literal

Point = tuple[float, float]
Anchor = Literal[
    "topleft", "midtop", "topright", "midleft", "center", "midright", "bottomleft", "midbottom", "bottomright"
]
ANCHORS: dict[Anchor, Point] = {
    "topleft": (0, 0),
    "midtop": (0.5, 0),
    "topright": (1, 0),
    "midleft": (0, 0.5),
    "center": (0.5, 0.5),
    "midright": (1, 0.5),
    "bottomleft": (0, 1),
    "midbottom": (0.5, 1),
    "bottomright": (1, 1),
}
"""How far across and down a rectangle each one is."""


class Rect:
    """A rectangle never changes: each method that would change it returns another."""

    __slots__ = ("bottom", "h", "right", "w", "x", "y")

    def __init__(self, x: float = 0, y: float = 0, w: float = 0, h: float = 0) -> None:
        self.x: Final = x
        self.y: Final = y
        self.w: Final = w
        self.h: Final = h
        self.right: Final = x + w
        self.bottom: Final = y + h

    @staticmethod
    def at(point: Point, size: Point, anchor: Anchor = "topleft") -> "Rect":
        """Return the rectangle of a size that has its anchor on a point."""
        across, down = ANCHORS[anchor]
        width, height = size
        return Rect(point[0] - across * width, point[1] - down * height, width, height)

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.w, self.h))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rect) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"Rect{tuple(self)}"

    @property
    def size(self) -> Point:
        return self.w, self.h

    @property
    def is_empty(self) -> bool:
        return self.w <= 0 or self.h <= 0

    @property
    def centerx(self) -> float:
        return self.x + self.w / 2

    @property
    def centery(self) -> float:
        return self.y + self.h / 2

    @property
    def center(self) -> Point:
        return self.centerx, self.centery

    @property
    def topleft(self) -> Point:
        return self.x, self.y

    @property
    def midtop(self) -> Point:
        return self.centerx, self.y

    @property
    def topright(self) -> Point:
        return self.right, self.y

    @property
    def midleft(self) -> Point:
        return self.x, self.centery

    @property
    def midright(self) -> Point:
        return self.right, self.centery

    @property
    def bottomleft(self) -> Point:
        return self.x, self.bottom

    @property
    def midbottom(self) -> Point:
        return self.centerx, self.bottom

    @property
    def bottomright(self) -> Point:
        return self.right, self.bottom

    def move(self, across: float, down: float) -> "Rect":
        return Rect(self.x + across, self.y + down, self.w, self.h)

    def inflate(self, wider: float, taller: float) -> "Rect":
        return Rect(self.x - wider / 2, self.y - taller / 2, self.w + wider, self.h + taller)

    def resized(self, w: float | None = None, h: float | None = None) -> "Rect":
        """Return one with the same top left corner."""
        return Rect(self.x, self.y, self.w if w is None else w, self.h if h is None else h)

    def moved_into(self, other: "Rect") -> "Rect":
        x = max(other.x, min(self.x, other.right - self.w))
        y = max(other.y, min(self.y, other.bottom - self.h))
        return Rect(x, y, self.w, self.h)

    def clip(self, other: "Rect") -> "Rect":
        """Return the part that the two share, which may be empty."""
        x = max(self.x, other.x)
        y = max(self.y, other.y)
        return Rect(x, y, max(0, min(self.right, other.right) - x), max(0, min(self.bottom, other.bottom) - y))

    def nearest_to(self, point: Point) -> Point:
        return min(max(point[0], self.x), self.right), min(max(point[1], self.y), self.bottom)

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def contains(self, other: "Rect") -> bool:
        return self.x <= other.x and self.y <= other.y and other.right <= self.right and other.bottom <= self.bottom

    def overlaps(self, other: "Rect") -> bool:
        return self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom

    def overlaps_any(self, others: Iterable["Rect"]) -> bool:
        left, top, right, bottom = self.x, self.y, self.right, self.bottom
        for each in others:  # noqa: SIM110 - any() takes twice as long
            if left < each.right and each.x < right and top < each.bottom and each.y < bottom:
                return True
        return False

    def overlapped(self, others: Iterable["Rect"]) -> list["Rect"]:
        """Return those that it overlaps."""
        left, top, right, bottom = self.x, self.y, self.right, self.bottom
        return [
            each for each in others if left < each.right and each.x < right and top < each.bottom and each.y < bottom
        ]

    def part_of_line(self, start: Point, end: Point) -> tuple[Point, Point] | None:
        """Return the part of a line that is inside, if any is."""
        if self.holds(start) and self.holds(end):
            return start, end
        first, last = 0.0, 1.0
        x, y = start
        dx = end[0] - x
        dy = end[1] - y
        for begin, change, low, high in ((x, dx, self.x, self.right), (y, dy, self.y, self.bottom)):
            if change:
                enters, leaves = sorted(((low - begin) / change, (high - begin) / change))
                first = max(first, enters)
                last = min(last, leaves)
            elif not low <= begin <= high:
                return None
        return ((x + dx * first, y + dy * first), (x + dx * last, y + dy * last)) if first < last else None
