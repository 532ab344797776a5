"""Soft light, and the noise that clouds and planets are made from."""

from functools import lru_cache

import numpy as np

from game.drawing.canvas import Canvas, Point
from game.drawing.marks import Bitmap
from game.drawing.theme import Colour
from game.space.hexes import Floats

STRENGTHS = 8  # a glow has one of so many, and one of a few sizes, so that painters can keep them
LARGEST_GLOW = 300


def bitmap(colours: Colour | Floats, opacity: Floats, crisp: bool = False) -> Bitmap:
    """The arrays are indexed by x and then y. `opacity` runs from 0 to 1."""
    pixels = np.empty((*opacity.shape, 4), np.uint8)
    pixels[..., :3] = colours
    pixels[..., 3] = np.clip(opacity, 0, 1) * 255
    width, height = opacity.shape
    return Bitmap(width, height, pixels.transpose(1, 0, 2).tobytes(), crisp)


def grid_of(size: int) -> tuple[Floats, Floats]:
    """Return the x and y of each pixel of a square, from −1 to 1."""
    axis = np.linspace(-1, 1, size)
    x, y = np.meshgrid(axis, axis, indexing="ij")
    return x, y


def _stretching(count: int, length: int) -> Floats:
    """Return the matrix that spreads so many values smoothly over a length."""
    weights: Floats = np.maximum(0, 1 - abs(np.linspace(0, count - 1, length)[:, None] - np.arange(count)))
    return weights


def noise(size: tuple[int, int], cells: tuple[int, int], seed: int) -> Floats:
    """Return smooth noise from 0 to 1, with about so many bumps each way, and finer ones upon them."""
    total = np.zeros(size)
    for octave in range(3):
        coarse = np.random.default_rng([seed, octave]).random([each * 2**octave + 1 for each in cells])
        across, down = map(_stretching, coarse.shape, size)
        total += across @ coarse @ down.T / 2**octave
    return total / 1.75


@lru_cache(maxsize=256)
def _soft_spot(colour: Colour, strength: int) -> Bitmap:
    x, y = grid_of(32)
    return bitmap(colour, np.maximum(1 - x * x - y * y, 0) ** 2.5 * strength / STRENGTHS)


def draw_glow(canvas: Canvas, at: Point, radius: float, colour: Colour, strength: float = 1) -> None:
    """Draw a spot that fades to nothing at its radius."""
    level = min(STRENGTHS, round(strength * STRENGTHS))
    size = min(LARGEST_GLOW, max(1, round(radius)))
    if level > 0:
        canvas.stamp(_soft_spot(colour, level), at, size - size % (1 + size // 10))
