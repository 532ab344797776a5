"""Paints marks on a PDF's page, as lines and letters. Paper takes no bitmaps, and so no stars or glows."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec.structs import replace
from reportlab.platypus import Flowable

from game.drawing import marks
from game.drawing.canvas import Canvas
from game.drawing.marks import INKED, Figure, Mark
from game.drawing.rect import Point
from game.drawing.theme import Colour, theme
from game.export.printing.paragraphs import Lettering

PAPER = replace(theme("light"), ground=(255, 255, 255))
ROUND = 1  # a PDF's way of joining lines


class Picture(Flowable):  # type: ignore[misc]
    """It is drawn when its page is laid out. The size is in the canvas's units, and the scale in points to a unit."""

    def __init__(self, size: Point, draw: Callable[[Canvas], object], scale: float = 1) -> None:
        super().__init__()
        self.width = size[0] * scale
        self.height = size[1] * scale
        self._size = size
        self._draw = draw
        self._scale = scale

    def draw(self) -> None:
        canvas = Canvas(self._size, PAPER)
        self._draw(canvas)
        self.canv.transform(self._scale, 0, 0, -self._scale, 0, self.height)  # down is y, as on a canvas
        self.canv.setLineJoin(ROUND)
        _paint(self.canv, canvas.marks)


def _paint(pen: Any, picture: Iterable[Mark]) -> None:
    pen.saveState()
    for mark in picture:
        if isinstance(mark, marks.Clip):
            pen.restoreState()
            pen.saveState()
            path = pen.beginPath()
            path.rect(*mark.place)
            pen.clipPath(path, stroke=False)
        else:
            _paint_mark(pen, mark)
    pen.restoreState()


def _ink(pen: Any, fill: Colour | None = None, edge: Colour | None = None, width: float = 1) -> dict[str, bool]:
    """Set the pen's colours, and return the keywords that have a shape filled and stroked with them."""
    if fill:
        pen.setFillColorRGB(*(part / 255 for part in fill))
    if edge:
        pen.setStrokeColorRGB(*(part / 255 for part in edge))
        pen.setLineWidth(width)
    return {"fill": fill is not None, "stroke": edge is not None}


def _path(pen: Any, points: Sequence[Point], closed: bool) -> Any:
    path = pen.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    if closed:
        path.close()
    return path


def _paint_mark(pen: Any, mark: Mark) -> None:
    match mark:
        case marks.Box(place, fill, edge, radius):
            pen.roundRect(*place, radius, **_ink(pen, fill, edge))
        case marks.Path(points, colour, width, closed):
            pen.drawPath(_path(pen, points, closed), **_ink(pen, edge=colour, width=width))
        case marks.Dashes(start, end, count, colour, width):
            step = math.dist(start, end) / count
            pen.setDash([step * INKED, step * (1 - INKED)] if step else [])
            _paint_mark(pen, marks.Path((start, end), colour, width))
            pen.setDash()
        case marks.Polygon(points, colour):
            pen.drawPath(_path(pen, points, closed=True), **_ink(pen, colour))
        case marks.Circle(at, radius, colour, width):
            ink = _ink(pen, edge=colour, width=width) if width else _ink(pen, colour)
            pen.circle(*at, radius - width / 2, **ink)
        case marks.Text():
            _paint_text(pen, mark)
        case marks.Stamp(Figure() as figure, radius, points, degrees):
            for x, y in points:
                pen.saveState()
                pen.transform(radius, 0, 0, radius, x, y)
                pen.rotate(degrees)
                _paint(pen, figure.marks)
                pen.restoreState()
        case _:
            raise TypeError(mark)


def _paint_text(pen: Any, mark: marks.Text) -> None:
    lettering = Lettering(mark.face, mark.size)
    pen.saveState()
    pen.transform(1, 0, 0, -1, *mark.at)
    _ink(pen, mark.colour)
    lettering.write(pen, lettering.typesetter.runs(mark.text, mark.right_to_left), 0, 0)
    pen.restoreState()
