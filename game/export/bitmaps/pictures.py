"""A battle as a PNG or a GIF file."""

import io
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

import pygame
from PIL import Image
from pygame import Surface

from game.engine import events
from game.export.bitmaps.painter import Painter
from game.export.studio import Still, Studio
from game.waiting import report_progress, with_progress

MOST_FRAMES = 400
FRAME_SECONDS = 0.08
LAST_FRAME_MS = 2500
_CAPTIONED = (events.Attack, events.Out, events.Result, events.Move, events.Range, events.Melee, events.Capture)


def _painted(still: Still) -> Image.Image:
    width, height = still.size
    surface = Surface((round(width * still.scale), round(height * still.scale)), depth=32)
    Painter(surface, still.scale).paint(still.marks)
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def as_png(still: Still) -> bytes:
    file = io.BytesIO()
    _painted(still).save(file, "PNG", compress_level=3)
    return file.getvalue()


def _frames(studio: Studio) -> Iterator[Image.Image]:
    """The pictures of a GIF. A long battle plays faster, so that it fits in MOST_FRAMES."""
    playback = studio.playback
    running_time = sum(map(playback.seconds_for, playback.account))
    seconds = max(FRAME_SECONDS * 1.5, running_time / MOST_FRAMES)
    caption = studio.title
    for frame in count():
        report_progress("Drawing the frames", frame * seconds, running_time)
        yield _painted(studio.picture((720, 440), caption))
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
