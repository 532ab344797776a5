"""Finds the best possible way to meet a flying objective: the fewest turns, then the least thrust.

The search is exhaustive. It drops a state only when no thrust could meet the objective in the turns that are left.
It takes a whole turn's moves at once, and counts them first, so a lesson that is too large is refused quickly.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.captains.vector.routes import State, state_of
from game.errors import Refusal
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import WAYS_OUT, Course, open_goals
from game.space.hexes import Ints, length
from game.space.plot import Budgets
from game.space.reach import Reach, reach_of
from game.space.terrain import Feature, meets, passage

Flags = NDArray[np.bool_]

MOST_MOVES = 8_000_000
MOST_STATES = 400_000
_PUSH = 100_000  # in a score, which is more than a reach has rows
_FREELY = 6  # with so many manoeuvring points, any burn can be made from any facing


class Par(NamedTuple):
    turns: int
    thrust: int


class _States(NamedTuple):
    """Every way in which the ship may stand after the same number of turns."""

    q: Ints
    r: Ints
    dq: Ints
    dr: Ints
    facing: Ints
    fuel: Ints  # 0 if it never runs out
    gates: Ints
    score: Ints  # the thrust so far times _PUSH, plus the row of the first plot

    def only(self, which: Flags | Ints) -> "_States":
        return _States(*(column[which] for column in self))

    def pass_within(self, radius: int, feature: Feature, time: int) -> Flags:
        """Whether the moves that began at this time, and ended in these states, came so near a feature's middle."""
        from_q, from_r = feature.at(time)
        to_q, to_r = feature.at(time + 1)
        start = self.q - self.dq - from_q, self.r - self.dr - from_r
        near: Flags = meets(radius, *start, self.q - to_q, self.r - to_r)
        return near


@lru_cache(maxsize=256)
def _choices(budgets: Budgets, facing: int, facing_counts: bool, fuel_counts: bool) -> tuple[Ints, _States]:
    """The rows of a reach that are worth trying, and what each adds to a state."""
    reach = _reach(budgets, facing)
    shifts = zip(reach.shifts.q.tolist(), reach.shifts.r.tolist(), strict=True)
    cheapest = {(shift, row if facing_counts else 0): row for row, shift in reversed(list(enumerate(shifts)))}
    rows = np.array(sorted(cheapest.values()))
    q, r = reach.shifts.q[rows], reach.shifts.r[rows]
    nothing = np.zeros_like(rows)
    turned = (reach.facing[rows] if facing_counts else nothing) - facing
    burnt = np.array([reach.burns(row) for row in rows.tolist()]) if fuel_counts else nothing
    return rows, _States(q, r, q, r, turned, -burnt, nothing, reach.thrust[rows] * _PUSH)


def _distinct_sums(groups: list[tuple[Ints, Ints]]) -> _States:
    """Add each of a group's changes to each of its states, and keep one of every result, with its best score.

    Both have the fields of `_States` as their rows. To save memory, all but the score are packed into one number.
    """
    lowest = np.min([states.min(axis=1) + changes.min(axis=1) for states, changes in groups], axis=0)[:-1]
    highest = np.max([states.max(axis=1) + changes.max(axis=1) for states, changes in groups], axis=0)[:-1]
    sizes = highest - lowest + 1
    units = np.cumprod([1, *sizes[:-1]], dtype=np.int64)
    keys = np.concatenate(
        [np.add.outer(units @ states[:-1] - units @ lowest, units @ changes[:-1]).ravel() for states, changes in groups]
    )
    scores = np.concatenate([np.add.outer(states[-1], changes[-1]).ravel() for states, changes in groups])
    order = np.argsort(keys)
    keys = keys[order]
    firsts = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]]))
    figures = keys[firsts] // units[:, None] % sizes[:, None] + lowest[:, None]
    return _States._make([*figures, np.minimum.reduceat(scores[order], firsts)])


def _reach(budgets: Budgets, facing: int) -> Reach:
    return reach_of(budgets, facing, True)


class Solver:
    """It serves the first ship of a board at its start, and in every position that it can come to."""

    def __init__(self, board: VectorBoard) -> None:
        self.board = board
        objective = open_goals(board, 0)[0].objective
        self.course = Course(board, 0, objective)
        self.facing_counts = (
            board.fleet.manoeuvre.item(0) < _FREELY or bool(objective.facing) or objective.kind == "bear"
        )
        self._earliest_end = 1  # the turn of par, once that is known

    def solve(self, board: VectorBoard) -> tuple[Par, str] | None:
        """The least that is still needed from a position, and the plot that begins it. None if it is too late."""
        start = state_of(board, 0, Course(board, 0, self.course.objective).passed)._replace(time=board.turn - 1)
        search = _Search(self, start)
        for end in range(max(board.turn, self._earliest_end), board.turn_limit + 1):
            if (score := search.best_score(end)) is not None:
                if board.turn == 1:
                    self._earliest_end = end
                thrust, row = divmod(score, _PUSH)
                return Par(end - start.time, thrust), _reach(start.budgets, start.facing)[row]
        return None


class _Search:
    """The search from one position."""

    def __init__(self, solver: Solver, start: State) -> None:
        self.board = solver.board
        self.course = solver.course
        self.facing_counts = solver.facing_counts
        self.start = start
        self.moves = 0
        self.states = 0

    def best_score(self, end: int) -> int | None:
        """Return the best score of the flights that meet the objective on this turn, as none can sooner."""
        start = self.start
        figures = (*start.position, *start.velocity, start.facing, start.fuel or 0, start.gates, 0)
        states = _States._make(np.array([figure]) for figure in figures)
        for time in range(start.time, end):
            states, done = self._follow_the_rules(self._plot(states, time), time)
            if done.any():
                return int(states.score[done].min())
            if time + 1 < end:
                self._count(states=len(states.q))
            states = states.only(self._possible(states, time + 1, end - time - 1))
            if not len(states.q):
                break
        return None

    def _count(self, moves: int = 0, states: int = 0) -> None:
        self.moves += moves
        self.states += states
        if self.moves > MOST_MOVES or self.states > MOST_STATES:
            raise Refusal("The lesson is too large to solve. Give the ship less thrust, or the lesson fewer turns.")

    def _drives(self, states: _States) -> Ints:
        """The acceleration that each state has left."""
        acceleration = self.start.budgets.acceleration
        if self.start.fuel is None:
            return np.full(len(states.q), acceleration)
        return np.minimum(acceleration, states.fuel)

    def _plot(self, states: _States, time: int) -> _States:
        """Make every plot from every state, and move as if space were empty."""
        coasted = np.array(states._replace(q=states.q + states.dq, r=states.r + states.dr))
        kinds = self._drives(states) * 6 + states.facing
        groups = []
        for kind in np.unique(kinds).tolist():
            drive, facing = divmod(kind, 6)
            budgets = self.start.budgets._replace(acceleration=drive)
            rows, changes = _choices(budgets, facing, self.facing_counts, self.start.fuel is not None)
            if time == self.start.time:
                changes = changes._replace(score=changes.score + rows)
            group = coasted[:, kinds == kind]
            self._count(moves=group.shape[1] * len(rows))
            groups.append((group, np.array(changes)))
        return _distinct_sums(groups)

    def _follow_the_rules(self, moved: _States, time: int) -> tuple[_States, Flags]:
        """Apply terrain and the objective. Return the states that did not crash, and which have met the objective."""
        whole = np.ones(len(moved.q), bool)
        done = ~whole
        near = self._near_the_objective(moved, time)
        for feature in self.board.terrain:
            if feature.solid:
                near |= moved.pass_within(1 if feature.kind == "planet" else feature.radius, feature, time)
        for number in np.flatnonzero(near).tolist():
            q, r, dq, dr, facing, _, gates, _ = (column.item(number) for column in moved)
            start = q - dq, r - dr
            way = passage(self.board.terrain, start, (q, r), time)
            if way.struck:
                whole[number] = False
            else:
                moved.dq[number], moved.dr[number] = way.marker[0] - q, way.marker[1] - r
                moved.gates[number], when = self.course.after(gates, start, way, facing, time + 1)
                done[number] = when is not None
        return moved.only(whole), done[whole]

    def _near_the_objective(self, moved: _States, time: int) -> Flags:
        """Whether each move might count toward the objective. Only those are put to the rules, one by one."""
        course = self.course
        objective = course.objective
        near: Flags = np.zeros(len(moved.q), bool)
        if course.target:
            q, r = course.target.at(time + 1)
            near = length(moved.q - q, moved.r - r) <= self._slack()
        elif course.kind == "orbit":
            near = moved.gates > 0  # any other that counts is near a planet
        elif course.kind == "visit":
            q, r = np.array(objective.places)[moved.gates].T
            near = (moved.q == q) & (moved.r == r)
        elif objective.places:
            for number, place in enumerate(objective.places):
                is_next = (moved.gates == number) | (course.kind in WAYS_OUT)
                near[is_next] |= moved.only(is_next).pass_within(objective.radius, Feature("dust", place), time)
        elif self.board.boundary is not None:
            near = length(moved.q, moved.r) > self.board.boundary
        return near

    def _slack(self) -> int:
        """How far from its target the ship may be, and meet the objective."""
        assert self.course.target
        return self.course.short_range if self.course.kind == "bear" else self.course.target.radius

    def _possible(self, states: _States, time: int, turns: int) -> Flags:
        """Whether the goal is near enough to each coasting path for thrust to reach it in so many turns."""
        q, r, dq, dr = states[:4]
        course = self.course
        sideslip = sum(self.start.budgets.sideslip)
        push = self._drives(states) + sideslip

        def spare(turn: int, to_q: int, to_r: int) -> Ints:
            play = push * (turn * (turn + 1) // 2)
            if self.start.fuel is not None and not sideslip:
                play = np.minimum(play, states.fuel * turn)
            hexes: Ints = play - length(q + dq * turn - to_q, r + dr * turn - to_r)
            return hexes

        possible: Flags = np.full(len(q), turns > 0)
        if self.board.boundary is not None:
            possible &= length(q, r) <= self.board.boundary
        planets = [each for each in self.board.terrain if each.kind == "planet"]
        in_reach = np.zeros(len(q), bool)
        if course.kind == "orbit":  # it needs gravity, and until that is met the ship flies free
            free = turns - np.where(states.gates, 0, course.objective.hexes - 1)
            for planet in planets:
                for turn in range(turns):
                    in_reach |= (turn < free) & (spare(turn, *planet.position) >= -2 - length(dq, dr))
            return possible & in_reach & (course.objective.hexes - states.gates <= turns)
        if planets:
            return possible
        if course.target:
            ahead_q, ahead_r = course.target.velocity
            closing = length(dq - ahead_q, dr - ahead_r) if course.kind == "dock" else 0
            for turn in range(1, turns + 1):
                can_match = closing <= turn * np.maximum(push, 1)
                in_reach |= can_match & (spare(turn, *course.target.at(time + turn)) >= -self._slack())
            return possible & in_reach
        if course.kind == "visit":
            places = np.array(course.objective.places)
            visited = states.gates.copy()
            for turn in range(1, turns + 1):
                visited += (visited < len(places)) & (spare(turn, *places[np.minimum(visited, len(places) - 1)].T) >= 0)
            possible &= visited == len(places)
        return possible
