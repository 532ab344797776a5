"""Paints marks on a pygame surface."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

import pygame
from pygame import Surface

from game.drawing import marks
from game.drawing.marks import INKED, Mark, Place
from game.drawing.rect import Point
from game.export.bitmaps import sprites
from game.export.bitmaps.lettering import letter


class Painter:
    """The scale is in pixels to a unit. The origin is in pixels, and nothing is painted outside the surface's clip."""

    def __init__(self, surface: Surface, scale: float, origin: Point = (0, 0)) -> None:
        self._surface = surface
        self._scale = scale
        self._left, self._top = origin
        self._bounds = surface.get_clip()

    def paint(self, picture: Iterable[Mark]) -> None:
        for mark in picture:
            _PAINTERS[type(mark)](self, mark)
        self._surface.set_clip(self._bounds)

    def _point(self, point: Point) -> Point:
        return self._left + point[0] * self._scale, self._top + point[1] * self._scale

    def _points(self, points: Sequence[Point]) -> list[Point]:
        scale, left, top = self._scale, self._left, self._top
        return [(left + x * scale, top + y * scale) for x, y in points]

    def pixels(self, place: Place) -> pygame.Rect:
        x, y, width, height = place
        scale = self._scale
        left = round(self._left + x * scale)
        top = round(self._top + y * scale)
        right = round(self._left + (x + width) * scale)
        bottom = round(self._top + (y + height) * scale)
        return pygame.Rect(left, top, right - left, bottom - top)

    def _thickness(self, width: float) -> int:
        return max(1, int(width * self._scale + 0.3))

    def _clip(self, mark: marks.Clip) -> None:
        self._surface.set_clip(self.pixels(mark.place).clip(self._bounds))

    def _box(self, mark: marks.Box) -> None:
        rect = self.pixels(mark.place)
        corner = round(mark.radius * self._scale)
        if mark.fill:
            pygame.draw.rect(self._surface, mark.fill, rect, 0, corner)
        if mark.edge:
            pygame.draw.rect(self._surface, mark.edge, rect, max(1, int(self._scale)), corner)

    def _path(self, mark: marks.Path) -> None:
        points = self._points(mark.points)
        width = self._thickness(mark.width)
        if not mark.smooth:
            pygame.draw.lines(self._surface, mark.colour, mark.closed, points, width)
        elif width == 1:
            pygame.draw.aalines(self._surface, mark.colour, mark.closed, points)
        else:
            for start, end in pairwise([*points, points[0]] if mark.closed else points):
                pygame.draw.aaline(self._surface, mark.colour, start, end, width)

    def _dashes(self, mark: marks.Dashes) -> None:
        (x, y), end = self._points((mark.start, mark.end))
        dx = (end[0] - x) / mark.count
        dy = (end[1] - y) / mark.count
        width = self._thickness(mark.width)
        for _ in range(mark.count):
            pygame.draw.aaline(self._surface, mark.colour, (x, y), (x + INKED * dx, y + INKED * dy), width)
            x += dx
            y += dy

    def _polygon(self, mark: marks.Polygon) -> None:
        points = self._points(mark.points)
        pygame.draw.polygon(self._surface, mark.colour, points)
        pygame.draw.aalines(self._surface, mark.colour, True, points)

    def _circle(self, mark: marks.Circle) -> None:
        ring = max(1, round(mark.width * self._scale)) if mark.width else 0
        pygame.draw.aacircle(self._surface, mark.colour, self._point(mark.at), mark.radius * self._scale, ring)

    def _text(self, mark: marks.Text) -> None:
        scale = self._scale
        widest = math.ceil(mark.width * scale) + 1
        size = max(1, round(mark.size * scale))
        image, ascent = letter(mark.text, mark.face, size, mark.colour, widest, mark.right_to_left)
        left, baseline = self._point(mark.at)
        self._surface.blit(image, (round(left), round(baseline) - ascent))

    def _stamp(self, mark: marks.Stamp) -> None:
        radius = mark.radius * self._scale
        sprite = sprites.sprite(mark.art, max(0.5, round(2 * radius) / 2), mark.degrees)
        scale = self._scale
        left = self._left - sprite.width / 2 + 0.5
        top = self._top - sprite.height / 2 + 0.5
        self._surface.fblits([(sprite, (left + x * scale, top + y * scale)) for x, y in mark.points])

    def _backdrop(self, mark: marks.Backdrop) -> None:
        rect = self.pixels(mark.place)
        self._surface.blit(sprites.backdrop(mark.art, rect.size), rect)

    def _grid(self, mark: marks.Grid) -> None:
        rect = self.pixels(mark.place)
        pitch = mark.pitch * self._scale
        across = math.sqrt(3) * pitch
        through_x, through_y = self._point(mark.through)
        strip = sprites.grid_strip(pitch, rect.h, mark.colour, mark.ground)
        x = rect.x + (through_x - rect.x) % across - across
        y = round(rect.y + (through_y - rect.y) % pitch - pitch)
        while x < rect.right:
            self._surface.blit(strip, (round(x), y))
            x += across

    def _veil(self, mark: marks.Veil) -> None:
        self._surface.blit(sprites.veil(self._surface.size, mark.colour, mark.opacity))


_PAINTERS: dict[type[Mark], Callable[[Painter, Any], None]] = {
    marks.Clip: Painter._clip,
    marks.Box: Painter._box,
    marks.Path: Painter._path,
    marks.Dashes: Painter._dashes,
    marks.Polygon: Painter._polygon,
    marks.Circle: Painter._circle,
    marks.Text: Painter._text,
    marks.Stamp: Painter._stamp,
    marks.Backdrop: Painter._backdrop,
    marks.Grid: Painter._grid,
    marks.Veil: Painter._veil,
}
