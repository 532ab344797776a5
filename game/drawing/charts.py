"""Charts of a battle: damage over time, and the dice against their odds."""

import math
from itertools import pairwise

from game.drawing.canvas import Canvas
from game.drawing.rect import Rect
from game.engine.checks import totals
from game.engine.view import Account
from game.records.figures import damage_by_turn, luck_of_sides


class Charts:
    def __init__(self, account: Account, sides: list[str]) -> None:
        self.sides = sides
        self.damage = damage_by_turn(account)
        self.lucks = luck_of_sides(account)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        half = (rect.w - 40) / 2
        height = rect.h - 20 * len(self.sides) - 12
        self._draw_damage(canvas, Rect(rect.x, rect.y, half, height))
        self._draw_dice(canvas, Rect(rect.right - half, rect.y, half, height))
        for side, (name, luck) in enumerate(zip(self.sides, self.lucks, strict=True)):
            y = rect.y + height + 10 + 20 * side
            colour = canvas.theme.side(side)
            canvas.text(f"{name}: {self.damage[side][-1]:.0%} lost", (rect.x, y), 13, colour, width=half)
            text = f"{name}: {luck.successes} of {luck.checks} checks made, {luck.expected:.1f} expected"
            canvas.text(text, (rect.right - half, y), 13, colour, width=half)

    def _axes(self, canvas: Canvas, rect: Rect, title: str, top: float) -> Rect:
        canvas.text(title, rect.topleft, 14, face="bold")
        plot = Rect(rect.x + 38, rect.y + 34, rect.w - 46, rect.h - 56)
        for share in (0, 0.5, 1):
            y = plot.bottom - share * plot.h
            canvas.line((plot.x, y), (plot.right, y), canvas.theme.edge)
            canvas.text(f"{share * top:.0%}", (plot.x - 6, y), 11, canvas.theme.dim, anchor="midright")
        return plot

    def _draw_damage(self, canvas: Canvas, rect: Rect) -> None:
        plot = self._axes(canvas, rect, "Strength lost, by turn", 1)
        turns = max(1, len(self.damage[0]) - 1)
        for turn in range(0, turns + 1, math.ceil(turns / 10)):
            canvas.text(
                str(turn), (plot.x + plot.w * turn / turns, plot.bottom + 4), 11, canvas.theme.dim, anchor="midtop"
            )
        clear_from = plot.y  # the height below the last side's name
        for side, losses in sorted(enumerate(self.damage), key=lambda each: -each[1][-1]):
            points = [(plot.x + plot.w * turn / turns, plot.bottom - plot.h * lost) for turn, lost in enumerate(losses)]
            for start, end in pairwise(points):
                canvas.line(start, end, canvas.theme.side(side), 2)
            place = points[-1][0], max(points[-1][1], clear_from)
            name = canvas.text(self.sides[side], place, 11, canvas.theme.side(side), anchor="bottomright", width=100)
            clear_from = name.bottom + name.h

    def _draw_dice(self, canvas: Canvas, rect: Rect) -> None:
        dice = max(luck.dice for luck in self.lucks)
        seen = [total for luck in self.lucks for total in luck.totals]
        fair = totals(dice) if dice else dict.fromkeys(range(min(seen, default=0), max(seen, default=0) + 1), 0.0)
        shares = [{total: luck.totals[total] / max(1, luck.totals.total()) for total in fair} for luck in self.lucks]
        top = max(0.2, *(max(each.values()) for each in shares))
        title = "Totals rolled on checks; the line is fair dice" if dice else "Net successes rolled on checks"
        plot = self._axes(canvas, rect, title, top)
        slot = plot.w / len(fair)
        for number, (total, chance) in enumerate(fair.items()):
            left = plot.x + number * slot
            width = (slot - 8) / len(shares)
            for side, share in enumerate(shares):
                height = plot.h * share[total] / top
                canvas.box(
                    Rect(left + 4 + side * width, plot.bottom - height, width - 1, height), canvas.theme.side(side)
                )
            y = plot.bottom - plot.h * chance / top
            if chance:
                canvas.line((left + 1, y), (left + slot - 1, y), canvas.theme.ink, 2)
            canvas.text(str(total), (left + slot / 2, plot.bottom + 4), 11, canvas.theme.dim, anchor="midtop")
