"""Plots that fly by the point of rest: to stop, to match course, to intercept, to go somewhere and to flee."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from game.space.braking import Braking, braking, stop, stopping_row
from game.space.fleet import Fleet
from game.space.hexes import FROM_NOSE, Floats, Hex, dot, length, straight_line
from game.space.plot import Steps
from game.space.reach import Reach

SHORTLIST = 24


def spread(q: Any, r: Any) -> Any:
    """The distance in hexes, for points between hexes too."""
    return (abs(q) + abs(r) + abs(q + r)) / 2


class Approach(NamedTuple):
    """How two ships pass if both coast on from their markers."""

    range: int
    closing: int  # hexes a turn, along the line between them
    closest: int
    turns: int  # until the closest
    overshoots: bool  # the first could not match the second's velocity before passing it


def approach(fleet: Fleet, index: int, other: int, fuel: int | None = None) -> Approach:
    (q, r), (dq, dr) = fleet.relative(index, other)
    turns = np.arange(min(length(q, r) + 2, 10_000) if dq or dr else 2, dtype=np.int64)
    ranges = length(q + dq * turns, r + dr * turns)
    halt = stop(fleet.budgets(index), (dq, dr), fleet.facing.item(index), fuel)
    closing = -dot(q, r, dq, dr) / (straight_line(q, r) or 1)
    beyond = dot(q + halt.run[0], r + halt.run[1], dq, dr) if halt else 1
    overshoots = bool(closing > 0 and beyond > 0)
    return Approach(int(ranges[0]), round(closing), int(ranges.min()), int(ranges.argmin()), overshoots)


Plan = Callable[[Fleet, int, int], Steps]


def rest_gap(reach: Reach, start: Hex, velocity: Hex, effort: float = 1.0) -> tuple[Floats, Braking]:
    """How far from the origin each plot could come to rest, from a marker at `start`."""
    run = braking(reach, velocity, effort)
    return spread(run.q + start[0], run.r + start[1]), run


def _close_on(reach: Reach, start: Hex, velocity: Hex) -> Steps:
    """Come to rest at the origin. The likeliest plots are flown out to a stop, so a slow turner does not circle."""
    gap, run = rest_gap(reach, start, velocity)
    distance, hour = reach.shifts.survey(*start)
    astray = np.where(distance > 0, 0.05 * abs(FROM_NOSE[reach.facing, hour] - 6), 0)
    likely = np.argsort(gap + 0.15 * distance + 0.1 * run.speed + astray * np.minimum(gap, 1), kind="stable")[
        :SHORTLIST
    ]

    def cost(row: int) -> float:
        dq, dr = reach.shifts.q.item(row), reach.shifts.r.item(row)
        if not (end := stop(reach.budgets, (velocity[0] + dq, velocity[1] + dr), reach.facing.item(row))):
            return math.inf
        miss = length(start[0] + dq + end.run[0], start[1] + dr + end.run[1])
        return float(miss + 0.05 * distance[row] + 0.15 * end.turns + astray[row] * min(miss, 1) / 4)

    return reach.steps(min([*likely.tolist(), stopping_row(reach, velocity)], key=cost))


def halt(fleet: Fleet, index: int) -> Steps:
    return fleet.reach(index).steps(stopping_row(fleet.reach(index), fleet.velocity_of(index)))


def match_course(fleet: Fleet, index: int, other: int) -> Steps:
    return fleet.reach(index).steps(stopping_row(fleet.reach(index), fleet.relative(index, other)[1]))


def intercept(fleet: Fleet, index: int, other: int) -> Steps:
    return _close_on(fleet.reach(index), *fleet.relative(index, other))


def go_to(fleet: Fleet, index: int, place: Hex) -> Steps:
    q, r = fleet.marker_of(index)
    return _close_on(fleet.reach(index), (q - place[0], r - place[1]), fleet.velocity_of(index))


def flee(fleet: Fleet, index: int, other: int, boundary: int | None = None) -> Steps:
    """Be as far off as possible in two turns' time, with the nose pointing away."""
    reach = fleet.reach(index)
    (q, r), (dq, dr) = fleet.relative(index, other)
    distance = length(q + 2 * dq + 3 * reach.shifts.q, r + 2 * dr + 3 * reach.shifts.r)
    score = distance + 0.1 * abs(FROM_NOSE[reach.facing, reach.shifts.survey(q, r)[1]] - 6)
    if boundary is not None:
        score -= 100 * np.maximum(
            rest_gap(reach, fleet.marker_of(index), fleet.velocity_of(index))[0] - boundary + 2, 0
        )
    return reach.steps(int(score.argmax()))
