"""Counters and number badges. Sides differ by the shape of the badge as well as by colour."""

from functools import lru_cache

import pygame
from pygame import Surface

from game.drawing.canvas import FINE, Canvas, Point, blank, shrunk, toward
from game.drawing.fonts import main_file
from game.drawing.lettering import font
from game.drawing.theme import Colour, mix
from game.folders import asset

BADGES = (
    [(angle, 1.0) for angle in range(0, 360, 12)],
    [(angle, 1.27) for angle in range(45, 360, 90)],
    [(angle, 1.3) for angle in range(0, 360, 90)],
    [(angle, 1.12) for angle in range(30, 360, 60)],
    [(50, 1.25), (115, 1.0), (180, 1.3), (245, 1.0), (310, 1.25)],
    [(angle, 0.9 if angle % 60 else 1.32) for angle in range(0, 360, 30)],
)


def outline(silhouette: str) -> list[Point]:
    half = asset("silhouettes").get(silhouette.lower()) or asset("silhouettes")["cruiser"]
    return [(x, y) for x, y in half] + [(-x, y) for x, y in reversed(half[1:-1])]


@lru_cache(maxsize=2048)
def hull_sprite(silhouette: str, degrees: int, radius: int, colour: Colour, nose: Colour, ground: Colour) -> Surface:
    large, middle = blank(radius + 3, ground)

    def placed(points: list[Point]) -> list[pygame.Vector2]:
        return [pygame.Vector2(point).rotate(degrees) * radius * FINE + middle for point in points]

    points = outline(silhouette)
    (_, tip), (x, y) = points[:2]
    share = min(1, 0.42 / (y - tip))
    pygame.draw.polygon(large, ground, placed(points), 4 * FINE)
    pygame.draw.polygon(large, colour, placed(points))
    pygame.draw.polygon(large, mix(colour, ground, 0.25), placed(points[: len(points) // 2 + 1]))
    cap = tip + (y - tip) * share
    pygame.draw.polygon(large, nose, placed([(0, tip), (x * share, cap), (-x * share, cap)]))
    return shrunk(large)


@lru_cache(maxsize=4096)
def badge_sprite(number: int, side: int, radius: int, colour: Colour, ground: Colour, hollow: bool) -> Surface:
    large, middle = blank(round(radius * 1.4) + 1, colour)
    corners = BADGES[side % len(BADGES)]
    pygame.draw.polygon(large, colour, [toward(middle, angle, far * radius * FINE) for angle, far in corners])
    if hollow:
        pygame.draw.polygon(large, ground, [toward(middle, a, far * radius * FINE * 0.82) for a, far in corners])
    sprite = shrunk(large)
    digits = str(number)
    size = round(radius * (1.4, 1.15, 0.9)[min(len(digits), 3) - 1])
    figure = font(main_file("bold"), max(size, 6)).render(digits, True, colour if hollow else ground)
    figure = figure.subsurface(figure.get_bounding_rect())
    sprite.blit(figure, ((sprite.width - figure.width + 1) // 2, (sprite.height - figure.height + 1) // 2))
    return sprite


def draw_hull(canvas: Canvas, at: Point, silhouette: str, degrees: float, radius: float, colour: Colour) -> None:
    nose = mix(colour, canvas.theme.ink, 0.8) if colour != canvas.theme.faint else colour
    pixels = round(radius * canvas.scale)
    canvas.stamp(hull_sprite(silhouette, round(degrees) % 360, pixels, colour, nose, canvas.theme.ground), at)


def draw_badge(
    canvas: Canvas, at: Point, index: int, side: int, radius: float, *, hollow: bool = False, out: bool = False
) -> None:
    colour = canvas.theme.faint if out else canvas.theme.side(side)
    canvas.stamp(badge_sprite(index + 1, side, round(radius * canvas.scale), colour, canvas.theme.ground, hollow), at)
