"""Arcs, the roll to hit and the damage that a hit does. Fire, previews and captains all use these formulas."""

from bisect import bisect_left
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
FACE_AT = np.array([0 if hour in (11, 0, 1) else 2 if hour == 6 else 1 for hour in range(13)])
BANDS = ("short", "medium", "long")
TO_HIT = (7, 9, 11)
MULTIPLIERS = ((4, 2.0), (2, 1.5), (0, 1.0))  # by how far the roll is over
MOST_CROSSING, MOST_EVASION, MOST_HAZE = 4, 2, 4


def at_most(amount: Any, cap: int) -> Any:
    """numpy is several times slower on a single number."""
    return min(amount, cap) if type(amount) is int else np.minimum(amount, cap)


def crossing_penalty(relative_speed: Any) -> Any:
    return at_most(relative_speed // 4, MOST_CROSSING)


def evasion(target: VectorShip, unspent: Any) -> Any:
    return at_most(unspent, MOST_EVASION * (target.piloted and target.works(THRUSTERS)))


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
    divisor = 1 if gun.penetration >= 2 * armour else 2 if gun.penetration >= armour else 10
    return int(gun.damage * multiplier) // divisor


@lru_cache(maxsize=1 << 14)
def average_harm(gun: Gun, band: int, bonus: int, armour: int) -> float:
    """The damage of a shot, averaged over hits and misses."""
    check, average, counted = Check("", TO_HIT[band], {"": bonus}, TASKS), 0.0, 0.0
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

    def volley_average(self) -> float:
        """Of all the working guns that bear."""
        if self.hidden:
            return 0.0
        guns = self.shooter.working_guns().values()
        return sum(
            self.average(gun) for gun in guns if self.range <= gun.ranges[-1] and self.bearing in ARCS[gun.mount]
        )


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
