"""Flat-topped hexes in axial (q, r). The geometry is exact, and takes ints or arrays."""

import math
from functools import cached_property, lru_cache
from typing import Annotated, Any, TypeVar

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from game.words import plural

Hex = tuple[int, int]
Coordinate = Annotated[int, Meta(ge=-10_000_000, le=10_000_000)]
Speed = Annotated[int, Meta(ge=-100_000, le=100_000)]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
N = TypeVar("N", int, Ints)

FACINGS = ("N", "NE", "SE", "S", "SW", "NW")
DIRECTIONS: tuple[Hex, ...] = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
CORNERS = [(a[0] + b[0], a[1] + b[1]) for a, b in zip(DIRECTIONS[-1:] + DIRECTIONS[:-1], DIRECTIONS, strict=True)]
"""Of a hex, in thirds of a hex from its centre. Corners n and n + 1 end the side toward facing n."""
SAME_HEX = 12
_COMPASS = ("N", "NNE", "NE", "E", "SE", "SSE", "S", "SSW", "SW", "W", "NW", "NNW")


def length(q: Any, r: Any) -> Any:
    """The distance in hexes."""
    return (abs(q) + abs(r) + abs(q + r)) // 2


def centre(q: Any, r: Any) -> tuple[Any, Any]:
    """A hex's centre on the plane: neighbours are one apart, x runs east and y south."""
    return q * (math.sqrt(3) / 2), r + q / 2


def hex_at(x: float, y: float) -> Hex:
    """The hex that holds a point of the plane."""
    q = math.floor(x / (math.sqrt(3) / 2))
    nearest = [(column, round(y - column / 2)) for column in (q, q + 1)]
    return min(nearest, key=lambda place: math.dist(centre(*place), (x, y)))


def squared(q: Any, r: Any) -> Any:
    """The square of the distance as a ruler gives it, which is a whole number."""
    return q * (q + r) + r * r


def straight_line(q: int, r: int) -> float:
    """The distance as a ruler gives it, in hex widths."""
    return math.sqrt(squared(q, r))


def dot(q: Any, r: Any, other_q: Any, other_r: Any) -> Any:
    """The dot product of two offsets on the plane, which is a whole number of halves."""
    return other_q * (q + r / 2) + other_r * (r + q / 2)


def compass(q: int, r: int) -> str:
    x, y = centre(q, r)
    return _COMPASS[round(math.atan2(x, -y) / (math.pi / 6)) % 12]


def rotate(q: N, r: N, hexsides: int) -> tuple[N, N]:
    """Turn an offset clockwise about the origin."""
    for _ in range(hexsides % 6):
        q, r = -r, q + r
    return q, r


def corners(middle: Hex, radius: int) -> list[Hex]:
    """Return the six farthest corners of all that is within a radius."""
    q, r = middle
    return [(q + dq * radius, r + dr * radius) for dq, dr in DIRECTIONS]


def offset_in_words(q: int, r: int) -> str:
    """The shortest way along the rows of hexes, the longer leg first: "3 hexes N and 2 NE"."""
    for facing in range(6):
        across, down = rotate(q, r, -facing)
        ahead = -across - down
        if ahead > 0 and across >= 0:
            legs = [(ahead, FACINGS[facing]), (across, FACINGS[(facing + 1) % 6])]
            (far, way), (further, other_way) = legs if ahead >= across else legs[::-1]
            words = f"{plural(far, 'hex', 'hexes')} {way}"
            return f"{words} and {further} {other_way}" if further else words
    return "0 hexes"


def _wedge(q: Any, r: Any) -> Any:
    """A code for the side of each of the three arc edges on which an offset lies."""
    a = q - r
    b = q + 2 * r
    c = 2 * q + r
    return 13 + 9 * np.sign(a) + 3 * np.sign(b) + np.sign(c)


_CLOCK = np.full(27, SAME_HEX)
for _facing in range(6):
    _CLOCK[_wedge(*rotate(0, -1, _facing))] = 2 * _facing
    _CLOCK[_wedge(*rotate(1, -2, _facing))] = 2 * _facing + 1


def clock(q: Any, r: Any) -> Any:
    """The bearing from north as on a clock face, or SAME_HEX.

    An even hour is the whole 60° wedge around a facing; an odd hour is exactly the edge between two wedges.
    """
    return _CLOCK[_wedge(q, r)]


@lru_cache(maxsize=1 << 14)
def gauge(q: int, r: int) -> tuple[int, int]:
    """The length and clock of one offset."""
    return length(q, r), int(clock(q, r))


FROM_NOSE: Ints = np.array([[(hour - 2 * facing) % 12 for hour in range(12)] + [SAME_HEX] for facing in range(6)])
"""FROM_NOSE[facing, clock] is the bearing as the ship sees it: 0 dead ahead, 6 astern."""

OPPOSITE: Ints = FROM_NOSE[3]

_CHART = 96
_WIDTH = 2 * _CHART + 1
_Q, _R = np.mgrid[-_CHART : _CHART + 1, -_CHART : _CHART + 1].reshape(2, -1)
_LENGTHS: Ints = length(_Q, _R)
_CLOCKS: Ints = clock(_Q, _R)


_ORIGIN = _CHART * (_WIDTH + 1)


def measure(q: Ints, r: Ints) -> tuple[Ints, Ints]:
    """The length and clock of many offsets, from a table where it reaches."""
    if max(abs(q).max(), abs(r).max()) > _CHART:
        return length(q, r), clock(q, r)
    places = q * _WIDTH + r + _ORIGIN
    return _LENGTHS[places], _CLOCKS[places]


class Surveyed:
    """A fixed set of offsets that can be measured quickly from any origin."""

    radius: int  # that holds them all
    _charted: Ints  # how far along the tables each is from (−radius, −radius)

    def _exactly(self) -> tuple[Ints, Ints]:
        raise NotImplementedError

    def _start(self, q: int, r: int) -> int | None:
        """Where to count from in the tables, or None if they do not reach."""
        room = _CHART - self.radius
        return (q + room) * _WIDTH + r + room if -room <= q <= room and -room <= r <= room else None

    def lengths(self, q: int, r: int) -> Ints:
        """The length of (q, r) plus each offset."""
        if (start := self._start(q, r)) is None:
            return self.survey(q, r)[0]
        return _LENGTHS[start:][self._charted]

    def survey(self, q: int, r: int) -> tuple[Ints, Ints]:
        """The length and clock of (q, r) plus each offset."""
        if (start := self._start(q, r)) is None:
            all_q, all_r = self._exactly()
            return length(all_q + q, all_r + r), clock(all_q + q, all_r + r)
        return _LENGTHS[start:][self._charted], _CLOCKS[start:][self._charted]


class Offsets(Surveyed):
    def __init__(self, q: Ints, r: Ints) -> None:
        self.q, self.r = q, r
        self.radius = int(length(q, r).max())
        self._charted = (q + self.radius) * _WIDTH + r + self.radius

    def _exactly(self) -> tuple[Ints, Ints]:
        return self.q, self.r

    @cached_property
    def doubled(self) -> "Offsets":
        return Offsets(2 * self.q, 2 * self.r)


class Differences(Surveyed):
    """Each of one set of offsets, a row each, less each of another, a column each."""

    def __init__(self, ours: Offsets, theirs: Offsets) -> None:
        self._ours = ours
        self._theirs = theirs
        self.radius = ours.radius + theirs.radius
        self._charted = (ours._charted + 2 * theirs.radius * (_WIDTH + 1))[:, None] - theirs._charted

    def _exactly(self) -> tuple[Ints, Ints]:
        return self._ours.q[:, None] - self._theirs.q, self._ours.r[:, None] - self._theirs.r
