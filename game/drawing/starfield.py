"""The ground of every board: faint clouds, and stars at three depths."""

from functools import cache, lru_cache

import numpy as np
from pygame import FRect, Surface

from game.drawing.canvas import Canvas, Point
from game.drawing.light import grid_of, noise, tinted
from game.drawing.theme import Colour, Theme
from game.space.hexes import Floats

FIELD = 1700, 1100  # after which the stars repeat
LAYERS = ((260, 0.3, 0.9, 0.4), (90, 0.8, 1.2, 0.55), (22, 1.6, 1.9, 0.7))
"""Each has its number of stars, how far they shift for a hex of travel, their radius and their brightness."""


@cache
def _clouds(theme: Theme) -> Surface:
    small = Surface((160, 90), depth=32)
    small.fill(theme.ground)
    for seed, colour in enumerate(theme.nebula):
        small.blit(tinted(colour, (noise(small.size, (4, 3), seed + 3) - 0.42) * 2.2))
    return small


@cache
def _stars(layer: int) -> Floats:
    return np.random.default_rng(layer).random((LAYERS[layer][0], 2)) * FIELD


@lru_cache(maxsize=32)
def _star(radius: float, brightness: float, colour: Colour) -> Surface:
    x, y = grid_of(2 * round(radius + 1) + 1)
    return tinted(colour, brightness * np.exp(-(x * x + y * y) * (round(radius + 1) / radius) ** 2 * 1.6))


def draw_starfield(canvas: Canvas, rect: FRect, travel: Point = (0, 0)) -> None:
    """Nearer stars shift more as the view travels. That is in hexes."""
    with canvas.clipped(rect):
        canvas.paper.backdrop(_clouds(canvas.theme))
        for layer, (_, shift, radius, brightness) in enumerate(LAYERS):
            places = (_stars(layer) - np.multiply(travel, shift)) % FIELD
            seen = places[(places < rect.size).all(axis=1)] + rect.topleft
            if len(seen):
                sprite = _star(round(radius * canvas.scale, 1), brightness, canvas.theme.star)
                canvas.stamp_all([sprite] * len(seen), seen.tolist())
