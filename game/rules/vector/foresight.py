"""What each reachable plot would bring, in tables that are quick enough for a captain's search."""

from bisect import bisect_right
from functools import cache, lru_cache
from typing import Any, NamedTuple, Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.rules.vector.board import VectorBoard
from game.rules.vector.classes import Armour, Gun
from game.rules.vector.ends import OUT_OF_SIGHT, end_of_move, ends_of_reach, sights
from game.rules.vector.gunnery import (
    ARCS,
    FACE_AT,
    MOST_CROSSING,
    MOST_HAZE,
    average_harm,
    crossing_penalty,
)
from game.rules.vector.locks import lock_range
from game.rules.vector.missiles import WARHEAD, can_strike
from game.rules.vector.sheet import MOST_EVASION, Abilities, VectorShip
from game.space.hexes import FROM_NOSE, OPPOSITE, SAME_HEX, Floats, Hex, Ints
from game.space.reach import Plots, Reach
from game.space.terrain import crossings

_PENALTIES = MOST_CROSSING + MOST_EVASION + MOST_HAZE + 1
BEARINGS = tuple(range(13))


@cache
def aspects(our_turn: tuple[int, ...] = BEARINGS, their_turn: tuple[int, ...] = BEARINGS) -> tuple[Ints, Ints]:
    """Which arc bears on which armour, for our fire and for theirs, in the form that `Firepower.at` takes.

    Look them up at `facings(ours, theirs)` plus our clock from them. A ship may first make its `Firepower.best_turn`.
    """
    ours = np.array(our_turn)[FROM_NOSE[:, None, OPPOSITE]]
    theirs = np.array(their_turn)[FROM_NOSE[None, :, :]]
    return ((ours * 3 + FACE_AT[theirs]) * _PENALTIES).ravel(), ((theirs * 3 + FACE_AT[ours]) * _PENALTIES).ravel()


_FROM_OURS = tuple(np.arange(6) * (6 * 13) + theirs * 13 for theirs in range(6))


def facings(ours: Any, theirs: Any) -> Any:
    """Where each pair of facings starts in `aspects`."""
    return _FROM_OURS[theirs][ours] if type(theirs) is int else _FROM_OURS[0][ours] + theirs * 13


@cache
def _best_turn(weights: tuple[int, ...], hexsides: int) -> tuple[int, ...]:
    def best(bearing: int) -> int:
        options = [(bearing + 2 * turn) % 12 for turn in range(-hexsides, hexsides + 1)]
        return max(options, key=lambda each: (weights[each], abs(each - 6)))

    return (*map(best, range(12)), SAME_HEX)


@lru_cache(maxsize=2048)
def _harms(gun: Gun, band: int, bonus: int, armour: Armour) -> Floats:
    """One gun's average damage in one range band, by bearing, face and penalty."""
    harms = np.zeros((13, 3, _PENALTIES))
    harms[sorted(ARCS[gun.mount])] = [
        [average_harm(gun, band, bonus - penalty, armour, face) for penalty in range(_PENALTIES)] for face in range(3)
    ]
    return harms


class Firepower:
    """The average damage that a set of guns does to one target, by bearing, face, penalty and range."""

    def __init__(self, guns: tuple[Gun, ...], bonus: int, armour: Armour, points: int = 0) -> None:
        """The tactics `points` go to the first gun that can do harm."""
        self.beyond = max((gun.ranges[-1] for gun in guns), default=0) + 1
        ends = sorted({end for gun in guns for end in gun.ranges})  # a row for the ranges up to each, and one beyond
        table = np.zeros((len(ends) + 1, 13, 3, _PENALTIES))
        for gun in guns:
            for band, (near, far) in enumerate(zip((-1, *gun.ranges), gun.ranges, strict=False)):
                so_far = table[bisect_right(ends, near) : bisect_right(ends, far)]
                as_the_first = _harms(gun, band, bonus + points, armour)
                so_far += np.where(so_far == 0, as_the_first, _harms(gun, band, bonus, armour))
        self.best = float(table.max())
        self.point_blank = min((gun.ranges[0] for gun in guns), default=0)  # within it, every gun is at short range
        weight = sum(gun.damage for gun in guns)
        self.suited_range = sum(gun.damage * gun.ranges[0] for gun in guns) / (weight or 1)
        """Where short range ends, going by the guns that do most damage."""
        self._table = table.ravel()
        self._by_range = np.searchsorted(ends, np.arange(self.beyond + 1)) * table[0].size
        self.weights = tuple(sum(gun.damage for gun in guns if each in ARCS[gun.mount]) for each in BEARINGS)
        """The damage of the guns that cover each bearing."""

    def at(self, distance: Ints, aspect: Ints, penalty: Ints) -> Floats:
        places: Ints = self._by_range.take(distance, mode="clip")
        places += aspect
        places += penalty
        return self._table[places]

    def best_turn(self, hexsides: int) -> tuple[int, ...]:
        """For each bearing of a target, the best for these guns that turning so many hexsides can make of it."""
        return _best_turn(self.weights, min(hexsides, 3))


_firepower = lru_cache(maxsize=2048)(Firepower)


@lru_cache(maxsize=4096)
def _aspects_once_turned(theirs: Firepower, hexsides: int) -> tuple[Ints, Ints]:
    return aspects(their_turn=theirs.best_turn(hexsides))


def _firepower_of(shooter: Abilities, target: Abilities, points: int = 0) -> Firepower:
    guns = shooter.guns if shooter.sensor_range >= 0 else ()
    return _firepower(guns, shooter.gunnery_bonus + target.size, target.armour, points)


def firepower(ship: VectorShip, target: VectorShip, points: int = 0) -> Firepower:
    if not ship.fighting:
        return _firepower((), 0, target.design.armour, 0)
    return _firepower_of(ship.abilities, target.abilities, points)


class Exchange(NamedTuple):
    """Average damage either way for each row of a reach, given any lock that can be had."""

    dealt: Floats
    taken: Floats


def _sights(
    board: VectorBoard, index: int, enemy: int, reach: Reach | Plots, guess: Hex
) -> tuple[Ints, Ints, Ints, Any]:
    """After the move, for each row: our range and clock from the enemy, the relative speed and the haze."""
    if terrain := board.lasting_terrain():
        return sights(terrain, ends_of_reach(board, index, reach), end_of_move(board, enemy, guess))
    (q, r), (dq, dr) = board.fleet.relative(index, enemy)
    distance, hour = reach.shifts.survey(q - guess[0], r - guess[1])
    return distance, hour, reach.shifts.lengths(dq - guess[0], dr - guess[1]), 0


def _locked(distance: Ints, limit: Any, guns: Firepower) -> Ints:
    """Ranges, with those that no lock could cover put out of sight."""
    if type(limit) is int and limit >= guns.beyond:
        return distance
    return np.where(distance <= limit, distance, OUT_OF_SIGHT)


class Opponents(Struct, frozen=True):
    """What a ship and one enemy can do to each other, wherever they are."""

    ours: Firepower
    theirs: Firepower
    our_evasion: int  # at most
    their_evasion: int
    beyond: int  # the least range at which neither ship has a shot

    @classmethod
    def between(cls, ship: VectorShip, other: VectorShip) -> Self:
        """Both are in the fight."""
        return cls._with(ship.abilities, other.abilities)

    @classmethod
    @lru_cache(maxsize=4096)
    def _with(cls, ours: Abilities, theirs: Abilities) -> Self:
        dealt = _firepower_of(ours, theirs)
        taken = _firepower_of(theirs, ours)
        return cls(dealt, taken, ours.evasion, theirs.evasion, max(dealt.beyond, taken.beyond))

    def reversed(self) -> Self:
        return type(self)(self.theirs, self.ours, self.their_evasion, self.our_evasion, self.beyond)

    def exchange(
        self, board: VectorBoard, index: int, enemy: int, reach: Reach | Plots, guess: Hex = (0, 0)
    ) -> Exchange:
        """An enemy that has yet to plot is taken to shift its marker by `guess`, and to turn its guns on us."""
        fleet = board.fleet
        distance, hour, speed, dust = _sights(board, index, enemy, reach, guess)
        penalty = crossing_penalty(speed)
        if board.terrain:
            penalty += dust
        our_range = _locked(distance, lock_range(board, index, enemy, dust), self.ours)
        their_range = _locked(distance, lock_range(board, enemy, index, dust), self.theirs)
        hexsides = 0 if board.ships[enemy].has_plotted else fleet.manoeuvre.item(enemy)
        our_aspect, their_aspect = _aspects_once_turned(self.theirs, hexsides)
        lie = facings(reach.facing, fleet.facing.item(enemy)) + hour
        their_evasion = min(fleet.unspent.item(enemy), self.their_evasion)
        return Exchange(
            self.ours.at(our_range, our_aspect[lie], penalty + their_evasion if their_evasion else penalty),
            self.theirs.at(their_range, their_aspect[lie], penalty + np.minimum(reach.unspent, self.our_evasion)),
        )


def exchange(board: VectorBoard, index: int, enemy: int, reach: Reach, guess: Hex = (0, 0)) -> Exchange:
    return Opponents.between(board.ships[index], board.ships[enemy]).exchange(board, index, enemy, reach, guess)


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
