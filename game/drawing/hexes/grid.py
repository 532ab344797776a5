"""The hex grid and shapes made of hexes."""

import math
from collections.abc import Iterable

from game.drawing.canvas import Canvas, Point, place_of, toward
from game.drawing.hexes.camera import Camera
from game.drawing.marks import Grid
from game.drawing.starfield import draw_starfield
from game.space.hexes import CORNERS, DIRECTIONS, Hex

FADED = 6.0  # the zoom at which the grid begins to show
CLEAR = 22.0  # and at which it shows fully


def draw_grid(canvas: Canvas, camera: Camera, time: float = 0, still: bool = False) -> None:
    """Draw the stars, and over them the hexes."""
    theme = canvas.theme
    x, y = camera.origin(time)
    draw_starfield(canvas, camera.rect, (0, 0) if still else (x + camera.middle[0], y + camera.middle[1]))
    if camera.zoom >= FADED:
        colour = theme.wash(theme.grid, (camera.zoom - FADED) / (CLEAR - FADED))
        canvas.marks.append(Grid(place_of(camera.rect), camera.zoom, camera.zero(time), colour, theme.ground))


def hexagon(at: Point, pitch: float) -> list[Point]:
    return [toward(at, angle, pitch / math.sqrt(3)) for angle in range(30, 390, 60)]


def ring(radius: float) -> list[Point]:
    """Return the corners, in hex coordinates, of the hexagon that encloses every hex within a radius of (0, 0)."""
    return [(q * (radius + 0.5), r * (radius + 0.5)) for q, r in DIRECTIONS]


def perimeters(hexes: Iterable[Hex]) -> list[list[Point]]:
    """Return the closed outlines of a set of hexes, in hex coordinates."""
    inside = set(hexes)
    edges = {}
    loops = []
    for q, r in inside:
        for number, (dq, dr) in enumerate(DIRECTIONS):
            if (q + dq, r + dr) not in inside:
                a, b = CORNERS[number]
                c, d = CORNERS[(number + 1) % 6]
                edges[3 * q + a, 3 * r + b] = 3 * q + c, 3 * r + d
    while edges:
        corner = next(iter(edges))
        loop = []
        while corner in edges:
            loop.append((corner[0] / 3, corner[1] / 3))
            corner = edges.pop(corner)
        loops.append(loop)
    return loops
