"""Arcs, the roll to hit and the damage that a hit does. Fire, previews and captains all use these formulas."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from game.engine.checks import Check
from game.rules.vector.board import VectorBoard
from game.rules.vector.classes import Armour, Gun, Mount
from game.rules.vector.sheet import FIRST_MOUNT, POWER, THRUSTERS, VectorShip
from game.rules.vector.tasks import TASKS, task
from game.space.hexes import FROM_NOSE, OPPOSITE, SAME_HEX, Hex, clock, length
from game.space.terrain import between

ARCS: dict[Mount, frozenset[int]] = {
    "fixed": frozenset({11, 0, 1, SAME_HEX}),
    "starboard": frozenset({1, 2, 3, 4, 5, SAME_HEX}),
    "port": frozenset({7, 8, 9, 10, 11, SAME_HEX}),
    "broadside": frozenset(range(13)) - {0, 6},
    "turret": frozenset(range(13)) - {6},
}
"""The bearings from the nose that each mount covers."""

FACES = ("fore", "side", "aft")
FACE_AT = np.array([0, 0, 1, 1, 1, 1, 2, 1, 1, 1, 1, 0, 1])  # for each bearing, and last for the same hex
BANDS = ("short", "medium", "long")
TO_HIT = (7, 9, 11)
MULTIPLIERS = ((4, 2.0), (2, 1.5), (0, 1.0))  # by how far the roll is over
MOST_CROSSING = 4
MOST_EVASION = 2
MOST_HAZE = 4


def at_most(amount: Any, cap: int) -> Any:
    """numpy is several times slower on a single number."""
    return min(amount, cap) if type(amount) is int else np.minimum(amount, cap)


def crossing_penalty(relative_speed: Any) -> Any:
    return at_most(relative_speed // 4, MOST_CROSSING)


def evasion(target: VectorShip, unspent: Any) -> Any:
    return at_most(unspent, MOST_EVASION if target.piloted and target.works(THRUSTERS) else 0)


def haze(clouds: Any) -> Any:
    return 2 * at_most(clouds, MOST_HAZE // 2)


def sight_line(board: VectorBoard, start: Hex, end: Hex) -> tuple[bool, int]:
    """Whether something solid is in the way, and the penalty for clouds."""
    if not board.terrain:
        return False, 0
    found = between(board.terrain, start, end)
    return any(each.solid for each in found), int(haze(sum(not each.solid for each in found)))


def harm(gun: Gun, armour: int, margin: int) -> int:
    """The Integrity that a hit takes."""
    multiplier = next(multiplier for over, multiplier in MULTIPLIERS if margin >= over)
    damage = int(gun.damage * multiplier)
    if gun.penetration >= 2 * armour:
        return damage
    return damage // 2 if gun.penetration >= armour else damage // 10


@lru_cache(maxsize=1 << 14)
def average_harm(gun: Gun, band: int, bonus: int, armour: int) -> float:
    """The damage of a shot, averaged over hits and misses."""
    check = Check("", TO_HIT[band], {"": bonus}, TASKS)
    average = 0.0
    counted = 0.0
    for over, _ in MULTIPLIERS:
        average += (check.chance(over) - counted) * harm(gun, armour, over)
        counted = check.chance(over)
    return average


def thickness(armour: Armour, face: int) -> int:
    return (armour.fore, armour.side, armour.aft)[face]


class Aim(NamedTuple):
    """How a target lies from a shooter."""

    shooter: VectorShip
    target: VectorShip
    range: int
    bearing: int
    face: int
    crossing: int
    evasion: int
    hidden: bool = False
    haze: int = 0

    def barred(self, number: int) -> str | None:
        """Why a gun cannot take this shot even with a lock, or None if it can."""
        gun = self.shooter.design.guns[number]
        if self.shooter.surprised:
            return "the crew is surprised"
        if not self.shooter.manned("guns"):
            return "nobody at the guns"
        if not self.shooter.works(POWER):
            return "no power"
        if not self.shooter.works(FIRST_MOUNT + number):
            return f"the mount is {self.shooter.condition(FIRST_MOUNT + number)}"
        if self.hidden:
            return "no line of sight"
        if self.range > gun.ranges[-1]:
            return f"out of range ({self.range} hexes, reaches {gun.ranges[-1]})"
        if self.bearing not in ARCS[gun.mount]:
            return "outside its arc"
        hindered = self.crossing or self.haze or self.range > gun.ranges[0] or self.target.design.size < 0
        return "no roll could hit" if hindered and not self.check(gun, self.shooter.tactics).chance() else None

    def band(self, gun: Gun) -> int:
        return bisect_left(gun.ranges, self.range)

    def check(self, gun: Gun, points: int = 0) -> Check:
        """The roll to hit, with each modifier named for the log."""
        modifiers = {
            "gunnery": self.shooter.crew.gunnery,
            "size": self.target.design.size,
            "crossing speed": -self.crossing,
            "evasion": -self.evasion,
            "dust and sand": -self.haze,
        }
        return task(gun.name, TO_HIT[self.band(gun)], self.shooter, modifiers, points)

    @property
    def armour(self) -> int:
        return thickness(self.target.design.armour, self.face)

    def average(self, gun: Gun) -> float:
        return average_harm(gun, self.band(gun), self.check(gun).bonus, self.armour)

    def average_of(self, guns: Iterable[Gun]) -> float:
        """Of those of the guns that bear. They share every modifier, so those are worked out once."""
        bearing = [gun for gun in guns if self.range <= gun.ranges[-1] and self.bearing in ARCS[gun.mount]]
        if self.hidden or not bearing:
            return 0.0
        bonus = self.check(bearing[0]).bonus
        armour = self.armour
        return sum(average_harm(gun, self.band(gun), bonus, armour) for gun in bearing)


_clock = lru_cache(maxsize=1 << 14)(clock)


def aim(board: VectorBoard, shooter: int, target: int) -> Aim:
    """The aim between two counters."""
    fleet = board.fleet
    (q, r), (dq, dr) = fleet.relative(target, shooter)
    q, r = q - dq, r - dr
    hour = _clock(q, r)
    return Aim(
        board.ships[shooter],
        board.ships[target],
        length(q, r),
        FROM_NOSE.item(fleet.facing.item(shooter), hour),
        FACE_AT.item(FROM_NOSE.item(fleet.facing.item(target), OPPOSITE.item(hour))),
        crossing_penalty(length(dq, dr)),
        evasion(board.ships[target], fleet.unspent.item(target)),
        *(sight_line(board, fleet.position_of(shooter), fleet.position_of(target)) if board.terrain else ()),
    )
