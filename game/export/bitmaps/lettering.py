"""Turns a line of text in any script into a picture, in pixels."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Surface

from game.drawing.fonts import Face, is_plain, main_file
from game.drawing.theme import Colour
from game.drawing.typesetting import Run, Typesetter


class Lettering(NamedTuple):
    image: Surface
    ascent: int  # from its top to its baseline


@lru_cache(maxsize=128)
def _font(file: Path, pixels: int, script: str | None = None, right_to_left: bool = False) -> pygame.Font:
    pygame.font.init()
    typeface = pygame.Font(file, pixels)
    if script:
        typeface.set_script(script)
    if right_to_left:
        typeface.set_direction(pygame.DIRECTION_RTL)
    return typeface


@lru_cache(maxsize=2048)
def letter(text: str, face: Face, pixels: int, colour: Colour, widest: int, right_to_left: bool) -> Lettering:
    """Letters that are fitted to whole pixels can come out wider than they were measured, and are then squeezed."""
    main = _font(main_file(face), pixels)
    if is_plain(text, face) and main.size(text)[0]:
        image = main.render(text, True, colour)
    else:
        image = _typeset(text, face, pixels, colour, right_to_left)
    if image.width > widest:
        image = pygame.transform.smoothscale(image, (widest, image.height))
    return Lettering(image, main.get_ascent())


def _typeset(text: str, face: Face, pixels: int, colour: Colour, right_to_left: bool) -> Surface:
    """Every run stands on the main font's baseline, so that a name does not move the sentence that it is in."""

    def font_of(run: Run) -> pygame.Font:
        return _font(run.file, pixels, run.script, run.right_to_left)

    def width_of(run: Run) -> int:
        return font_of(run).size(run.text)[0]

    main = _font(main_file(face), pixels)
    runs = Typesetter(face, width_of).runs(text, right_to_left)
    image = Surface((sum(map(width_of, runs)), main.get_height() + pixels // 3), pygame.SRCALPHA)
    image.fill((*colour, 0))
    left = 0
    for run in filter(width_of, runs):  # pygame refuses to draw text of no width
        typeface = font_of(run)
        image.blit(typeface.render(run.text, True, colour), (left, main.get_ascent() - typeface.get_ascent()))
        left += width_of(run)
    return image
