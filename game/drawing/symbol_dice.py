"""The narrative rules' dice, as pictures."""

from functools import cache

from game.drawing.canvas import Point, toward
from game.drawing.marks import Circle, Figure, Mark, Path, Polygon
from game.drawing.theme import Colour

_BLACK = (16, 18, 22)
_WHITE = (245, 245, 245)
_LOOKS: dict[str, tuple[int, Colour, Colour]] = {  # corners, colour and ink
    "mastery": (6, (240, 200, 60), _BLACK),
    "ability": (8, (90, 190, 110), _BLACK),
    "boon": (4, (140, 200, 240), _BLACK),
    "trial": (8, (120, 80, 190), _WHITE),
    "bane": (4, (70, 74, 84), _WHITE),
}


def _symbol(at: Point, symbol: str, size: float, ink: Colour) -> list[Mark]:
    if symbol in "SX":
        star = Polygon(tuple(toward(at, 45 * n, size * (0.36 if n % 2 else 1)) for n in range(8)), ink)
        return [star, Circle(at, size * 1.2, ink, 0.08)] if symbol == "X" else [star]
    if symbol == "F":
        return [Path((toward(at, angle, size), toward(at, angle + 180, size)), ink, 0.15) for angle in (45, 135)]
    tip = 180 if symbol == "N" else 0
    return [Polygon(tuple(toward(at, tip + 120 * n, size * 0.85) for n in range(3)), ink)]


@cache
def die(kind: str, symbols: str = "") -> Figure:
    corners, colour, ink = _LOOKS[kind]
    radius = 1.24 if corners == 4 else 1.04
    outline = tuple(toward((0, 0), 360 * (n + 0.5) / corners, radius) for n in range(corners))
    marks: list[Mark] = [Polygon(outline, colour)]
    for place, symbol in enumerate(symbols):
        across = 0.84 * place - 0.42 * (len(symbols) - 1)
        marks += _symbol((across, 0), symbol, 0.62 if len(symbols) == 1 else 0.42, ink)
    return Figure(tuple(marks), 1.06)
