"""Terrain, objectives and missiles on the map."""

import math
import random
from functools import lru_cache

from game.drawing.canvas import Canvas, Point, bearing, between, toward
from game.drawing.hexes.camera import Camera
from game.drawing.hexes.grid import hexagon
from game.drawing.theme import mix
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import WAYS_OUT
from game.space.hexes import DIRECTIONS, Hex
from game.space.terrain import Feature, hull_of


def _outline(camera: Camera, at: Point, radius: int) -> list[Point]:
    return [(at[0] + x * camera.zoom, at[1] + y * camera.zoom) for x, y in hull_of(radius)]


@lru_cache(maxsize=256)
def _specks(radius: int, count: int) -> list[tuple[float, float, float]]:
    """The bearing, distance and size of each crater or grain."""
    dice = random.Random(radius)
    return [
        (dice.uniform(0, 360), math.sqrt(dice.random()) * (radius * 0.85 + 0.25), dice.random()) for _ in range(count)
    ]


def draw_terrain(canvas: Canvas, camera: Camera, board: VectorBoard, now: float) -> None:
    """Solid things are drawn to the outline that paths are tested against."""
    theme = canvas.theme
    zoom = camera.zoom
    for feature in board.terrain:
        at = camera.point(
            [place + speed * now for place, speed in zip(feature.position, feature.velocity, strict=True)], now
        )
        if not camera.rect.inflate(2 * zoom * (feature.radius + 9), 2 * zoom * (feature.radius + 9)).collidepoint(at):
            continue
        corners = _outline(camera, at, feature.radius)
        if feature.kind == "planet":
            _draw_planet(canvas, camera, at)
        elif feature.solid:
            fill = theme.wash(theme.faint, 0.5) if feature.kind == "asteroid" else theme.raised
            canvas.polygon(corners, fill)
            canvas.lines(corners, theme.dim if feature.kind == "station" else theme.faint, closed=True)
            for angle, far, size in (
                _specks(feature.radius, 1 + 2 * min(feature.radius, 4)) if feature.kind == "asteroid" else ()
            ):
                canvas.circle(
                    toward(at, angle, far * zoom * 0.8), zoom * (0.08 + 0.2 * size), mix(fill, theme.ground, 0.3)
                )
        else:
            colour = theme.wash(theme.thrust if feature.kind == "sand" else theme.dim, 0.55)
            canvas.lines(corners, theme.wash(colour, 0.5), closed=True)
            for angle, far, size in _specks(feature.radius, min(120, 12 * (feature.radius + 1) ** 2)):
                canvas.circle(toward(at, angle, far * zoom), 0.8 + size, colour)
        _draw_label(canvas, camera, feature, at, now)


def _draw_label(canvas: Canvas, camera: Camera, feature: Feature, at: Point, now: float) -> None:
    theme = canvas.theme
    if feature.solid and feature.velocity != (0, 0) and not now:
        canvas.lines(
            _outline(camera, camera.point(feature.at(1), 1), feature.radius), theme.wash(theme.faint, 0.6), closed=True
        )
        canvas.arrow(at, camera.point(feature.at(1), 1), theme.dim, 1)
    if feature.name or feature.kind in ("station", "dust"):
        label = feature.name or feature.kind
        below = at[1] + camera.zoom * (feature.radius + (1.6 if feature.kind == "planet" else 0.6))
        canvas.text(label, (at[0], below), 11, theme.dim, anchor="midtop")


def _draw_planet(canvas: Canvas, camera: Camera, at: Point) -> None:
    theme = canvas.theme
    zoom = camera.zoom
    for facing in range(len(DIRECTIONS)):
        middle = toward(at, 60 * facing, zoom)
        canvas.lines(hexagon(middle, zoom), theme.faint, closed=True)
        canvas.pointer(toward(middle, 60 * facing + 180, zoom * 0.22), 60 * facing + 180, zoom * 0.42, theme.dim)
    canvas.circle(at, max(3, zoom * 0.5), mix(theme.sides[4], theme.ground, 0.25))


def landmarks(board: VectorBoard) -> dict[tuple[Hex, int], str]:
    """The places of the objectives, each with its radius and a label."""
    marks: dict[tuple[Hex, int], str] = {}
    for goal in board.goals:
        for number, place in enumerate(goal.objective.places, 1):
            kind = goal.objective.kind
            many = len(goal.objective.places) > 1
            label = {"gates": "Gate", "visit": "Ring"}.get(kind, "Jump point")
            if many and kind not in WAYS_OUT:
                label += f" {number}"
            marks.setdefault((place, 0 if kind == "visit" else goal.objective.radius), label)
    return marks


def next_place(board: VectorBoard, index: int) -> Hex | None:
    """Where a ship's objective leads next."""
    for goal in board.goals:
        if goal.state == "open" and index in goal.ships and (places := goal.objective.places):
            return places[0 if goal.objective.kind in WAYS_OUT else min(board.ships[index].gates, len(places) - 1)]
    return None


def draw_landmarks(canvas: Canvas, camera: Camera, board: VectorBoard, now: float, selected: int | None) -> None:
    theme = canvas.theme
    ahead = None if selected is None else next_place(board, selected)
    for (place, radius), label in landmarks(board).items():
        at = camera.point(place, now)
        colour = theme.accent if ahead in (None, place) else theme.wash(theme.accent, 0.45)
        corners = _outline(camera, at, radius)
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            canvas.line(start, end, colour, 2)
        canvas.text(label, (at[0], at[1] - camera.zoom * (radius + 0.6)), 12, colour, "bold", "midbottom")


def draw_missiles(canvas: Canvas, camera: Camera, board: VectorBoard, now: float) -> None:
    for missile in board.missiles:
        colour = canvas.theme.side(board.ships[missile.owner].side)
        start = camera.point(missile.came_from, -1)
        here = camera.point(missile.position)
        marker = camera.point(missile.marker, 1)
        at = between(start, here, now + 1)
        if not now:
            canvas.dashed(at, marker, colour, 1, 3)
            canvas.circle(marker, 3, colour, 1)
        heading = bearing(at, camera.point(board.fleet.marker_of(missile.target), 1))
        canvas.circle(at, 9, canvas.theme.danger, 1)
        canvas.pointer(toward(at, heading, 7), heading, 13, colour)
