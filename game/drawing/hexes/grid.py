"""The hex grid and shapes made of hexes."""

import math
from collections.abc import Iterable
from functools import lru_cache

import pygame
from pygame import Surface

from game.drawing.canvas import FINE, Canvas, Point, blank, shrunk, toward
from game.drawing.hexes.camera import Camera
from game.drawing.starfield import draw_starfield
from game.drawing.theme import Colour
from game.space.hexes import CORNERS, DIRECTIONS, Hex

FADED = 6.0  # the zoom at which the grid begins to show
CLEAR = 22.0  # and at which it shows fully


def draw_grid(canvas: Canvas, camera: Camera, time: float = 0, still: bool = False) -> None:
    """The stars, and over them one strip two hexes wide, copied across."""
    theme = canvas.theme
    rect = canvas.pixels(camera.rect)
    x, y = camera.origin(time)
    draw_starfield(canvas, camera.rect, (0, 0) if still else (x + camera.middle[0], y + camera.middle[1]))
    if camera.zoom < FADED:
        return
    pitch = camera.zoom * canvas.scale
    zero_x, zero_y = (each * canvas.scale for each in camera.zero(time))
    colour = theme.wash(theme.grid, (camera.zoom - FADED) / (CLEAR - FADED))
    across = math.sqrt(3) * pitch
    strip = _strip(pitch, rect.h, theme.ground, colour)
    x, y = rect.x + (zero_x - rect.x) % across - across, round(rect.y + (zero_y - rect.y) % pitch - pitch)
    while x < rect.right:
        canvas.paper.sprite(strip, (round(x), y))
        x += across


@lru_cache(maxsize=48)  # one for each guest
def _strip(pitch: float, height: int, ground: Colour, colour: Colour) -> Surface:
    """A strip of grid to tile the map with. Its top left corner is the centre of a hex."""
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


def hexagon(at: Point, pitch: float) -> list[Point]:
    return [toward(at, angle, pitch / math.sqrt(3)) for angle in range(30, 390, 60)]


@lru_cache(maxsize=256)
def hex_sprite(pitch: int, ground: Colour, colour: Colour, dot: float, dot_colour: Colour) -> Surface:
    """A filled hex, with a dot whose diameter is a share of the pitch."""
    large, middle = blank(round(pitch * 0.6) + 1, colour)
    pygame.draw.polygon(large, colour, hexagon(middle, (pitch * 0.96 - 1) * FINE))
    if dot:
        pygame.draw.circle(large, dot_colour, middle, max(1, pitch * dot / 2) * FINE)
    sprite = Surface((large.width // FINE,) * 2, depth=32)
    sprite.fill(ground)
    sprite.blit(shrunk(large))
    sprite.set_colorkey(ground, pygame.RLEACCEL)  # much quicker to copy than a sprite with alpha
    return sprite


def ring(radius: float) -> list[Point]:
    """The corners, in hex coordinates, of the hexagon that encloses every hex within a radius of (0, 0)."""
    return [(q * (radius + 0.5), r * (radius + 0.5)) for q, r in DIRECTIONS]


def perimeters(hexes: Iterable[Hex]) -> list[list[Point]]:
    """The closed outlines of a set of hexes, in hex coordinates."""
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
