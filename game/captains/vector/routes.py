"""Flying an objective's course: a beam search over the next turns, with terrain and gravity taken exactly."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from game.captains.vector.autopilot import rest_gap
from game.engine.objectives import Goal
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import WAYS_OUT, Course
from game.space.braking import stopping_row
from game.space.hexes import DIRECTIONS, FROM_NOSE, Floats, Hex, dot, length
from game.space.plot import Budgets
from game.space.reach import Reach, reach_of
from game.space.terrain import Feature, Passage, passage

_TURNS = np.arange(1, 13)[:, None]
A_MISS = 0.3  # in turns, for each hex by which a coasting ship would miss its place
GATE = 6  # the worth of a gate passed, in turns


class State(NamedTuple):
    position: Hex
    marker: Hex
    facing: int
    budgets: Budgets
    fuel: int | None
    time: int = 0
    gates: int = 0

    @property
    def velocity(self) -> Hex:
        return self.marker[0] - self.position[0], self.marker[1] - self.position[1]

    @property
    def reach(self) -> Reach:
        return reach_of(self.budgets, self.facing)


def state_of(board: VectorBoard, index: int, passed: int = 0) -> State:
    fleet = board.fleet
    ship = board.ships[index]
    return State(
        fleet.position_of(index),
        fleet.marker_of(index),
        fleet.facing.item(index),
        fleet.budgets(index),
        ship.fuel,
        0,
        passed,
    )


def advance(board: VectorBoard, state: State, row: int, reach: Reach | None = None) -> State | None:
    """The state after a plot and the move, or None if it crashes."""
    reach = reach or state.reach
    budgets = state.budgets
    fuel = state.fuel
    end = state.marker[0] + reach.shifts.q.item(row), state.marker[1] + reach.shifts.r.item(row)
    moved = passage(board.terrain, state.position, end, state.time)
    if fuel is not None:
        fuel = max(0, fuel - reach.burns(row))
        budgets = budgets._replace(acceleration=min(budgets.acceleration, fuel))
    return (
        None
        if moved.struck
        else State(end, moved.marker, reach.facing.item(row), budgets, fuel, state.time + 1, state.gates)
    )


def progress(course: Course, before: State, after: State) -> tuple[State, bool]:
    """Count any places passed in a move, and say whether the objective is met."""
    passed, when = course.after(
        before.gates, before.position, Passage(after.position, after.marker), after.facing, after.time
    )
    return after._replace(gates=passed) if passed != after.gates else after, when is not None


def can_survive(board: VectorBoard, state: State | None, turns: int) -> bool:
    """Whether braking, coasting or a hard swerve keeps a ship clear of terrain and inside the boundary."""
    if state is None or board.outside(state.position):
        return False
    if not turns:
        return True
    reach = state.reach
    swerves = (dot(q, r, reach.shifts.q, reach.shifts.r).argmax() for q, r in DIRECTIONS)
    rows = chain([stopping_row(reach, state.velocity), 0], swerves)
    return any(can_survive(board, advance(board, state, int(row)), turns - 1) for row in rows)


class _Branch(NamedTuple):
    cost: float  # in turns
    state: State
    first_row: int | None  # the plot that it began with, once it has one


class Route:
    """The search for one ship and one goal. Its size is fixed by `width` and `depth`, so a seed repeats."""

    def __init__(self, board: VectorBoard, index: int, goal: Goal, width: int, depth: int) -> None:
        self.board = board
        self.course = Course(board, index, goal.objective)
        self.start = state_of(board, index, self.course.passed)
        self.objective = goal.objective
        self.width = width
        self.depth = depth
        self.kind = goal.objective.kind
        self.places = goal.objective.places
        aboard = board.ships[index].aboard
        self._may_lose_the_helm = aboard is not None and len(aboard.sides()) > 1
        q, r = self.start.marker
        self.stop_at = self.course.target
        if self.kind == "orbit":
            planets = (each for each in board.terrain if each.kind == "planet")
            self.stop_at = Feature(
                "station", min(planets, key=lambda each: length(*each.offset((q, r), 0))).position, radius=1
            )
        elif self.kind in WAYS_OUT and not self.places:
            far = (board.boundary or 0) + 4
            self.places = [(dq * far, dr * far) for dq, dr in DIRECTIONS]
        if self.kind in WAYS_OUT:
            self.places = [min(self.places, key=lambda place: length(place[0] - q, place[1] - r))]

    def estimates(self) -> Floats:
        """Of the turns to go, after each plot that the ship can make now."""
        return self._turns_to_go(self.start)

    def _turns_to_go(self, state: State) -> Floats:
        """An estimate for each plot from a state."""
        reach = state.reach
        q, r = state.marker
        dq, dr = state.velocity
        drive = state.budgets.acceleration or 0.3
        if self.stop_at:
            start = self.stop_at.offset(state.marker, state.time + 1)
            gap, run = rest_gap(reach, start, (dq - self.stop_at.velocity[0], dr - self.stop_at.velocity[1]))
            distance, hour = reach.shifts.survey(*start)
            turns: Floats = (
                abs(gap - self.stop_at.radius) + 0.3 * abs(distance - self.stop_at.radius) + 0.3 * run.speed
            ) / drive
        else:
            place = self.places[min(0 if self.kind in WAYS_OUT else state.gates, len(self.places) - 1)]
            distance, hour = reach.shifts.survey(q - place[0], r - place[1])
            drift = length(
                q - place[0] + reach.shifts.q + (dq + reach.shifts.q) * _TURNS,
                r - place[1] + reach.shifts.r + (dr + reach.shifts.r) * _TURNS,
            )
            fuel = 10_000 if state.fuel is None else np.maximum(state.fuel - reach.thrust, 0.3)
            miss = np.maximum(drift - self.objective.radius, 0)
            effort = miss / np.minimum(0.8 * drive * _TURNS * (_TURNS + 1) / 2, fuel * _TURNS)
            soonest = (_TURNS + np.where(effort > 1, 4 * effort - 3, effort)).min(axis=0)
            if self._may_lose_the_helm:  # so it wants a course that would get there with no more plots
                soonest += (_TURNS + A_MISS * miss).min(axis=0)
            turns = np.where(distance > self.objective.radius, soonest, 0)
        astray = abs(FROM_NOSE[reach.facing, hour] - 6) / max(1, state.budgets.manoeuvre) ** 2
        return turns + 0.04 * astray + 0.01 * reach.thrust

    def best_row(self, preference: Floats) -> int | None:
        """The first plot of the best route, or None if every one crashes. `preference` is in turns, for each plot."""
        beam = [_Branch(0, self.start, None)]
        for _ in range(self.depth):
            found: dict[State, _Branch] = {}
            for _, state, first in beam:
                estimates = self._turns_to_go(state) - (preference if first is None else preference[first])
                for row in _spread_out(state.reach, estimates, 3 * self.width if first is None else self.width + 2):
                    if (after := advance(self.board, state, row)) is None:
                        continue
                    after, done = progress(self.course, state, after)
                    opening = row if first is None else first
                    inside = not self.board.outside(after.position)
                    if done and (inside or self.kind != "dock"):
                        return opening
                    if not inside:
                        continue
                    cost = estimates[row]
                    if after.gates != state.gates or after.marker != _coasting(state, after):
                        # The estimate knew nothing of the gate passed, or of gravity's pull.
                        cost = self._turns_to_go(after).min() + 1 - preference[opening]
                    found.setdefault(after, _Branch(cost - GATE * after.gates, after, opening))
            if not found:
                break
            beam = sorted(found.values(), key=lambda each: each.cost)[: 2 * self.width]
        return next((each for each in beam if can_survive(self.board, each.state, 2)), beam[0]).first_row


def _coasting(before: State, after: State) -> Hex:
    return 2 * after.position[0] - before.position[0], 2 * after.position[1] - before.position[1]


def _spread_out(reach: Reach, costs: Floats, count: int) -> list[int]:
    """The cheapest rows, with at most two to any hex."""
    rows = []
    taken = dict[Hex, int]()
    for row in np.argsort(costs, kind="stable")[: 6 * count].tolist():
        shift = reach.shifts.q.item(row), reach.shifts.r.item(row)
        taken[shift] = taken.get(shift, 0) + 1
        if taken[shift] <= (2 if reach.budgets.manoeuvre < 3 else 1):
            rows.append(row)
    return rows[:count]
