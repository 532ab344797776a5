"""The tables of weapons and missiles."""

from functools import cache
from typing import Literal, NamedTuple

BANDS = ("adjacent", "close", "short", "medium", "long", "very long", "distant")
ADJACENT, CLOSE, SHORT, MEDIUM, LONG, VERY_LONG, DISTANT = range(7)
BAND_KM = (1, 10, 1250, 10_000, 25_000, 50_000)  # where each ends
TURN_SECONDS = 1000
Band = Literal["adjacent", "close", "short", "medium", "long", "very long", "distant"]

WeaponName = Literal[
    "pulse laser",
    "beam laser",
    "particle beam",
    "sandcaster",
    "missile rack",
    "fusion gun",
    "meson gun",
    "missile bank",
]
MissileKind = Literal["standard", "smart", "nuclear"]


class Weapon(NamedTuple):
    range_dms: tuple[int | None, ...]  # by band; None where it has no shot
    turret_dice: int | None = None  # None where no turret can hold it
    bay_dice: int | None = None
    attack_dm: int = 0
    laser: bool = False
    radiation: bool = False
    stopped_by: str = ""  # the defence that lessens its damage
    missiles: int = 0  # launched at once


_MISSILE_RANGES = (None, None, 0, 0, 0, 0, 0)
WEAPONS: dict[WeaponName, Weapon] = {
    "pulse laser": Weapon((-2, -2, 0, -2, -2, -4, None), 2, attack_dm=-2, laser=True, stopped_by="sand"),
    "beam laser": Weapon((-2, -2, -2, 0, -2, -2, -2), 1, laser=True, stopped_by="sand"),
    "particle beam": Weapon((-4, -2, -2, -2, 0, -2, -2), 3, 6, radiation=True, stopped_by="sand"),
    "fusion gun": Weapon((-2, -2, -2, 0, -2, -2, -2), None, 5, radiation=True, stopped_by="nuclear damper"),
    "meson gun": Weapon((-4, -4, -2, -2, 0, -2, -2), None, 5, radiation=True, stopped_by="meson screen"),
    "sandcaster": Weapon((2, 0, -2, None, None, None, None), 0),
    "missile rack": Weapon(_MISSILE_RANGES, 0, missiles=1),
    "missile bank": Weapon(_MISSILE_RANGES, None, 0, missiles=12),
}

MISSILE_DICE: dict[MissileKind, int] = {"standard": 1, "smart": 1, "nuclear": 2}
FLIGHT_TURNS = (0, 0, 1, 1, 1, 2, 2)
MISSILE_ENDURANCE = 4
MOST_ADDED = 3  # like weapons or missiles that add their dice before armour
REFLEC = 3
_MISSILE_NEEDS = {6: 6, 1: 7, 0: 8, -5: 10}  # to hit, from each Effect of the launch upward


@cache
def missile_needs(launch_effect: int) -> int:
    return next((needs for least, needs in _MISSILE_NEEDS.items() if launch_effect >= least), 11)


@cache
def blows(count: int, strict: bool) -> tuple[int, ...]:
    """How many weapons or missiles go into each damage roll."""
    most = 1 if strict else MOST_ADDED
    return tuple(min(most, count - start) for start in range(0, count, most))
