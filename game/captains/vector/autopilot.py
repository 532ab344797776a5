"""Flying by the point of rest: where a ship would stop if it turned and burned from the next turn on."""

import math
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from game.rules.vector.board import VectorBoard
from game.rules.vector.sheet import BRIDGE
from game.space.fleet import Fleet
from game.space.hexes import FROM_NOSE, SAME_HEX, Floats, Hex, Ints, centre, gauge, length, straight_line
from game.space.numbers import at_least, look_up
from game.space.plot import Budgets, Steps
from game.space.reach import Reach, reach_of
from game.space.terrain import Feature, passage

LONGEST_FORECAST = 60
SHORTLIST = 24


@cache
def _turns_to_flip(manoeuvre: int) -> Floats:
    """At facing * 13 + clock of travel: the turns that pass before a ship can begin to burn against its travel."""
    hexsides = np.where(FROM_NOSE == SAME_HEX, 0, (abs(FROM_NOSE - 6) + 1) // 2).ravel()
    turns: Floats = np.maximum(np.ceil(hexsides / (manoeuvre or 0.1)) - 1, 0)
    return turns


class Braking(Struct, frozen=True):
    """For each row of a reach: the speed, the turns lost in turning round, and the way from the old marker to rest."""

    speed: Ints
    lag: Floats
    q: Floats
    r: Floats


def _braking(budgets: Budgets, shift: tuple[Any, Any], facing: Any, velocity: Hex, way: Any, effort: float) -> Braking:
    """For one plot or for arrays of them. `way` is the speed and clock of the travel that each leaves."""
    speed, hour = way
    drive = effort * (budgets.acceleration or max(budgets.sideslip) or 0.1)
    lag = look_up(_turns_to_flip(budgets.manoeuvre), facing * 13 + hour)
    turns = lag + at_least(speed * (0.5 / drive) - 0.5, 0)
    q, r = shift
    return Braking(speed, lag, q + (q + velocity[0]) * turns, r + (r + velocity[1]) * turns)


@lru_cache(maxsize=400)
def braking(reach: Reach, velocity: Hex, effort: float = 1.0) -> Braking:
    """With `effort` under 1 the ship plans to brake with only that share of its drive."""
    shifts = reach.shifts
    return _braking(reach.budgets, (shifts.q, shifts.r), reach.facing, velocity, shifts.survey(*velocity), effort)


def point_of_rest(reach: Reach, row: int, velocity: Hex, effort: float) -> tuple[Any, Any]:
    """The way from the old marker to rest, for one plot alone."""
    q, r = reach.shifts.q.item(row), reach.shifts.r.item(row)
    travel = velocity[0] + q, velocity[1] + r
    run = _braking(reach.budgets, (q, r), reach.facing.item(row), velocity, gauge(*travel), effort)
    return run.q, run.r


def spread(q: Any, r: Any) -> Any:
    """The distance in hexes, for points between hexes too."""
    return (abs(q) + abs(r) + abs(q + r)) / 2


def stopping_row(reach: Reach, velocity: Hex) -> int:
    """The plot that does most to bring a velocity to nothing."""
    run = braking(reach, velocity)
    return int((run.speed + run.lag * max(reach.budgets.acceleration, 1) * 0.9).argmin())


class Stop(NamedTuple):
    turns: int
    run: Hex  # from where the ship is when it begins to brake


@lru_cache(maxsize=1024)
def stop(
    budgets: Budgets, velocity: Hex, facing: int, fuel: int | None = None, solids: tuple[Feature, ...] = ()
) -> Stop | None:
    """How the autopilot would stop a ship, or None if it cannot. `solids` are placed with the ship at (0, 0)."""
    place = (0, 0)
    for turns in range(LONGEST_FORECAST):
        if velocity == (0, 0):
            return Stop(turns, place)
        reach = reach_of(budgets, facing)
        row = stopping_row(reach, velocity)
        end = place[0] + velocity[0] + reach.shifts.q.item(row), place[1] + velocity[1] + reach.shifts.r.item(row)
        moved = passage(solids, place, end, turns)
        if moved.struck or not (row or solids):
            break
        place = end
        facing = reach.facing.item(row)
        velocity = moved.marker[0] - end[0], moved.marker[1] - end[1]
        if fuel is not None:
            fuel -= reach.burns(row)
            budgets = budgets._replace(acceleration=min(budgets.acceleration, fuel))
    return None


def foresee_stop(board: VectorBoard, index: int, after_this_move: bool) -> Stop | None:
    """How a ship would stop with the helm, fuel and terrain that it has. The run is from its counter."""
    fleet = board.fleet
    ship = board.ships[index]
    time = 0
    counter = start = fleet.position_of(index)
    marker = fleet.marker_of(index)
    if after_this_move:
        start, marker, struck, _ = passage(board.terrain, counter, marker)
        time = 1
        if struck:
            return None
    if marker != start and not (ship.works(BRIDGE) and ship.manned("helm")):
        return None
    solids = tuple(
        replace(each, position=(each.at(time)[0] - start[0], each.at(time)[1] - start[1]))
        for each in board.terrain
        if each.solid
    )
    velocity = marker[0] - start[0], marker[1] - start[1]
    if not (end := stop(fleet.budgets(index), velocity, fleet.facing.item(index), ship.fuel, solids)):
        return None
    return Stop(end.turns, (start[0] - counter[0] + end.run[0], start[1] - counter[1] + end.run[1]))


class Approach(NamedTuple):
    """How two ships pass if both coast on from their markers."""

    range: int
    closing: int  # hexes a turn, along the line between them
    closest: int
    turns: int  # until the closest
    overshoots: bool  # the first could not match the second's velocity before passing it


def approach(fleet: Fleet, index: int, other: int, fuel: int | None = None) -> Approach:
    (q, r), (dq, dr) = fleet.relative(index, other)
    turns = np.arange(length(q, r) + 2 if dq or dr else 2)[:10_000]
    ranges = length(q + dq * turns, r + dr * turns)
    halt = stop(fleet.budgets(index), (dq, dr), fleet.facing.item(index), fuel)
    closing = -np.dot(centre(q, r), centre(dq, dr)) / (straight_line(q, r) or 1)
    beyond = np.dot(centre(q + halt.run[0], r + halt.run[1]), centre(dq, dr)) if halt else 1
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
