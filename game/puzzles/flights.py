"""The search of a puzzle that has no enemy: every plot of every turn, flown through the terrain by the rules."""

from typing import Any, NamedTuple

import numpy as np

from game.puzzles.puzzle import PLAYER, Puzzle, Theme
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import Course
from game.space.hexes import Hex, Ints, length
from game.space.reach import reach_of
from game.space.terrain import Feature, Passage, passage

MOST_PULL = 2  # hexes, that one planet can shift a marker in a move
_CRASH = 1_000  # a miss that is worse than any other


class _Flight(NamedTuple):
    """How the ship stands before a plot."""

    position: Hex
    marker: Hex
    facing: int
    time: int  # the moves made since the search's own decision


class FlightSearch:
    """The search from one decision. Plots are known by their rows in the ship's reach."""

    def __init__(self, puzzle: Puzzle, board: VectorBoard) -> None:
        fleet = board.fleet
        self._theme = puzzle.theme
        self._terrain = board.terrain
        self._course = Course(board, PLAYER, board.goals[0].objective)
        self._budgets = fleet.budgets(PLAYER)
        self._turns = puzzle.turns - board.turn + 1
        self._start = _Flight(fleet.position_of(PLAYER), fleet.marker_of(PLAYER), fleet.facing.item(PLAYER), 0)
        self._goal = board.terrain[0] if puzzle.ring is None else Feature("dust", puzzle.ring)
        self._beside = self._goal.radius + 1 if puzzle.ring is None else 0  # how far from its middle a flight ends
        planets = sum(each.kind == "planet" for each in board.terrain)
        self._push = fleet.reach(PLAYER).shifts.radius + MOST_PULL * planets
        self._moves: dict[tuple[Hex, Hex, int], Passage] = {}
        self._outcomes: dict[_Flight, bool] = {}

    def _ends(self, flight: _Flight) -> tuple[Ints, Ints]:
        shifts = reach_of(self._budgets, flight.facing).shifts
        return flight.marker[0] + shifts.q, flight.marker[1] + shifts.r

    def _fly(self, flight: _Flight, row: int) -> _Flight | None:
        """Return None if the ship crashes."""
        reach = reach_of(self._budgets, flight.facing)
        end = flight.marker[0] + reach.shifts.q.item(row), flight.marker[1] + reach.shifts.r.item(row)
        move = flight.position, end, flight.time
        if move not in self._moves:
            self._moves[move] = passage(self._terrain, *move)
        moved = self._moves[move]
        return None if moved.struck else _Flight(moved.end, moved.marker, reach.facing.item(row), flight.time + 1)

    def _solves(self, flight: _Flight, row: int) -> bool:
        later = self._fly(flight, row)
        if later is None:
            return False
        moved = Passage(later.position, later.marker)
        if self._course.after(0, flight.position, moved, later.facing, later.time)[1] is not None:
            return True
        if later.time == self._turns:
            return False
        if later not in self._outcomes:
            self._outcomes[later] = any(self._solves(later, each) for each in self._hopeful(later))
        return self._outcomes[later]

    def _hopeful(self, flight: _Flight) -> list[int]:
        """Return every plot but those after which no thrust and no gravity could bring the ship to its goal in time."""
        q, r = self._ends(flight)
        dq = q - flight.position[0]
        dr = r - flight.position[1]
        hopeful = np.zeros(len(q), bool)
        for more in range(self._turns - flight.time):
            goal_q, goal_r = self._goal.at(flight.time + 1 + more)
            play = self._push * more * (more + 1) // 2
            hopeful |= length(q + more * dq - goal_q, r + more * dr - goal_r) <= self._beside + play
        rows: list[int] = np.flatnonzero(hopeful).tolist()
        return rows

    def solves(self, row: int) -> bool:
        return self._solves(self._start, row)

    def answers(self) -> list[int]:
        return list(filter(self.solves, self._hopeful(self._start)))

    def best_plot(self) -> int:
        """Return the simplest answer. If there is none, return the plot that shows best what goes wrong."""
        answer = next(filter(self.solves, self._hopeful(self._start)), None)
        if answer is not None:
            return answer
        misses = self._misses(self._start)
        if self._turns == 1:  # a crash is shown only if it cannot be helped, or is all that bars the way to the ring
            for row, miss in enumerate(misses):
                if (miss or self._theme is not Theme.ROCKS) and self._fly(self._start, row) is None:
                    misses[row] += _CRASH
        return misses.index(min(misses))

    def _misses(self, flight: _Flight) -> list[int]:
        """Return how far from the goal each plot leaves the ship at best, if nothing is in the way of the last move."""
        if flight.time + 1 == self._turns:
            q, r = self._ends(flight)
            goal_q, goal_r = self._goal.at(self._turns)
            astray = abs(length(q - goal_q, r - goal_r) - self._beside)
            wrong_speed = self._wrong_speed(q - flight.position[0], r - flight.position[1])
            misses: list[int] = (2 * astray + wrong_speed).tolist()
            return misses
        flights = [self._fly(flight, row) for row in range(len(reach_of(self._budgets, flight.facing)))]
        return [min(self._misses(later)) if later else _CRASH for later in flights]

    def _wrong_speed(self, dq: Ints, dr: Ints) -> Any:
        if self._theme is Theme.DOCK:
            return length(dq - self._goal.velocity[0], dr - self._goal.velocity[1])
        return abs(length(dq, dr) - 1) if self._theme is Theme.ORBIT else 0
