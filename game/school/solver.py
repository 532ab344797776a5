"""Finds the best possible way to meet a flying objective: the fewest turns, then the least thrust.

The search is exhaustive. It drops a state only when no thrust could meet the objective in the turns that are left.
"""

import math
from functools import lru_cache
from typing import NamedTuple

from game.captains.vector.routes import State, advance, progress, state_of
from game.errors import Refusal
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import Course, open_goals
from game.space.hexes import length
from game.space.plot import Budgets
from game.space.reach import Reach, reach_of

MOST_STATES = 200_000
_FREELY = 6  # with so many manoeuvring points, any burn can be made from any facing


class Par(NamedTuple):
    turns: int
    thrust: int


@lru_cache(maxsize=256)
def _choices(budgets: Budgets, facing: int, facing_counts: bool) -> tuple[Reach, list[int]]:
    reach = reach_of(budgets, facing, True)
    shifts = zip(reach.shifts.q.tolist(), reach.shifts.r.tolist(), strict=True)
    cheapest = {(shift, row if facing_counts else 0): row for row, shift in reversed(list(enumerate(shifts)))}
    return reach, sorted(cheapest.values())


class Solver:
    """For the first ship of a board at its start. What it learns serves every later position."""

    def __init__(self, board: VectorBoard) -> None:
        self.board = board
        objective = open_goals(board, 0)[0].objective
        self.course = Course(board, 0, objective)
        self._facing_counts = (
            board.fleet.manoeuvre.item(0) < _FREELY or bool(objective.facing) or objective.kind == "bear"
        )
        self._planets = [each for each in board.terrain if each.kind == "planet"]
        self._known: dict[tuple[State, int], int | None] = {}

    def solve(self, board: VectorBoard) -> tuple[Par, str] | None:
        """The least that is still needed from a position, and the plot that begins it. None if it is too late."""
        state = state_of(board, 0, Course(board, 0, self.course.objective).passed)._replace(time=board.turn - 1)
        for turns in range(1, board.turn_limit - board.turn + 2):
            if best := self._best(state, turns):
                return Par(turns, best[0]), best[1]
        return None

    def _best(self, state: State, turns: int) -> tuple[int, str] | None:
        reach, rows = _choices(state.budgets, state.facing, self._facing_counts)
        best: tuple[int, int] | None = None
        for row in rows:
            thrust = reach.thrust.item(row)
            if best and thrust >= best[0]:
                break
            if after := advance(self.board, state, row, reach):
                after, done = progress(self.course, state, after)
                rest = 0 if done else self._least(after, turns - 1)
                if rest is not None and (best is None or thrust + rest < best[0]):
                    best = thrust + rest, row
        return best and (best[0], reach[best[1]])

    def _least(self, state: State, turns: int) -> int | None:
        if not turns or self.board.outside(state.position):
            return None
        key = (state if self._facing_counts else state._replace(facing=0), turns)
        if key not in self._known:
            if len(self._known) > MOST_STATES:
                raise Refusal("The lesson is too large to solve. Give the ship less thrust, or the lesson fewer turns.")
            best = self._best(key[0], turns) if self._possible(state, turns) else None
            self._known[key] = best and best[0]
        return self._known[key]

    def _possible(self, state: State, turns: int) -> bool:
        """Whether the goal is near enough to the coasting path for thrust to reach it in time."""
        q, r = state.position
        dq, dr = state.velocity
        course = self.course
        push = state.budgets.acceleration + sum(state.budgets.sideslip)
        fuel = None if any(state.budgets.sideslip) else state.fuel

        def spare(turn: int, to_q: int, to_r: int) -> int:
            play = push * turn * (turn + 1) // 2
            return int(
                (play if fuel is None else min(play, fuel * turn)) - length(q + dq * turn - to_q, r + dr * turn - to_r)
            )

        if course.kind == "orbit" and course.objective.hexes - state.gates > turns:
            return False
        if self._planets:  # an orbit needs gravity, and until it is met the ship flies free
            free = turns - (course.objective.hexes - 1 if not state.gates else 0)
            near = (spare(t, *each.position) >= -2 - length(dq, dr) for each in self._planets for t in range(free))
            return course.kind != "orbit" or any(near)
        if course.target:
            slack = course.short_range if course.kind == "bear" else course.target.radius
            ahead_q, ahead_r = course.target.velocity
            soonest = math.ceil(length(dq - ahead_q, dr - ahead_r) / max(push, 1)) if course.kind == "dock" else 1
            return any(spare(t, *course.target.at(state.time + t)) >= -slack for t in range(max(1, soonest), turns + 1))
        turn = 0
        to_visit = course.objective.places[state.gates :] if course.kind == "visit" else []
        for place in to_visit:
            turn = next((t for t in range(turn + 1, turns + 1) if spare(t, *place) >= 0), turns + 1)
        return turn <= turns
