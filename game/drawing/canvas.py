"""Drawing in layout units, which the scale turns into pixels. It needs no display."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import pygame
from pygame import FRect, Surface

from game.drawing.fonts import Face
from game.drawing.lettering import Lettering, letter
from game.drawing.paper import Paper
from game.drawing.paper import Point as Point
from game.drawing.theme import Colour, Theme

FINE = 4


def toward(point: Point, degrees: float, distance: float) -> Point:
    """The point at a distance along a bearing, clockwise from up."""
    angle = math.radians(degrees)
    return point[0] + distance * math.sin(angle), point[1] - distance * math.cos(angle)


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def blank(radius: int, colour: Colour) -> tuple[Surface, Point]:
    """A clear surface for a sprite, FINE times too large, and its middle."""
    large = Surface((2 * radius * FINE,) * 2, pygame.SRCALPHA)
    large.fill((*colour, 0))
    return large, (radius * FINE, radius * FINE)


def shrunk(large: Surface) -> Surface:
    return pygame.transform.smoothscale_by(large, 1 / FINE)


@lru_cache(maxsize=2048)
def _dart(degrees: int, size: int, colour: Colour) -> Surface:
    large, tip = blank(size + 1, colour)
    barbs = [toward(tip, degrees + turn, size * share * FINE) for turn, share in ((155, 1), (180, 0.66), (205, 1))]
    pygame.draw.polygon(large, colour, [tip, *barbs])
    return shrunk(large)


class Canvas:
    def __init__(self, paper: Paper, scale: float, theme: Theme) -> None:
        self.paper = paper
        self.scale = scale
        self.theme = theme

    @property
    def area(self) -> FRect:
        width, height = self.paper.size
        return FRect(0, 0, width / self.scale, height / self.scale)

    def pixels(self, rect: FRect) -> pygame.Rect:
        left, top, right, bottom = (round(edge * self.scale) for edge in (*rect.topleft, *rect.bottomright))
        return pygame.Rect(left, top, right - left, bottom - top)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        scale = self.scale
        return [(x * scale, y * scale) for x, y in points]

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        before = self.paper.clip
        self.paper.set_clip(self.pixels(rect).clip(before))
        yield
        self.paper.set_clip(before)

    def _letter(self, text: str, size: float, colour: Colour | None, face: Face, width: float, wrap: bool) -> Lettering:
        pixels = max(1, int(width * self.scale)) if width else 0
        return letter(text, face, round(size * self.scale), colour or self.theme.ink, pixels, wrap)

    def lettering(
        self, text: str, size: float, colour: Colour | None, face: Face, width: float, wrap: bool = False
    ) -> Surface:
        return self._letter(text, size, colour, face, width, wrap).image

    def measure(self, text: str, size: float = 14, face: Face = "regular", width: float = 0) -> Point:
        """The room that text takes, wrapped to a width if one is given."""
        image, height = self._letter(text, size, None, face, width, wrap=bool(width))
        return image.width / self.scale, height / self.scale

    def text(
        self,
        text: str,
        at: Point,
        size: float = 14,
        colour: Colour | None = None,
        face: Face = "regular",
        anchor: str = "topleft",
        width: float = 0,
        wrap: bool = False,
    ) -> FRect:
        """Text that is wider than `width` is wrapped, or cut with an ellipsis."""
        image, height = self._letter(text, size, colour, face, width, wrap)
        rect = FRect(0, 0, image.width / self.scale, height / self.scale)
        setattr(rect, anchor, at)
        self.paper.sprite(image, (round(rect.x * self.scale), round(rect.y * self.scale)))
        return rect

    def paragraph(self, text: str, rect: FRect, size: float, colour: Colour | None = None) -> FRect:
        """Text wrapped into a rect, and cut with an ellipsis if it is too long for that."""
        words = text.split(" ")

        def first(count: int) -> str:
            return text if count == len(words) else " ".join(words[:count]) + "…"

        def height(count: int) -> float:
            return self.measure(first(count), size, width=rect.w)[1]

        fits = height(len(words)) <= rect.h
        count = len(words) if fits else max(1, bisect_right(range(1, len(words)), rect.h, key=height))
        return self.text(first(count), rect.topleft, size, colour, width=rect.w, wrap=True)

    def plate(self, text: str, size: float) -> FRect:
        """The room that a tag takes."""
        return FRect((0, 0), self.measure(text, size, "bold")).inflate(10, 2)

    def tag(self, text: str, at: Point, colour: Colour, size: float = 12, anchor: str = "center") -> FRect:
        """Text on a small plate, to be read over the map."""
        rect = self.plate(text, size)
        setattr(rect, anchor, at)
        self.box(rect, self.theme.panel, self.theme.wash(colour, 0.6), 4)
        self.text(text, rect.center, size, colour, "bold", "center")
        return rect

    def box(self, rect: FRect, fill: Colour | None, edge: Colour | None = None, radius: float = 0) -> None:
        pixels = self.pixels(rect)
        corner = round(radius * self.scale)
        if fill:
            self.paper.box(pixels, fill, 0, corner)
        if edge:
            self.paper.box(pixels, edge, max(1, int(self.scale)), corner)

    def bar(self, rect: FRect, share: float, colour: Colour) -> None:
        self.box(rect, self.theme.edge, radius=2)
        if share > 0:
            self.box(FRect(rect.topleft, (max(2, rect.w * min(1, share)), rect.h)), colour, radius=2)

    def _thickness(self, width: float) -> int:
        return max(1, int(width * self.scale + 0.3))

    def line(self, start: Point, end: Point, colour: Colour, width: float = 1) -> None:
        scale = self.scale
        ends = (start[0] * scale, start[1] * scale), (end[0] * scale, end[1] * scale)
        self.paper.line(*ends, colour, self._thickness(width))

    def lines(
        self, points: Sequence[Point], colour: Colour, closed: bool = False, smooth: bool = True, width: float = 1
    ) -> None:
        if len(points) > 1:
            self.paper.lines(self._scaled(points), colour, closed, self._thickness(width), smooth)

    def dashed(self, start: Point, end: Point, colour: Colour, width: float = 1, dash: float = 6) -> None:
        """Only the part that can be seen is drawn, so a very long line costs no more."""
        scale = self.scale
        if seen := FRect(self.paper.clip).clipline(start[0] * scale, start[1] * scale, end[0] * scale, end[1] * scale):
            count = max(1, round(math.dist(*seen) / (1.7 * dash * scale)))
            self.paper.dashes(seen[0], seen[1], count, colour, self._thickness(width))

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        self.paper.polygon(self._scaled(points), colour)

    def pointer(self, tip: Point, degrees: float, size: float, colour: Colour) -> None:
        self.stamp(_dart(round(degrees / 2) * 2 % 360, round(size * self.scale), colour), tip)

    def arrow(self, start: Point, end: Point, colour: Colour, width: float = 2) -> None:
        self.line(start, toward(end, bearing(end, start), min(5, math.dist(start, end))), colour, width)
        self.pointer(end, bearing(start, end), 5 + 2 * width, colour)

    def circle(self, at: Point, radius: float, colour: Colour, width: float = 0) -> None:
        ring = max(1, round(width * self.scale)) if width else 0
        self.paper.circle((at[0] * self.scale, at[1] * self.scale), radius * self.scale, colour, ring)

    def stamp(self, sprite: Surface, at: Point) -> None:
        """Centre a sprite, made in pixels, on a point."""
        corner = round(at[0] * self.scale - sprite.width / 2), round(at[1] * self.scale - sprite.height / 2)
        self.paper.sprite(sprite, corner)

    def stamp_all(self, sprites: Sequence[Surface], points: Sequence[Point]) -> None:
        """Centre each sprite on its point. They must be squares of one size."""
        scale = self.scale
        half = sprites[0].width / 2 - 0.5
        self.paper.sprites(sprites, [(x * scale - half, y * scale - half) for x, y in points])

    def veil(self, strength: int = 200) -> None:
        """Dim all that has been drawn."""
        self.paper.veil(self.theme.ground, strength)
