"""Counters to cut out, which fit the printed hexes."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from reportlab.lib.units import mm

from game.drawing.canvas import Canvas
from game.drawing.fonts import Face
from game.drawing.rect import Rect
from game.drawing.sprites import draw_badge, draw_hull
from game.engine.board import Ship
from game.export.printing.painter import Picture
from game.people.person import Person

COUNTER = 14 * mm
MARKER = 10 * mm
TOKEN = 14 * mm
LINES = 3  # under a token's badge
GAP = mm  # between tokens
ROW = 17 * mm
IN_A_ROW = 6


class Token(NamedTuple):
    """A counter with words on it, for a person or a missile."""

    lines: Sequence[str]
    ship: tuple[int, int] | None = None  # the number and the side on its badge
    bold: bool = False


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


def _draw_tokens(tokens: Sequence[Token], canvas: Canvas) -> None:
    for place, token in enumerate(tokens):
        square = Rect(place * (TOKEN + GAP), 0, TOKEN, TOKEN)
        top = square.y + 4.6 * mm
        if token.ship:
            index, side = token.ship
            colour = canvas.theme.side(side)
            canvas.box(square, canvas.theme.wash(colour, 0.12), colour)
            draw_badge(canvas, (square.x + 2.4 * mm, square.y + 2.4 * mm), index, side, 1.8 * mm)
        else:
            canvas.box(square, None, canvas.theme.faint)
        lines = list(token.lines)
        face: Face = "bold" if token.bold else "regular"
        if len(lines) > LINES:  # the first goes beside the badge
            canvas.text(lines.pop(0), (square.x + 4.8 * mm, square.y + mm), 6.5, face=face)
        for number, line in enumerate(lines):
            at = square.centerx, top + number * 2.9 * mm
            canvas.text(line, at, 6.5, face=face, anchor="midtop", width=TOKEN - 0.6 * mm)


def token_of(person: Person, index: int, side: int) -> Token:
    """A name takes a line for each word, and a character's is in bold."""
    words = person.name.split()
    return Token([*words[: LINES - 1], " ".join(words[LINES - 1 :])], (index, side), person.named)


def counter_rows(ships: Sequence[Ship], width: float, with_markers: bool) -> list[Picture]:
    numbered = list(enumerate(ships))
    rows = (numbered[first : first + IN_A_ROW] for first in range(0, len(ships), IN_A_ROW))
    return [Picture((width, ROW), partial(_draw_counters, row, with_markers)) for row in rows]


def token_rows(tokens: Sequence[Token], width: float) -> list[Picture]:
    in_a_row = int((width + GAP) // (TOKEN + GAP))
    rows = (tokens[first : first + in_a_row] for first in range(0, len(tokens), in_a_row))
    return [Picture((width, TOKEN + GAP), partial(_draw_tokens, row)) for row in rows]
