"""Counters to cut out, which fit the printed hexes."""

from collections.abc import Sequence
from functools import partial

from reportlab.lib.units import mm

from game.drawing.canvas import Canvas
from game.drawing.rect import Rect
from game.drawing.sprites import draw_badge, draw_hull
from game.engine.board import Ship
from game.export.printing.painter import Picture

COUNTER = 14 * mm
MARKER = 10 * mm
TOKEN = 11 * mm
ROW = 17 * mm
IN_A_ROW = 6
MOST_MISSILES = 7


def _cut_out(canvas: Canvas, left: float, side: float) -> Rect:
    square = Rect(left, ROW - side, side, side)
    canvas.box(square, None, canvas.theme.faint)
    return square


def _draw_counters(ships: Sequence[tuple[int, Ship]], with_markers: bool, canvas: Canvas) -> None:
    for place, (index, ship) in enumerate(ships):
        colour = canvas.theme.side(ship.side)
        counter = _cut_out(canvas, place * 30 * mm, COUNTER)
        draw_hull(canvas, counter.center, ship.design.silhouette, 0, 0.4 * COUNTER, colour)
        draw_badge(canvas, (counter.x + 2.8 * mm, counter.y + 2.8 * mm), index, ship.side, 2 * mm)
        if with_markers:
            marker = _cut_out(canvas, counter.right + 2 * mm, MARKER)
            canvas.pointer((marker.centerx, marker.y + 0.7 * mm), 0, 3 * mm, colour)
            draw_badge(canvas, (marker.centerx, marker.bottom - 3.4 * mm), index, ship.side, 2.3 * mm, hollow=True)


def _draw_tokens(missiles: int, canvas: Canvas) -> None:
    """Draw the Taking Turn token, and counters for missiles and their markers."""
    labels = ["Turn", *(f"{kind} {n + 1}" for n in range(min(missiles, MOST_MISSILES)) for kind in ("Missile", "to"))]
    for place, label in enumerate(labels):
        canvas.text(label, _cut_out(canvas, place * (TOKEN + mm), TOKEN).center, 6.5, face="bold", anchor="center")


def counter_rows(ships: Sequence[Ship], width: float, with_markers: bool) -> list[Picture]:
    numbered = list(enumerate(ships))
    rows = (numbered[first : first + IN_A_ROW] for first in range(0, len(ships), IN_A_ROW))
    return [Picture((width, ROW), partial(_draw_counters, row, with_markers)) for row in rows]


def token_row(missiles: int, width: float) -> Picture:
    return Picture((width, ROW), partial(_draw_tokens, missiles))
