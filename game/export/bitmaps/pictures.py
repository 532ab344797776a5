"""Pictures of a battle, drawn as the window draws them."""

import io
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from typing import Any

import pygame
from PIL import Image
from pygame import Surface

from game.drawing.canvas import Canvas
from game.drawing.deck import WIDTH, deck_in_view, draw_deck
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.drawing.scenes import scene_for
from game.drawing.theme import theme
from game.engine import events
from game.engine.ruleset import RuleSet
from game.engine.view import Account
from game.export.bitmaps.painter import Painter
from game.waiting import report_progress, with_progress

CAPTION_HEIGHT = 34
MOST_FRAMES = 400
FRAME_SECONDS = 0.08
LAST_FRAME_MS = 2500
_CAPTIONED = (events.Attack, events.Out, events.Result, events.Move, events.Range, events.Melee, events.Capture)


class Studio:
    """Draws pictures of a recorded battle, at the moment that its playback has reached."""

    def __init__(self, rules: RuleSet[Any], account: Account, title: str) -> None:
        self.title = title
        self.playback = Playback(account, rules.board)
        self.scene = scene_for(rules, self.playback)

    def picture(self, size: tuple[int, int], caption: str, scale: float = 1) -> Image.Image:
        width, height = size
        canvas = Canvas(size, theme("dark"))
        board = self.playback.board
        strip = Rect(0, height - CAPTION_HEIGHT, width, CAPTION_HEIGHT)
        left = 0.0
        if (deck := deck_in_view(board, 0)) is not None:
            left = width * WIDTH
            draw_deck(canvas, Rect(0, 0, left, strip.y), self.playback, deck)
        self.scene.draw(canvas, Rect(left, 0, width - left, strip.y))
        canvas.box(strip, canvas.theme.panel)
        turn = canvas.text(f"Turn {board.turn}", (12, strip.centery), 13, face="bold", anchor="midleft")
        start = turn.right + 12, strip.centery
        canvas.text(caption, start, 13, canvas.theme.dim, anchor="midleft", width=width - turn.right - 24)
        surface = Surface((round(width * scale), round(height * scale)), depth=32)
        Painter(surface, scale).paint(canvas.marks)
        return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def tracks(studio: Studio) -> bytes:
    studio.playback.seek(len(studio.playback.account))
    studio.scene.overview(whole_tracks=True)
    file = io.BytesIO()
    studio.picture((1000, 700), studio.title, 1.5).save(file, "PNG", compress_level=3)
    return file.getvalue()


def _frames(studio: Studio) -> Iterator[Image.Image]:
    """The pictures of a GIF. A long battle plays faster, so that it fits in MOST_FRAMES."""
    playback = studio.playback
    running_time = sum(map(playback.seconds_for, playback.account))
    seconds = max(FRAME_SECONDS * 1.5, running_time / MOST_FRAMES)
    caption = studio.title
    for frame in count():
        report_progress("Drawing the frames", frame * seconds, running_time)
        yield studio.picture((720, 440), caption)
        if playback.caught_up:
            return
        begun = playback.advance(seconds)
        studio.scene.update(FRAME_SECONDS, begun)
        caption = next((each.text for each in reversed(begun) if each.text and isinstance(each, _CAPTIONED)), caption)


def animation(studio: Studio) -> bytes:
    studio.scene.overview(whole_tracks=False)
    quantize = partial(Image.Image.quantize, colors=128, method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    with ThreadPoolExecutor(1) as meanwhile:  # on another core, while the next frame is drawn
        first, *rest = meanwhile.map(quantize, _frames(studio))
    durations = [round(1000 * FRAME_SECONDS)] * len(rest) + [LAST_FRAME_MS]
    file = io.BytesIO()
    later = with_progress("Packing the frames", rest)
    first.save(file, "GIF", save_all=True, append_images=later, duration=durations if rest else LAST_FRAME_MS, loop=0)
    return file.getvalue()
