"""A ship's armour, as a ring that is thickest where the armour is, and the ghost of a ship where it will be."""

import math
from functools import lru_cache

from game.drawing.canvas import Canvas, Point, short_of, toward
from game.drawing.labels import Labels
from game.drawing.marks import Figure, Polygon
from game.drawing.rect import Rect
from game.drawing.sprites import draw_hull
from game.drawing.theme import Colour
from game.rules.vector.classes import Armour
from game.rules.vector.hits import FACE_NAMES
from game.rules.vector.sheet import VectorShip

RING = 1.25  # its inner radius, against a counter's
THICKEST = 90  # armour above this is drawn no thicker
LETTERING = 11
GAPS = (12, 18, 24, 30)  # between the ring and the middle of a figure
_PLATES = ((0, -27, 27), (1, 33, 147), (2, 153, 207), (1, 213, 327))  # the face, and the bearings that it spans


def _thicknesses(armour: Armour) -> tuple[int, int, int]:
    return armour.fore, armour.side, armour.aft


@lru_cache(maxsize=256)
def _ring(armour: Armour, colours: tuple[Colour, Colour, Colour]) -> Figure:
    plates = []
    for face, first, last in _PLATES:
        outer = 1.04 + 0.3 * min(1, _thicknesses(armour)[face] / THICKEST) ** 1.5
        bearings = range(first, last + 1, 6)
        rim = [toward((0, 0), each, outer) for each in bearings]
        plates.append(Polygon((*rim, *(toward((0, 0), each, 0.99) for each in reversed(bearings))), colours[face]))
    return Figure(tuple(plates), 1.4)


def draw_armour(
    canvas: Canvas,
    ship: VectorShip,
    at: Point,
    heading: float,
    radius: float,
    colour: Colour,
    struck: int | None = None,
) -> None:
    """The face that is `struck` stands out."""
    bow, side, stern = (canvas.theme.thrust if face == struck else colour for face in range(3))
    canvas.stamp(_ring(ship.design.armour, (bow, side, stern)), at, round(radius * RING), heading)


def name_armour(canvas: Canvas, labels: Labels, ship: VectorShip, at: Point, heading: float, radius: float) -> None:
    """Give each face's name and thickness beside it, where there is room. One side speaks for both."""
    for face, bearings in enumerate(((0,), (90, 270), (180,))):
        words = f"{FACE_NAMES[face]}{'' if face else ' armour'} {_thicknesses(ship.design.armour)[face]}"
        width, height = canvas.measure(words, LETTERING)
        places = (
            Rect.at(toward(at, heading + degrees, radius * RING * 1.2 + gap), (width + 4, height), "center")
            for gap in GAPS
            for degrees in bearings
        )
        labels.write_in(canvas, words, LETTERING, places)


def draw_ghost(
    canvas: Canvas,
    labels: Labels,
    ship: VectorShip,
    at: Point,
    facing: int,
    radius: float,
    colour: Colour,
    struck: int | None = None,
) -> None:
    """Draw a ship as it will lie after the move."""
    canvas.circle(at, radius * RING, canvas.theme.ground)
    draw_hull(canvas, at, ship.design.silhouette, 60 * facing, radius, canvas.theme.wash(colour, 0.7), lit=False)
    draw_armour(canvas, ship, at, 60 * facing, radius, canvas.theme.wash(colour, 0.8), struck)
    labels.add_ship(at, radius * RING * 1.1)


def draw_line_of_fire(canvas: Canvas, start: Point, end: Point, radius: float, colour: Colour) -> None:
    """It runs between two ghosts' rings, a little to one side, so that the shot that comes back shows too."""
    clear = radius * RING * 1.35
    if (length := math.dist(start, end)) > 2 * clear + 6:
        aside = 4 * (start[1] - end[1]) / length, 4 * (end[0] - start[0]) / length
        start, end = ((x + aside[0], y + aside[1]) for x, y in (start, end))
        canvas.arrow(short_of(end, start, clear), short_of(start, end, clear), colour, 2)
