"""What charts share: their scales, and the names of their lines."""

import math
from collections.abc import Callable, Sequence

from game.drawing.canvas import Canvas
from game.drawing.rect import Rect

LETTERING = 12
LINE = 17  # the height of a line of it
SCALE = 42  # the width of the percentages at the left


def draw_shares(canvas: Canvas, plot: Rect, top: float = 1, gap: float = 6) -> None:
    """Rule a plot at its foot, middle and top, with the percentages a gap to its left."""
    for share in (0, 0.5, 1):
        y = plot.bottom - share * plot.h
        canvas.line((plot.x, y), (plot.right, y), canvas.theme.edge)
        canvas.text(f"{share * top:.0%}", (plot.x - gap, y), LETTERING, canvas.theme.dim, anchor="midright")


def draw_figures(canvas: Canvas, plot: Rect, figures: Sequence[int], x_of: Callable[[int], float]) -> None:
    """Write evenly spaced figures beneath a plot, leaving out as many as would crowd the rest."""
    widest = max(canvas.measure(str(figure), LETTERING)[0] for figure in (figures[0], figures[-1]))
    for figure in figures[:: math.ceil(len(figures) * (widest + 8) / max(1, plot.w))]:
        canvas.text(str(figure), (x_of(figure), plot.bottom + 3), LETTERING, canvas.theme.dim, anchor="midtop")


def draw_sides(canvas: Canvas, plot: Rect, sides: Sequence[str], ends: Sequence[float]) -> None:
    """Name each side above the height at which its line ends, or as near as the other names allow."""
    highest_first = sorted(range(len(sides)), key=ends.__getitem__)
    foot = plot.y - LINE
    for number, side in enumerate(highest_first):
        foot = min(max(ends[side] - 2, foot + LINE), plot.bottom - LINE * (len(sides) - 1 - number))
        colour = canvas.theme.side(side)
        canvas.text(sides[side], (plot.right, foot), LETTERING, colour, "bold", "bottomright", min(100, plot.w))
