"""Keeping clear of the terrain and the boundary."""

import numpy as np

from game.captains.vector.autopilot import rest_gap, spread
from game.captains.vector.routes import advance, can_survive, state_of
from game.rules.vector.board import VectorBoard
from game.rules.vector.foresight import crashes
from game.space.braking import point_of_rest
from game.space.hexes import Floats, length
from game.space.reach import Reach

BRAKING_EFFORT = 0.9  # the share of its drive with which a ship plans to stop short of the boundary
BOUNDARY_MARGIN = 1
SHORTLIST = 120


def boundary_risk(board: VectorBoard, index: int, reach: Reach) -> Floats | float:
    """How far beyond a safe distance from the boundary each plot would come to rest."""
    marker = board.fleet.marker_of(index)
    velocity = board.fleet.velocity_of(index)
    if board.boundary is None:
        return 0
    gap, _ = rest_gap(reach, marker, velocity, BRAKING_EFFORT)
    risk: Floats = np.maximum(gap - (board.boundary - BOUNDARY_MARGIN), 0) * 0.3
    if length(*marker) + reach.shifts.radius > board.boundary:
        risk += np.where(reach.shifts.survey(*marker)[0] > board.boundary, 10, 0)
    return risk


def _stays_well_inside(board: VectorBoard, index: int, reach: Reach, row: int) -> bool:
    """Whether one plot is free of `boundary_risk`, which spares working that out for them all."""
    if board.boundary is None:
        return True
    q, r = board.fleet.marker_of(index)
    run_q, run_r = point_of_rest(reach, row, board.fleet.velocity_of(index), BRAKING_EFFORT)
    rest = spread(q + run_q, r + run_r)
    end = q + reach.shifts.q.item(row), r + reach.shifts.r.item(row)
    return rest < board.boundary - BOUNDARY_MARGIN and not board.outside(end)


def safest(board: VectorBoard, index: int, reach: Reach, scores: Floats) -> int:
    """The best plot after which the ship can still keep clear of the terrain and the boundary."""
    in_the_open = not (board.terrain and any(each.solid for each in board.terrain))
    if in_the_open and _stays_well_inside(board, index, reach, best := int(scores.argmax())):
        return best
    scores = scores - boundary_risk(board, index, reach)
    if in_the_open:
        return int(scores.argmax())
    rows = np.argsort(100 * crashes(board, index, reach) - scores, kind="stable").tolist()
    state = state_of(board, index)
    likely: list[int] = rows[:SHORTLIST] + rows[SHORTLIST :: 1 + len(rows) // SHORTLIST]
    return next(
        (row for turns in (3, 1) for row in likely if can_survive(board, advance(board, state, row), turns)), rows[0]
    )
