"""What a canvas draws on: a few kinds of mark, placed in pixels."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

import pygame
from pygame import Rect, Surface

from game.drawing.theme import Colour

Point = tuple[float, float]
INKED = 0.6  # of each step of a dashed line


class Paper(Protocol):
    """A width of 0 fills a shape. A sprite must not change once it has been drawn."""

    @property
    def size(self) -> tuple[int, int]: ...

    @property
    def clip(self) -> Rect: ...

    def set_clip(self, rect: Rect) -> None: ...

    def sprite(self, sprite: Surface, corner: tuple[int, int]) -> None: ...

    def sprites(self, sprites: Sequence[Surface], corners: Sequence[Point]) -> None: ...

    def backdrop(self, sprite: Surface) -> None:
        """Stretch a small, soft picture over the whole paper."""

    def veil(self, colour: Colour, strength: int) -> None: ...

    def box(self, rect: Rect, colour: Colour, width: int, radius: int) -> None: ...

    def line(self, start: Point, end: Point, colour: Colour, width: int) -> None: ...

    def dashes(self, start: Point, end: Point, count: int, colour: Colour, width: int) -> None: ...

    def lines(self, points: Sequence[Point], colour: Colour, closed: bool, width: int, smooth: bool) -> None: ...

    def polygon(self, points: Sequence[Point], colour: Colour) -> None: ...

    def circle(self, at: Point, radius: float, colour: Colour, width: int) -> None: ...


@lru_cache(maxsize=3)
def _stretched(sprite: Surface, size: tuple[int, int]) -> Surface:
    return pygame.transform.smoothscale(sprite, size)


@lru_cache(maxsize=1)
def _veil(size: tuple[int, int], colour: Colour, strength: int) -> Surface:
    veil = Surface(size, pygame.SRCALPHA)
    veil.fill((*colour, strength))
    return veil


class Pixels:
    """Paper that is a pygame surface."""

    def __init__(self, surface: Surface) -> None:
        self.surface = surface

    @property
    def size(self) -> tuple[int, int]:
        return self.surface.size

    @property
    def clip(self) -> Rect:
        return self.surface.get_clip()

    def set_clip(self, rect: Rect) -> None:
        self.surface.set_clip(rect)

    def sprite(self, sprite: Surface, corner: tuple[int, int]) -> None:
        self.surface.blit(sprite, corner)

    def sprites(self, sprites: Sequence[Surface], corners: Sequence[Point]) -> None:
        self.surface.fblits(zip(sprites, corners, strict=True))

    def backdrop(self, sprite: Surface) -> None:
        self.surface.blit(_stretched(sprite, self.size))

    def veil(self, colour: Colour, strength: int) -> None:
        self.surface.blit(_veil(self.size, colour, strength))

    def box(self, rect: Rect, colour: Colour, width: int, radius: int) -> None:
        pygame.draw.rect(self.surface, colour, rect, width, radius)

    def line(self, start: Point, end: Point, colour: Colour, width: int) -> None:
        pygame.draw.aaline(self.surface, colour, start, end, width)

    def dashes(self, start: Point, end: Point, count: int, colour: Colour, width: int) -> None:
        x, y = start
        dx = (end[0] - x) / count
        dy = (end[1] - y) / count
        for _ in range(count):
            pygame.draw.aaline(self.surface, colour, (x, y), (x + INKED * dx, y + INKED * dy), width)
            x += dx
            y += dy

    def lines(self, points: Sequence[Point], colour: Colour, closed: bool, width: int, smooth: bool) -> None:
        if not smooth:
            pygame.draw.lines(self.surface, colour, closed, points, width)
        elif width == 1:
            pygame.draw.aalines(self.surface, colour, closed, points)
        else:
            for start, end in zip(points, [*points[1:], points[0]] if closed else points[1:], strict=False):
                self.line(start, end, colour, width)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        pygame.draw.polygon(self.surface, colour, points)
        pygame.draw.aalines(self.surface, colour, True, points)

    def circle(self, at: Point, radius: float, colour: Colour, width: int) -> None:
        pygame.draw.aacircle(self.surface, colour, at, radius, width)
