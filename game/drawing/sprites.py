"""Counters and number badges. Sides differ by the shape of the badge as well as by colour."""

import math
from functools import cache, lru_cache

import msgspec
import numpy as np
from msgspec import Struct

from game.drawing.canvas import Canvas, Point, toward
from game.drawing.light import bitmap, grid_of, noise
from game.drawing.marks import Bitmap, Circle, Figure, Mark, Path, Polygon, Text
from game.drawing.measuring import measured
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
DIGIT = 0.714  # its height, as a share of the size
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
    """Return the x, y and half-width of each nozzle."""
    half = _silhouette(silhouette).engines
    return half + [(-x, y, width) for x, y, width in half if x]


def scars_of(health: float) -> int:
    return math.ceil((1 - health) * len(SCARS) - 0.2)


@cache
def _soot(scars: int) -> Bitmap:
    """Return a ragged dark patch for each scar."""
    x, y = grid_of(32)
    burn = sum(np.exp(-((x - at_x) ** 2 + (y - at_y) ** 2) / size**2) for at_x, at_y, size in SCARS[:scars])
    return bitmap((26, 20, 18), 0.8 * np.clip(burn * (2.6 * noise((32, 32), (7, 7), 1) - 0.35), 0, 1))


@lru_cache(maxsize=1024)
def hull(silhouette: str, colour: Colour, theme: Theme, scars: int = 0, lit: bool = True) -> Figure:
    """Return a ship with its nose up. `lit` is whether its drive works."""
    shape = _silhouette(silhouette)
    dark = mix(colour, (0, 0, 0), 0.5)
    bright = colour if colour == theme.faint else mix(colour, theme.ink, 0.8)

    def both_sides(half: list[Point], shade: Colour) -> list[Mark]:
        return [Polygon(tuple(half), shade), Polygon(tuple(_mirrored(half)), shade)]

    parts: list[Mark] = [Path(tuple(outline(silhouette)), theme.ground, 0.09, closed=True)]
    for x, y, width in engines_of(silhouette):
        nozzle = (x - width, y - 0.1), (x + width, y - 0.1), (x + width * 0.7, y + 0.11), (x - width * 0.7, y + 0.11)
        parts.append(Polygon(nozzle, theme.flame if lit else dark))
    parts += [Polygon(tuple(outline(silhouette)), colour), Polygon(tuple(shape.outline), mix(colour, (0, 0, 0), 0.2))]
    for plate in shape.plates:
        parts += both_sides(plate, dark)
    for turret in shape.turrets + _mirrored(shape.turrets):
        parts += [Circle(turret, 0.14, dark), Circle(turret, 0.06, bright)]
    parts += both_sides(shape.canopy, mix(dark, (0, 0, 0), 0.6))
    (_, tip), (x, y) = shape.outline[:2]
    share = min(1, 0.42 / (y - tip))
    parts += both_sides([(0, tip), (x * share, tip + (y - tip) * share), (0, tip + (y - tip) * share)], bright)
    return Figure(tuple(parts), 1.2, _soot(scars) if scars else None)


def centred(sign: str, size: float, colour: Colour) -> Text:
    """Return digits or a capital letter, for the middle of a figure."""
    width = measured(sign, size, "bold").width
    return Text(sign, (-width / 2, size * DIGIT / 2), width, size, "bold", colour)


@lru_cache(maxsize=4096)
def badge(index: int, side: int, colour: Colour, ground: Colour, hollow: bool = False) -> Figure:
    """Return the number of a ship or a person, in its side's shape."""
    corners = BADGES[side % len(BADGES)]
    parts: list[Mark] = [Polygon(tuple(toward((0, 0), angle, far) for angle, far in corners), colour)]
    if hollow:
        parts.append(Polygon(tuple(toward((0, 0), angle, far * 0.82) for angle, far in corners), ground))
    digits = str(index + 1)
    parts.append(centred(digits, (1.4, 1.15, 0.9)[min(len(digits), 3) - 1], colour if hollow else ground))
    return Figure(tuple(parts), 1.4)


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
    canvas.stamp(hull(silhouette, colour, canvas.theme, scars, lit), at, max(2, round(radius)), degrees)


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
    canvas.stamp(badge(index, side, colour, canvas.theme.ground, hollow), at, radius)
