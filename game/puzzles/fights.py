"""The search of a puzzle that has an enemy: every plot of one ship against every plot of the other.

These puzzles are in open space, where all that matters is how the ships lie from each other. So the last turn is worked
out once, for every way in which they could lie, and kept as a chart. The turn before it only looks its outcomes up.

A score is the player's, and lower is better. Above 0 it is the hexes by which the goal is missed. At 0 or below the
goal is reached, and the lower it is, the more plots reach it.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.puzzles.puzzle import ENEMY, PLAYER, Puzzle, Theme
from game.rules.vector.board import VectorBoard
from game.rules.vector.classes import Gun
from game.rules.vector.gunnery import ARCS
from game.space.hexes import DIRECTIONS, FROM_NOSE, OPPOSITE, Ints, clock, length, rotate
from game.space.plot import Budgets
from game.space.reach import Reach, reach_of

MOST_TURNS = 2
FAR = 4  # a miss by more hexes counts as this
_AT_ONCE = -30_000  # the score of a goal that is reached with a turn to spare
_ASTERN = 6

Chart = NDArray[np.int16]
"""Scores by one ship's facing, the other's facing, and the q and r of the other from the one, with (0, 0) in the
middle. It is large enough that all beyond its edge scores as the edge does."""


def short_range(guns: tuple[Gun, ...]) -> int:
    """How far the short range of the nose guns reaches. It is 0 for a ship that has none."""
    return max((gun.ranges[0] for gun in guns if gun.mount == "fixed"), default=0)


def is_on_the_nose(bearing: Any) -> Any:
    return np.isin(bearing, list(ARCS["fixed"]))


class Goal(NamedTuple):
    theme: Theme
    guns: tuple[Gun, ...]  # the player's to bring the nose on, and the enemy's to evade

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Goal":
        return cls(puzzle.theme, puzzle.design(PLAYER if puzzle.theme is Theme.NOSE else ENEMY).guns)

    @property
    def range(self) -> int:
        """Beyond this, it makes no difference how the ships lie."""
        return short_range(self.guns) if self.theme is Theme.NOSE else max(gun.ranges[-1] for gun in self.guns)

    def is_met(self, q: Any, r: Any, our_facing: Any, his_facing: Any) -> Any:
        """The enemy is at (q, r) from the player. It takes ints or arrays."""
        distance = length(q, r)
        hour = clock(q, r)
        from_our_nose = FROM_NOSE[our_facing, hour]
        from_his_nose = FROM_NOSE[his_facing, OPPOSITE[hour]]
        if self.theme is Theme.NOSE:
            return (distance <= self.range) & is_on_the_nose(from_our_nose) & ~is_on_the_nose(from_his_nose)
        bearing = [np.isin(from_his_nose, list(ARCS[gun.mount])) & (distance <= gun.ranges[-1]) for gun in self.guns]
        return ~np.any(bearing, axis=0)

    def is_met_on(self, board: VectorBoard) -> bool:
        return bool(self.is_met(*board.offset(PLAYER, ENEMY), *board.fleet.facing))


def _look_up(chart: Chart, q: Ints, r: Ints, *facings: Any) -> Chart:
    radius = chart.shape[-1] // 2
    scores: Chart = chart[*facings, q.clip(-radius, radius) + radius, r.clip(-radius, radius) + radius]
    return scores


def _offsets(radius: int) -> Ints:
    return np.mgrid[-radius : radius + 1, -radius : radius + 1].astype(np.int64)


def _at_every_facing(north: Chart) -> Chart:
    """Return the whole of a chart, from the part in which the one ship faces north."""
    q, r = _offsets(north.shape[-1] // 2)
    turned = [_look_up(np.roll(north, facing, axis=0), *rotate(q, r, -facing), slice(None)) for facing in range(6)]
    return np.stack(turned)


def _from_the_other_ship(chart: Chart) -> Chart:
    return chart.transpose(1, 0, 2, 3)[:, :, ::-1, ::-1]


def _widened(chart: Chart, hexes: int) -> Chart:
    return np.pad(chart, [(0, 0)] * (chart.ndim - 2) + [(hexes, hexes)] * 2, mode="edge")


def _after_each_plot(chart: Chart, budgets: Budgets) -> Iterator[Chart]:
    """The one ship faces north. Yield the scores that each of its plots leads to, wherever the other's marker is."""
    reach = reach_of(budgets, 0)
    radius = reach.shifts.radius
    wide = _widened(chart, 2 * radius)
    size = chart.shape[-1] + 2 * radius
    corners = zip((radius - reach.shifts.q).tolist(), (radius - reach.shifts.r).tolist(), strict=True)
    for facing, (q, r) in zip(reach.facing.tolist(), corners, strict=True):
        yield wide[facing, :, q : q + size, r : r + size]


def _before_the_player_plots(misses: Chart, budgets: Budgets) -> Chart:
    least = reduce(np.minimum, _after_each_plot(misses, budgets))
    answers = reduce(np.add, _after_each_plot((misses == 0).astype(np.int16), budgets))
    return _at_every_facing(least - answers)


def _before_the_enemy_plots(scores: Chart, budgets: Budgets) -> Chart:
    worst = reduce(np.maximum, _after_each_plot(_from_the_other_ship(scores), budgets))
    return _from_the_other_ship(_at_every_facing(worst))


@lru_cache(maxsize=16)
def _misses(goal: Goal) -> Chart:
    """Return the chart for the end of a move: how many hexes it is to the nearest place that meets the goal."""
    q, r = _offsets(goal.range + FAR)
    misses = np.stack([np.where(goal.is_met(q, r, 0, facing), 0, FAR) for facing in range(6)]).astype(np.int16)
    size = misses.shape[-1]
    for _ in range(FAR):
        further = _widened(misses + np.int16(1), 1)
        for dq, dr in DIRECTIONS:
            misses = np.minimum(misses, further[:, 1 + dq : 1 + dq + size, 1 + dr : 1 + dr + size])
    return _at_every_facing(misses)


@lru_cache(maxsize=16)
def _last_turn(goal: Goal, ours: Budgets, his: Budgets, first: int) -> Chart:
    """Return the chart for the markers as the last turn begins. Whoever plots second chooses knowing the other's."""
    if first == PLAYER:
        return _before_the_player_plots(_before_the_enemy_plots(_misses(goal), his), ours)
    return _before_the_enemy_plots(_before_the_player_plots(_misses(goal), ours), his)


def _choices(board: VectorBoard, ship: int) -> tuple[Ints, Ints, Ints]:
    """Return the shifts and facings that are open to a ship. One that has plotted can only stay as it is."""
    if board.ships[ship].plotted:
        nothing = np.zeros(1, np.int64)
        return nothing, nothing, board.fleet.facing[ship : ship + 1]
    reach: Reach = board.fleet.reach(ship)
    return reach.shifts.q, reach.shifts.r, reach.facing


class FightSearch:
    """The search from one decision. Plots are known by their rows in the reach of the ship that makes them."""

    def __init__(self, puzzle: Puzzle, board: VectorBoard) -> None:
        assert puzzle.turns <= MOST_TURNS
        goal = Goal.of(puzzle)
        fleet = board.fleet
        our_q, our_r, self._our_facing = (column[:, None] for column in _choices(board, PLAYER))
        his_q, his_r, self._his_facing = _choices(board, ENEMY)
        facings = self._our_facing, self._his_facing
        (marker_q, marker_r), _ = fleet.relative(ENEMY, PLAYER)
        q = self._q = marker_q + his_q - our_q
        r = self._r = marker_r + his_r - our_r
        self._scores = _look_up(_misses(goal), q, r, *facings)  # our plots down, and his across
        if board.turn < puzzle.turns:
            chart = _last_turn(goal, fleet.budgets(PLAYER), fleet.budgets(ENEMY), puzzle.first[board.turn])
            now_q, now_r = board.offset(PLAYER, ENEMY)
            later = _look_up(chart, 2 * q - now_q, 2 * r - now_r, *facings)
            self._scores = np.where(self._scores == 0, _AT_ONCE, later).astype(np.int16)

    @cached_property
    def _at_worst(self) -> Chart:
        worst: Chart = self._scores.max(axis=1)
        return worst

    def solves(self, row: int) -> bool:
        return bool(self._at_worst[row] <= 0)

    def answers(self) -> list[int]:
        rows: list[int] = np.flatnonzero(self._at_worst <= 0).tolist()
        return rows

    def best_plot(self) -> int:
        """Return the answer that leaves the most room for error, or the plot that comes nearest if there is none."""
        if self._at_worst.min() < FAR:
            return int(self._at_worst.argmin())
        off_the_nose = _ASTERN - abs(FROM_NOSE[self._our_facing, clock(self._q, self._r)] - _ASTERN)
        return int((length(self._q, self._r) + off_the_nose).max(axis=1).argmin())

    def best_defence(self) -> int:
        """Return the enemy's plot that makes the widest miss, or else leaves the fewest answers.

        Of plots that are as good, he takes one that brings his nose nearest to the player.
        """
        scores = self._scores.min(axis=0) - (self._scores <= 0).sum(axis=0)
        plots = np.arange(len(scores))
        replies = self._scores.argmin(axis=0)
        bearings = FROM_NOSE[self._his_facing, clock(-self._q[replies, plots], -self._r[replies, plots])]
        return int(np.lexsort((-abs(bearings - _ASTERN), -scores))[0])
