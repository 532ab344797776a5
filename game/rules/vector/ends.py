"""How ships would lie after the move, for many plots at once, and how they would then see each other."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from game.rules.vector.board import VectorBoard
from game.rules.vector.gunnery import haze
from game.space.hexes import Hex, Ints, measure
from game.space.reach import Plots, Reach
from game.space.terrain import Feature, crossings, passage, pulls

OUT_OF_SIGHT = 10_000  # the range that a ship behind something solid is taken to be at


class Ends(NamedTuple):
    """Each field has an entry for each plot."""

    q: Ints
    r: Ints
    velocity_q: Ints
    velocity_r: Ints
    facing: Ints
    unspent: Ints

    def at(self, rows: Any) -> "Ends":
        """Return some of the plots. `rows` is any index of an array."""
        return Ends(*(column[rows] for column in self))


def ends_of_reach(board: VectorBoard, index: int, reach: Reach | Plots) -> Ends:
    """A plot that would crash is taken to pass through."""
    from_q, from_r = board.fleet.position_of(index)
    marker_q, marker_r = board.fleet.marker_of(index)
    q = marker_q + reach.shifts.q
    r = marker_r + reach.shifts.r
    pull_q, pull_r = pulls(board.terrain, (from_q, from_r), (q, r))
    return Ends(q, r, q - from_q + pull_q, r - from_r + pull_r, reach.facing, reach.unspent)


def end_of_move(board: VectorBoard, index: int, shift: Hex = (0, 0)) -> Ends:
    """Return the one end of a ship that flies to its marker, or to a `shift` from there."""
    fleet = board.fleet
    marker_q, marker_r = fleet.marker_of(index)
    moved = passage(board.terrain, fleet.position_of(index), (marker_q + shift[0], marker_r + shift[1]))
    q, r = moved.end
    figures = q, r, moved.marker[0] - q, moved.marker[1] - r, fleet.facing.item(index), fleet.unspent.item(index)
    return Ends(*np.array(figures, np.int64)[:, None])


def terrain_between(board: VectorBoard, ours: Ends, theirs: Ends) -> list[Feature]:
    """Return the terrain that is near enough to lie on a line between two ships' ends."""
    terrain = board.lasting_terrain()
    if not terrain:
        return []
    all_q = np.append(ours.q, theirs.q)
    all_r = np.append(ours.r, theirs.r)
    bounds = [(int(axis.min()), int(axis.max())) for axis in (all_q, all_r, all_q + all_r)]

    def is_near(feature: Feature) -> bool:
        q, r = feature.at(1)
        along = zip((q, r, q + r), bounds, strict=True)
        return all(low - feature.radius <= place <= high + feature.radius for place, (low, high) in along)

    return list(filter(is_near, terrain))


class Sights(NamedTuple):
    """Each field has an entry for each pair of ends."""

    range: Ints
    clock: Ints  # of the first ship from the second
    speed: Ints  # of one past the other
    haze: Any  # an array, or 0 for all


def sights(terrain: Sequence[Feature], ours: Ends, theirs: Ends) -> Sights:
    """The two ships' arrays are broadcast together."""
    distance, clock = measure(ours.q - theirs.q, ours.r - theirs.r)
    speed, _ = measure(ours.velocity_q - theirs.velocity_q, ours.velocity_r - theirs.velocity_r)
    if not terrain:
        return Sights(distance, clock, speed, 0)
    q, r, their_q, their_r = (axis.ravel() for axis in np.broadcast_arrays(ours.q, ours.r, theirs.q, theirs.r))
    met = crossings(terrain, (their_q, their_r), (q, r), (1, 1)).reshape(len(terrain), *distance.shape)
    solid = np.array([each.solid for each in terrain])
    hidden = met[solid].any(axis=0)
    return Sights(np.where(hidden, OUT_OF_SIGHT, distance), clock, speed, haze(met[~solid].sum(axis=0)))
