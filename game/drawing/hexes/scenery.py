"""Objectives and missiles on the map, and the names of places."""

from game.drawing.canvas import Canvas, Point, bearing, between, toward
from game.drawing.exhaust import draw_missile, straight_trail
from game.drawing.hexes.camera import Camera
from game.drawing.hexes.terrain import outline_at, planet_radius, point_of
from game.drawing.labels import Labels
from game.rules.vector.board import VectorBoard
from game.rules.vector.landmarks import landmarks, next_place


def draw_landmarks(canvas: Canvas, camera: Camera, board: VectorBoard, now: float, selected: int | None) -> None:
    theme = canvas.theme
    ahead = None if selected is None else next_place(board, selected)
    for place, radius in landmarks(board):
        at = camera.point(place, now)
        colour = theme.accent if ahead in (None, place) else theme.wash(theme.accent, 0.45)
        canvas.lines(outline_at(camera, at, radius), colour, closed=True, width=2)


def name_places(canvas: Canvas, camera: Camera, board: VectorBoard, now: float, labels: Labels) -> None:
    theme = canvas.theme
    for (place, radius), label in landmarks(board).items():
        labels.note(canvas, label, camera.point(place, now), camera.zoom * (radius + 0.7), theme.accent, 12)
    for feature in board.terrain:
        if feature.name or feature.kind in ("station", "dust"):
            clearance = camera.zoom * (feature.radius + 0.6)
            if feature.kind == "planet":
                clearance = max(planet_radius(camera), 1.6 * camera.zoom)
            labels.note(canvas, feature.name or feature.kind, point_of(camera, feature, now), clearance, theme.dim)


def draw_missiles(canvas: Canvas, camera: Camera, board: VectorBoard, now: float) -> list[Point]:
    """Draw each missile pointing at its target, with its last move as a trail. Return where they are."""
    places = []
    for missile in board.missiles:
        colour = canvas.theme.side(board.ships[missile.owner].side)
        start = camera.point(missile.came_from, -1)
        at = between(start, camera.point(missile.position), now + 1)
        heading = bearing(at, camera.point(board.fleet.marker_of(missile.target), 1))
        if missile.came_from == missile.position:  # just launched, and still alongside
            start = at
            at = toward(at, heading, 26)
        if not now:
            marker = camera.point(missile.marker, 1)
            canvas.dashed(at, marker, canvas.theme.wash(colour, 0.7), 1, 3)
            canvas.pointer(marker, bearing(at, marker), 8, colour)
        draw_missile(canvas, straight_trail(start, at), heading, colour, 8)
        places.append(at)
    return places
