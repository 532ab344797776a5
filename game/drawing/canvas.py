"""Drawing, which lists marks for a painter. It needs no display."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from game.drawing import marks
from game.drawing.fonts import Face
from game.drawing.marks import Art, Figure, Mark, Place
from game.drawing.measuring import ASCENT, LEADING, MeasuredLine, measured
from game.drawing.rect import Anchor, Rect
from game.drawing.rect import Point as Point
from game.drawing.theme import Colour, Theme


def toward(point: Point, degrees: float, distance: float) -> Point:
    """Return the point at a distance along a bearing, clockwise from up."""
    angle = math.radians(degrees)
    return point[0] + distance * math.sin(angle), point[1] - distance * math.cos(angle)


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def short_of(start: Point, end: Point, distance: float) -> Point:
    """Return the point on the way from the start that is a distance before the end."""
    return toward(end, bearing(end, start), distance)


def place_of(rect: Rect) -> Place:
    return rect.x, rect.y, rect.w, rect.h


@lru_cache(maxsize=256)
def dart(colour: Colour) -> Figure:
    """Return an arrowhead that points up, with its tip in the middle."""
    barbs = [toward((0, 0), degrees, far) for degrees, far in ((155, 1), (180, 0.66), (205, 1))]
    return Figure((marks.Polygon(((0, 0), *barbs), colour),), 1.1)


class Canvas:
    def __init__(self, size: Point, theme: Theme) -> None:
        self.theme = theme
        self.begin(size)

    def begin(self, size: Point) -> None:
        """Start a new picture."""
        self.area = Rect(0, 0, *size)
        self.clip = self.area
        self.marks: list[Mark] = []

    def clip_to(self, rect: Rect) -> None:
        self.clip = rect
        self.marks.append(marks.Clip(place_of(rect)))

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        before = self.clip
        self.clip_to(rect.clip(before))
        yield
        self.clip_to(before)

    def measure(self, text: str, size: float = 14, face: Face = "regular", width: float = 0) -> Point:
        """Return the room that text takes, wrapped to a width if one is given."""
        return measured(text, size, face, width)[1:]

    def text(
        self,
        text: str,
        at: Point,
        size: float = 14,
        colour: Colour | None = None,
        face: Face = "regular",
        anchor: Anchor = "topleft",
        width: float = 0,
        wrap: bool = False,
    ) -> Rect:
        """Text that is wider than `width` is wrapped, or cut with an ellipsis."""
        lines, widest, height = measured(text, size, face, width, wrap)
        rect = Rect.at(at, (widest, height), anchor)
        for number, line in enumerate(lines):
            left = rect.right - line.width if line.right_to_left else rect.x
            self.measured_line(line, (left, rect.y + number * size * LEADING), size, face, colour or self.theme.ink)
        return rect

    def measured_line(self, line: MeasuredLine, corner: Point, size: float, face: Face, colour: Colour) -> None:
        if line.width:
            start = corner[0], corner[1] + size * ASCENT
            self.marks.append(marks.Text(line.text, start, line.width, size, face, colour, line.right_to_left))

    def plate(self, text: str, size: float) -> Point:
        """Return the room that a tag takes."""
        width, height = self.measure(text, size, "bold")
        return width + 10, height + 2

    def tag(self, text: str, at: Point, colour: Colour, size: float = 12, anchor: Anchor = "center") -> Rect:
        """Draw text on a small plate, to be read over the map."""
        rect = Rect.at(at, self.plate(text, size), anchor)
        self.box(rect, self.theme.panel, self.theme.wash(colour, 0.6), 4)
        self.text(text, rect.center, size, colour, "bold", "center")
        return rect

    def box(self, rect: Rect, fill: Colour | None, edge: Colour | None = None, radius: float = 0) -> None:
        if rect.w > 0 and rect.h > 0:
            self.marks.append(marks.Box(place_of(rect), fill, edge, radius))

    def bar(self, rect: Rect, share: float, colour: Colour) -> None:
        self.box(rect, self.theme.edge, radius=2)
        if share > 0:
            self.box(rect.resized(w=max(2, rect.w * min(1, share))), colour, radius=2)

    def line(self, start: Point, end: Point, colour: Colour, width: float = 1) -> None:
        self.marks.append(marks.Path((start, end), colour, width))

    def lines(
        self, points: Sequence[Point], colour: Colour, closed: bool = False, smooth: bool = True, width: float = 1
    ) -> None:
        if len(points) > 1:
            self.marks.append(marks.Path(tuple(points), colour, width, closed, smooth))

    def dashed(self, start: Point, end: Point, colour: Colour, width: float = 1, dash: float = 6) -> None:
        """Only the part that can be seen is drawn, so a very long line costs no more."""
        if seen := self.clip.part_of_line(start, end):
            count = max(1, round(math.dist(*seen) / (1.7 * dash)))
            self.marks.append(marks.Dashes(*seen, count, colour, width))

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        self.marks.append(marks.Polygon(tuple(points), colour))

    def pointer(self, tip: Point, degrees: float, size: float, colour: Colour) -> None:
        self.stamp(dart(colour), tip, size, round(degrees / 2) * 2)

    def arrow(self, start: Point, end: Point, colour: Colour, width: float = 2) -> None:
        self.line(start, short_of(start, end, min(5, math.dist(start, end))), colour, width)
        self.pointer(end, bearing(start, end), 5 + 2 * width, colour)

    def circle(self, at: Point, radius: float, colour: Colour, width: float = 0) -> None:
        self.marks.append(marks.Circle(at, radius, colour, width))

    def stamp(self, art: Art, at: Point, radius: float, degrees: float = 0) -> None:
        self.marks.append(marks.Stamp(art, radius, (at,), round(degrees) % 360))

    def stamp_all(self, art: Art, points: Sequence[Point], radius: float) -> None:
        self.marks.append(marks.Stamp(art, radius, tuple(points)))

    def veil(self, opacity: float = 0.78) -> None:
        """Dim all that has been drawn."""
        self.marks.append(marks.Veil(self.theme.ground, opacity))
