"""A captain who keeps station on another ship."""

import numpy as np

from game.captains.vector.autopilot import rest_gap
from game.captains.vector.captain import VectorCaptain
from game.engine.view import ActingView
from game.rules.vector.board import VectorBoard
from game.space.hexes import Floats
from game.space.reach import Reach

STATION = 2  # hexes from the leader, within which it is free to fight
STRAYING = 0.12  # what each hex beyond that costs, in volleys
DRIFTING = 0.03  # and each hex a turn of speed against the leader's


class Wingman(VectorCaptain):
    """It fires as a captain does. A ship with an objective of its own still follows that."""

    def __init__(self, leader: int) -> None:
        self.leader = leader

    def weigh(self, view: ActingView[VectorBoard], reach: Reach, enemy: int | None, stays: bool) -> Floats:
        marker, velocity = view.board.fleet.relative(view.decision.ship, self.leader)
        gap, run = rest_gap(reach, marker, velocity)
        apart = (gap + reach.shifts.lengths(*marker)) / 2
        straying = STRAYING * np.maximum(apart - STATION, 0) + DRIFTING * run.speed
        scores: Floats = super().weigh(view, reach, enemy, stays=False) - straying
        return scores
