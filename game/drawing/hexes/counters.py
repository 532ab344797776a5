"""A ship on the map, as its damage and its last plot make it look."""

import math
from collections import defaultdict
from itertools import combinations, groupby

from game.drawing.canvas import Canvas, Point, bearing, toward
from game.drawing.exhaust import VENTING, draw_plumes, draw_puff, draw_venting
from game.drawing.sprites import draw_hull, scars_of
from game.drawing.theme import Colour
from game.engine.board import Status
from game.rules.vector.sheet import DRIVE, POWER, VectorShip
from game.space.plot import PUSHES, TURNS, Steps

TUMBLE = 47  # degrees a turn
SWING = 0.14  # the share of a move in which a ship comes round to the facing that it burns at
MOST_PARTED = 40  # with more ships, only those in one hex are parted


def size_of(ship: VectorShip, radius: float) -> float:
    return radius * (1.08 + 0.09 * ship.design.size)


def is_a_wreck(ship: VectorShip) -> bool:
    return ship.status in (Status.DESTROYED, Status.DISABLED)


def _runs(steps: Steps, facing: int) -> list[tuple[str, int, int]]:
    """Return each run of like steps: the step, how many, and the facing that it is made at. `facing` is the last."""
    facing -= sum(TURNS.get(step, 0) for step in steps)
    runs = []
    for step, run in groupby(steps):
        count = len(list(run))
        facing += TURNS.get(step, 0) * count
        runs.append((step, count, facing))
    return runs


def draw_manoeuvre(
    canvas: Canvas, ship: VectorShip, at: Point, facing: int, radius: float, steps: Steps, share: float
) -> float:
    """Play a plot's steps in order, as the share of the move goes from 0 to 1. Return the hull's heading."""
    runs = _runs(steps, facing)
    number = min(int(share * len(runs)), len(runs) - 1)
    age = share * len(runs) - number
    step, count, now = runs[number]
    before = runs[number - 1][2] if number else facing
    heading = 60 * (before + (now - before) * min(1, age / (0.8 if step in TURNS else SWING * len(runs))))
    size = size_of(ship, radius)
    if step == "burn":
        length = (1 + 0.45 * min(count, 8)) * math.sin(math.pi * age) ** 0.4 * (1 + 0.08 * math.sin(50 * share))
        draw_plumes(canvas, at, ship.design.silhouette, heading, size, length)
    elif step in TURNS:
        for end in (0, 180):
            draw_puff(canvas, toward(at, heading + end, size * 0.65), heading + end - 90 * TURNS[step], size, age)
    else:
        away = heading + 60 * PUSHES[step] + 180
        draw_puff(canvas, toward(at, away, size * 0.55), away, size * 1.3, age)
    return heading


def draw_ship(
    canvas: Canvas, ship: VectorShip, at: Point, heading: float, radius: float, colour: Colour, time: float | None
) -> None:
    """With a time, in turns, a hurt ship vents and a wreck tumbles."""
    size = size_of(ship, radius)
    if time is not None and is_a_wreck(ship):
        heading = round((heading + TUMBLE * time) / 6) * 6
    lit = ship.fighting and ship.works(DRIVE) and ship.works(POWER)
    draw_hull(canvas, at, ship.design.silhouette, heading, size, colour, scars_of(ship.health), lit)
    if time is None or not ship.fighting:
        return
    if not lit and ship.design.acceleration:
        draw_venting(canvas, at, heading + 180, size, time, burning=False)
    if ship.health < VENTING:
        draw_venting(canvas, at, heading + 105, size, time, burning=ship.health < VENTING / 2)


def fanned(points: dict[int, Point], spread: float) -> dict[int, Point]:
    """Spread out those that share a place, so that each can be seen and picked."""
    stacks: dict[Point, list[int]] = defaultdict(list)
    for index, point in points.items():
        stacks[point].append(index)
    points = dict(points)
    for point, stack in stacks.items():
        for number, index in enumerate(stack if len(stack) > 1 else ()):
            points[index] = toward(point, 360 * number / len(stack) - 25, spread * (0.7 + 0.15 * min(len(stack), 8)))
    return points


def parted(points: dict[int, Point], radius: float) -> dict[int, Point]:
    """Counters are often larger than their hexes. Push apart those that would overlap."""
    points = fanned(points, radius * 0.8)
    if len(points) > MOST_PARTED:
        return points
    gap = 2 * radius
    for _ in range(6):
        close = [(a, b) for a, b in combinations(points, 2) if math.dist(points[a], points[b]) < gap - 0.5]
        if not close:
            break
        for first, second in close:
            push = max(0, gap - math.dist(points[first], points[second])) / 2
            apart = bearing(points[first], points[second])
            points[first] = toward(points[first], apart + 180, push)
            points[second] = toward(points[second], apart, push)
    return points
