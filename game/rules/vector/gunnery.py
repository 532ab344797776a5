"""Arcs, the roll to hit and the damage that a hit does. Fire, previews and captains all use these formulas."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, lru_cache
from math import fsum
from typing import Any

import numpy as np
from msgspec import Struct

from game.engine.checks import Check
from game.rules.vector.board import VectorBoard
from game.rules.vector.classes import Armour, Gun, Mount
from game.rules.vector.sheet import DRIVE, FIRST_MOUNT, POWER, SENSORS, VectorShip
from game.rules.vector.tasks import TASKS, with_the_crew
from game.space.hexes import FROM_NOSE, OPPOSITE, SAME_HEX, Hex, gauge, length
from game.space.numbers import at_most, look_up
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
AFT = FACES.index("aft")
FACE_AT = np.array([0, 0, 1, 1, 1, 1, 2, 1, 1, 1, 1, 0, 1])  # for each bearing, and last for the same hex
BANDS = ("short", "medium", "long")
TO_HIT = (7, 9, 11)
MULTIPLIERS = ((4, 2.0), (2, 1.5), (0, 1.0))  # by how far the roll is over
RAKING = 2  # times the damage, from astern
AIMED = {DRIVE: -1, FIRST_MOUNT: -2, SENSORS: -3}  # to hit a chosen part; every mount counts as the first
CROSSING_STEP = 4  # the hexes a turn of relative speed that cost a point
MOST_CROSSING = 4
MOST_HAZE = 4
FAIR_SHOT = 0.5  # of its best shot: a ship takes no poorer one for the sake of concentrating fire
CLEAR = (False, 0)  # a line of sight with nothing on it


_CROSSING = np.arange(CROSSING_STEP * MOST_CROSSING + 1) // CROSSING_STEP


def crossing_penalty(relative_speed: Any) -> Any:
    return look_up(_CROSSING, relative_speed)


def haze(clouds: Any) -> Any:
    return 2 * at_most(clouds, MOST_HAZE // 2)


def sight_line(board: VectorBoard, start: Hex, end: Hex) -> tuple[bool, int]:
    """Whether something solid is in the way, and the penalty for clouds."""
    if not board.terrain:
        return CLEAR
    found = between(board.terrain, start, end)
    return any(each.solid for each in found), int(haze(sum(not each.solid for each in found)))


def harm(gun: Gun, armour: Armour, face: int, margin: int) -> int:
    """The Integrity that a hit takes."""
    multiplier = next(multiplier for over, multiplier in MULTIPLIERS if margin >= over)
    damage = int(gun.damage * multiplier)
    thickness = (armour.fore, armour.side, armour.aft)[face]
    if gun.penetration < 2 * thickness:
        damage //= 2 if gun.penetration >= thickness else 10
    return damage * RAKING if face == AFT else damage


@lru_cache(maxsize=1 << 14)
def average_harm(gun: Gun, band: int, bonus: int, armour: Armour, face: int) -> float:
    """The damage of a shot, averaged over hits and misses."""
    average = 0.0
    counted = 0.0
    for over, _ in MULTIPLIERS:
        chance = TASKS.chance(TO_HIT[band] + over, bonus)
        average += (chance - counted) * harm(gun, armour, face, over)
        counted = chance
    return average


@cache
def _can_hit(band: int, bonus: int) -> bool:
    return TASKS.chance(TO_HIT[band], bonus) > 0


def aiming_penalty(part: int) -> int:
    return AIMED[min(part, FIRST_MOUNT)]


def parts_to_aim_for(target: VectorShip) -> list[int]:
    """The drive, the sensors and each gun, unless they are destroyed or the ship never had them."""
    drive = [DRIVE] if target.design.acceleration else []
    parts = [*drive, *range(FIRST_MOUNT, len(target.components)), SENSORS]
    return [part for part in parts if target.condition(part) != "destroyed"]


class Aim(Struct, frozen=True):
    """How a target lies from a shooter. It holds until they move, whatever harm either comes to."""

    shooter: VectorShip
    target: VectorShip
    range: int
    bearing: int
    face: int
    crossing: int
    unspent: int  # the target's manoeuvring points
    hidden: bool = False
    haze: int = 0
    part: int | None = None  # the component that an aimed shot is for

    def barred(self, number: int) -> str | None:
        """Why a gun cannot take this shot even with a lock, or None if it can."""
        shooter = self.shooter
        gun = shooter.design.guns[number]
        if number not in shooter.abilities.gun_numbers:
            return _why_it_is_silent(shooter, number)
        if self.hidden:
            return "no line of sight"
        if self.range > gun.ranges[-1]:
            return f"out of range ({self.range} hexes, reaches {gun.ranges[-1]})"
        if self.bearing not in ARCS[gun.mount]:
            return "outside its arc"
        return None if _can_hit(self.band(gun), self.bonus + shooter.tactics) else "no roll could hit"

    def band(self, gun: Gun) -> int:
        return bisect_left(gun.ranges, self.range)

    def modifiers(self, points: int = 0) -> dict[str, int]:
        """To the roll to hit, for any gun, each named for the log."""
        target = self.target
        modifiers = {
            "gunnery": self.shooter.crew.gunnery,
            "size": target.design.size,
            "crossing speed": -self.crossing,
            "evasion": -min(self.unspent, target.abilities.evasion) if self.unspent and target.fighting else 0,
            "dust and sand": -self.haze,
        }
        if self.part is not None:
            modifiers["aimed shot"] = aiming_penalty(self.part)
        return with_the_crew(self.shooter, modifiers, points)

    @property
    def bonus(self) -> int:
        """With no tactics points."""
        return sum(self.modifiers().values())

    def check(self, gun: Gun, points: int = 0) -> Check:
        about = f"{gun.name}, at {self.target.name}"
        return Check(gun.name, TO_HIT[self.band(gun)], self.modifiers(points), TASKS, self.shooter.at("guns"), about)

    def best_chance(self, guns: Iterable[int], points: int = 0) -> float | None:
        """Return the best chance to hit among the guns that can fire. The tactics points go to the first gun."""
        able = [self.shooter.design.guns[gun] for gun in guns if not self.barred(gun)]
        return max((self.check(gun, 0 if place else points).chance() for place, gun in enumerate(able)), default=None)

    def harm(self, gun: Gun, margin: int) -> int:
        return harm(gun, self.target.design.armour, self.face, margin)

    def bearing_guns(self) -> tuple[int, ...]:
        """The shooter's guns, by number, that have the target in their arc and range, and in sight."""
        return () if self.hidden else _bearing(self.shooter.design.guns, self.bearing, self.range)

    def average_of(self, guns: Iterable[Gun]) -> float:
        """The average damage of those of the guns that bear."""
        if self.hidden or not (shots := _shots(tuple(guns), self.bearing, self.range)):
            return 0.0
        return _average_of(shots, self.bonus, self.target.design.armour, self.face)


def _why_it_is_silent(shooter: VectorShip, gun: int) -> str:
    if shooter.surprised:
        return "the crew is surprised"
    if not shooter.manned("guns"):
        return "nobody at the guns"
    return f"the mount is {shooter.condition(FIRST_MOUNT + gun)}" if shooter.works(POWER) else "no power"


@lru_cache(maxsize=1 << 14)
def _bearing(guns: tuple[Gun, ...], bearing: int, distance: int) -> tuple[int, ...]:
    return tuple(number for number, gun in enumerate(guns) if bearing in ARCS[gun.mount] and distance <= gun.ranges[-1])


@lru_cache(maxsize=1 << 14)
def _shots(guns: tuple[Gun, ...], bearing: int, distance: int) -> tuple[tuple[Gun, int], ...]:
    """Each gun that bears, with its range band."""
    return tuple((guns[each], bisect_left(guns[each].ranges, distance)) for each in _bearing(guns, bearing, distance))


@lru_cache(maxsize=1 << 14)
def _average_of(shots: tuple[tuple[Gun, int], ...], bonus: int, armour: Armour, face: int) -> float:
    return fsum([average_harm(gun, band, bonus, armour, face) for gun, band in shots])


@cache
def _lie(hour: int, our_facing: int, their_facing: int) -> tuple[int, int]:
    """For a target at a clock: its bearing from our nose, and the face that it shows us."""
    return FROM_NOSE.item(our_facing, hour), FACE_AT.item(FROM_NOSE.item(their_facing, OPPOSITE.item(hour)))


@lru_cache(maxsize=1 << 12)
def _crossing(dq: int, dr: int) -> int:
    penalty: int = crossing_penalty(length(dq, dr))
    return penalty


def aim(board: VectorBoard, shooter: int, target: int) -> Aim:
    """The aim between two counters."""
    fleet = board.fleet
    (q, r), (dq, dr) = fleet.relative(target, shooter)
    distance, hour = gauge(q - dq, r - dr)
    bearing, face = _lie(hour, fleet.facing.item(shooter), fleet.facing.item(target))
    hidden, dust = sight_line(board, fleet.position_of(shooter), fleet.position_of(target)) if board.terrain else CLEAR
    crossing = _crossing(dq, dr)
    unspent = fleet.unspent.item(target)
    return Aim(board.ships[shooter], board.ships[target], distance, bearing, face, crossing, unspent, hidden, dust)
