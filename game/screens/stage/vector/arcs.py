"""A ship's fire arcs on the map."""

from itertools import pairwise

from game.drawing.canvas import Canvas, Point
from game.drawing.hexes.camera import Camera
from game.rules.vector.classes import Gun
from game.rules.vector.gunnery import ARCS
from game.space.hexes import DIRECTIONS, Hex


def _rim(hour: int) -> Point:
    """Return where a bearing meets the hexagon of radius 1."""
    q, r = DIRECTIONS[hour // 2 % 6]
    next_q, next_r = DIRECTIONS[(hour + 1) // 2 % 6]
    return (q + next_q) / 2, (r + next_r) / 2


def draw_arcs(canvas: Canvas, camera: Camera, guns: list[Gun], place: Hex, facing: int, time: float) -> None:
    """Draw each arc with its three ranges. A turret beside other guns shows only its longest."""
    theme = canvas.theme

    def at(hour: int, distance: float) -> Point:
        q, r = _rim(hour + 2 * facing)
        return camera.point((place[0] + q * distance, place[1] + r * distance), time)

    for mount, ranges in dict.fromkeys((gun.mount, gun.ranges) for gun in guns):
        arc = ARCS[mount]
        minor = mount == "turret" and any(gun.mount != "turret" for gun in guns)
        spans = [hour for hour in range(12) if hour in arc and (hour + 1) % 12 in arc]
        edges = [hour for hour in range(12) if (hour in spans) != ((hour - 1) % 12 in spans)]
        bands = pairwise((0, *(reach + 0.5 for reach in (ranges[-1:] if minor else ranges))))
        for (near, far), strength in zip(bands, (0.2,) if minor else (0.6, 0.38, 0.22), strict=True):
            colour = theme.wash(theme.ink, strength)
            for hour in spans:
                canvas.line(at(hour, far), at(hour + 1, far), colour)
            for hour in edges:
                canvas.line(at(hour, near), at(hour, far), colour)
