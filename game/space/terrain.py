"""Planets, rocks and clouds. pymunk decides what a path or a line of sight runs into.

Every query is made in the feature's own frame, from whole-hex offsets, so the answer is the same anywhere on the map.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from game.space.hexes import CORNERS, DIRECTIONS, Coordinate, Hex, Ints, Speed, centre, hex_at, length
from game.words import ONE_LINE

if TYPE_CHECKING:
    import pymunk

_GRAZE = 1e-4  # shapes are this much smaller than their hexes, so that a line along an edge misses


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


@cache
def _body() -> "pymunk.Body":
    """The body that every shape belongs to. Shapes hold it only weakly, so the cache keeps it alive."""
    import pymunk  # slow to load, and empty space does not need it

    return pymunk.Body(body_type=pymunk.Body.STATIC)


@cache
def _shape(radius: int) -> "pymunk.Poly":
    import pymunk

    shape = pymunk.Poly(_body(), hull_of(radius), pymunk.Transform.scaling(1 - _GRAZE))
    shape.cache_bb()
    return shape


@lru_cache(maxsize=1 << 16)
def entry(radius: int, start: Hex, end: Hex) -> float | None:
    """How far along a line, from 0 to 1, it first lies within a radius of hex (0, 0). None if it never does."""
    if length(*start) <= radius:
        return 0.0
    if length(*start) > length(end[0] - start[0], end[1] - start[1]) + radius:
        return None
    hit = _shape(radius).segment_query(centre(*start), centre(*end), _GRAZE / 100)  # a bare line slips through corners
    return hit.alpha if hit else None


def closest_pass(x: Any, y: Any, end_x: Any, end_y: Any) -> Any:
    """How near a straight line on the plane comes to the origin. It takes numbers or arrays."""
    dx, dy = end_x - x, end_y - y
    share = np.clip(-(x * dx + y * dy) / (dx * dx + dy * dy + 1e-12), 0, 1)
    return np.hypot(x + share * dx, y + share * dy)


def crossings(
    features: Sequence[Feature], start: tuple[Any, Any], end: tuple[Any, Any], times: tuple[int, int]
) -> NDArray[np.bool_]:
    """For each feature and each of many lines, whether they meet. Only the doubtful ones go to pymunk."""
    first, last = (np.array([each.at(time) for each in features]).T[:, :, None] for time in times)
    radius = np.array([[each.radius] for each in features])
    q, r, end_q, end_r = np.broadcast_arrays(
        start[0] - first[0], start[1] - first[1], end[0] - last[0], end[1] - last[1]
    )
    near = closest_pass(*centre(q, r), *centre(end_q, end_r))
    met: NDArray[np.bool_] = near < 0.866 * radius + 0.49  # within a circle that fits inside the outline
    for place in zip(*np.nonzero(~met & (near < radius + 0.58)), strict=True):  # within one that holds it all
        line = (q.item(place), r.item(place)), (end_q.item(place), end_r.item(place))
        met[place] = entry(features[place[0]].radius, *line) is not None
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
    shares = (
        (entry(each.radius, each.offset(start, time), each.offset(end, time + 1)), each)
        for each in terrain
        if each.solid
    )
    share, struck = min(((share, each) for share, each in shares if share), key=lambda hit: hit[0], default=(0, None))
    if struck is None:
        q, r = pull(terrain, start, end)
        return Passage(end, (2 * end[0] - start[0] + q, 2 * end[1] - start[1] + r))
    from_q, from_r = struck.offset(start, time)
    to_q, to_r = struck.offset(end, time + 1)
    impact = length(to_q - from_q, to_r - from_r)
    stop = (0, 0)
    while length(*stop) <= struck.radius:
        share = max(0, share - 0.25 / impact)
        stop = hex_at(*centre(from_q + (to_q - from_q) * share, from_r + (to_r - from_r) * share))
    q, r = struck.at(time + 1)
    next_q, next_r = struck.at(time + 2)
    return Passage((q + stop[0], r + stop[1]), (next_q + stop[0], next_r + stop[1]), struck, impact)


def in_orbit(terrain: Sequence[Feature], start: Hex, moved: Passage) -> bool:
    """Whether a move went one hex round a planet's ring, and the next will too."""
    path = (start, moved.end, moved.marker)
    rings = (all(length(*each.offset(place, 0)) == 1 for place in path) for each in terrain if each.kind == "planet")
    return len(set(path)) == 3 and length(moved.end[0] - start[0], moved.end[1] - start[1]) == 1 and any(rings)
