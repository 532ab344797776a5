"""The vector game's captain: it closes, brakes in time and brings its guns to bear."""

import numpy as np

from game.captains.autopilot import braking, spread
from game.captains.players import View
from game.rules.vector.attack import Volleys
from game.rules.vector.board import VectorBoard
from game.rules.vector.foresight import exchange, firepower
from game.space.hexes import Floats, length
from game.space.reach import Reach

CAUTION = 0.6  # damage taken, against damage dealt
STATION_KEEPING = 0.03  # a hex of error in range, against the best volley
BRAKING_EFFORT = 0.7
BOUNDARY_MARGIN = 3


class VectorCaptain:
    def decide(self, view: View[VectorBoard]) -> str:
        board, index, options = view.board, view.decision.ship, view.decision.options
        if isinstance(options, Reach):
            return "surrender" if board.ships[index].disarmed else options[int(self.weigh(view, options).argmax())]
        if isinstance(options, Volleys):
            return self.fire(board, index, options)
        return options[1]

    def fire(self, board: VectorBoard, index: int, options: Volleys) -> str:
        """Every gun at the target that it would bring nearest to its end, with any tactics points left."""
        volley = options.volleys[0]
        if len(options.volleys) > 1:
            guns = board.ships[index].design.guns
            volley = max(
                options.volleys,
                key=lambda each: sum(each.aim.average(guns[gun]) for gun in each.guns) / (0.2 + each.aim.target.health),
            )
        points = board.ships[index].tactics
        return f"fire at {volley.target + 1}" + f" +{points}" * (points > 0)

    def weigh(self, view: View[VectorBoard], reach: Reach) -> Floats:
        """A score for each plot, in units of the best volley that either ship can fire."""
        board, index = view.board, view.decision.ship
        scores = -boundary_risk(board, index, reach)
        enemy = quarry(board, index)
        if enemy is None:
            return scores
        fleet, ship, other = board.fleet, board.ships[index], board.ships[enemy]
        ours, theirs = firepower(ship, other), firepower(other, ship)
        if not (ours.best or theirs.best):
            return scores
        (q, r), (enemy_q, enemy_r) = fleet.marker_of(index), fleet.marker_of(enemy)
        (dq, dr), (enemy_dq, enemy_dr) = fleet.velocity_of(index), fleet.velocity_of(enemy)
        if length(q - enemy_q, r - enemy_r) - reach.shifts.radius < max(ours.beyond, theirs.beyond):
            dealt, taken = exchange(board, index, enemy, reach)
            scores += (dealt - CAUTION * taken) / max(ours.best, theirs.best)
        run = braking(reach, (dq - enemy_dq, dr - enemy_dr), BRAKING_EFFORT)
        gap = spread(run.q + reach.shifts.q + (q - enemy_q), run.r + reach.shifts.r + (r - enemy_r))
        wanted = int(np.flatnonzero(ours.by_range == ours.by_range[0])[-1]) - 1 if ours.best else theirs.beyond + 6
        return scores - STATION_KEEPING * (abs(gap - wanted) + 0.3 * run.speed)


def quarry(board: VectorBoard, index: int) -> int | None:
    """The enemy to fly against: near, hurt, and already locked."""
    markers, ships, locks = board.fleet.marker.tolist(), board.ships, board.ships[index].locks
    q, r = markers[index]

    def remoteness(enemy: int) -> float:
        distance: int = length(markers[enemy][0] - q, markers[enemy][1] - r)
        return distance + 6 * ships[enemy].health - 3 * (enemy in locks)

    return min(board.enemies(index), key=remoteness, default=None)


def boundary_risk(board: VectorBoard, index: int, reach: Reach) -> Floats:
    """How far beyond a safe distance from the boundary each plot would come to rest."""
    if board.boundary is None:
        return np.zeros(len(reach))
    q, r = board.fleet.marker_of(index)
    run = braking(reach, board.fleet.velocity_of(index), BRAKING_EFFORT)
    rest = spread(run.q + reach.shifts.q + q, run.r + reach.shifts.r + r)
    risk: Floats = np.maximum(rest - (board.boundary - BOUNDARY_MARGIN), 0) * 0.3
    return risk + 10 * (reach.shifts.survey(q, r)[0] > board.boundary)
