"""The physics overlay: vectors head to tail, components, thrust marks and graphs. Lengths are straight-line SI."""

import math
from itertools import pairwise

from pygame import FRect

from game.drawing.canvas import Canvas, Point, bearing, between, toward
from game.drawing.hexes.chart import Chart
from game.drawing.labels import Labels, square
from game.drawing.theme import Colour
from game.engine import events
from game.rules.vector.board import VectorBoard
from game.space.hexes import centre, straight_line

GRAPHED = 12


def _figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 10 else f"{value + 0:.2g}"


def _labelled(canvas: Canvas, labels: Labels, ends: tuple[Point, Point], colour: Colour, text: str, side: int) -> None:
    start, end = ends
    if math.dist(start, end) > 1:
        canvas.arrow(start, end, colour, 2.5)
        labels.avoided += [square(between(start, end, step / 10), 3) for step in range(11)]
        labels.tag(canvas, text, toward(between(start, end, 0.55), bearing(start, end) + 90 * side, 8), 4, colour, 11)


def draw_vectors(canvas: Canvas, chart: Chart, board: VectorBoard, index: int) -> None:
    """Draw a ship's velocity and its change, in the frame of motion that the view is locked to."""
    camera = chart.camera
    fleet = board.fleet
    theme = canvas.theme
    moves = [move for move in chart.playback.recent(events.Move, chart.trail) if index < len(move.start)]
    for age, move in enumerate(reversed(moves), 1):
        x, y = centre(*move.thrust[index])
        start = camera.point(move.start[index], -age)
        if x or y:
            canvas.arrow(
                start, (start[0] + x * camera.zoom, start[1] + y * camera.zoom), theme.wash(theme.thrust, 0.6), 1
            )
    if chart.now or chart.markers_hidden:
        return
    q, r = fleet.marker_of(index)
    push_q, push_r = fleet.thrust[index].tolist()
    here = camera.point(fleet.position_of(index))
    old = camera.point((q - push_q, r - push_r), 1)
    new = camera.point((q, r), 1)
    unit = board.hex_metres / board.turn_seconds / camera.zoom  # m/s for each step on the screen
    corner = new[0], here[1]
    if min(abs(new[0] - here[0]), abs(new[1] - here[1])) > 1:
        canvas.dashed(here, corner, theme.dim, 1, 3)
        canvas.dashed(corner, new, theme.dim, 1, 3)
    if push_q or push_r:
        side = 1 if (old[0] - here[0]) * (new[1] - here[1]) < (old[1] - here[1]) * (new[0] - here[0]) else -1
        _labelled(canvas, chart.labels, (here, old), theme.dim, f"old {_figure(math.dist(here, old) * unit)} m/s", side)
        _labelled(
            canvas, chart.labels, (old, new), theme.thrust, f"+ thrust {_figure(math.dist(old, new) * unit)} m/s", side
        )
        _labelled(
            canvas, chart.labels, (here, new), theme.ink, f"= new {_figure(math.dist(here, new) * unit)} m/s", -side
        )
    else:
        _labelled(canvas, chart.labels, (here, new), theme.ink, f"{_figure(math.dist(here, new) * unit)} m/s", 1)


def draw_graphs(canvas: Canvas, rect: FRect, chart: Chart, board: VectorBoard, index: int) -> float:
    """Speed and distance from the start, in the map's frame. The last point is this turn's plot. Returns the bottom."""
    theme = canvas.theme
    fleet = board.fleet
    unit = board.hex_metres / board.turn_seconds
    moves = [move for move in chart.playback.recent(events.Move, board.turn) if index < len(move.start)]
    track = [*(move.start[index] for move in moves), fleet.position_of(index)]
    if not chart.markers_hidden:
        track.append(fleet.marker_of(index))
    speeds = [straight_line(b[0] - a[0], b[1] - a[1]) * unit for a, b in pairwise(track)]
    speeds = speeds or [straight_line(*fleet.velocity_of(index)) * unit]
    distances = [straight_line(q - track[0][0], r - track[0][1]) * board.hex_metres for q, r in track]
    x, y = centre(*fleet.velocity_of(index))
    push = straight_line(*fleet.thrust[index].tolist()) * unit / board.turn_seconds
    parts = f"East {_figure(x * unit)} m/s, north {_figure(-y * unit)} m/s; thrust {_figure(push)} m/s²"
    canvas.text("" if chart.markers_hidden else parts, (rect.x, rect.y + 5), 12, width=rect.w)
    for number, (title, values, units) in enumerate((("Speed", speeds, "m/s"), ("From start", distances, "m"))):
        plot = FRect(rect.x + number * (rect.w + 12) / 2, rect.y + 46, (rect.w - 12) / 2, 48)
        values = values[-GRAPHED:]
        canvas.text(f"{title} {_figure(values[-1])} {units}", (plot.x, plot.y - 20), 11, theme.dim, width=plot.w)
        canvas.lines([plot.topleft, plot.bottomleft, plot.bottomright], theme.edge)
        points = [
            (plot.x + plot.w * n / GRAPHED, plot.bottom - plot.h * value / (max(values) or 1))
            for n, value in enumerate(values)
        ]
        if number == 0:  # a burn is a kick, so speed changes in steps
            points = [corner for x, y in points for corner in ((x, y), (x + plot.w / GRAPHED, y))]
        canvas.lines(points, theme.accent)
        canvas.circle(points[-1], 2.5, theme.accent)
    return rect.y + 102
