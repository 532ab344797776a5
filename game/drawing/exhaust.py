"""What comes out of a ship: its drive's plume, its thrusters' puffs, the air from its wounds, and its missiles."""

import math
from itertools import pairwise

from game.drawing.canvas import Canvas, Point, between, toward
from game.drawing.light import draw_glow
from game.drawing.sprites import engines_of
from game.drawing.theme import Colour, mix

VENTING = 0.6  # the share of its hull below which a ship leaks


def draw_flame(canvas: Canvas, root: Point, degrees: float, length: float, width: float) -> None:
    theme = canvas.theme
    draw_glow(canvas, toward(root, degrees, length * 0.35), length * 0.55 + 2 * width, theme.flame, 0.45)
    for share, colour in ((1, theme.wash(theme.flame, 0.55)), (0.72, theme.flame), (0.42, theme.flash)):
        belly = toward(root, degrees, length * share * 0.22)
        flanks = [toward(belly, degrees + side, width * (0.3 + share)) for side in (-90, 90)]
        canvas.polygon([root, flanks[0], toward(root, degrees, length * share), flanks[1]], colour)


def draw_plumes(canvas: Canvas, at: Point, silhouette: str, degrees: float, radius: float, length: float) -> None:
    """Draw a flame from each engine. The length is in radii."""
    for x, y, width in engines_of(silhouette):
        nozzle = toward(toward(at, degrees + 90, x * radius), degrees + 180, y * radius)
        draw_flame(canvas, nozzle, degrees + 180, length * radius, width * radius)


def draw_puff(canvas: Canvas, root: Point, degrees: float, radius: float, age: float) -> None:
    """Draw a jet of cold gas, which spreads and thins as its age goes from 0 to 1."""
    for far in (0.25, 0.6, 1):
        at = toward(root, degrees, radius * far * (0.5 + 1.1 * age))
        strength = (1.1 - 0.45 * far) * (1 - age * age)
        draw_glow(canvas, at, radius * (0.22 + 0.4 * far * (0.5 + age)), canvas.theme.ink, strength)


def draw_venting(canvas: Canvas, at: Point, degrees: float, radius: float, time: float, burning: bool) -> None:
    """Draw smoke that streams from a wound as time passes, in turns."""
    theme = canvas.theme
    for number in range(5):
        age = (number / 5 + time * 2) % 1
        puff = toward(at, degrees + 14 * math.sin(2.4 * number), radius * (0.45 + 1.5 * age))
        draw_glow(canvas, puff, radius * (0.3 + 0.5 * age), theme.dim, 0.8 * (1 - age))
    if burning:
        draw_glow(canvas, toward(at, degrees, radius * 0.45), radius * 0.55, theme.flame, 0.9)


def draw_missile(canvas: Canvas, trail: list[Point], degrees: float, colour: Colour, size: float = 7) -> None:
    """Draw a long dart with fins and a flame, at the end of a trail of smoke."""
    theme = canvas.theme
    at = trail[-1]
    smoke = mix(theme.dim, colour, 0.4)
    for number, (start, end) in enumerate(pairwise(trail), 1):
        share = number / (len(trail) - 1)
        canvas.line(start, end, theme.wash(smoke, 0.12 + 0.5 * share), 1 + share)
    tail = toward(at, degrees + 180, size)
    draw_flame(canvas, tail, degrees + 180, 1.5 * size, size * 0.2)
    fins = [toward(tail, degrees + turn, size * 0.62) for turn in (-105, 105)]
    canvas.polygon([fins[0], at, fins[1]], colour)
    body = [toward(end, degrees + side, size * 0.22) for end, side in ((tail, -90), (at, -90), (at, 90), (tail, 90))]
    canvas.polygon([*body[:2], toward(at, degrees, size), *body[2:]], mix(colour, theme.ink, 0.6))


def straight_trail(start: Point, end: Point) -> list[Point]:
    return [between(start, end, step / 6) for step in range(7)]
