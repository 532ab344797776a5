"""A lesson's map in plain lines, for paper."""

from collections.abc import Sequence
from itertools import product

from game.drawing.canvas import Canvas, bearing, toward
from game.drawing.hexes.camera import Camera
from game.drawing.hexes.grid import hexagon
from game.drawing.hexes.terrain import outline_at
from game.drawing.rect import Rect
from game.drawing.sprites import draw_hull
from game.engine import events
from game.rules.vector.board import VectorBoard
from game.rules.vector.landmarks import landmarks
from game.space.hexes import DIRECTIONS

FINEST = 6  # the zoom below which there is no grid


def draw_diagram(canvas: Canvas, rect: Rect, start: VectorBoard, moves: Sequence[events.Move], solved: bool) -> None:
    """It has room for the moves, and if it is `solved` shows each as a triangle."""
    theme = canvas.theme
    fleet = start.fleet
    camera = Camera()
    camera.rect = rect
    camera.closest_framing = 60
    ships = range(len(start.ships))
    behind = [fleet.behind(index) for index in ships]
    places = [
        *behind,
        *(place for move in moves for place in (*move.start, *move.end)),
        *(place for place, _ in landmarks(start)),
    ]
    camera.frame([(place, 0) for place in places], at_once=True)
    with canvas.clipped(rect):
        _draw_hexes(canvas, camera)
        for feature in start.terrain:
            at = camera.point(feature.position)
            canvas.circle(at, camera.zoom * (feature.radius + 0.42), theme.faint)
            for way in DIRECTIONS if feature.kind == "planet" else ():
                beside = camera.point((feature.position[0] + way[0], feature.position[1] + way[1]))
                canvas.arrow(
                    toward(beside, bearing(at, beside), 7), toward(beside, bearing(beside, at), 7), theme.faint, 1
                )
        for (place, radius), label in landmarks(start).items():
            at = camera.point(place)
            canvas.lines(outline_at(camera, at, radius), theme.accent, closed=True, width=2)
            canvas.text(label, (at[0], at[1] + camera.zoom * (radius + 0.5)), 11, theme.accent, anchor="midtop")
        for index in ships:
            at = camera.point(fleet.position_of(index))
            if fleet.velocity_of(index) != (0, 0):
                tail = camera.point(behind[index])
                canvas.arrow(tail, toward(at, bearing(at, tail), 12), theme.dim, 1.5)
            draw_hull(
                canvas, at, start.ships[index].design.silhouette, 60 * fleet.facing.item(index), 12, theme.side(0)
            )
            canvas.text(start.ships[index].name, (at[0], at[1] - 13), 11, anchor="midbottom")
        for number, move in enumerate(moves if solved else (), 1):
            _draw_move(canvas, camera, move, number)
    canvas.box(rect, None, theme.dim)
    canvas.tag("North is up", (rect.right - 4, rect.y + 4), theme.dim, 10, "topright")


def _draw_hexes(canvas: Canvas, camera: Camera) -> None:
    if camera.zoom < FINEST:
        return
    rect = camera.rect
    corners = [camera.hex_under(each) for each in (rect.topleft, rect.topright, rect.bottomleft, rect.bottomright)]
    columns, rows = (range(min(each) - 1, max(each) + 2) for each in zip(*corners, strict=True))
    for place in product(columns, rows):
        if rect.inflate(2 * camera.zoom, 2 * camera.zoom).holds(at := camera.point(place)):
            canvas.lines(hexagon(at, camera.zoom), canvas.theme.edge, closed=True)


def _draw_move(canvas: Canvas, camera: Camera, move: events.Move, number: int) -> None:
    theme = canvas.theme
    (q, r), (dq, dr) = move.end[0], move.thrust[0]
    start, coasting, end = camera.points([move.start[0], (q - dq, r - dr), (q, r)])
    if dq or dr:
        canvas.dashed(start, coasting, theme.dim, 1, 4)
        canvas.arrow(coasting, end, theme.thrust, 1.5)
    if start != end:
        canvas.arrow(start, end, theme.ink, 1.5)
    for place in move.end[1:]:
        canvas.circle(camera.point(place), 3, theme.side(0))
    canvas.tag(str(number), (end[0] + 7, end[1] + 7), theme.ink, 9, "topleft")
