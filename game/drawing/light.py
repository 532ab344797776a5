"""Soft light, and the noise that clouds and planets are made from."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.drawing.canvas import Canvas, Point
from game.drawing.theme import Colour
from game.space.hexes import Floats

STRENGTHS = 8  # a glow has one of so many, and one of a few sizes, so that sprites are shared
LARGEST_GLOW = 300  # in pixels


def tinted(colour: Colour, alpha: Floats) -> Surface:
    """A sprite of one colour. `alpha` runs from 0 to 1."""
    sprite = Surface(alpha.shape, pygame.SRCALPHA)
    sprite.fill((*colour, 0))
    pygame.surfarray.pixels_alpha(sprite)[:] = np.clip(alpha, 0, 1) * 255
    return sprite


def grid_of(size: int) -> tuple[Floats, Floats]:
    """The x and y of each pixel of a square, from −1 to 1."""
    axis = np.linspace(-1, 1, size)
    x, y = np.meshgrid(axis, axis, indexing="ij")
    return x, y


def noise(size: tuple[int, int], cells: tuple[int, int], seed: int) -> Floats:
    """Smooth noise from 0 to 1, with about so many bumps each way, and finer ones upon them."""
    total = np.zeros(size)
    for octave in range(3):
        coarse = np.random.default_rng([seed, octave]).random([each * 2**octave + 1 for each in cells])
        grey = pygame.transform.smoothscale(tinted((0, 0, 0), coarse), size)
        total += pygame.surfarray.array_alpha(grey) / 255 / 2**octave
    return total / 1.75


@lru_cache(maxsize=64)
def _soft_spot(colour: Colour, strength: int) -> Surface:
    x, y = grid_of(48)
    return tinted(colour, np.maximum(1 - x * x - y * y, 0) ** 2.5 * strength / STRENGTHS)


@lru_cache(maxsize=512)
def _glow(colour: Colour, strength: int, pixels: int) -> Surface:
    return pygame.transform.smoothscale(_soft_spot(colour, strength), (2 * pixels, 2 * pixels))


def draw_glow(canvas: Canvas, at: Point, radius: float, colour: Colour, strength: float = 1) -> None:
    """A spot that fades to nothing at its radius."""
    level = min(STRENGTHS, round(strength * STRENGTHS))
    pixels = min(LARGEST_GLOW, max(1, round(radius * canvas.scale)))
    if level > 0:
        canvas.stamp(_glow(colour, level, pixels - pixels % (1 + pixels // 10)), at)
