"""From hexes to the screen: pan, zoom, automatic framing, and the frame of motion."""

import math
from collections.abc import Sequence

from game.drawing.canvas import Point, between
from game.drawing.rect import Rect
from game.space.hexes import Hex, centre, hex_at

CLOSEST = 110.0
FARTHEST = 0.002
MARGIN = 110, 84  # around what is framed on a large map: across, and down
SLACK = 0.6  # the share of the best zoom that is still good enough to leave as it is

Places = Sequence[tuple[Sequence[float], float]]
"""Each is a place in hexes, and the time at which it is shown."""


def outermost(places: list[tuple[Hex, int]]) -> list[tuple[Hex, int]]:
    """Return the farthest place to each side. A camera that rides no ship frames these as it would them all."""
    xs, ys = zip(*(centre(*place) for place, _ in places), strict=True)
    return [places[axis.index(end)] for axis in (xs, ys) for end in (min(axis), max(axis))]


class Camera:
    """`zoom` is the distance between neighbouring hexes. Times are in turns from now."""

    def __init__(self, rect: Rect | None = None, zoom: float = 0) -> None:
        self.rect = rect or Rect()
        self.middle: Point = (0, 0)  # on the plane, measured from the origin of the frame of motion
        self.zoom = zoom
        self.automatic = True
        self.closest_framing = 36.0
        self.origins: dict[int, Point] = {}  # where the frame's origin was at past times
        self.drift: Point = (0, 0)  # how far it goes in each turn to come
        self._goal: tuple[Point, float] | None = None

    def origin(self, time: float) -> Point:
        now = self.origins.get(0, (0, 0))
        if time >= 0:
            return now[0] + self.drift[0] * time, now[1] + self.drift[1] * time
        before = math.floor(time)
        return between(self.origins.get(before, now), self.origins.get(before + 1, now), time - before)

    def zero(self, time: float = 0) -> Point:
        """Return where hex (0, 0) is on the screen."""
        x, y = self.origin(time)
        middle_x, middle_y = self.middle
        return self.rect.centerx - (x + middle_x) * self.zoom, self.rect.centery - (y + middle_y) * self.zoom

    def points(self, places: Sequence[Sequence[float]], time: float = 0) -> list[Point]:
        left, top = self.zero(time)
        across, half = centre(self.zoom, 0)
        down = self.zoom
        return [(left + q * across, top + r * down + q * half) for q, r in places]

    def point(self, place: Sequence[float], time: float = 0) -> Point:
        return self.points([place], time)[0]

    def hex_under(self, point: Point, time: float = 0) -> Hex:
        x, y = self.zero(time)
        return hex_at((point[0] - x) / self.zoom, (point[1] - y) / self.zoom)

    def move(self, shift: Point, scale: float) -> None:
        """Pan and zoom, so that each point on the screen goes to `point * scale + shift`, as far as the zoom allows."""
        if not self.zoom:
            return
        self.automatic = False
        self._goal = None
        zoom = min(CLOSEST, max(FARTHEST, self.zoom * scale))
        if zoom != self.zoom * scale:  # the point that would have stayed still does
            held = (1 - zoom / self.zoom) / (1 - scale)
            shift = shift[0] * held, shift[1] * held
            scale = zoom / self.zoom
        x, y = self.rect.center
        coming = (x - shift[0]) / scale - x, (y - shift[1]) / scale - y  # to the middle, from where it is now
        self.middle = self.middle[0] + coming[0] / self.zoom, self.middle[1] + coming[1] / self.zoom
        self.zoom = zoom

    def zoom_by(self, scale: float) -> None:
        x, y = self.rect.center
        self.move((x - x * scale, y - y * scale), scale)

    @property
    def _margin(self) -> Point:
        return min(MARGIN[0], 0.18 * self.rect.w), min(MARGIN[1], 0.2 * self.rect.h)

    def fit(self, places: Places, tightly: bool = False) -> tuple[Point, float]:
        """Return the middle and the zoom that hold places. `tightly` leaves no margin round them."""
        xs, ys = self._on_the_plane(places)
        margin, spare = ((0.0, 0.0), 1) if tightly else (self._margin, 2)
        room = max(40, self.rect.w - margin[0]), max(30, self.rect.h - margin[1])
        zoom = min(room[0] / (max(xs) - min(xs) + spare), room[1] / (max(ys) - min(ys) + spare), self.closest_framing)
        return ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), max(FARTHEST, zoom)

    def _on_the_plane(self, places: Places) -> tuple[list[float], list[float]]:
        spots = [(centre(*place), self.origin(time)) for place, time in places]
        return [x - ox for (x, _), (ox, _) in spots], [y - oy for (_, y), (_, oy) in spots]

    def pan_to(self, places: Places, start: Point, zoom: float, at_once: bool) -> None:
        """Go no further from `start` than it takes to show places. If they do not all fit, the later ones show."""
        across, down = (max(0, length / zoom / 2 - 0.5) for length in self.rect.size)
        x, y = start
        for place_x, place_y in zip(*self._on_the_plane(places), strict=True):
            x = min(place_x + across, max(place_x - across, x))
            y = min(place_y + down, max(place_y - down, y))
        self._make_for(((x, y), zoom), at_once)

    def frame(self, places: Places, at_once: bool = False) -> None:
        self._make_for(self.fit(places), at_once)

    def keep_in_view(self, places: Places, least_zoom: float, at_once: bool) -> None:
        """Stay still if that will do. Else pan, and zoom only if that will not do either."""
        middle, zoom = self.fit(places)
        if not self.zoom or self.zoom < max(SLACK * zoom, min(least_zoom, zoom)):
            self._make_for((middle, zoom), at_once)
        elif not all(self._shows(self.point(place, time)) for place, time in places):
            self._make_for((middle, min(zoom, self.zoom)), at_once)
        else:
            self._goal = None

    def _shows(self, point: Point) -> bool:
        return self.rect.inflate(-self._margin[0] * 0.7, -self._margin[1] * 0.8).holds(point)

    def _make_for(self, goal: tuple[Point, float], at_once: bool) -> None:
        self._goal = goal
        if at_once or not self.zoom:
            self.middle, self.zoom = goal
            self._goal = None

    def glide(self, seconds: float) -> bool:
        """Move toward the last framing, and say whether the camera moved."""
        if self._goal is None:
            return False
        middle, zoom = self._goal
        share = 1 - math.exp(-9 * seconds)
        self.middle = between(self.middle, middle, share)
        self.zoom = self.zoom * (zoom / self.zoom) ** share
        if math.dist(self.middle, middle) * zoom < 1 and abs(self.zoom / zoom - 1) < 0.004:
            self._make_for(self._goal, at_once=True)
        return True
