"""What a board is made of: a few kinds of mark, which are plain data. pygame and the page each paint them."""

from dataclasses import dataclass

from msgspec import Struct

from game.drawing.fonts import Face
from game.drawing.rect import Point as Point
from game.drawing.theme import Colour

Place = tuple[float, float, float, float]
"""The left, top, width and height of a rectangle."""


class Mark(Struct, frozen=True, array_like=True, tag=str.lower, gc=False):
    """Lengths are in the board's own units, from its top left corner."""


@dataclass(frozen=True, eq=False)
class Bitmap:
    """A picture as rows of red, green, blue and opacity. It is stretched to whatever size it is shown at."""

    width: int
    height: int
    rgba: bytes
    crisp: bool = False  # its pixels stay square, as a QR code's must


@dataclass(frozen=True, eq=False)
class Figure:
    """A small drawing that is shown many times. Its marks lie within `reach` of (0, 0), for a radius of 1."""

    marks: tuple[Mark, ...]
    reach: float
    stain: Bitmap | None = None  # shows only where the marks are


Art = Bitmap | Figure
"""Whatever makes art keeps it, since a painter knows it again only by its identity."""


class Clip(Mark, frozen=True):
    """The marks that follow show only in this place."""

    place: Place


class Box(Mark, frozen=True):
    place: Place
    fill: Colour | None
    edge: Colour | None
    radius: float


class Path(Mark, frozen=True):
    points: tuple[Point, ...]
    colour: Colour
    width: float = 1
    closed: bool = False
    smooth: bool = True


class Dashes(Mark, frozen=True):
    start: Point
    end: Point
    count: int
    colour: Colour
    width: float


class Polygon(Mark, frozen=True):
    points: tuple[Point, ...]
    colour: Colour


class Circle(Mark, frozen=True):
    at: Point
    radius: float
    colour: Colour
    width: float = 0  # of a ring, inside the radius. With none it is filled


class Text(Mark, frozen=True):
    """One line, which is never painted wider than it was measured."""

    text: str
    at: Point  # the left end of its baseline
    width: float
    size: float
    face: Face
    colour: Colour
    right_to_left: bool = False


class Stamp(Mark, frozen=True):
    """Art, centred on each of the points."""

    art: Art
    radius: float
    points: tuple[Point, ...]
    degrees: int = 0  # clockwise


class Backdrop(Mark, frozen=True):
    art: Bitmap
    place: Place


class Grid(Mark, frozen=True):
    """Hexes with flat tops, all over a place."""

    place: Place
    pitch: float  # between the middles of neighbours
    through: Point  # the middle of any one
    colour: Colour
    ground: Colour  # that its lines fade into


class Veil(Mark, frozen=True):
    """Dims all that has been painted."""

    colour: Colour
    opacity: float


INKED = 0.6  # of each step of a dashed line
