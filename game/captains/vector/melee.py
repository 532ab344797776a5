"""A fight among more than two ships: each plot's best shot, less the fire of the nearest enemies, and its station."""

from collections.abc import Callable
from functools import reduce

import numpy as np
from msgspec import Struct

from game.captains.vector.duel import Duel, Encounter, Outlook
from game.captains.vector.formation import crowding, out_of_station, station_of
from game.captains.vector.targets import WANTED, wanted
from game.rules.vector.board import VectorBoard
from game.rules.vector.foresight import Exchange
from game.space.hexes import Floats
from game.space.reach import Plots

PATIENCE = 8  # the turns for which a ship is content to wait for an opening
HANGING_BACK = 18  # hexes, while there is a third side. A ship gives up one for each turn beyond its patience

# What each hex costs, in volleys.
CLOSING = 0.009  # from the ship's standoff
EAGERNESS = 0.0013  # more, for each turn beyond its patience
KEEPING_OFF = 0.02  # more, on the near side of its standoff

FireWith = Callable[[VectorBoard, int, int, Duel, Plots], Exchange]
"""The fire between a ship and one enemy, after each of some plots."""


class Stance(Struct, frozen=True):
    """How a captain weighs a melee, against a point of damage to an enemy that has plotted."""

    watched: int  # enemies: its quarry, and the nearest of the rest
    taken: float  # from an enemy that has plotted
    doubtful_taken: float  # from one that has yet to plot, and may fly against another ship
    doubtful_dealt: float
    standoff: float  # from its quarry, in lengths of the range that suits its guns
    doubtful_standoff: float
    next_dealt: float = 0
    next_taken: float = 0


def is_a_melee(board: VectorBoard) -> bool:
    return len(board.ships) > 2 and len(board.in_the_fight()) > 2


class Melee:
    """As one ship sees it. A ship that does not `stay` has somewhere to be, and minds neither range nor station."""

    def __init__(self, board: VectorBoard, index: int, quarry: int, stance: Stance, stays: bool) -> None:
        self._board = board
        self._index = index
        self._stance = stance
        self._stays = stays
        self._enemies = [quarry]
        self._friends: list[int] = []
        self._ranges = board.fleet.marker_ranges(index, board.in_the_fight())
        side = board.ships[index].side
        for other in sorted(self._ranges, key=self._ranges.__getitem__):
            if other != index and other != quarry:
                (self._friends if board.ships[other].side == side else self._enemies).append(other)
        self.station = station_of(board, index, self._friends) if self._friends and stays else None

    def worth(self, duel: Duel, at: Encounter, plots: Plots, fire_with: FireWith) -> Floats:
        """In points of damage. The `duel` is with the quarry."""
        worth = duel.prospects(at, plots, self._outlook(duel, at))
        self._add_the_fire(worth, duel, plots, fire_with)
        if self.station:
            astray = out_of_station(self._board, self._index, self.station, self._enemies[0], plots.shifts)
            astray += crowding(self._board, self._index, self._friends[0], plots.shifts)
            worth -= (duel.ours.best or duel.theirs.best) * astray
        return worth

    def _add_the_fire(self, worth: Floats, with_the_quarry: Duel, plots: Plots, fire_with: FireWith) -> None:
        """A ship fires at one of its enemies, and any of them may fire at it."""
        board = self._board
        stance = self._stance
        shots = []
        for enemy in self._enemies[: stance.watched]:
            other = board.ships[enemy]
            duel = with_the_quarry if enemy == self._enemies[0] else Duel.between(board.ships[self._index], other)
            is_sure = other.has_plotted
            play = plots.shifts.radius + (0 if is_sure else board.fleet.reach(enemy).shifts.radius)
            if self._ranges[enemy] - play >= duel.beyond:
                continue
            dealt, taken = fire_with(board, self._index, enemy, duel, plots)
            if board.goals and wanted(board, self._index, enemy):
                dealt *= WANTED
            shots.append(dealt if is_sure else stance.doubtful_dealt * dealt)
            worth -= (stance.taken if is_sure else stance.doubtful_taken) * taken
        if shots:
            worth += reduce(np.maximum, shots)

    def _outlook(self, duel: Duel, at: Encounter) -> Outlook:
        """A ship keeps the range that suits its guns. While there is a third side, it lets the others fight first."""
        board = self._board
        stance = self._stance
        if not self._stays:
            return Outlook(stance.taken, stance.next_dealt, stance.next_taken)
        waited = max(0, board.turn - PATIENCE)
        standoff = (stance.standoff if at.settled else stance.doubtful_standoff) * duel.ours.suited_range
        if len(board.sides) > 2 and len(board.sides_present()) > 2:
            standoff += max(0, HANGING_BACK - waited)
        pull = 0 if self.station and self.station.is_in_the_rear else CLOSING + EAGERNESS * waited
        volley = duel.ours.best
        return Outlook(
            stance.taken, stance.next_dealt, stance.next_taken, standoff, pull * volley, KEEPING_OFF * volley
        )
