"""The fire that follows a plot, once each enemy that has yet to plot has made his best answer to it.

The map's shading, the figures beside it and the review all come from here. Damage is an average over hits and misses.
It counts the chance of winning a lock, and each ship's tactics points go to its first gun.
"""

from math import fsum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.rules.vector.board import VectorBoard
from game.rules.vector.ends import Ends, Sights, end_of_move, ends_of_reach, sights, terrain_between
from game.rules.vector.foresight import aspects, crashes, facings, firepower, within_reach
from game.rules.vector.gunnery import crossing_penalty
from game.rules.vector.locks import lock_chances
from game.rules.vector.movement import check_plot
from game.rules.vector.orders import PlotOrder
from game.rules.vector.preview import leaves_on_this_move, with_plot
from game.space.hexes import Floats, Ints, length
from game.space.numbers import at_most
from game.space.reach import Reach

MOST_ENEMIES = 8  # whose fire is counted, from the nearest


def enemies_in_reach(board: VectorBoard, index: int) -> list[int]:
    enemies = np.array(board.enemies(index), np.int64)
    ranges = length(*(board.fleet.marker[enemies] - board.fleet.marker[index]).T)
    nearest: list[int] = enemies[np.argsort(ranges, kind="stable")[:MOST_ENEMIES]].tolist()
    return [enemy for enemy in nearest if within_reach(board, index, enemy)]


def doomed(board: VectorBoard, index: int, reach: Reach) -> NDArray[np.bool_]:
    """Return which rows of a reach crash or cross the boundary."""
    crashing = crashes(board, index, reach)
    if board.boundary is None:
        return crashing
    return crashing | (reach.shifts.survey(*board.fleet.marker_of(index))[0] > board.boundary)


class Opponent:
    """One enemy, with the plots that are still open to him."""

    def __init__(self, board: VectorBoard, index: int, enemy: int) -> None:
        self.board = board
        self.index = index
        self.enemy = enemy
        self.rows: Ints = np.zeros(0, np.int64)  # of his reach. There are none if his move is settled
        reach = board.fleet.reach(enemy)
        if not board.ships[enemy].has_plotted and len(reach) > 1:
            self.rows = np.flatnonzero(~doomed(board, enemy, reach))
        self.is_settled = not len(self.rows)
        self.ends = end_of_move(board, enemy) if self.is_settled else ends_of_reach(board, enemy, reach).at(self.rows)

    def _fire(self, shooter: int, target: int, seen: Sights, aspect: Ints, unspent: Ints) -> Floats:
        ship = self.board.ships[shooter]
        other = self.board.ships[target]
        penalty = crossing_penalty(seen.speed) + seen.haze + at_most(unspent, other.abilities.evasion)
        damage = firepower(ship, other, ship.tactics).at(seen.range, aspect, penalty)
        return damage * lock_chances(self.board, shooter, target, seen.range, seen.haze)

    def work_for(self, ours: Ends) -> int:
        """Return how many pairs of ends there are to try, counted again for each piece of terrain between them."""
        return len(ours.q) * len(self.ends.q) * (1 + len(terrain_between(self.board, ours, self.ends)))

    def answer(self, ours: Ends, stride: int = 1) -> tuple[Floats, Floats, Ints]:
        """For each of our ends, return what we deal and take after his best answer, and its place among his ends.

        The best answer gains him most in this turn's fire. One in every `stride` of his plots is tried.
        """
        terrain = terrain_between(self.board, ours, self.ends)
        theirs = self.ends.at(np.s_[::stride])
        ours = ours.at(np.s_[:, None])
        seen = sights(terrain, ours, theirs)
        lie = facings(ours.facing, theirs.facing) + seen.clock
        our_aspect, their_aspect = aspects()
        dealt = self._fire(self.index, self.enemy, seen, our_aspect.take(lie), theirs.unspent)
        taken = self._fire(self.enemy, self.index, seen, their_aspect.take(lie), ours.unspent)
        best = (taken - dealt).argmax(axis=1)
        each = np.arange(len(best))
        return dealt[each, best], taken[each, best], best * stride


def opponents(board: VectorBoard, index: int) -> list[Opponent]:
    """Return the enemies that could trade fire with a ship this turn."""
    found = (Opponent(board, index, enemy) for enemy in enemies_in_reach(board, index))
    return [each for each in found if not (each.is_settled and leaves_on_this_move(board, each.enemy))]


class Trade(NamedTuple):
    """The fire between a ship and one enemy."""

    dealt: float
    taken: float
    answer: PlotOrder | None  # unless his move was settled


class Fire(NamedTuple):
    """A ship fires at one enemy, and every enemy is taken to fire at it."""

    trades: dict[int, Trade]  # by enemy

    @property
    def dealt(self) -> float:
        return max((trade.dealt for trade in self.trades.values()), default=0)

    @property
    def taken(self) -> float:
        return fsum(trade.taken for trade in self.trades.values())

    @property
    def gain(self) -> float:
        return self.dealt - self.taken

    @property
    def answers(self) -> dict[int, PlotOrder]:
        return {enemy: trade.answer for enemy, trade in self.trades.items() if trade.answer is not None}


def fire_after(board: VectorBoard, index: int) -> Fire:
    """Return this turn's fire for a ship that has plotted. Every answer is tried."""
    trades = {}
    ours = end_of_move(board, index)
    for each in [] if leaves_on_this_move(board, index) else opponents(board, index):
        dealt, taken, best = each.answer(ours)
        steps = None if each.is_settled else board.fleet.reach(each.enemy).steps(each.rows.item(best.item()))
        trades[each.enemy] = Trade(dealt.item(), taken.item(), None if steps is None else PlotOrder(steps))
    return Fire(trades)


def fire_after_plot(board: VectorBoard, index: int, order: PlotOrder) -> Fire:
    return fire_after(with_plot(board, check_plot(board, index, order)), index)


def with_answers(board: VectorBoard, fire: Fire) -> VectorBoard:
    """Return a copy of the board on which the enemies have made their answers."""
    for enemy, answer in fire.answers.items():
        board = with_plot(board, check_plot(board, enemy, answer))
    return board
