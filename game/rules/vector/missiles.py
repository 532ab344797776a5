"""Self-guiding missiles: how they steer, and when they strike."""

from functools import cache
from typing import Any

import numpy as np
from msgspec import Struct

from game.rules.vector.classes import Gun
from game.space.hexes import Hex, Ints, dot, length, squared

ACCELERATION = 4
FUEL = 12
LIFE = 5
WARHEAD = Gun("missile", "turret", damage=400, penetration=140, ranges=(0, 0, 0))
CONTACT = 0.5


class Missile(Struct):
    owner: int
    target: int
    came_from: Hex
    position: Hex
    marker: Hex
    fuel: int = FUEL
    life: int = LIFE

    @property
    def thrust(self) -> int:
        return min(ACCELERATION, self.fuel)


def _closest_pass(q: Any, r: Any, dq: Any, dr: Any) -> Any:
    """Return how near a move from (q, r) comes to hex (0, 0), as a ruler gives it. It takes ints or arrays."""
    # Floats hold these whole numbers exactly, and cannot overflow.
    q, r, dq, dr = (np.asarray(each, float) for each in (q, r, dq, dr))
    span = squared(dq, dr)
    toward = -dot(q, r, dq, dr)
    aside = q * dr - r * dq
    at_an_end = np.minimum(squared(q, r), squared(q + dq, r + dr))
    on_the_way = 0.75 * aside * aside / np.maximum(span, 1)
    return np.sqrt(np.where((toward > 0) & (toward < span), on_the_way, at_an_end))


def in_contact(start: Hex, end: tuple[Any, Any], other_start: Hex, other_end: tuple[Any, Any]) -> Any:
    """Whether two units pass within half a hex at the same moment of the move. An end may be arrays."""
    q = start[0] - other_start[0]
    r = start[1] - other_start[1]
    return _closest_pass(q, r, end[0] - q - other_end[0], end[1] - r - other_end[1]) <= CONTACT


@cache
def _burns(thrust: int) -> tuple[Ints, Ints, Ints]:
    q, r = np.mgrid[-thrust : thrust + 1, -thrust : thrust + 1].reshape(2, -1).astype(np.int64)  # even in a browser
    near = length(q, r) <= thrust
    return q[near], r[near], length(q, r)[near]


def steer(missile: Missile, start: Hex, end: Hex) -> Hex:
    """The shift that strikes a target on this path for the least fuel, or else sets up next turn's strike best."""
    dq, dr, fuel = _burns(missile.thrust)
    q, r = missile.marker[0] + dq, missile.marker[1] + dr
    gap = q - end[0], r - end[1]
    way = gap[0] - missile.position[0] + start[0], gap[1] - missile.position[1] + start[1]
    cost = _closest_pass(*gap, *way) + 0.2 * np.sqrt(squared(*gap)) + 0.3 * fuel
    best = np.where(in_contact(missile.position, (q, r), start, end), fuel - 100, cost).argmin()
    return dq.item(best), dr.item(best)


def can_strike(missile: Missile, start: Hex, ends: tuple[Any, Any]) -> Any:
    """For each end of its target's move, whether the missile has a burn that strikes."""
    dq, dr, _ = _burns(missile.thrust)
    markers = missile.marker[0] + dq[:, None], missile.marker[1] + dr[:, None]
    return in_contact(missile.position, markers, start, ends).any(axis=0)
