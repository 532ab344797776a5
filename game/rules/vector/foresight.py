"""What each reachable plot would bring, for the window's shading and for captains."""

from bisect import bisect_right
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.rules.vector.board import VectorBoard
from game.rules.vector.classes import Armour, Gun
from game.rules.vector.gunnery import (
    ARCS,
    FACE_AT,
    MOST_CROSSING,
    MOST_EVASION,
    MOST_HAZE,
    average_harm,
    crossing_penalty,
    evasion,
    haze,
)
from game.rules.vector.locks import lock_range, sensor_range
from game.rules.vector.missiles import WARHEAD, can_strike
from game.rules.vector.sheet import VectorShip
from game.space.hexes import FROM_NOSE, OPPOSITE, Floats, Hex, Ints, measure
from game.space.reach import Reach
from game.space.terrain import crossings, passage, pulls

_PENALTIES = MOST_CROSSING + MOST_EVASION + MOST_HAZE + 1
_OUT_OF_SIGHT = 10_000
SEEN_FROM = FROM_NOSE[:, OPPOSITE].ravel()  # at facing * 13 + clock: the bearing of a ship that has us at that clock


class Firepower:
    """The average damage that a set of guns does to one target, by bearing, face, penalty and range."""

    def __init__(self, guns: tuple[Gun, ...], bonus: int, armour: Armour) -> None:
        self.beyond = max((gun.ranges[-1] for gun in guns), default=0) + 1
        ends = sorted({end for gun in guns for end in gun.ranges})  # a row for the ranges up to each, and one beyond
        table = np.zeros((len(ends) + 1, 13, 3, _PENALTIES))
        for gun in guns:
            for band, (near, far) in enumerate(zip((-1, *gun.ranges), gun.ranges, strict=False)):
                table[bisect_right(ends, near) : bisect_right(ends, far), sorted(ARCS[gun.mount])] += [
                    [average_harm(gun, band, bonus - penalty, armour, face) for penalty in range(_PENALTIES)]
                    for face in range(3)
                ]
        self.best = float(table.max())
        self.point_blank = min((gun.ranges[0] for gun in guns), default=0)  # within it, every gun is at short range
        self._table = table.ravel()
        self._by_range = np.searchsorted(ends, np.arange(self.beyond + 1)) * table[0].size

    def at(self, distance: Ints, bearing: Ints | int, face: Ints | int, penalty: Ints) -> Floats:
        places: Ints = self._by_range.take(distance, mode="clip") + (bearing * 3 + face) * _PENALTIES + penalty
        return self._table.take(places)


_firepower = lru_cache(maxsize=2048)(Firepower)


def firepower(ship: VectorShip, target: VectorShip) -> Firepower:
    guns = tuple(ship.working_guns().values()) if sensor_range(ship) >= 0 and not ship.surprised else ()
    return _firepower(guns, ship.crew.gunnery + ship.casualties + target.design.size, target.design.armour)


class Exchange(NamedTuple):
    """Average damage either way for each row of a reach, given any lock that can be had."""

    dealt: Floats
    taken: Floats


def _sights(board: VectorBoard, index: int, enemy: int, reach: Reach, guess: Hex) -> tuple[Ints, Ints, Ints, Any]:
    """After the move, for each row: our range and clock from the enemy, the relative speed and the haze."""
    fleet = board.fleet
    terrain = board.lasting_terrain()
    if not terrain:
        (q, r), (dq, dr) = fleet.relative(index, enemy)
        distance, hour = reach.shifts.survey(q - guess[0], r - guess[1])
        return distance, hour, reach.shifts.survey(dq - guess[0], dr - guess[1])[0], 0
    enemy_q, enemy_r = fleet.marker_of(enemy)
    theirs = passage(terrain, fleet.position_of(enemy), (enemy_q + guess[0], enemy_r + guess[1]))
    start = fleet.position_of(index)
    q, r = fleet.marker_of(index)
    distance, hour = reach.shifts.survey(q - theirs.end[0], r - theirs.end[1])
    ends = q + reach.shifts.q, r + reach.shifts.r
    pull_q, pull_r = pulls(terrain, start, ends)
    speed, _ = measure(
        ends[0] - start[0] + pull_q - (theirs.marker[0] - theirs.end[0]),
        ends[1] - start[1] + pull_r - (theirs.marker[1] - theirs.end[1]),
    )
    met = crossings(terrain, theirs.end, ends, (1, 1))
    solid = np.array([each.solid for each in terrain])
    return np.where(met[solid].any(axis=0), _OUT_OF_SIGHT, distance), hour, speed, haze(met[~solid].sum(axis=0))


def _locked(distance: Ints, limit: Any, guns: Firepower) -> Ints:
    """Ranges, with those that no lock could cover put out of sight."""
    if type(limit) is int and limit >= guns.beyond:
        return distance
    return np.where(distance <= limit, distance, _OUT_OF_SIGHT)


def exchange(board: VectorBoard, index: int, enemy: int, reach: Reach, guess: Hex = (0, 0)) -> Exchange:
    """An enemy that has yet to plot is taken to shift its marker by `guess`, and to turn its nose on to us."""
    fleet = board.fleet
    ship = board.ships[index]
    other = board.ships[enemy]
    ours = firepower(ship, other)
    theirs = firepower(other, ship)
    distance, hour, speed, dust = _sights(board, index, enemy, reach, guess)
    penalty = crossing_penalty(speed) + dust
    our_range = _locked(distance, lock_range(board, index, enemy, dust), ours)
    their_range = _locked(distance, lock_range(board, enemy, index, dust), theirs)
    our_bearing = SEEN_FROM.take(reach.facing * 13 + hour)
    settled = other.plotted or not other.piloted or not fleet.manoeuvre.item(enemy)
    their_bearing = FROM_NOSE[fleet.facing.item(enemy)][hour] if settled else 0
    return Exchange(
        ours.at(our_range, our_bearing, FACE_AT[their_bearing], penalty + evasion(other, fleet.unspent.item(enemy))),
        theirs.at(their_range, their_bearing, FACE_AT.take(our_bearing), penalty + evasion(ship, reach.unspent)),
    )


def within_reach(board: VectorBoard, index: int, enemy: int) -> bool:
    """Whether any plots could put either ship in range of the other's guns this turn."""
    reach = max((gun.ranges[-1] for each in (index, enemy) for gun in board.ships[each].design.guns), default=-1)
    play = sum(board.fleet.reach(each).shifts.radius for each in (index, enemy) if not board.ships[each].plotted)
    return reach >= 0 and board.marker_range(index, enemy) - play <= reach


def missile_threat(board: VectorBoard, index: int, reach: Reach) -> Floats:
    """The damage of the missiles that could strike at each row of a reach, before point defence."""
    q, r = board.fleet.marker_of(index)
    start = board.fleet.position_of(index)
    threat = np.zeros(len(reach))
    for missile in board.missiles:
        if missile.target == index:
            threat += WARHEAD.damage * can_strike(missile, start, (q + reach.shifts.q, r + reach.shifts.r))
    return threat


def crashes(board: VectorBoard, index: int, reach: Reach) -> NDArray[np.bool_]:
    """Which rows of a reach strike something on this move."""
    q, r = board.fleet.marker_of(index)
    solids = [each for each in board.terrain if each.solid]
    if not solids:
        return np.zeros(len(reach), bool)
    met = crossings(solids, board.fleet.position_of(index), (q + reach.shifts.q, r + reach.shifts.r), (0, 1))
    return np.asarray(met.any(axis=0))
