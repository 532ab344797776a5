"""Charts of a battle: damage over time, and the dice against their odds."""

import math
from itertools import pairwise

from game.drawing.axes import LINE, SCALE, draw_figures, draw_shares, draw_sides
from game.drawing.canvas import Canvas
from game.drawing.rect import Rect
from game.engine.checks import totals
from game.engine.view import Account
from game.records.figures import damage_by_turn, luck_of_sides
from game.words import plural

DAMAGE_TITLE = "Strength lost, by turn"
MOST_TURNS_TOLD = 20


def _plot_in(rect: Rect) -> Rect:
    return Rect(rect.x + SCALE, rect.y + LINE, rect.w - SCALE - 12, rect.h - 2 * LINE - 4)


class Charts:
    def __init__(self, account: Account, sides: list[str]) -> None:
        self.sides = sides
        self.damage = damage_by_turn(account)
        self.lucks = luck_of_sides(account)
        self.dice = max(luck.dice for luck in self.lucks)

    @property
    def dice_title(self) -> str:
        return "Totals rolled on checks; the line is fair dice" if self.dice else "Net successes rolled on checks"

    def loss_of(self, side: int) -> str:
        return f"{self.sides[side]}: {self.damage[side][-1]:.0%} lost"

    def luck_of(self, side: int) -> str:
        luck = self.lucks[side]
        return f"{self.sides[side]}: {luck.successes} of {luck.checks} checks made, {luck.expected:.1f} expected"

    def damage_in_words(self, side: int) -> str:
        """Tell of the turns in which a side's losses changed, or of an even sample that ends with the last."""
        losses = enumerate(pairwise([0, *self.damage[side]]))
        changes = [f"{now:.0%} by turn {turn}" for turn, (before, now) in losses if now != before]
        sample = changes[:: -(math.ceil(len(changes) / MOST_TURNS_TOLD) or 1)]
        return f"{self.sides[side]} lost {', '.join(reversed(sample)) or 'nothing'}."

    def dice_in_words(self, side: int) -> str:
        rolls = [f"{total} on {plural(count, 'check')}" for total, count in sorted(self.lucks[side].totals.items())]
        return f"{self.sides[side]} rolled {', '.join(rolls) or 'no checks'}."

    def draw_damage(self, canvas: Canvas, rect: Rect) -> None:
        plot = _plot_in(rect)
        turns = max(1, len(self.damage[0]) - 1)

        def x_of(turn: int) -> float:
            return plot.x + plot.w * turn / turns

        draw_shares(canvas, plot)
        draw_figures(canvas, plot, range(turns + 1), x_of)
        for side, losses in enumerate(self.damage):
            points = [(x_of(turn), plot.bottom - plot.h * lost) for turn, lost in enumerate(losses)]
            canvas.lines(points, canvas.theme.side(side), width=2)
        draw_sides(canvas, plot, self.sides, [plot.bottom - plot.h * losses[-1] for losses in self.damage])

    def draw_dice(self, canvas: Canvas, rect: Rect) -> None:
        plot = _plot_in(rect)
        seen = [total for luck in self.lucks for total in luck.totals]
        rolled = range(min(seen, default=0), max(seen, default=0) + 1)
        fair = totals(self.dice) if self.dice else dict.fromkeys(rolled, 0.0)
        shares = [{total: luck.totals[total] / max(1, luck.totals.total()) for total in fair} for luck in self.lucks]
        top = max(0.2, *(max(each.values()) for each in shares))
        slot = plot.w / len(fair)
        middles = {total: plot.x + (number + 0.5) * slot for number, total in enumerate(fair)}
        draw_shares(canvas, plot, top)
        draw_figures(canvas, plot, list(fair), middles.__getitem__)
        width = 0.8 * slot / len(shares)
        for total, chance in fair.items():
            for side, share in enumerate(shares):
                height = plot.h * share[total] / top
                bar = Rect(middles[total] - 0.4 * slot + side * width, plot.bottom - height, 0.9 * width, height)
                canvas.box(bar, canvas.theme.side(side))
            if chance:
                y = plot.bottom - plot.h * chance / top
                canvas.line((middles[total] - 0.47 * slot, y), (middles[total] + 0.47 * slot, y), canvas.theme.ink, 2)
