"""QR codes."""

from functools import lru_cache

import numpy as np
import pygame
import segno
from pygame import FRect, Surface

from game.drawing.canvas import Canvas


@lru_cache(maxsize=8)
def _code(text: str, pixels: int) -> Surface:
    """Black on white whatever the theme, with whole pixels to a square."""
    squares = np.array(list(segno.make_qr(text, error="m").matrix_iter(border=3)))
    grey = np.where(squares.T, 0, 255).astype(np.uint8)
    small = pygame.surfarray.make_surface(np.dstack([grey] * 3))
    return pygame.transform.scale_by(small, max(1, pixels // len(squares)))


def draw_qr_code(canvas: Canvas, rect: FRect, text: str) -> None:
    canvas.stamp(_code(text, int(min(rect.size) * canvas.scale)), rect.center)
