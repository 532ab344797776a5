"""The picture on the main menu: one ship's turn-and-burn round another."""

from itertools import pairwise

from game.drawing.canvas import Canvas, short_of
from game.drawing.hexes.camera import Camera
from game.drawing.hexes.grid import draw_grid
from game.drawing.rect import Rect
from game.drawing.sprites import draw_badge, draw_hull

_TRACKS = (
    ("patrol", [(-6, 11), (-6, 8), (-5, 4), (-3, 0), (1, -4)], (-1, -4), 2),
    ("corsair", [(7, 5), (7, 3), (6, 1), (5, 0), (2, 2)], (4, -1), 4),
)


def draw_emblem(canvas: Canvas, rect: Rect) -> None:
    theme = canvas.theme
    camera = Camera(canvas.area, min(rect.w / 16, rect.h / 19))
    camera.middle = (canvas.area.centerx - rect.centerx) / camera.zoom, 2.5
    draw_grid(canvas, camera)
    for side, (silhouette, track, coasting, facing) in enumerate(_TRACKS):
        *trail, marker = camera.points(track)
        colour = theme.side(side)
        radius = camera.zoom * 0.85
        counter = trail[-1]
        for start, end in pairwise(trail):
            canvas.line(start, end, theme.wash(colour, 0.35))
            canvas.circle(start, 3, theme.wash(colour, 0.5))
        canvas.dashed(counter, marker, colour, 2, 9)
        unburned = camera.point(coasting)
        canvas.circle(unburned, 4, theme.thrust, 1)
        canvas.arrow(unburned, short_of(unburned, marker, 17), theme.thrust, 3)
        draw_badge(canvas, marker, side, side, radius * 0.4, hollow=True)
        draw_hull(canvas, counter, silhouette, 60 * facing, radius, colour)
