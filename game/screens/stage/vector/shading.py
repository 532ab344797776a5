"""Foresight on the map: the shading of a ship's reach, and the tracks that follow from a draft."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise, repeat

from game.drawing.canvas import Canvas, Point
from game.drawing.hexes.camera import Camera
from game.drawing.hexes.grid import hex_tile, perimeters
from game.drawing.marks import Figure
from game.drawing.rect import Rect
from game.drawing.theme import Theme, mix
from game.play.drafting.outlook import Forecast, Outlook
from game.space.fleet import Fleet
from game.space.reach import Reach


@lru_cache(maxsize=128)
def _outline(reach: Reach) -> list[list[Point]]:
    return perimeters(zip(reach.shifts.q.tolist(), reach.shifts.r.tolist(), strict=True))


def _rims(camera: Camera, fleet: Fleet, index: int) -> list[list[Point]]:
    q, r = fleet.marker_of(index)
    return [camera.points([(q + dq, r + dr) for dq, dr in loop], 1) for loop in _outline(fleet.reach(index))]


def shaded_hex(theme: Theme, dealt: int, taken: int) -> Figure:
    """A hex's fill says what it could deal, and the size of its dot what it could take."""
    fill = theme.wash(theme.accent, 0.1 + 0.085 * dealt)
    return hex_tile(fill, 0.06 + 0.055 * taken if taken else 0, mix(fill, theme.danger, 0.75))


def draw_reach(canvas: Canvas, camera: Camera, outlook: Outlook, shaded: bool) -> Rect:
    """Return the place that the lit hexes take up."""
    theme = canvas.theme
    board = outlook.board
    q, r = board.fleet.marker_of(outlook.index)
    if camera.zoom >= 5:
        points = camera.points([(q + dq, r + dr) for dq, dr in outlook.rows], 1)
        places = defaultdict[tuple[int, int], list[Point]](list)
        for shade, point in zip(outlook.shades if shaded else repeat((0, 0)), points, strict=False):
            places[shade].append(point)
        for shade, alike in places.items():
            canvas.stamp_all(shaded_hex(theme, *shade), alike, camera.zoom / 2)
        size = camera.zoom * 0.16
        colour = theme.wash(theme.danger, 0.7)
        for x, y in camera.points([(q + dq, r + dr) for dq, dr in outlook.crashes], 1):
            canvas.line((x - size, y - size), (x + size, y + size), colour)
            canvas.line((x - size, y + size), (x + size, y - size), colour)
    rims = _rims(camera, board.fleet, outlook.index)
    for rim in rims:
        canvas.lines(rim, theme.wash(theme.accent, 0.5), closed=True, smooth=True)
    for enemy in outlook.enemies if shaded else ():
        ship = board.ships[enemy]
        is_target = enemy == outlook.target
        if ship.piloted and not ship.plotted and (is_target or enemy in outlook.threats):
            colour = theme.wash(theme.side(ship.side), 0.6 if is_target else 0.22)
            for rim in _rims(camera, board.fleet, enemy):
                canvas.lines(rim, colour, closed=True, smooth=is_target)
    xs, ys = zip(*(point for rim in rims for point in rim), strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def draw_tracks(canvas: Canvas, camera: Camera, forecast: Forecast) -> None:
    theme = canvas.theme
    fleet = forecast.board.fleet
    for index, moves in forecast.tracks.items():
        colour = theme.wash(theme.side(forecast.board.ships[index].side), 0.7)
        points = [camera.point(moved.end, turns) for turns, moved in enumerate(moves, 1)]
        for turns, (start, (x, y)) in enumerate(pairwise(points), 2):
            if start != (x, y):
                canvas.dashed(start, (x, y), colour, 1, 2.5)
                canvas.circle((x, y), 4, theme.danger if moves[turns - 1].struck else colour, 1)
                canvas.text(f"+{turns}", (x + 6, y), 11, colour, anchor="midleft")
    if forecast.halt and forecast.rest and forecast.rest != fleet.marker_of(forecast.index):
        x, y = camera.point(forecast.rest, 1 + forecast.halt.turns)
        colour = theme.danger if forecast.board.outside(forecast.rest) else theme.ink
        canvas.lines([(x - 4, y - 4), (x + 4, y - 4), (x + 4, y + 4), (x - 4, y + 4)], colour, closed=True)
        canvas.text("stop", (x, y + 5), 11, colour, anchor="midtop")
