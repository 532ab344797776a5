"""A battle as a PNG or a GIF file."""

import io
from typing import Any

import pygame
from PIL import Image
from pygame import Surface

from game.drawing.playback import Playback
from game.engine import events
from game.export.bitmaps.gif import Gif
from game.export.bitmaps.painter import Painter
from game.export.studio import Still, Studio
from game.waiting import report_progress

GIF_SIZE = 720, 440
BEAT = 0.08  # seconds
MOST_BEATS = 400
LAST_FRAME = 2.5  # seconds
_CAPTIONED = (events.Attack, events.Out, events.Result, events.Move, events.Range, events.Melee, events.Capture)


def _painted(still: Still) -> Surface:
    width, height = still.size
    surface = Surface((round(width * still.scale), round(height * still.scale)), depth=32)
    Painter(surface, still.scale).paint(still.marks)
    return surface


def as_png(still: Still) -> bytes:
    surface = _painted(still)
    file = io.BytesIO()
    Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB")).save(file, "PNG", compress_level=3)
    return file.getvalue()


def _beats_for(playback: Playback[Any], seconds: float) -> int:
    """Return how many beats a frame lasts. Where events flash by too fast to be seen moving, it lasts for two."""
    is_fleeting = playback.playing and playback.seconds_for(playback.playing) < seconds / 4
    return 2 if is_fleeting else 1


def animation(studio: Studio) -> bytes:
    """A long battle plays faster, so that it fits in MOST_BEATS."""
    studio.scene.overview(whole_tracks=False)
    playback = studio.playback
    running_time = sum(map(playback.seconds_for, playback.account))
    seconds = max(BEAT * 1.5, running_time / MOST_BEATS)  # of the battle, to each beat
    caption = studio.title
    gif = Gif(GIF_SIZE)
    while not playback.caught_up:
        report_progress("Drawing the frames", playback.shown, len(playback.account))
        beats = _beats_for(playback, seconds)
        gif.add(_painted(studio.picture(GIF_SIZE, caption)), beats * BEAT)
        begun = playback.advance(beats * seconds)
        studio.scene.update(beats * BEAT, begun)
        caption = next((each.text for each in reversed(begun) if each.text and isinstance(each, _CAPTIONED)), caption)
    gif.add(_painted(studio.picture(GIF_SIZE, caption)), LAST_FRAME)
    return gif.content()
