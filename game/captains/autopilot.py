"""Flying by the point of rest: where a ship would stop if it turned and burned from the next turn on."""

from functools import cache
from typing import NamedTuple

import numpy as np

from game.space.hexes import FROM_NOSE, SAME_HEX, Floats, Hex, Ints
from game.space.plot import Budgets
from game.space.reach import Reach, reach_of

LONGEST_FORECAST = 60


@cache
def _turns_to_flip(manoeuvre: int) -> Floats:
    """At facing * 13 + clock of travel: the turns that pass before a ship can begin to burn against its travel."""
    hexsides = np.where(FROM_NOSE == SAME_HEX, 0, (abs(FROM_NOSE - 6) + 1) // 2).ravel()
    turns: Floats = np.maximum(np.ceil(hexsides / (manoeuvre or 0.1)) - 1, 0)
    return turns


class Braking(NamedTuple):
    """For each row of a reach: the speed, the turns lost in turning round, and the run from marker to rest."""

    speed: Ints
    lag: Floats
    q: Floats
    r: Floats


def braking(reach: Reach, velocity: Hex, effort: float = 1.0) -> Braking:
    """With `effort` under 1 the ship plans to brake with only that share of its drive."""
    budgets = reach.budgets
    speed, hour = reach.shifts.survey(*velocity)
    drive = effort * (budgets.acceleration or max(budgets.sideslip) or 0.1)
    lag = _turns_to_flip(budgets.manoeuvre)[reach.facing * 13 + hour]
    turns = lag + np.maximum(speed * (0.5 / drive) - 0.5, 0)
    return Braking(speed, lag, (reach.shifts.q + velocity[0]) * turns, (reach.shifts.r + velocity[1]) * turns)


def spread(q: Floats, r: Floats) -> Floats:
    """The distance in hexes, for points between hexes too."""
    distance: Floats = np.maximum(np.maximum(abs(q), abs(r)), abs(q + r))
    return distance


def stopping_row(reach: Reach, velocity: Hex) -> int:
    """The plot that does most to bring a velocity to nothing."""
    run = braking(reach, velocity)
    return int((run.speed + run.lag * max(reach.budgets.acceleration, 1) * 0.9).argmin())


class Stop(NamedTuple):
    turns: int
    run: Hex  # from where the ship is when it begins to brake


def stop(budgets: Budgets, velocity: Hex, facing: int) -> Stop | None:
    """How the autopilot would stop a ship, or None if it cannot."""
    (dq, dr), q, r = velocity, 0, 0
    for turns in range(LONGEST_FORECAST):
        if not (dq or dr):
            return Stop(turns, (q, r))
        reach = reach_of(budgets, facing)
        if not (row := stopping_row(reach, (dq, dr))):
            break
        dq, dr, facing = dq + reach.shifts.q.item(row), dr + reach.shifts.r.item(row), reach.facing.item(row)
        q, r = q + dq, r + dr
    return None
