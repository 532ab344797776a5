"""Packs frames as a GIF. Little changes from one frame to the next, and only that is looked at and written."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image
from pygame import Surface

from game.waiting import with_progress

UNCHANGED = 255  # the place in the palette that lets the last frame show through
SAMPLE = 200_000  # about so many pixels choose the palette
LEAVE_IN_PLACE = 1  # what a viewer does with a frame when the next one comes

Pixels = NDArray[np.uint32]


class _Frame(NamedTuple):
    changed: NDArray[np.int32]  # which pixels, counted along the rows
    colours: Pixels
    milliseconds: int


def _as_image(colours: Pixels) -> Image.Image:
    return Image.frombytes("RGB", (len(colours), 1), colours.astype("<u4").tobytes(), "raw", "BGRX")


class Gif:
    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._shown: Pixels | None = None
        self._frames: list[_Frame] = []

    def add(self, surface: Surface, seconds: float) -> None:
        """The surface has 32 bits to a pixel. A frame that is like the last one makes that last longer."""
        milliseconds = round(1000 * seconds)
        pixels = np.frombuffer(surface.get_buffer().raw, np.uint32)
        changed = np.arange(len(pixels)) if self._shown is None else np.flatnonzero(pixels != self._shown)
        self._shown = pixels
        if len(changed):
            self._frames.append(_Frame(changed.astype(np.int32), pixels[changed], milliseconds))
        else:
            last = self._frames[-1]
            self._frames[-1] = last._replace(milliseconds=last.milliseconds + milliseconds)

    def _palette(self) -> Image.Image:
        """All frames share one, so that what has moved leaves no trace."""
        stride = 1 + sum(len(frame.colours) for frame in self._frames) // SAMPLE
        sample = np.concatenate([frame.colours[::stride] for frame in self._frames])
        return _as_image(sample).quantize(UNCHANGED, Image.Quantize.FASTOCTREE)

    def _packed(self, frame: _Frame, palette: Image.Image) -> list[bytes]:
        rows, columns = np.divmod(frame.changed, self._size[0])
        left, top = int(columns.min()), int(rows[0])
        patch = np.full((rows[-1] - top + 1, columns.max() - left + 1), UNCHANGED, np.uint8)
        patch[rows - top, columns - left] = _as_image(frame.colours).quantize(palette=palette, dither=Image.Dither.NONE)
        return GifImagePlugin.getdata(
            Image.fromarray(patch),
            (left, top),
            duration=frame.milliseconds,
            transparency=UNCHANGED,
            disposal=LEAVE_IN_PLACE,
        )

    def content(self) -> bytes:
        palette = self._palette()
        screen = Image.new("P", self._size)
        screen.putpalette(bytes(palette.getpalette() or ()).ljust(3 * (UNCHANGED + 1), b"\0"))
        parts, _ = GifImagePlugin.getheader(screen, info={"loop": 0})
        for frame in with_progress("Packing the frames", self._frames):
            parts += self._packed(frame, palette)
        return b"".join([*parts, b";"])
