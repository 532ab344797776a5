"""Turns text in any script into a picture, in pixels."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Surface

from game.drawing.fonts import Face, is_plain, main_file
from game.drawing.theme import Colour
from game.drawing.typesetting import Run, Typesetter

LONGEST_TEXT = 4000
LONGEST_CUT = 200


class Lettering(NamedTuple):
    image: Surface
    height: int  # of its lines. The tails of Arabic letters hang lower, so the image may be taller


@lru_cache(maxsize=128)
def font(file: Path, pixels: int, script: str | None = None, right_to_left: bool = False) -> pygame.Font:
    pygame.font.init()
    typeface = pygame.Font(file, pixels)
    if script:
        typeface.set_script(script)
    if right_to_left:
        typeface.set_direction(pygame.DIRECTION_RTL)
    return typeface


@lru_cache(maxsize=2048)
def letter(text: str, face: Face, pixels: int, colour: Colour, width: int, wrap: bool) -> Lettering:
    """Text that is wider than `width` is wrapped, or cut with an ellipsis."""
    text = text.replace("\0", "")[:LONGEST_TEXT].encode(errors="replace").decode()
    if not is_plain(text, face):
        return _typeset(text, face, pixels, colour, width, wrap)
    image = _plain(text, font(main_file(face), pixels), colour, width, wrap)
    return Lettering(image, image.height)


def width_of(text: str, face: Face, pixels: int) -> int:
    """The width of one line. Plain text is measured without being drawn."""
    if is_plain(text, face):
        return font(main_file(face), pixels).size(text)[0]
    return letter(text, face, pixels, (0, 0, 0), 0, False).image.width


def _plain(text: str, typeface: pygame.Font, colour: Colour, width: int, wrap: bool) -> Surface:
    if width and not wrap and typeface.size(text)[0] > width:
        text = text[:LONGEST_CUT]
        while text and typeface.size(text + "…")[0] > width:
            text = text[: len(text) - 1 - len(text) // 40]
        text += "…"
    if not typeface.size(text)[0]:
        return Surface((0, typeface.get_height()), pygame.SRCALPHA)
    return typeface.render(text, True, colour, None, width if wrap else 0)


def _typeset(text: str, face: Face, pixels: int, colour: Colour, width: int, wrap: bool) -> Lettering:
    """Every run stands on the main font's baseline, so that a name does not move the sentence that it is in."""

    def font_of(run: Run) -> pygame.Font:
        return font(run.file, pixels, run.script, run.right_to_left)

    def width_of(run: Run) -> int:
        return font_of(run).size(run.text)[0]

    main = font(main_file(face), pixels)
    lines = Typesetter(face, width_of).lines(text, width, wrap)
    lengths = [sum(map(width_of, line.runs)) for line in lines]
    height = main.get_linesize() * (len(lines) - 1) + main.size(" ")[1]
    image = Surface((max(lengths), height + pixels // 3), pygame.SRCALPHA)
    for number, (line, length) in enumerate(zip(lines, lengths, strict=True)):
        left = image.width - length if line.right_to_left else 0
        baseline = number * main.get_linesize() + main.get_ascent()
        for run in filter(width_of, line.runs):  # pygame refuses to draw text of no width
            typeface = font_of(run)
            image.blit(typeface.render(run.text, True, colour), (left, baseline - typeface.get_ascent()))
            left += width_of(run)
    return Lettering(image, height)
