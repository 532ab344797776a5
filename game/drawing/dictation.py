"""Paper that only lists its marks, for a guest's page to make. Each sprite is sent once, and then by number."""

import hashlib
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pygame
from pygame import Rect, Surface

from game.drawing.paper import INKED, Point
from game.drawing.theme import Colour

FINE = 8  # places on lines and curves are sent as whole numbers of these parts of a pixel
MOST_PIXELS = 16_000_000  # in the sprites that a page keeps
MOST_SPRITES = 4000

Mark = tuple[Any, ...]
"""The name of a method of `Paper`, and then its figures."""

_digests = WeakKeyDictionary[Surface, bytes]()


def _code(colour: Colour) -> int:
    return colour[0] << 16 | colour[1] << 8 | colour[2]


def _fine(points: Sequence[Point]) -> tuple[int, ...]:
    return tuple([round(figure * FINE) for point in points for figure in point])


class Dictation:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.clip = Rect((0, 0), size)
        self.marks: list[Mark] = []

    def set_clip(self, rect: Rect) -> None:
        self.clip = rect
        self.marks.append(("clip", *rect))

    def sprite(self, sprite: Surface, corner: tuple[int, int]) -> None:
        if sprite.width and sprite.height:
            self.marks.append(("sprite", sprite, *corner))

    def sprites(self, sprites: Sequence[Surface], corners: Sequence[Point]) -> None:
        """Those that are alike go together. They never overlap, so their order does not matter."""
        places: dict[Surface, list[int]] = {}
        for sprite, (x, y) in zip(sprites, corners, strict=True):
            places.setdefault(sprite, []).extend((int(x), int(y)))
        self.marks += [("sprite", sprite, *figures) for sprite, figures in places.items()]

    def backdrop(self, sprite: Surface) -> None:
        self.marks.append(("backdrop", sprite))

    def veil(self, colour: Colour, strength: int) -> None:
        self.marks.append(("veil", _code(colour), strength))

    def box(self, rect: Rect, colour: Colour, width: int, radius: int) -> None:
        if rect.w > 0 and rect.h > 0:
            self.marks.append(("box", _code(colour), width, radius, *rect))

    def line(self, start: Point, end: Point, colour: Colour, width: int) -> None:
        self.marks.append(("lines", _code(colour), width, False, _fine((start, end))))

    def dashes(self, start: Point, end: Point, count: int, colour: Colour, width: int) -> None:
        self.marks.append(("dashes", _code(colour), width, count, INKED, _fine((start, end))))

    def lines(self, points: Sequence[Point], colour: Colour, closed: bool, width: int, smooth: bool) -> None:
        self.marks.append(("lines", _code(colour), width, closed, _fine(points)))

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        self.marks.append(("polygon", _code(colour), _fine(points)))

    def circle(self, at: Point, radius: float, colour: Colour, width: int) -> None:
        self.marks.append(("circle", _code(colour), width, round(radius * FINE), _fine((at,))))


class Album:
    """The sprites that one page has. They are known by their pixels, so one that is made again is not sent again."""

    def __init__(self) -> None:
        self._kept = OrderedDict[bytes, tuple[int, int]]()  # each one's number and pixels, the last used last
        self._pixels = 0
        self._count = 0
        self._new: list[tuple[int, Surface]] = []

    def numbered(self, marks: list[Mark]) -> list[Mark]:
        """With a number in place of each sprite."""
        return [
            (each[0], self._number_of(each[1]), *each[2:]) if isinstance(each[1], Surface) else each for each in marks
        ]

    def _number_of(self, sprite: Surface) -> int:
        digest = _digests.get(sprite)
        if digest is None:
            digest = _digests[sprite] = hashlib.sha256(b"%d " % sprite.width + _rgba(sprite)).digest()
        if kept := self._kept.get(digest):
            self._kept.move_to_end(digest)
            return kept[0]
        self._count += 1
        self._kept[digest] = self._count, sprite.width * sprite.height
        self._pixels += sprite.width * sprite.height
        self._new.append((self._count, sprite))
        return self._count

    def take_new(self) -> list[tuple[int, Surface]]:
        """Those that have been numbered since the last call."""
        new = self._new
        self._new = []
        return new

    def make_room(self) -> list[int]:
        """Return the numbers that the page is to forget, once it has painted this frame."""
        forgotten = []
        while self._pixels > MOST_PIXELS or len(self._kept) > MOST_SPRITES:
            _, (number, pixels) = self._kept.popitem(last=False)
            self._pixels -= pixels
            forgotten.append(number)
        return forgotten


def _rgba(sprite: Surface) -> bytes:
    return pygame.image.tobytes(sprite, "RGBA")


def pixels_of(sprite: Surface) -> tuple[int | None, bytes]:
    """For a sprite of one colour, as words are, that colour and the alpha bytes. For any other, None and RGBA."""
    rgba = _rgba(sprite)
    colours = np.frombuffer(rgba, ">u4") >> 8
    return (int(colours[0]), rgba[3::4]) if (colours == colours[0]).all() else (None, rgba)


def abridged(marks: list[Mark], earlier: list[Mark]) -> list[Mark]:
    """With ("again", first, count) in place of each run of marks that the earlier frame has too."""
    places = {mark: place for place, mark in enumerate(earlier)}
    shorter: list[Mark] = []
    following = None  # the place in the earlier frame that would go on with the last run
    for mark in marks:
        if following is not None and following < len(earlier) and earlier[following] == mark:
            shorter[-1] = "again", shorter[-1][1], shorter[-1][2] + 1
            following += 1
        elif (place := places.get(mark)) is not None:
            shorter.append(("again", place, 1))
            following = place + 1
        else:
            shorter.append(mark)
            following = None
    return shorter
