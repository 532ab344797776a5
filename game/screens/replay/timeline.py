"""A replay's timeline: a slider, with the hits and losses marked above it."""

from collections.abc import Callable
from functools import partial

from game.drawing.rect import Rect
from game.records.moments import Moments
from game.ui.easel import Easel
from game.ui.nodes import Node
from game.ui.widgets import board, column, slider

HEIGHT = 28  # of the marks
KNOB = 8  # how far the slider's travel stops short of each end
MOST_MARKS = 1000  # of each kind
ROUND_STEPS = 1, 2, 5, 10, 20, 50, 100, 200, 500  # between the turns that are numbered


def timeline(moments: Moments, shown: int, turn: int, seek: Callable[[int], object]) -> Node:
    notches = moments.notches
    spoken = f"Turn {turn} of {moments.last_turn}" if turn else "The set-up"
    return column(
        board("marks", "Hits and losses", partial(_draw, moments), [moments.words], height=HEIGHT),
        slider("timeline", "Timeline", moments.notch_at(shown), len(notches) - 1, lambda n: seek(notches[n]), spoken),
        gap=0,
    )


def _draw(moments: Moments, easel: Easel) -> None:
    theme = easel.theme
    area = easel.area
    pitch = (area.w - 2 * KNOB) / max(1, len(moments.notches) - 1)

    def across(notches: list[int]) -> set[int]:
        return {round(KNOB + pitch * notch) for notch in notches[:: 1 + len(notches) // MOST_MARKS]}

    easel.tip(area, "The figures are turns. Small marks are hits, and large ones are ships going out of the fight.")
    widest = easel.measure(str(moments.last_turn), 12)[0]
    most = area.w / (2 * widest + 8)
    every = next((step for step in ROUND_STEPS if moments.last_turn <= step * most), ROUND_STEPS[-1])
    clear_from = 0.0
    for turn, notch in moments.turns.items():
        x = KNOB + pitch * notch
        if turn % every == 0 and clear_from <= x - widest / 2 <= area.w - widest:
            easel.text(str(turn), (x, 0), 12, theme.dim, anchor="midtop")
            clear_from = x + widest / 2 + 6
    for x in across(moments.hits):
        easel.box(Rect(x - 1, area.h - 8, 2, 8), theme.thrust)
    for x in across(moments.losses):
        easel.pointer((x, area.h), 180, 13, theme.danger)
