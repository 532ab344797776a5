"""The shot, crash or explosion that is playing, drawn among the counters of any board."""

import math
import random
from collections.abc import Mapping
from typing import Any

from game.drawing.canvas import Canvas, Point, bearing, between, toward
from game.drawing.exhaust import draw_missile, straight_trail
from game.drawing.light import draw_glow
from game.drawing.playback import Playback
from game.drawing.theme import Colour, mix
from game.engine import events
from game.records.story import is_in_flight

IMPACT = 0.3  # the share of a shot's time that it takes to arrive
STILL = 0.45  # the moment that stands for the whole, under reduced motion


def since_impact(progress: float) -> float:
    return (progress - IMPACT) / (1 - IMPACT)


def jolted(playback: Playback[Any], index: int, at: Point, radius: float) -> Point:
    """Return where a ship is drawn, while a hit may be shaking it."""
    event = playback.playing
    struck = isinstance(event, events.Attack) and event.hits and event.ships[1] == index and not is_in_flight(event)
    if not struck or playback.progress <= IMPACT:
        return at
    age = since_impact(playback.progress)
    shake = 0.28 * radius * (1 - age) ** 2
    return at[0] + shake * math.sin(age * 34), at[1] + shake * math.cos(age * 27)


def draw_blast(canvas: Canvas, at: Point, radius: float, age: float, seed: int) -> None:
    """Draw a flash, a fireball, sparks and a ring, as its age goes from 0 to 1."""
    theme = canvas.theme
    dice = random.Random(seed)
    spread = 1 - (1 - age) ** 3
    draw_glow(canvas, at, radius * (0.9 + 1.3 * spread), theme.flame, 1.1 * (1 - age))
    for _ in range(4):
        lobe = toward(at, dice.uniform(0, 360), radius * spread * dice.uniform(0.3, 0.8))
        draw_glow(canvas, lobe, radius * dice.uniform(0.5, 0.8), mix(theme.flame, theme.danger, age), 1 - age)
    draw_glow(canvas, at, radius * (1.2 - 0.6 * age), theme.flash, 1.4 - 2.2 * age)
    for _ in range(10):
        degrees = dice.uniform(0, 360)
        far = radius * spread * dice.uniform(1.1, 2.2)
        tail = toward(at, degrees, far * (0.55 + 0.4 * age))
        canvas.line(tail, toward(at, degrees, far), theme.wash(theme.flash, 1.2 - age))
    if age < 0.8:
        canvas.circle(at, radius * (0.5 + 1.6 * spread), theme.wash(theme.flame, 0.8 - age), 1.5)


def draw_beam(canvas: Canvas, start: Point, end: Point, colour: Colour, width: float, progress: float) -> None:
    theme = canvas.theme
    tail = between(start, end, max(0, progress * 3 - 2))
    head = between(start, end, min(1, progress / IMPACT))
    width *= min(1, 2.2 * (1.05 - progress))
    for share, shade in ((2.4, theme.wash(colour, 0.3)), (1.2, colour), (0.45, theme.flash)):
        canvas.line(tail, head, shade, width * share)
    draw_glow(canvas, start, 5 * width, colour, 1.2 - 1.8 * progress)


def _draw_attack(
    canvas: Canvas, playback: Playback[Any], event: events.Attack, ends: list[Point], radius: float, progress: float
) -> None:
    colour = canvas.theme.side(playback.board.ships[event.ships[0]].side)
    seed = playback.shown
    shooter, target = ends
    degrees = bearing(shooter, target)
    wide = 1.5 * radius if seed % 2 else -1.5 * radius
    end = toward(target, degrees + 180, radius * 0.35)
    if not event.hits:
        end = toward(toward(target, degrees + 90, wide), degrees, 3 * radius)
    if isinstance(event, events.Shot):
        muzzle = toward(shooter, degrees, radius * 0.7)
        draw_beam(canvas, muzzle, end, colour, max(2.5, radius / 5) if event.hits else 1.8, progress)
    elif progress < IMPACT or not event.hits:
        start = toward(target, degrees + 180, 4 * radius)
        flown = progress / IMPACT if event.hits else progress
        draw_missile(canvas, straight_trail(start, between(start, end, flown)), bearing(start, end), colour)
    if event.hits and progress >= IMPACT:
        weight = 1.25 if isinstance(event, events.Missile) else 0.85
        draw_blast(canvas, end, radius * weight, since_impact(progress), seed)


def draw_playing(
    canvas: Canvas, playback: Playback[Any], counters: Mapping[int, Point], radius: float, still: bool
) -> None:
    event = playback.playing
    if event is None or not event.ships or not all(ship in counters for ship in event.ships[:2]):
        return
    progress = STILL if still else playback.progress
    ends = [counters[ship] for ship in event.ships[:2]]
    at = ends[0]
    if is_in_flight(event):
        draw_glow(canvas, toward(at, bearing(*ends), radius), radius, canvas.theme.flash, 1 - progress)
    elif isinstance(event, events.Attack):
        _draw_attack(canvas, playback, event, ends, radius, progress)
    elif isinstance(event, events.Crash):
        draw_blast(canvas, at, radius * 1.3, progress, playback.shown)
    elif isinstance(event, events.Out) and event.wrecked:
        draw_blast(canvas, at, radius * 2.3, progress, playback.shown)
