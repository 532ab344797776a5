"""Counters and number badges. Sides differ by the shape of the badge as well as by colour."""

import math
from functools import cache, lru_cache

import msgspec
import numpy as np
import pygame
from msgspec import Struct
from pygame import Surface

from game.drawing.canvas import FINE, Canvas, Point, blank, shrunk, toward
from game.drawing.fonts import main_file
from game.drawing.lettering import font
from game.drawing.light import grid_of, noise, tinted
from game.drawing.theme import Colour, Theme, mix
from game.folders import asset

BADGES = (
    [(angle, 1.0) for angle in range(0, 360, 12)],
    [(angle, 1.27) for angle in range(45, 360, 90)],
    [(angle, 1.3) for angle in range(0, 360, 90)],
    [(angle, 1.12) for angle in range(30, 360, 60)],
    [(50, 1.25), (115, 1.0), (180, 1.3), (245, 1.0), (310, 1.25)],
    [(angle, 0.9 if angle % 60 else 1.32) for angle in range(0, 360, 30)],
)


SCARS = ((0.2, 0.3, 0.24), (-0.26, 0.05, 0.26), (0.05, -0.35, 0.2), (-0.3, 0.55, 0.3), (0.4, -0.05, 0.28))
"""The x, y and radius of each scorch mark, in the order in which they come."""


class Silhouette(Struct, frozen=True):
    """The starboard half of a hull."""

    outline: list[Point]
    canopy: list[Point]
    plates: list[list[Point]] = []
    turrets: list[Point] = []
    engines: list[tuple[float, float, float]] = []


@cache
def _silhouette(name: str) -> Silhouette:
    known = asset("silhouettes")
    return msgspec.convert(known.get(name.lower()) or known["cruiser"], Silhouette)


def _mirrored(half: list[Point]) -> list[Point]:
    return [(-x, y) for x, y in reversed(half)]


def outline(silhouette: str) -> list[Point]:
    half = _silhouette(silhouette).outline
    return half + _mirrored(half[1:-1])


@cache
def engines_of(silhouette: str) -> list[tuple[float, float, float]]:
    """The x, y and half-width of each nozzle."""
    half = _silhouette(silhouette).engines
    return half + [(-x, y, width) for x, y, width in half if x]


def scars_of(health: float) -> int:
    return math.ceil((1 - health) * len(SCARS) - 0.2)


@cache
def _soot(scars: int) -> Surface:
    """White, with a ragged dark patch for each scar."""
    x, y = grid_of(64)
    burn = sum(np.exp(-((x - at_x) ** 2 + (y - at_y) ** 2) / size**2) for at_x, at_y, size in SCARS[:scars])
    soot = Surface((64, 64), depth=32)
    soot.fill((255, 255, 255))
    soot.blit(tinted((84, 66, 58), burn * (2.6 * noise((64, 64), (7, 7), 1) - 0.35)))
    return soot


@lru_cache(maxsize=256)
def _upright_hull(name: str, radius: int, colour: Colour, theme: Theme, scars: int, lit: bool) -> Surface:
    """Twice the size that it is shown at, so that it stays sharp when it is turned."""
    large, middle = blank(radius + 3, theme.ground)
    shape = _silhouette(name)
    unit = radius * FINE

    def placed(points: list[Point]) -> list[Point]:
        return [(middle[0] + x * unit, middle[1] + y * unit) for x, y in points]

    def paint(half: list[Point], shade: Colour) -> None:
        pygame.draw.polygon(large, shade, placed(half))
        pygame.draw.polygon(large, shade, placed(_mirrored(half)))

    dark = mix(colour, (0, 0, 0), 0.5)
    bright = colour if colour == theme.faint else mix(colour, theme.ink, 0.8)
    for x, y, width in engines_of(name):
        nozzle = [(x - width, y - 0.1), (x + width, y - 0.1), (x + width * 0.7, y + 0.11), (x - width * 0.7, y + 0.11)]
        pygame.draw.polygon(large, theme.flame if lit else dark, placed(nozzle))
    pygame.draw.polygon(large, theme.ground, placed(outline(name)), round(1.5 * FINE))
    paint(shape.outline, colour)
    pygame.draw.polygon(large, mix(colour, (0, 0, 0), 0.2), placed(shape.outline))
    for plate in shape.plates:
        paint(plate, dark)
    for turret in placed(shape.turrets + _mirrored(shape.turrets)):
        pygame.draw.circle(large, dark, turret, 0.14 * unit)
        pygame.draw.circle(large, bright, turret, 0.06 * unit)
    paint(shape.canopy, mix(dark, (0, 0, 0), 0.6))
    (_, tip), (x, y) = shape.outline[:2]
    share = min(1, 0.42 / (y - tip))
    paint([(0, tip), (x * share, tip + (y - tip) * share), (0, tip + (y - tip) * share)], bright)
    if scars:
        large.blit(pygame.transform.smoothscale(_soot(scars), large.size), special_flags=pygame.BLEND_RGB_MULT)
    return pygame.transform.smoothscale_by(large, 2 / FINE)


@lru_cache(maxsize=2048)
def hull_sprite(name: str, degrees: int, radius: int, colour: Colour, theme: Theme, scars: int, lit: bool) -> Surface:
    turned = pygame.transform.rotozoom(_upright_hull(name, radius, colour, theme, scars, lit), -degrees, 1)
    return pygame.transform.smoothscale_by(turned, 0.5)


@lru_cache(maxsize=4096)
def badge_sprite(number: int, side: int, radius: int, colour: Colour, ground: Colour, hollow: bool) -> Surface:
    large, middle = blank(round(radius * 1.4) + 1, colour)
    corners = BADGES[side % len(BADGES)]
    pygame.draw.polygon(large, colour, [toward(middle, angle, far * radius * FINE) for angle, far in corners])
    if hollow:
        pygame.draw.polygon(large, ground, [toward(middle, a, far * radius * FINE * 0.82) for a, far in corners])
    sprite = shrunk(large)
    digits = str(number)
    size = round(radius * (1.4, 1.15, 0.9)[min(len(digits), 3) - 1])
    figure = font(main_file("bold"), max(size, 6)).render(digits, True, colour if hollow else ground)
    figure = figure.subsurface(figure.get_bounding_rect())
    sprite.blit(figure, ((sprite.width - figure.width + 1) // 2, (sprite.height - figure.height + 1) // 2))
    return sprite


def draw_hull(
    canvas: Canvas,
    at: Point,
    silhouette: str,
    degrees: float,
    radius: float,
    colour: Colour,
    scars: int = 0,
    lit: bool = True,
) -> None:
    """`lit` is whether its drive works."""
    pixels = max(2, round(radius * canvas.scale))
    canvas.stamp(hull_sprite(silhouette, round(degrees) % 360, pixels, colour, canvas.theme, scars, lit), at)


def draw_badge(
    canvas: Canvas,
    at: Point,
    index: int,
    side: int,
    radius: float,
    *,
    hollow: bool = False,
    out: bool = False,
    colour: Colour | None = None,
) -> None:
    """It has its side's colour unless it is given another, or is `out` and so grey."""
    colour = canvas.theme.faint if out else colour or canvas.theme.side(side)
    canvas.stamp(badge_sprite(index + 1, side, round(radius * canvas.scale), colour, canvas.theme.ground, hollow), at)
