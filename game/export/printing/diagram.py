"""The map in plain lines, for paper."""

from collections.abc import Iterable, Sequence
from itertools import product

from game.drawing.canvas import Canvas, short_of
from game.drawing.hexes.camera import Camera
from game.drawing.hexes.grid import FADED, hexagon
from game.drawing.hexes.scenery import draw_landmarks
from game.drawing.hexes.terrain import draw_gravity, outline_at
from game.drawing.sprites import draw_hull
from game.engine import events
from game.rules.vector.board import VectorBoard
from game.rules.vector.landmarks import landmarks
from game.space.hexes import Hex


def draw_plain_map(canvas: Canvas, camera: Camera, board: VectorBoard | None, hexes: Iterable[Hex]) -> None:
    """Draw some hexes, with any board's terrain and objectives."""
    theme = canvas.theme
    for feature in board.terrain if board else ():
        at = camera.point(feature.position)
        canvas.polygon(outline_at(camera, at, feature.radius), theme.wash(theme.faint, 0.35 if feature.solid else 0.1))
        if feature.kind == "planet":
            draw_gravity(canvas, at, camera.zoom, theme.faint)
    for place in hexes:
        canvas.lines(hexagon(camera.point(place), camera.zoom), theme.faint, closed=True, width=0.4)
    if board:
        draw_landmarks(canvas, camera, board, 0, None)
        for (place, radius), label in landmarks(board).items():
            x, y = camera.point(place)
            canvas.text(label, (x, y + camera.zoom * (radius + 0.5)), 11, theme.accent, anchor="midtop")


def _hexes_in_view(camera: Camera) -> list[Hex]:
    around = camera.rect.inflate(2 * camera.zoom, 2 * camera.zoom)
    corners = map(camera.hex_under, (around.topleft, around.topright, around.bottomleft, around.bottomright))
    columns, rows = (range(min(each), max(each) + 1) for each in zip(*corners, strict=True))
    return [place for place in product(columns, rows) if around.holds(camera.point(place))]


def draw_diagram(canvas: Canvas, start: VectorBoard, moves: Sequence[events.Move], solved: bool) -> None:
    """A lesson's map has room for the moves, and if it is `solved` shows each as a triangle."""
    theme = canvas.theme
    fleet = start.fleet
    camera = Camera(canvas.area)
    camera.closest_framing = 60
    behind = [fleet.behind(index) for index in range(len(start.ships))]
    places = [*behind, *(place for move in moves for place in (*move.start, *move.end))]
    places += [place for place, _ in landmarks(start)]
    camera.frame([(place, 0) for place in places], at_once=True)
    with canvas.clipped(canvas.area):
        draw_plain_map(canvas, camera, start, _hexes_in_view(camera) if camera.zoom >= FADED else ())
        for index, ship in enumerate(start.ships):
            tail, at = camera.points([behind[index], fleet.position_of(index)])
            if tail != at:
                canvas.arrow(tail, short_of(tail, at, 12), theme.dim, 1.5)
            draw_hull(canvas, at, ship.design.silhouette, 60 * fleet.facing.item(index), 12, theme.side(0))
            canvas.text(ship.name, (at[0], at[1] - 13), 11, anchor="midbottom")
        for number, move in enumerate(moves if solved else (), 1):
            _draw_move(canvas, camera, move, number)
    canvas.box(canvas.area, None, theme.dim)
    canvas.tag("North is up", (canvas.area.right - 4, 4), theme.dim, 10, "topright")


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
