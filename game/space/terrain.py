"""Planets, rocks and clouds, and what a path or a line of sight runs into.

All of it is decided in whole numbers, so the answer is the same anywhere on the map and on any computer.
A feature's outline is the convex one around its hexes. A line that only touches the outline misses.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from game.space.hexes import CORNERS, DIRECTIONS, Coordinate, Hex, Ints, Speed, centre, dot, length, squared
from game.words import ONE_LINE


class Feature(Struct, frozen=True, omit_defaults=True):
    kind: Literal["planet", "asteroid", "station", "dust", "sand"]
    position: tuple[Coordinate, Coordinate]
    velocity: tuple[Speed, Speed] = (0, 0)
    radius: Annotated[int, Meta(ge=0, le=30)] = 0  # in hexes, around the middle one
    name: Annotated[str, Meta(max_length=60, pattern=ONE_LINE)] = ""
    lasts_until: int | None = None  # the last turn of a cloud of sand

    def __post_init__(self) -> None:
        if self.kind == "planet" and (self.radius or self.velocity != (0, 0)):
            raise ValueError("a planet is one hex, and stays still")

    @property
    def solid(self) -> bool:
        return self.kind in ("planet", "asteroid", "station")

    @property
    def title(self) -> str:
        return self.name or f"the {self.kind}"

    def at(self, time: int) -> Hex:
        return self.position[0] + self.velocity[0] * time, self.position[1] + self.velocity[1] * time

    def offset(self, place: Hex, time: int) -> Hex:
        q, r = self.at(time)
        return place[0] - q, place[1] - r


def hull_of(radius: int) -> list[tuple[float, float]]:
    """The corners, on the plane, of the convex outline around all hexes within a radius."""
    return [
        centre(q * radius + CORNERS[corner % 6][0] / 3, r * radius + CORNERS[corner % 6][1] / 3)
        for side, (q, r) in enumerate(DIRECTIONS)
        for corner in (side, side + 1)
    ]


def meets(radius: Any, q: Any, r: Any, end_q: Any, end_r: Any) -> Any:
    """Return whether a line between two hexes enters the outline around hex (0, 0). It takes ints or arrays."""
    dq = end_q - q
    dr = end_r - r
    # Both are measured across the line, in a unit that makes them whole.
    aside = 3 * abs(q * dr - r * dq)
    half_width = 3 * radius * length(dq, dr) + length(dq - dr, dq + 2 * dr)
    met = (aside < half_width) | (aside == 0)
    for first, last in ((q, end_q), (r, end_r), (q + r, end_q + end_r)):  # it misses if both ends are beyond one side
        met &= ((first <= radius) | (last <= radius)) & ((first >= -radius) | (last >= -radius))
    return met


@lru_cache(maxsize=256)
def _sides(radius: int) -> list[tuple[int, int, int]]:
    """Return (a, b, limit) for each of an outline's twelve sides. Inside the outline, a·q + b·r is below the limit."""
    long_sides = [(3 * q, 3 * r, 3 * radius + 2) for q, r in ((1, 0), (0, 1), (1, 1))]
    short_sides = [(q, r, 2 * radius + 1) for q, r in ((2, 1), (1, 2), (1, -1))]
    return [(way * a, way * b, limit) for a, b, limit in long_sides + short_sides for way in (1, -1)]


@lru_cache(maxsize=1 << 16)
def entry(radius: int, start: Hex, end: Hex) -> Fraction | None:
    """Return how far along a line, from 0 to 1, it enters the outline around hex (0, 0), or None if it never does."""
    q, r = start
    dq = end[0] - q
    dr = end[1] - r
    if length(q, r) > length(dq, dr) + radius or not meets(radius, q, r, *end):
        return None
    part, whole = 0, 1
    for a, b, limit in _sides(radius):  # it is inside once it has crossed the last of them
        outside = a * q + b * r - limit
        closing = -a * dq - b * dr
        if outside > 0 and outside * whole > part * closing:
            part, whole = outside, closing
    return Fraction(part, whole)


def crossings(
    features: Sequence[Feature], start: tuple[Any, Any], end: tuple[Any, Any], times: tuple[int, int]
) -> NDArray[np.bool_]:
    """Return whether each feature, a row each, meets each of many lines, a column each."""
    first, last = (np.array([each.at(time) for each in features], np.int64).T[:, :, None] for time in times)
    radius = np.array([[each.radius] for each in features], np.int64)
    met: NDArray[np.bool_] = meets(radius, start[0] - first[0], start[1] - first[1], end[0] - last[0], end[1] - last[1])
    return met


def between(terrain: Sequence[Feature], start: Hex, end: Hex) -> list[Feature]:
    """What lies on a line of sight."""
    return [each for each in terrain if entry(each.radius, each.offset(start, 0), each.offset(end, 0)) is not None]


class Passage(NamedTuple):
    """A move through terrain: where it ends, and where the marker goes next."""

    end: Hex
    marker: Hex
    struck: Feature | None = None
    impact: int = 0  # the relative speed


def pull(terrain: Sequence[Feature], start: Hex, end: Hex) -> Hex:
    """Each gravity hex that a path enters shifts the next marker one hex toward its planet."""
    q = r = 0
    for planet in terrain:
        if planet.kind == "planet":
            from_q, from_r = planet.offset(start, 0)
            to_q, to_r = planet.offset(end, 0)
            for dq, dr in DIRECTIONS:
                if entry(0, (from_q - dq, from_r - dr), (to_q - dq, to_r - dr)):  # 0 is the hex that it starts from
                    q, r = q - dq, r - dr
    return q, r


def pulls(terrain: Sequence[Feature], start: Hex, ends: tuple[Ints, Ints]) -> tuple[Any, Any]:
    """The pull on each of many paths from one hex."""
    planets = [each.position for each in terrain if each.kind == "planet"]
    wells = [((q + dq, r + dr), (-dq, -dr)) for q, r in planets for dq, dr in DIRECTIONS if (q + dq, r + dr) != start]
    if not wells:
        return 0, 0
    entered = crossings([Feature("dust", place) for place, _ in wells], start, ends, (0, 0))
    q, r = np.array([inward for _, inward in wells]).T @ entered
    return q, r


def passage(terrain: Sequence[Feature], start: Hex, end: Hex, time: int = 0) -> Passage:
    """A unit that strikes something stops short of it, and takes on its velocity."""
    hits = [
        (share, each)
        for each in terrain
        if each.solid and (share := entry(each.radius, each.offset(start, time), each.offset(end, time + 1)))
    ]
    if not hits:
        q, r = pull(terrain, start, end)
        return Passage(end, (2 * end[0] - start[0] + q, 2 * end[1] - start[1] + r))
    share, struck = min(hits, key=lambda hit: hit[0])
    first = struck.offset(start, time)
    last = struck.offset(end, time + 1)
    way = last[0] - first[0], last[1] - first[1]
    stop = _stop_short(struck.radius, first, way, share)
    q, r = struck.at(time + 1)
    next_q, next_r = struck.at(time + 2)
    return Passage((q + stop[0], r + stop[1]), (next_q + stop[0], next_r + stop[1]), struck, length(*way))


def _stop_short(radius: int, start: Hex, way: Hex, share: Fraction) -> Hex:
    """Go back along a path from where it struck, a quarter of a hex at a time, to a hex that is beyond the radius."""
    quarters = 4 * length(*way)
    whole = share.denominator * quarters
    for part in range(share.numerator * quarters - share.denominator, 0, -share.denominator):
        stop = _hex_on_the_way(start[0] * whole + way[0] * part, start[1] * whole + way[1] * part, whole, way)
        if length(*stop) > radius:
            return stop
    return start


def _hex_on_the_way(q: int, r: int, whole: int, way: Hex) -> Hex:
    """Return the hex that holds (q / whole, r / whole). Of two, it is the one ahead, or else the west or north one."""

    def remoteness(place: Hex) -> tuple[int, float]:
        return squared(place[0] * whole - q, place[1] * whole - r), -dot(*place, *way)

    return min([(q // whole + dq, r // whole + dr) for dq in (0, 1) for dr in (0, 1)], key=remoteness)


def in_orbit(terrain: Sequence[Feature], start: Hex, moved: Passage) -> bool:
    """Whether a move went one hex round a planet's ring, and the next will too."""
    path = (start, moved.end, moved.marker)
    rings = (all(length(*each.offset(place, 0)) == 1 for place in path) for each in terrain if each.kind == "planet")
    return len(set(path)) == 3 and length(moved.end[0] - start[0], moved.end[1] - start[1]) == 1 and any(rings)
