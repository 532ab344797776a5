"""Planets, rocks, stations and clouds."""

import math
import random
import zlib
from functools import lru_cache

import numpy as np

from game.drawing.canvas import Canvas, Point, bearing, between, toward
from game.drawing.hexes.camera import Camera
from game.drawing.hexes.grid import hexagon
from game.drawing.light import bitmap, draw_glow, grid_of, noise
from game.drawing.marks import Bitmap
from game.drawing.theme import Colour, mix
from game.space.terrain import Feature, hull_of

SUN = -50  # the bearing from which the light comes
GLOBE = 0.52  # a planet's radius in hexes, which leaves its gravity hexes clear
SMALLEST_GLOBE = 4  # on the screen
MOST_PUFFS = 36
_WORLDS: tuple[tuple[Colour, Colour, Colour, tuple[int, int]], ...] = (
    ((24, 74, 140), (86, 140, 84), (130, 190, 255), (4, 4)),
    ((168, 104, 58), (236, 204, 150), (255, 196, 130), (1, 8)),
    ((128, 62, 44), (206, 132, 84), (240, 150, 110), (4, 5)),
    ((52, 110, 150), (190, 226, 236), (170, 225, 255), (2, 7)),
)
"""Each has the colours of its lowlands, its highlands and its air, and the grain of its surface."""


def outline_at(camera: Camera, at: Point, radius: int) -> list[Point]:
    return [(at[0] + x * camera.zoom, at[1] + y * camera.zoom) for x, y in hull_of(radius)]


def _seed_of(feature: Feature) -> int:
    """The seed is the same for as long as the feature lasts, though it may drift."""
    place = feature.position if feature.velocity == (0, 0) else feature.velocity
    return zlib.crc32(f"{feature.name} {feature.radius} {place}".encode())


@lru_cache(maxsize=8)
def _globe(seed: int) -> Bitmap:
    size = 192
    low, high, air, grain = _WORLDS[seed % len(_WORLDS)]
    x, y = grid_of(size)
    radius = np.hypot(x, y)
    z = np.sqrt(np.maximum(1 - radius**2, 0))
    height = np.clip((noise((size, size), grain, seed) - 0.5) * 9 + 0.4, 0, 1)[..., None]
    cloud = np.clip((noise((size, size), (3, 7), seed + 1) - 0.56) * 5, 0, 0.8)[..., None]
    ground = (np.array(low) * (1 - height) + np.array(high) * height) * (1 - cloud) + 245 * cloud
    haze = ((1 - z) ** 2 * 0.8)[..., None]
    sun_x, sun_y = toward((0, 0), SUN, 0.8)
    daylight = np.clip((x * sun_x + y * sun_y + z * 0.6) * 1.25, 0, 1)[..., None]
    return bitmap((ground * (1 - haze) + np.array(air) * haze) * (0.1 + 0.9 * daylight), (1 - radius) * size / 2)


def planet_radius(camera: Camera) -> float:
    return max(SMALLEST_GLOBE, GLOBE * camera.zoom)


def draw_gravity(canvas: Canvas, planet: Point, zoom: float, colour: Colour) -> None:
    """Draw an arrowhead in each hex that pulls."""
    for outward in range(0, 360, 60):
        canvas.pointer(toward(planet, outward, zoom * 0.78), outward + 180, zoom * 0.46, colour)


def _draw_planet(canvas: Canvas, camera: Camera, at: Point, seed: int) -> None:
    radius = planet_radius(camera)
    air = _WORLDS[seed % len(_WORLDS)][2]
    draw_glow(canvas, at, max(24, 2.2 * camera.zoom), air, 0.45)
    for outward in range(0, 360, 60):
        canvas.lines(hexagon(toward(at, outward, camera.zoom), camera.zoom), canvas.theme.dim, closed=True)
    canvas.stamp(_globe(seed), at, round(radius))
    draw_gravity(canvas, at, camera.zoom, canvas.theme.ink)


def _draw_rock(canvas: Canvas, corners: list[Point], at: Point, seed: int) -> None:
    """Draw facets and craters, within the outline that paths are tested against."""
    theme = canvas.theme
    dice = random.Random(seed)
    size = math.dist(at, corners[0])
    rim = []
    for corner, following in zip(corners, corners[1:] + corners[:1], strict=True):
        if math.dist(corner, following) > 0.01 * size:
            rim += [between(at, each, dice.uniform(0.9, 1)) for each in (corner, between(corner, following, 0.5))]
    summit = toward(at, SUN, size * 0.12)
    crown = [between(summit, point, dice.uniform(0.5, 0.72)) for point in rim]
    for number in range(len(rim)):
        lit = math.cos(math.radians(bearing(at, rim[number]) - SUN))
        shade = mix((0, 0, 0), theme.rock, 0.62 + 0.36 * lit + dice.uniform(-0.06, 0.06))
        canvas.polygon([rim[number - 1], rim[number], crown[number], crown[number - 1]], shade)
    canvas.polygon(crown, mix((0, 0, 0), theme.rock, 0.78))
    for _ in range(4):
        crater = toward(summit, dice.uniform(0, 360), size * dice.uniform(0.1, 0.42))
        width = size * dice.uniform(0.07, 0.15)
        canvas.circle(crater, width, mix((0, 0, 0), theme.rock, 0.5))
        canvas.circle(toward(crater, SUN + 180, width * 0.3), width * 0.7, mix((0, 0, 0), theme.rock, 0.68))


def _draw_station(canvas: Canvas, corners: list[Point], at: Point) -> None:
    """Draw a wheel, within its outline."""
    theme = canvas.theme
    size = math.dist(at, corners[0]) * 0.82
    canvas.polygon(corners, theme.raised)
    canvas.lines(corners, theme.faint, closed=True)
    for spoke in range(0, 360, 60):
        canvas.line(at, toward(at, spoke, size * 0.9), theme.faint, size * 0.09)
    canvas.circle(at, size, theme.dim, size * 0.2)
    canvas.circle(at, size * 0.28, theme.dim)
    for window in range(30, 390, 60):
        canvas.circle(toward(at, window, size * 0.9), size * 0.05, theme.flash)


def _draw_cloud(canvas: Canvas, feature: Feature, corners: list[Point], at: Point) -> None:
    theme = canvas.theme
    dice = random.Random(_seed_of(feature))
    colour = theme.thrust if feature.kind == "sand" else mix(theme.rock, theme.dim, 0.4)
    size = math.dist(at, corners[0])
    count = min(MOST_PUFFS, 6 + 4 * feature.radius) if size < 220 else 8
    for number in range(count):
        far = 0.7 * math.sqrt(number / count)
        draw_glow(canvas, toward(at, 137.5 * number, size * far), size * dice.uniform(0.35, 0.55), colour, 0.25)
    canvas.lines(corners, theme.wash(colour, 0.3), closed=True)
    for _ in range(2 * count):
        x, y = toward(at, dice.uniform(0, 360), size * 0.82 * math.sqrt(dice.random()))
        canvas.line((x, y), (x + 1.5, y + 0.5), theme.wash(colour, dice.uniform(0.5, 0.9)))


def point_of(camera: Camera, feature: Feature, now: float) -> Point:
    place = [each + speed * now for each, speed in zip(feature.position, feature.velocity, strict=True)]
    return camera.point(place, now)


def draw_terrain(canvas: Canvas, camera: Camera, terrain: list[Feature], now: float) -> None:
    theme = canvas.theme
    for feature in terrain:
        at = point_of(camera, feature, now)
        margin = 2 * camera.zoom * (feature.radius + 9)
        if not camera.rect.inflate(margin, margin).holds(at):
            continue
        corners = outline_at(camera, at, feature.radius)
        if feature.kind == "planet":
            _draw_planet(canvas, camera, at, _seed_of(feature))
        elif feature.kind == "asteroid":
            _draw_rock(canvas, corners, at, _seed_of(feature))
        elif feature.kind == "station":
            _draw_station(canvas, corners, at)
        else:
            _draw_cloud(canvas, feature, corners, at)
        if feature.solid and feature.velocity != (0, 0) and not now:
            ahead = camera.point(feature.at(1), 1)
            canvas.lines(outline_at(camera, ahead, feature.radius), theme.wash(theme.faint, 0.6), closed=True)
            canvas.arrow(at, ahead, theme.ink, 1)
