"""The printed board: numbered hex sheets that tile, with the terrain and the start marked, or the band track."""

import math
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

from reportlab.lib import colors
from reportlab.lib.units import mm

from game.drawing.canvas import Point, toward
from game.rules.bands.track import BandBoard
from game.rules.vector.board import VectorBoard
from game.space.hexes import FACINGS, Hex, centre, length

HEX = 15 * mm
CAPTION = 6 * mm
MOST_SHEETS = 16
SPACES = 14
RULER = 32 * mm
Painter = Callable[[Any], None]
"""Draws with a reportlab canvas."""


def polygon(pen: Any, points: list[Point], fill: bool) -> None:
    path = pen.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    path.close()
    pen.drawPath(path, stroke=not fill, fill=fill)


def draw_tokens(missiles: int, pen: Any) -> None:
    """The Taking Turn token, and counters for missiles and their markers."""
    pen.setFont("bold", 6.5)
    pen.setStrokeColor(colors.grey)
    labels = ["Turn", *(f"{kind}{n + 1}" for n in range(min(missiles, 7)) for kind in ("Missile ", "to "))]
    for place, label in enumerate(labels):
        pen.rect(place * 12 * mm, 0, 11 * mm, 11 * mm)
        pen.drawCentredString((place * 12 + 5.5) * mm, 4.6 * mm, label)


def _hex_sheet(board: VectorBoard | None, first: Hex, size: Hex, height: float, pen: Any) -> None:
    """`first` is the column and row at the top left. With no board the page is blank."""
    starts = {board.fleet.position_of(n): n for n in range(len(board.ships))} if board else {}
    pen.setFont("regular", 8)
    caption = "North is up. Sheets join edge to edge."
    pen.drawString(0, height - 3 * mm, caption if board else f"{caption} Copy this one.")
    pen.setStrokeColor(colors.grey)
    pen.setLineWidth(0.4)
    for column, row in product(*map(range, size)):
        x, y = centre(column, row - column // 2)
        middle = (HEX * (x + 0.6), height - CAPTION - HEX * (y + 0.5))
        q = first[0] + column
        place = (q, first[1] + row - q // 2)
        corners = [toward(middle, a, HEX / math.sqrt(3)) for a in range(30, 390, 60)]
        features = [each for each in board.terrain if length(*each.offset(place, 0)) <= each.radius] if board else []
        if features:
            pen.setFillColor(colors.silver if any(each.solid for each in features) else colors.whitesmoke)
            polygon(pen, corners, fill=True)
        polygon(pen, corners, fill=False)
        if board:
            pen.setFillColor(colors.black)
            pen.setFont("regular", 5.5)
            pen.drawCentredString(middle[0], middle[1] + 5 * mm, f"{place[0]}, {place[1]}")
            pen.setFont("bold", 7)
            start = f"{starts[place] + 1} {FACINGS[board.fleet.facing[starts[place]]]}" if place in starts else ""
            pen.drawCentredString(middle[0], middle[1] - 2, start or "".join(each.kind for each in features[:1]))


def _track(board: BandBoard[Any], first: int, width: float, height: float, pen: Any) -> None:
    """Beside the spaces is a ruler of range bands, laid from where the first ship starts."""
    pitch = (height - CAPTION) / SPACES
    left = width - RULER
    pen.setFont("regular", 8)
    pen.drawString(
        0, height - 3 * mm, "Range is the gap between two ships. Cut off the ruler, and lay its bold band beside yours."
    )
    for place, space in enumerate(range(first, first + SPACES)):
        y = pitch * place
        gap = abs(space - board.ships[0].space)
        starters = ", ".join(str(index + 1) for index, ship in enumerate(board.ships) if ship.space == space)
        pen.rect(0, y, left - 3 * mm, pitch)
        pen.rect(left, y, RULER, pitch)
        pen.setFont("regular", 9)
        pen.drawString(3 * mm, y + 3 * mm, f"Space {space}" + (f". Starting here: {starters[:80]}" if starters else ""))
        pen.setFont("regular" if gap else "bold", 11)
        pen.drawCentredString(
            left + RULER / 2, y + pitch / 2 - 4, board.BANDS[min(gap, len(board.BANDS) - 1)].capitalize()
        )


def track_sheets(board: BandBoard[Any], width: float, height: float) -> list[Painter]:
    spaces = [ship.space for ship in board.ships]
    return [partial(_track, board, first, width, height) for first in range(min(spaces) - 4, max(spaces) + 1, SPACES)]


def hex_sheets(board: VectorBoard, width: float, height: float) -> list[Painter]:
    """Those that cover the start, unless they would be too many, and a blank one to extend them."""
    size = int((width / HEX - 0.3) / centre(2, 0)[0]) * 2, int((height - CAPTION) / HEX - 0.5)
    places = [*map(board.fleet.position_of, range(len(board.ships))), *(each.position for each in board.terrain)]
    columns = [q for q, _ in places]
    rows = [r + q // 2 for q, r in places]
    spans = []
    for figures, step in zip((columns, rows), size, strict=True):
        count = (max(figures) - min(figures) + 4) // step + 1
        first = (min(figures) + max(figures) + 2 - count * step) // 4 * 2  # an even column, so that sheets join
        spans.append(range(first, first + count * step, step))
    lefts, tops = spans
    corners = product(tops, lefts) if len(lefts) * len(tops) <= MOST_SHEETS else ()
    return [
        *(partial(_hex_sheet, board, (column, row), size, height) for row, column in corners),
        partial(_hex_sheet, None, (0, 0), size, height),
    ]
