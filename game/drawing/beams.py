"""The shot that is playing, drawn between two counters on any board."""

from collections.abc import Mapping
from typing import Any

from game.drawing.canvas import Canvas, Point, bearing, between, toward
from game.drawing.playback import Playback
from game.engine import events


def draw_shot(
    canvas: Canvas, playback: Playback[Any], counters: Mapping[int, Point], radius: float, still: bool
) -> None:
    event = playback.playing
    theme = canvas.theme
    if not (isinstance(event, events.Attack) and all(ship in counters for ship in event.ships)):
        return
    progress = 0.5 if still else playback.progress
    hit = not event.roll or event.roll.success or event.roll.target is None
    start = counters[event.ships[0]]
    target = counters[event.ships[1]]
    if isinstance(event, events.Missile):
        start = toward(target, bearing(target, start), 3 * radius)
    end = target if hit else toward(target, bearing(start, target) + 35, radius * 2.2)
    colour = theme.side(playback.board.ships[event.ships[0]].side)
    tail = between(start, end, max(0, progress * 2.5 - 1.5))
    head = between(start, end, min(1, progress * 5))
    canvas.line(tail, head, colour, 4 if hit else 2)
    canvas.line(tail, head, theme.ink if hit else colour, 1)
    if progress > 0.2:
        if hit:
            canvas.circle(target, radius * (0.6 + progress * 1.2), theme.wash(theme.thrust, 1.2 - progress), 2)
        outcome = "hit" if hit else "miss"
        label = f"−{event.damage}" if event.damage else outcome
        canvas.tag(label, (target[0], target[1] - radius - 14 - 12 * progress), theme.thrust if hit else theme.dim, 13)
