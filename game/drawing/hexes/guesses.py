"""Marks for predicting a move: the last one, and hexes that are guessed at."""

from game.drawing.canvas import Canvas
from game.drawing.hexes.camera import Camera
from game.drawing.hexes.chart import Chart
from game.drawing.hexes.grid import hexagon
from game.drawing.labels import square
from game.drawing.rect import Anchor, Point, Rect
from game.drawing.theme import Colour
from game.space.hexes import Hex, centre, length


def draw_last_move(canvas: Canvas, camera: Camera, position: Hex, move: Hex) -> list[Rect]:
    """Return the room that its words take."""
    q, r = position
    dq, dr = move
    if not (dq or dr):
        return []
    x, y = camera.point((q - dq, r - dr), -1)
    short = 0.55 / length(dq, dr)  # of the move, so that its head is clear of the ship
    canvas.arrow((x, y), camera.point((q - dq * short, r - dr * short), -short), canvas.theme.dim)
    canvas.circle((x, y), 4, canvas.theme.dim)
    at, anchor = _clear_of_the_arrow((x, y), move)
    return [canvas.text("a turn ago", at, 12, canvas.theme.dim, anchor=anchor)]


def _clear_of_the_arrow(tail: Point, move: Hex) -> tuple[Point, Anchor]:
    x, y = tail
    east, south = centre(*move)
    if south > 0:
        return (x, y - 8), "midbottom"
    return ((x, y + 8), "midtop") if east else ((x + 8, y + 4), "midleft")


def draw_outline(canvas: Canvas, camera: Camera, place: Hex, colour: Colour) -> None:
    """Outline a hex, where the camera will show it a turn from now."""
    canvas.lines(hexagon(camera.point(place, 1), camera.zoom), colour, closed=True, width=2)


def draw_guess(canvas: Canvas, chart: Chart, place: Hex, words: str, colour: Colour) -> None:
    camera = chart.camera
    at = camera.point(place, 1)
    draw_outline(canvas, camera, place, colour)
    chart.labels.taken.take(square(at, camera.zoom * 0.4))
    chart.labels.tag(canvas, words, at, camera.zoom * 0.6, colour)
