"""A ship's fire arcs on the map."""

from itertools import pairwise

from game.drawing.canvas import Canvas, Point
from game.drawing.hexes.camera import Camera
from game.drawing.labels import Labels
from game.drawing.rect import Rect
from game.rules.vector.classes import Gun, Mount
from game.rules.vector.gunnery import ARCS, BANDS
from game.space.hexes import DIRECTIONS, SAME_HEX, Hex

LETTERING = 11
SMALLEST_NAMED = 9  # the size of hex from which arcs have room for their names


def _rim(hour: int) -> Point:
    """Return where a bearing meets the hexagon of radius 1."""
    q, r = DIRECTIONS[hour // 2 % 6]
    next_q, next_r = DIRECTIONS[(hour + 1) // 2 % 6]
    return (q + next_q) / 2, (r + next_r) / 2


def _spans(mount: Mount) -> list[int]:
    """Return each hour from which an arc runs on to the next."""
    return [hour for hour in range(12) if hour in ARCS[mount] and (hour + 1) % 12 in ARCS[mount]]


class Arcs:
    """Each arc has its three ranges. A turret beside other guns shows only its longest."""

    def __init__(self, camera: Camera, guns: list[Gun], place: Hex, facing: int, time: float) -> None:
        self.camera = camera
        self.place = place
        self.facing = facing
        self.time = time
        self.guns = list({(gun.mount, gun.ranges): gun for gun in reversed(guns)}.values())[::-1]

    def _at(self, hour: int, distance: float) -> Point:
        q, r = _rim(hour + 2 * self.facing)
        return self.camera.point((self.place[0] + q * distance, self.place[1] + r * distance), self.time)

    def _is_minor(self, gun: Gun) -> bool:
        return gun.mount == "turret" and any(other.mount != "turret" for other in self.guns)

    def draw(self, canvas: Canvas) -> None:
        for gun in self.guns:
            spans = _spans(gun.mount)
            edges = [hour for hour in range(12) if (hour in spans) != ((hour - 1) % 12 in spans)]
            ranges, strengths = (gun.ranges[-1:], (0.2,)) if self._is_minor(gun) else (gun.ranges, (0.6, 0.38, 0.22))
            for (near, far), strength in zip(pairwise((0, *(each + 0.5 for each in ranges))), strengths, strict=True):
                colour = canvas.theme.wash(canvas.theme.ink, strength)
                for hour in spans:
                    canvas.line(self._at(hour, far), self._at(hour + 1, far), colour)
                for hour in edges:
                    canvas.line(self._at(hour, near), self._at(hour, far), colour)

    def name(self, canvas: Canvas, labels: Labels) -> None:
        """Write each gun and range on its line, wherever that is in view and clear."""
        for gun in self.guns if self.camera.zoom >= SMALLEST_NAMED else ():
            hours = sorted(ARCS[gun.mount] - {SAME_HEX}, key=lambda hour: min(hour, 12 - hour))
            lines = [(f"{gun.name}, {band} range", far) for band, far in zip(BANDS, gun.ranges, strict=True)]
            for words, far in lines[-1:] if self._is_minor(gun) else lines:
                size = canvas.measure(words, LETTERING)
                places = (Rect.at(self._at(hour, far + 0.5), size, "center").inflate(6, 0) for hour in hours)
                labels.write_in(canvas, words, LETTERING, places)
