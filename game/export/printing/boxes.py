"""Boxes to tick, for damage, ammunition and wounds."""

import math
from collections.abc import Sequence

from reportlab.lib import colors
from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from game.engine.sheets import Tally, left_in_words
from game.engine.supplies import Grid

PITCH = 3.4 * mm
MOST_BOXES = 40
MOST_ROUNDS = 120  # of ammunition, that have a box each
_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)


class Boxes(Flowable):  # type: ignore[misc]
    """In groups of five, with the first so many crossed already."""

    def __init__(self, count: int, crossed: int) -> None:
        super().__init__()
        self.count = count
        self.crossed = crossed
        self.in_a_row = 5

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.in_a_row = 5 * max(1, int(width // (5.4 * PITCH)))
        self.height = PITCH * math.ceil(self.count / self.in_a_row)
        return width, self.height

    def draw(self) -> None:
        pen = self.canv
        pen.setLineWidth(0.4)
        pen.setStrokeColor(colors.black)
        side = 0.82 * PITCH
        for number in range(self.count):
            row, place = divmod(number, self.in_a_row)
            x, y = PITCH * (place + 0.4 * (place // 5)), self.height - PITCH * (row + 1) + 0.1 * PITCH
            pen.rect(x, y, side, side)
            if number < self.crossed:
                pen.lines([(x, y, x + side, y + side), (x, y + side, x + side, y)])


def _row(tally: Tally) -> tuple[str, Boxes]:
    """The label says how much a box stands for, if there would be too many at one each."""
    most = MOST_ROUNDS if tally.store and tally.whole else MOST_BOXES
    step = next((each for each in _STEPS if tally.full / each <= most), math.ceil(tally.full / most))
    label = f"{tally.name}: {left_in_words(tally.left, tally.full, tally.unit)}" + (
        f", at {step} a box" if step > 1 else ""
    )
    return label, Boxes(math.ceil(tally.full / step), round(tally.gone / step))


def box_grid(heading: str, instruction: str, tallies: Sequence[Tally]) -> Grid:
    """The grid has a column for figures only if some tally has a note."""
    rows = [_row(tally) for tally in tallies]
    if not any(tally.note for tally in tallies):
        return [[heading, instruction], *map(list, rows)]
    noted = ([label, tally.note, boxes] for tally, (label, boxes) in zip(tallies, rows, strict=True))
    return [[heading, "Figures", instruction], *noted]


def damage_boxes(heading: str, tallies: Sequence[Tally]) -> Grid:
    return box_grid(heading, "Cross off the points taken", tallies)
