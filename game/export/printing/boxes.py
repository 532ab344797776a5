"""Boxes to tick, for damage, ammunition and wounds."""

import math

from reportlab.lib import colors
from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from game.engine.supplies import Grid
from game.engine.upkeep import Gauges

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


def _row(name: str, full: float, gone: float, most: int) -> list[object]:
    step = next((each for each in _STEPS if full / each <= most), math.ceil(full / most))
    label = f"{name.capitalize()}: {full:g}" + (f", at {step} a box" if step > 1 else "")
    return [label, Boxes(math.ceil(full / step), round(gone / step))]


def damage_boxes(heading: str, gauges: Gauges) -> Grid:
    rows = (_row(name, gauge.full, gauge.now, MOST_BOXES) for name, gauge in gauges.items() if gauge.full)
    return [[heading, "Cross off the points taken"], *rows]


def store_boxes(gauges: Gauges) -> Grid:
    rows = []
    for name, gauge in gauges.items():
        if 0 < (full := max(gauge.full, gauge.now)) < math.inf:
            rows.append(_row(name, full, full - gauge.now, MOST_ROUNDS if gauge.whole else MOST_BOXES))
    return [["Stores", "Cross off what is used"], *rows]
