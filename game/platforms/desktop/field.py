"""A field as the desktop shows it: caret, selection, clipboard, and composing with an input method."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.drawing.canvas import Canvas
from game.drawing.marks import Mark
from game.drawing.measuring import measured
from game.drawing.rect import Point, Rect
from game.drawing.theme import Theme
from game.platforms.desktop.editing import EditedText

SIZE = 15
PITCH = 22
PAD = 9
TOP = 5
_TAB = "    "
_PIECES = re.compile(r"\S{1,12}\s*|\s+")
Line = tuple[int, int]
"""Where a line of the box starts and ends in the text."""


class Keystroke(NamedTuple):
    name: str  # of a key that is the same in every layout, or else empty
    letter: str = ""  # that it has in a shortcut
    shift: bool = False
    command: bool = False
    alt: bool = False
    repeated: bool = False


def _width(text: str) -> float:
    return measured(text.replace("\t", _TAB), SIZE).width


@lru_cache(maxsize=4096)
def _breaks(paragraph: str, room: float) -> list[int]:
    """Where each line of a paragraph starts. A word is broken only if it is longer than a line."""
    starts = [0]
    word = 0
    for piece in _PIECES.finditer(paragraph):
        if piece.start() and paragraph[piece.start() - 1].isspace():
            word = piece.start()
        if piece.start() > starts[-1] and _width(paragraph[starts[-1] : piece.end()].rstrip()) > room:
            starts.append(word if word > starts[-1] else piece.start())
    return starts


class Field:
    """What is typed first replaces a line, and adds to a paragraph. Points are from its top left corner."""

    def __init__(self, text: str, longest: int, multiline: bool) -> None:
        self.edited = EditedText(text, longest, multiline)
        self.given = text  # as the screen last knew it
        self.composing = ""  # in an input method, and not yet part of the text
        self.caret = Rect()  # beside which an input method shows its choices
        self._rect = Rect(0, 0, 600, 40)
        self._first = 0.0  # the line at the top, with what a trackpad has scrolled beyond it
        self._followed: tuple[int, str] | None = None  # the caret and text that were last scrolled into view
        self.greet()

    def greet(self) -> None:
        if not self.edited.multiline:
            self.edited.select(0, len(self.text))

    def put_back(self) -> None:
        self.edited = EditedText(self.given, self.edited.longest, self.edited.multiline)
        self.greet()

    @property
    def is_changed(self) -> bool:
        return self.text != self.given

    @property
    def text(self) -> str:
        return self.edited.text

    def _lines(self) -> list[Line]:
        lines = []
        start = 0
        for paragraph in self.text.split("\n"):
            starts = _breaks(paragraph, self._rect.w - 2 * PAD)
            lines += [(start + a, start + b) for a, b in zip(starts, [*starts[1:], len(paragraph)], strict=True)]
            start += len(paragraph) + 1
        return lines

    def _caret_line(self, lines: list[Line]) -> int:
        return bisect_right(lines, self.edited.caret, key=lambda line: line[0]) - 1

    def _across(self, start: int, place: int) -> float:
        return _width(self.text[start:place])

    def _place_in(self, lines: list[Line], number: int, across: float) -> int:
        """The place in a line that is nearest to a distance along it."""
        number = max(0, min(number, len(lines) - 1))
        start, end = lines[number]
        if number + 1 < len(lines) and lines[number + 1][0] == end:  # its end is the next line's start
            end -= 1
        after = min(end, start + bisect_left(range(start, end + 1), across, key=lambda n: self._across(start, n)))
        return min(max(start, after - 1), after, key=lambda place: abs(self._across(start, place) - across))

    def _place_at(self, point: Point) -> int:
        number = int(self._first) + int((point[1] - TOP) // PITCH)
        return self._place_in(self._lines(), number, point[0] - PAD)

    # Input

    def type(self, text: str) -> None:
        self.composing = ""
        self.edited.insert(text)

    def compose(self, text: str) -> None:
        self.composing = text

    def click(self, point: Point, shift: bool, second: bool) -> None:
        if second:
            self.edited.select_word(self._place_at(point))
        else:
            self.edited.move_to(self._place_at(point), shift)

    def drag(self, start: Point, end: Point) -> None:
        self.edited.select(self._place_at(start), self._place_at(end))

    def scroll(self, notches: float) -> None:
        self._first -= 3 * notches

    def take_key(self, key: Keystroke) -> bool:
        """Return whether the key was for the field."""
        if self.composing:  # the input method is using it
            return True
        if key.command and (shortcut := self._shortcuts().get(key.letter)):
            shortcut()
            return True
        if key.name == "Enter" and self.edited.multiline:
            self.edited.insert("\n")
            return True
        return self._move_or_rub_out(key.name, key.shift, by_word=key.command or key.alt)

    def _shortcuts(self) -> dict[str, Callable[[], object]]:
        edited = self.edited
        return {
            "a": lambda: edited.select(0, len(edited.text)),
            "c": self._copy,
            "x": self._cut,
            "v": self.paste,
            "z": edited.undo,
        }

    def _copy(self) -> None:
        if self.edited.selected:
            pygame.scrap.put_text(self.edited.selected)

    def _cut(self) -> None:
        self._copy()
        self.edited.insert("")

    def paste(self) -> None:
        if text := pygame.scrap.get_text():
            self.edited.insert(text)

    def _move_or_rub_out(self, name: str, shift: bool, by_word: bool) -> bool:
        edited = self.edited
        lines = self._lines()
        number = self._caret_line(lines)
        match name:
            case "←" | "→":
                edited.step(-1 if name == "←" else 1, by_word, shift)
            case "Backspace" | "Del":
                edited.rub_out(-1 if name == "Backspace" else 1, by_word)
            case "↑" | "↓":
                wanted = number - 1 if name == "↑" else number + 1
                edited.move_to(self._place_in(lines, wanted, self._across(lines[number][0], edited.caret)), shift)
            case "Home":
                edited.move_to(0 if by_word else lines[number][0], shift)
            case "End":
                edited.move_to(len(self.text) if by_word else self._place_in(lines, number, self._rect.w), shift)
            case _:
                return False
        return True

    # Drawing

    def drawn(self, size: Point, theme: Theme, focused: bool) -> list[Mark]:
        canvas = Canvas(size, theme)
        rect = self._rect = canvas.area
        lines = self._lines()
        rows = max(1, int((rect.h - 2 * TOP + 4) // PITCH))
        if focused:
            self._keep_caret_in_view(lines, rows)
        self._first = max(0, min(self._first, len(lines) - rows))
        first = int(self._first)
        canvas.box(rect, theme.ground, theme.accent if focused else theme.faint, 6)
        with canvas.clipped(rect.inflate(-4, -4)):
            for row, line in enumerate(lines[first : first + rows]):
                self._draw_line(canvas, line, TOP + PITCH * row, focused)
            if focused:
                self._draw_caret(canvas, lines)
        if len(lines) > rows:
            share = rect.h / len(lines)
            canvas.box(Rect(rect.right - 6, share * first, 3, max(8, share * rows)), theme.faint)
        if self.edited.cut_short:
            canvas.tag(f"At most {self.edited.longest:,} characters", rect.bottomright, theme.danger, 11, "bottomright")
        return canvas.marks

    def _keep_caret_in_view(self, lines: list[Line], rows: int) -> None:
        """Only when it has moved, so that the wheel can take it out of view."""
        if self._followed != (self.edited.caret, self.text):
            self._followed = self.edited.caret, self.text
            number = self._caret_line(lines)
            self._first = max(min(self._first, number), number - rows + 1)

    def _draw_line(self, canvas: Canvas, line: Line, top: float, focused: bool) -> None:
        start, end = line
        first, last = (max(start, min(each, end)) for each in self.edited.selection)
        if first < last and focused:
            near = self._across(start, first)
            canvas.box(
                Rect(PAD + near, top, self._across(start, last) - near, PITCH),
                canvas.theme.wash(canvas.theme.accent, 0.4),
            )
        canvas.text(self.text[start:end].replace("\t", _TAB), (PAD, top), SIZE)

    def _draw_caret(self, canvas: Canvas, lines: list[Line]) -> None:
        number = self._caret_line(lines)
        left = PAD + self._across(lines[number][0], self.edited.caret)
        caret = self.caret = Rect(left, TOP + PITCH * (number - int(self._first)), 1.5, PITCH)
        if self.composing:
            plate = caret.resized(w=_width(self.composing))
            canvas.box(plate, canvas.theme.raised)
            canvas.text(self.composing, plate.topleft, SIZE)
            canvas.line(plate.bottomleft, plate.bottomright, canvas.theme.ink)
            caret = caret.move(plate.w, 0)
        canvas.box(caret, canvas.theme.ink)
