"""Art as pygame surfaces, each made once for its size and angle."""

import math
from functools import lru_cache

import pygame
from pygame import Surface

from game.drawing import marks
from game.drawing.marks import Art, Bitmap, Figure
from game.drawing.theme import Colour
from game.export.bitmaps.lettering import letter

FINE = 4  # a figure is painted so many times too large and then shrunk, which smooths its edges


@lru_cache(maxsize=256)
def _surface_of(bitmap: Bitmap) -> Surface:
    source = pygame.image.frombytes(bitmap.rgba, (bitmap.width, bitmap.height), "RGBA")
    return source.convert(Surface((1, 1), pygame.SRCALPHA))


@lru_cache(maxsize=4)
def backdrop(bitmap: Bitmap, size: tuple[int, int]) -> Surface:
    """It is opaque, and so quick to copy."""
    return pygame.transform.smoothscale(_surface_of(bitmap).convert(Surface((1, 1), depth=32)), size)


def _stretched(bitmap: Bitmap, pixels: int) -> Surface:
    if bitmap.crisp:
        return pygame.transform.scale_by(_surface_of(bitmap), max(1, pixels // bitmap.width))
    return pygame.transform.smoothscale(_surface_of(bitmap), (pixels, pixels))


def _enlarged(figure: Figure, radius: float) -> Surface:
    half = math.ceil(figure.reach * radius) * FINE
    unit = radius * FINE
    large = Surface((2 * half, 2 * half), pygame.SRCALPHA)
    large.fill((*getattr(figure.marks[0], "colour", (0, 0, 0)), 0))  # or its edges would shrink to grey

    def placed(point: marks.Point) -> marks.Point:
        return half + point[0] * unit, half + point[1] * unit

    for mark in figure.marks:
        match mark:
            case marks.Polygon():
                pygame.draw.polygon(large, mark.colour, [*map(placed, mark.points)])
            case marks.Path():
                pygame.draw.lines(
                    large, mark.colour, mark.closed, [*map(placed, mark.points)], round(mark.width * unit)
                )
            case marks.Circle():
                pygame.draw.circle(large, mark.colour, placed(mark.at), mark.radius * unit, round(mark.width * unit))
            case marks.Text():
                size = max(1, round(mark.size * unit))
                image, ascent = letter(mark.text, mark.face, size, mark.colour, math.ceil(mark.width * unit), False)
                left, baseline = placed(mark.at)
                large.blit(image, (left, baseline - ascent))
    return large


def _shrunk(figure: Figure, radius: float, times: int) -> Surface:
    """Return a figure at so many times its size. A stain has no edges to smooth, and goes on afterwards."""
    image = pygame.transform.smoothscale_by(_enlarged(figure, radius), times / FINE)
    if figure.stain:
        opacity = pygame.surfarray.array_alpha(image)
        image.blit(_stretched(figure.stain, image.width))
        pygame.surfarray.pixels_alpha(image)[:] = opacity
    return image


@lru_cache(maxsize=256)
def _doubled(figure: Figure, radius: float) -> Surface:
    """Twice the size that it is shown at, so that it stays sharp when it is turned."""
    return _shrunk(figure, radius, 2)


@lru_cache(maxsize=4096)
def sprite(art: Art, radius: float, degrees: int) -> Surface:
    """The radius is in pixels."""
    if isinstance(art, Bitmap):
        return _stretched(art, max(1, round(2 * radius)))
    if degrees % 90 == 0:
        return pygame.transform.rotate(_shrunk(art, radius, 1), -degrees)
    return pygame.transform.smoothscale_by(pygame.transform.rotozoom(_doubled(art, radius), -degrees, 1), 0.5)


@lru_cache(maxsize=8)
def grid_strip(pitch: float, height: int, colour: Colour, ground: Colour) -> Surface:
    """A strip of grid, two hexes wide, to tile a map with. Its top left corner is the middle of a hex."""
    side = pitch / math.sqrt(3)
    strip = Surface((math.ceil(3 * side) + 1, height + math.ceil(pitch) + 1), depth=32)
    strip.fill(ground)
    halves = range(math.ceil(2 * strip.height / pitch) + 1)
    for inner, outer in ((side, side / 2), (2 * side, 2.5 * side)):
        pygame.draw.aalines(strip, colour, False, [(outer if half % 2 else inner, half * pitch / 2) for half in halves])
    for half in halves:
        for left, right in ((0, side / 2), (2.5 * side, strip.width)) if half % 2 else ((side, 2 * side),):
            pygame.draw.line(strip, colour, (left, round(half * pitch / 2)), (right, round(half * pitch / 2)))
    strip.set_colorkey(ground, pygame.RLEACCEL)
    return strip


@lru_cache(maxsize=1)
def veil(size: tuple[int, int], colour: Colour, opacity: float) -> Surface:
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill((*colour, round(255 * opacity)))
    return surface
