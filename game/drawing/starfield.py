"""The ground of every board: faint clouds, and stars at three depths."""

from functools import cache, lru_cache

import numpy as np

from game.drawing.canvas import Canvas, Point, place_of
from game.drawing.light import bitmap, grid_of, noise
from game.drawing.marks import Backdrop, Bitmap, Stamp
from game.drawing.rect import Rect
from game.drawing.theme import Colour, Theme
from game.space.hexes import Floats

FIELD = 1700, 1100  # after which the stars repeat
LAYERS = ((260, 0.3, 1.5, 0.55), (90, 0.8, 2.5, 0.6), (22, 1.6, 3.5, 0.75))
"""Each has its number of stars, how far they shift for a hex of travel, their radius and their brightness."""


@cache
def _clouds(theme: Theme) -> Bitmap:
    size = 96, 54
    colours = np.full((*size, 3), theme.ground, float)
    for seed, colour in enumerate(theme.nebula):
        thickness = np.clip((noise(size, (4, 3), seed + 3) - 0.42) * 2.2, 0, 1)[..., None]
        colours += (colour - colours) * thickness
    return bitmap(colours.round(), np.ones(size))


@cache
def _stars(layer: int) -> Floats:
    return np.random.default_rng(layer).random((LAYERS[layer][0], 2)) * FIELD


@cache
def _star(brightness: float, colour: Colour) -> Bitmap:
    x, y = grid_of(9)
    return bitmap(colour, brightness * np.exp(-5 * (x * x + y * y)))


@lru_cache(maxsize=4)
def _stars_in(rect: Rect, travel: Point, colour: Colour) -> list[Stamp]:
    stamps = []
    for layer, (_, shift, radius, brightness) in enumerate(LAYERS):
        places = (_stars(layer) - np.multiply(travel, shift)) % FIELD
        seen = places[(places < rect.size).all(axis=1)] + rect.topleft
        stamps.append(Stamp(_star(brightness, colour), radius, tuple((x, y) for x, y in seen.tolist())))
    return stamps


def draw_starfield(canvas: Canvas, rect: Rect, travel: Point = (0, 0)) -> None:
    """Nearer stars shift more as the view travels. The travel is in hexes."""
    with canvas.clipped(rect):
        canvas.marks.append(Backdrop(_clouds(canvas.theme), place_of(rect)))
        canvas.marks += _stars_in(rect, travel, canvas.theme.star)
