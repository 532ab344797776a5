"""The hex grid and shapes made of hexes."""

import math
from collections.abc import Iterable
from functools import lru_cache

import pygame
from pygame import Surface

from game.space.hexes import DIRECTIONS, Hex
from game.window.canvas import Canvas, Point, toward
from game.window.sprites import FINE, blank, shrunk
from game.window.theme import Colour
from game.window.vector.camera import Camera

FADED, CLEAR = 6.0, 22.0  # the zooms between which the grid fades in
_CORNERS = [(a[0] + b[0], a[1] + b[1]) for a, b in zip(DIRECTIONS[-1:] + DIRECTIONS[:-1], DIRECTIONS, strict=True)]


def draw_grid(canvas: Canvas, camera: Camera, time: float = 0) -> None:
    """One strip two hexes wide is drawn, then copied across. It clears the ground as it goes."""
    theme, rect = canvas.theme, canvas.pixels(camera.rect)
    if camera.zoom < FADED:
        canvas.box(camera.rect, theme.ground)
        return
    pitch, (zero_x, zero_y) = camera.zoom * canvas.scale, (each * canvas.scale for each in camera.zero(time))
    side, colour = pitch / math.sqrt(3), theme.wash(theme.grid, (camera.zoom - FADED) / (CLEAR - FADED))
    strip = Surface((math.ceil(3 * side) + 1, max(1, rect.h)), 0, canvas.surface)
    strip.fill(theme.ground)
    y = (zero_y - rect.y) % pitch - pitch
    while y < rect.h + pitch:
        for edge in (y - pitch / 2, y + pitch / 2):
            pygame.draw.aalines(strip, colour, False, [(side / 2, edge), (side, y)])
            pygame.draw.aalines(strip, colour, False, [(2.5 * side, edge), (2 * side, y)])
        pygame.draw.line(strip, colour, (side, round(y)), (2 * side, round(y)))
        for x in (0, 2.5 * side):
            pygame.draw.line(strip, colour, (x, round(y + pitch / 2)), (x + side / 2, round(y + pitch / 2)))
        y += pitch
    x = rect.x + (zero_x - rect.x) % (3 * side) - 3 * side
    while x < rect.right:
        canvas.surface.blit(strip, (round(x), rect.y))
        x += 3 * side


def hexagon(at: Point, pitch: float) -> list[Point]:
    return [toward(at, angle, pitch / math.sqrt(3)) for angle in range(30, 390, 60)]


@lru_cache(maxsize=256)
def hex_sprite(pitch: int, colour: Colour, dot: float = 0, dot_colour: Colour = (0, 0, 0)) -> Surface:
    """A filled hex, with a dot whose diameter is a share of the pitch."""
    sheet, middle = blank(round(pitch * 0.6) + 1, colour)
    pygame.draw.polygon(sheet, colour, hexagon(middle, (pitch * 0.96 - 1) * FINE))
    if dot:
        pygame.draw.circle(sheet, dot_colour, middle, max(1, pitch * dot / 2) * FINE)
    return shrunk(sheet)


def ring(radius: float) -> list[Point]:
    """The corners, in hex coordinates, of the hexagon that encloses every hex within a radius of (0, 0)."""
    return [(q * (radius + 0.5), r * (radius + 0.5)) for q, r in DIRECTIONS]


def perimeters(hexes: Iterable[Hex]) -> list[list[Point]]:
    """The closed outlines of a set of hexes, in hex coordinates."""
    inside, edges, loops = set(hexes), {}, []
    for q, r in inside:
        for number, (dq, dr) in enumerate(DIRECTIONS):
            if (q + dq, r + dr) not in inside:
                (a, b), (c, d) = _CORNERS[number], _CORNERS[(number + 1) % 6]
                edges[3 * q + a, 3 * r + b] = 3 * q + c, 3 * r + d
    while edges:
        corner, loop = next(iter(edges)), []
        while corner in edges:
            loop.append((corner[0] / 3, corner[1] / 3))
            corner = edges.pop(corner)
        loops.append(loop)
    return loops
