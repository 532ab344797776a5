"""The point of rest: where a ship would stop if it turned and burned from the next turn on."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct

from game.space.hexes import FROM_NOSE, SAME_HEX, Floats, Hex, Ints, gauge
from game.space.numbers import at_least, look_up
from game.space.plot import Budgets
from game.space.reach import Reach, reach_of
from game.space.terrain import Feature, passage

LONGEST_FORECAST = 60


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
