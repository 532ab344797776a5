"""Measures text from the fonts' own advances, so that every painter is given the same lines."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz  # type: ignore[import-untyped, unused-ignore]

from game.drawing.fonts import Face, has_glyph, is_plain, shaper
from game.drawing.typesetting import Run, Typesetter

ASCENT = 1.069  # of the size, from the top of a line to its baseline
LEADING = 1.362  # of the size, from one line to the next
LONGEST_TEXT = 4000


class MeasuredLine(NamedTuple):
    text: str
    width: float
    right_to_left: bool


class Measured(NamedTuple):
    lines: tuple[MeasuredLine, ...]
    width: float
    height: float


class _Advances(dict[str, float]):
    """Each character's width in one font, as a share of the size."""

    def __init__(self, file: Path) -> None:
        self._font = shaper(file)

    def __missing__(self, character: str) -> float:
        glyph = self._font.get_nominal_glyph(ord(character)) or 0
        self[character] = self._font.get_glyph_h_advance(glyph) / self._font.face.upem
        return self[character]


_advances = cache(_Advances)


def glyphs_of(run: Run) -> list[tuple[int, Any]]:
    """Return each glyph's number and position, from the left, in the font's units."""
    buffer = uharfbuzz.Buffer()
    buffer.add_str(run.text)
    buffer.direction = "rtl" if run.right_to_left else "ltr"
    buffer.guess_segment_properties()
    uharfbuzz.shape(shaper(run.file), buffer)
    return [(info.codepoint, place) for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)]


def _width_of(run: Run) -> float:
    """Latin letters are not kerned, since pygame does not kern them.

    A wide character that the fonts lack is given a whole square, as a browser will draw it from a font of its own.
    """
    if is_plain(run.text, "regular"):
        return sum(map(_advances(run.file).__getitem__, run.text))
    wide = [each for each in run.text if unicodedata.east_asian_width(each) in "WF" and not has_glyph(run.file, each)]
    shaped = sum(place.x_advance for _, place in glyphs_of(run)) / shaper(run.file).face.upem
    return float(shaped + sum(1 - _advances(run.file)[each] for each in wide))


@lru_cache(maxsize=8192)
def measured(text: str, size: float, face: Face = "regular", width: float = 0, wrap: bool = True) -> Measured:
    """Text that is wider than `width` is wrapped, or cut with an ellipsis."""
    text = text.replace("\0", "")[:LONGEST_TEXT].encode(errors="replace").decode()
    typesetter = Typesetter(face, _width_of)
    room = max(width, 0.01) / size + 1e-6 if width else 0
    lines = tuple(
        MeasuredLine(line, typesetter.width(line, right_to_left) * size, right_to_left)
        for line, right_to_left in typesetter.broken(text, room, wrap)
    )
    return Measured(lines, max((line.width for line in lines), default=0), max(1, len(lines)) * size * LEADING)
