"""Every marker shift and final facing that a ship can plot, with the cheapest steps to each.

Once the facings that a plot passes through are fixed, each point of thrust picks its direction freely, so the
shifts are a Minkowski sum. Cheapest means fewest turns, then least thrust, or for a frugal reach the other way round.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple, overload

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.errors import Refusal
from game.space.hexes import DIRECTIONS, Hex, Ints, Offsets, rotate
from game.space.plot import PUSHES, TURNS, Budgets, Plot, Steps, write_steps

MOST_THRUST = 100
_NEVER = 1000


class _Route(NamedTuple):
    turns: tuple[str, ...]
    facings: tuple[int, ...]  # at the start and after each turn


@cache
def _routes() -> list[_Route]:
    """The shortest way to pass through each set of facings and end on each of them, shortest first."""
    routes = [_Route((), (0,))]
    seen = {(frozenset({0}), 0)}
    for route in routes:
        for turn, hexsides in TURNS.items():
            facings = (*route.facings, (route.facings[-1] + hexsides) % 6)
            if (state := (frozenset(facings), facings[-1])) not in seen:
                seen.add(state)
                routes.append(_Route((*route.turns, turn), facings))
    return routes


class _Spread:
    """The least thrust that reaches each shift, pushing from any of a set of facings."""

    def __init__(self, points: tuple[str, ...], facings: frozenset[int]) -> None:
        self._points = points
        self._middle = len(points) + 1
        self.thrust = np.full((2 * self._middle + 1,) * 2, _NEVER, np.int16)
        self.thrust[self._middle, self._middle] = 0
        self._pushed_from: list[NDArray[np.int8]] = []
        for push in points:
            spent = self.thrust + 1
            pushed_from = np.full(self.thrust.shape, -1, np.int8)
            for facing in sorted(facings):
                dq, dr = DIRECTIONS[(facing + PUSHES[push]) % 6]
                moved = spent[1 - dq : len(spent) - 1 - dq, 1 - dr : len(spent) - 1 - dr]
                better = moved < self.thrust[1:-1, 1:-1]
                np.copyto(self.thrust[1:-1, 1:-1], moved, where=better)
                pushed_from[1:-1, 1:-1][better] = facing
            self._pushed_from.append(pushed_from)

    def pushes(self, q: int, r: int) -> dict[int, list[str]]:
        """The pushes to make at each facing to reach a shift."""
        found: dict[int, list[str]] = {}
        for push, pushed_from in zip(reversed(self._points), reversed(self._pushed_from), strict=True):
            if (facing := pushed_from.item(q + self._middle, r + self._middle)) >= 0:
                found.setdefault(facing, []).insert(0, push)
                dq, dr = DIRECTIONS[(facing + PUSHES[push]) % 6]
                q, r = q - dq, r - dr
        return found


class _FromNorth:
    """The reach of a ship that faces north. Any other facing is this, rotated."""

    def __init__(self, budgets: Budgets, frugal: bool) -> None:
        points = tuple(push for push, budget in budgets.pushes.items() for _ in range(budget))
        routes = [route for route in _routes() if len(route.turns) <= budgets.manoeuvre]
        self._spreads = {facings: _Spread(points, facings) for facings in {frozenset(r.facings) for r in routes}}
        middle = len(points) + 1
        # A cost is what matters most times _NEVER, plus what breaks ties.
        cost = np.full((6, 2 * middle + 1, 2 * middle + 1), _NEVER * _NEVER)
        chosen = np.zeros_like(cost)
        for number, route in enumerate(routes):
            thrust = self._spreads[frozenset(route.facings)].thrust
            facing = route.facings[-1]
            if frugal:
                offer = thrust * np.int64(_NEVER) + len(route.turns)
            else:
                offer = thrust + np.int64(len(route.turns) * _NEVER)
            better = (thrust < _NEVER) & (offer < cost[facing])
            cost[facing][better] = offer[better]
            chosen[facing][better] = number
        found = np.nonzero(cost < _NEVER * _NEVER)
        cheapest_first = np.argsort(cost[found], kind="stable")
        self.facing, q, r = (axis[cheapest_first] for axis in found)
        major, minor = np.divmod(cost[self.facing, q, r], _NEVER)
        self.turns = minor if frugal else major
        self.thrust = major if frugal else minor
        self._route = chosen[self.facing, q, r]
        self.q = q - middle
        self.r = r - middle
        self._steps: dict[int, Steps] = {}

    def steps(self, row: int) -> Steps:
        if row not in self._steps:
            route = _routes()[self._route[row]]
            pushes = self._spreads[frozenset(route.facings)].pushes(self.q.item(row), self.r.item(row))
            steps = pushes.pop(0, [])
            for turn, facing in zip(route.turns, route.facings[1:], strict=True):
                steps += [turn, *pushes.pop(facing, [])]
            self._steps[row] = tuple(steps)
        return self._steps[row]


_from_north = lru_cache(maxsize=256)(_FromNorth)


class Reach(Sequence[str]):
    """One row for each result, cheapest first. As a sequence it gives each result's cheapest plot."""

    def __init__(self, budgets: Budgets, facing: int, frugal: bool = False) -> None:
        self.budgets = budgets
        self._north = north = _from_north(budgets, frugal)
        self.shifts = Offsets(*rotate(north.q, north.r, facing))
        self.facing: Ints = (north.facing + facing) % 6
        self.unspent: Ints = budgets.manoeuvre - north.turns
        self.thrust: Ints = north.thrust

    def __copy__(self) -> "Reach":
        """With arrays of its own, since every ship with the same budgets shares these."""
        twin = object.__new__(Reach)
        twin.__dict__.update(self.__dict__)
        twin.shifts = Offsets(self.shifts.q.copy(), self.shifts.r.copy())
        twin.facing = self.facing.copy()
        twin.unspent = self.unspent.copy()
        twin.thrust = self.thrust.copy()
        return twin

    def rows_at(self, shift: Hex) -> list[int]:
        """The results that shift the marker so, one for each facing."""
        rows: list[int] = np.flatnonzero((self.shifts.q == shift[0]) & (self.shifts.r == shift[1])).tolist()
        return rows

    def row_of(self, plot: Plot) -> int:
        return next(row for row in self.rows_at(plot.shift) if self.facing[row] == plot.facing)

    def steps(self, row: int) -> Steps:
        return self._north.steps(row)

    def burns(self, row: int) -> int:
        return self.steps(row).count("burn")

    def __len__(self) -> int:
        return len(self.facing)

    @overload
    def __getitem__(self, row: int) -> str: ...
    @overload
    def __getitem__(self, row: slice) -> list[str]: ...
    def __getitem__(self, row: int | slice) -> str | list[str]:
        rows = range(len(self))[row]
        return write_steps(self.steps(rows)) if isinstance(rows, int) else [self[each] for each in rows]

    def __repr__(self) -> str:
        return f"<{len(self)} plots>"


reach_of = lru_cache(maxsize=1024)(Reach)


class Plots(Struct, frozen=True):
    """Some rows of a reach."""

    rows: Ints
    shifts: Offsets
    facing: Ints
    unspent: Ints

    @classmethod
    def of(cls, reach: Reach, rows: Ints) -> "Plots":
        return cls(rows, Offsets(reach.shifts.q[rows], reach.shifts.r[rows]), reach.facing[rows], reach.unspent[rows])


def reach(acceleration: int, manoeuvre: int, sideslip: Sequence[int] = (0, 0, 0, 0, 0), facing: int = 0) -> Ints:
    """Every distinct (dq, dr, final facing) that the budgets allow, as an (n, 3) array.

    Sideslip runs clockwise: fore, fore-starboard, aft-starboard, aft-port, fore-port.
    """
    numbers = (acceleration, manoeuvre, *sideslip, facing)
    if len(sideslip) != 5 or not all(isinstance(n, int | np.integer) and n >= 0 for n in numbers) or facing > 5:
        raise Refusal("Budgets are whole numbers from 0 up, sideslip has five of them, and a facing is 0 to 5.")
    if acceleration + sum(sideslip) > MOST_THRUST:
        raise Refusal(f"Acceleration and sideslip may total at most {MOST_THRUST}.")
    found = reach_of(Budgets(int(acceleration), int(manoeuvre), tuple(map(int, sideslip))), int(facing))
    return np.column_stack([found.shifts.q, found.shifts.r, found.facing])
