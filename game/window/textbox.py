"""The one text box: caret, selection, clipboard, and composing with an input method."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import FRect

from game.drawing.canvas import Point
from game.drawing.lettering import width_of
from game.window.controls import Clipboard, Controls, OwnClipboard, Spot
from game.window.editing import EditedText

SIZE = 15
PITCH = 22
PAD = 9
_TAB = "    "
_PIECES = re.compile(r"\S{1,12}\s*|\s+")
_LETTERS = {pygame.KSCAN_A: "a", pygame.KSCAN_C: "c", pygame.KSCAN_V: "v", pygame.KSCAN_X: "x", pygame.KSCAN_Z: "z"}
Line = tuple[int, int]
"""Where a line of the box starts and ends in the text."""


def _width(text: str, scale: float) -> float:
    return width_of(text.replace("\t", _TAB), "regular", round(SIZE * scale)) / scale


@lru_cache(maxsize=4096)
def _breaks(paragraph: str, room: float, scale: float) -> list[int]:
    """Where each line of a paragraph starts. A word is broken only if it is longer than a line."""
    starts = [0]
    word = 0
    for piece in _PIECES.finditer(paragraph):
        if piece.start() and paragraph[piece.start() - 1].isspace():
            word = piece.start()
        if piece.start() > starts[-1] and _width(paragraph[starts[-1] : piece.end()].rstrip(), scale) > room:
            starts.append(word if word > starts[-1] else piece.start())
    return starts


def _letter_of(key: pygame.Event) -> str:
    """The letter that a key has in a shortcut. A keyboard with no Latin letters goes by the key's place."""
    return chr(key.key) if pygame.K_a <= key.key <= pygame.K_z else _LETTERS.get(key.scancode, "")


class TextBox:
    """A screen has at most one, and it takes what is typed whenever it is drawn."""

    def __init__(
        self, text: str = "", *, longest: int, multiline: bool = False, on_paste: Callable[[str], str] = str
    ) -> None:
        self._on_paste = on_paste  # turns what is on the clipboard into what goes in
        self.edited = EditedText(text, longest, multiline)
        self.composing = ""  # in an input method, and not yet part of the text
        self._rect = FRect(0, 0, 600, 40)
        self._scale = 1.0
        self._clipboard: Clipboard = OwnClipboard()
        self._first = 0  # the line at the top
        self._followed: tuple[int, str] | None = None  # the caret and text that were last scrolled into view

    @property
    def text(self) -> str:
        return self.edited.text

    def _lines(self) -> list[Line]:
        lines = []
        start = 0
        for paragraph in self.text.split("\n"):
            starts = _breaks(paragraph, self._rect.w - 2 * PAD, self._scale)
            lines += [(start + a, start + b) for a, b in zip(starts, [*starts[1:], len(paragraph)], strict=True)]
            start += len(paragraph) + 1
        return lines

    def _caret_line(self, lines: list[Line]) -> int:
        return bisect_right(lines, self.edited.caret, key=lambda line: line[0]) - 1

    def _across(self, start: int, place: int) -> float:
        return _width(self.text[start:place], self._scale)

    def _place_in(self, lines: list[Line], number: int, across: float) -> int:
        """The place in a line that is nearest to a distance along it."""
        number = max(0, min(number, len(lines) - 1))
        start, end = lines[number]
        if number + 1 < len(lines) and lines[number + 1][0] == end:  # its end is the next line's start
            end -= 1
        after = min(end, start + bisect_left(range(start, end + 1), across, key=lambda n: self._across(start, n)))
        return min(max(start, after - 1), after, key=lambda place: abs(self._across(start, place) - across))

    def _place_at(self, point: Point) -> int:
        number = self._first + int((point[1] - self._rect.y - PAD) // PITCH)
        return self._place_in(self._lines(), number, point[0] - self._rect.x - PAD)

    # Input

    def type(self, text: str) -> None:
        self.composing = ""
        self.edited.insert(text)

    def compose(self, text: str) -> None:
        self.composing = text

    def take_key(self, key: pygame.Event, enter_is_free: bool) -> bool:
        """Return whether the key was for the box. `enter_is_free` says that no button waits for Enter."""
        if self.composing:  # the input method is using it
            return True
        shift = bool(key.mod & pygame.KMOD_SHIFT)
        command = bool(key.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not key.mod & pygame.KMOD_ALT
        if command and (shortcut := self._shortcuts().get(_letter_of(key))):
            shortcut()
            return True
        if key.scancode in (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER):
            breaks_line = self.edited.multiline and (shift or enter_is_free)
            if breaks_line:
                self.edited.insert("\n")
            return breaks_line
        return self._move_or_rub_out(key.scancode, shift, by_word=command or bool(key.mod & pygame.KMOD_ALT))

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
            self._clipboard.put_text(self.edited.selected)

    def _cut(self) -> None:
        self._copy()
        self.edited.insert("")

    def paste(self) -> None:
        if text := self._clipboard.get_text():
            self.edited.insert(self._on_paste(text))

    def _move_or_rub_out(self, scancode: int, shift: bool, by_word: bool) -> bool:
        edited = self.edited
        lines = self._lines()
        number = self._caret_line(lines)
        match scancode:
            case pygame.KSCAN_LEFT | pygame.KSCAN_RIGHT:
                edited.step(-1 if scancode == pygame.KSCAN_LEFT else 1, by_word, shift)
            case pygame.KSCAN_BACKSPACE | pygame.KSCAN_DELETE:
                edited.rub_out(-1 if scancode == pygame.KSCAN_BACKSPACE else 1, by_word)
            case pygame.KSCAN_UP | pygame.KSCAN_DOWN:
                wanted = number - 1 if scancode == pygame.KSCAN_UP else number + 1
                edited.move_to(self._place_in(lines, wanted, self._across(lines[number][0], edited.caret)), shift)
            case pygame.KSCAN_HOME:
                edited.move_to(0 if by_word else lines[number][0], shift)
            case pygame.KSCAN_END:
                edited.move_to(len(self.text) if by_word else self._place_in(lines, number, self._rect.w), shift)
            case _:
                return False
        return True

    def _scroll(self, notches: float) -> None:
        self._first -= 3 * round(notches)

    # Drawing

    def draw(self, ui: Controls, rect: FRect) -> None:
        self._rect = rect
        self._scale = ui.scale
        self._clipboard = ui.clipboard
        lines = self._lines()
        rows = max(1, int((rect.h - 2 * PAD + 4) // PITCH))
        self._keep_caret_in_view(lines, rows)
        ui.box(rect, ui.theme.ground, ui.theme.accent, 6)
        ui.spot(
            Spot(
                rect,
                "text",
                click=lambda point: self.edited.move_to(self._place_at(point), ui.shift),
                double_click=lambda point: self.edited.select_word(self._place_at(point)),
                right_click=lambda _: self.paste(),
                drag=lambda _, point: self.edited.select(self._place_at(ui.pressed_at), self._place_at(point)),
                wheel=lambda _, notches: self._scroll(notches),
            )
        )
        ui.typing = self
        with ui.clipped(rect.inflate(-4, -4)):
            for row, line in enumerate(lines[self._first : self._first + rows]):
                self._draw_line(ui, line, rect.y + PAD + PITCH * row)
            self._draw_caret(ui, lines)
        if len(lines) > rows:
            share = rect.h / len(lines)
            ui.box(FRect(rect.right - 6, rect.y + share * self._first, 3, max(8, share * rows)), ui.theme.faint)
        if self.edited.cut_short:
            ui.tag(f"At most {self.edited.longest:,} characters", rect.bottomright, ui.theme.danger, 11, "midright")

    def _keep_caret_in_view(self, lines: list[Line], rows: int) -> None:
        """Only when it has moved, so that the wheel can take it out of view."""
        if self._followed != (self.edited.caret, self.text):
            self._followed = self.edited.caret, self.text
            number = self._caret_line(lines)
            self._first = max(min(self._first, number), number - rows + 1)
        self._first = max(0, min(self._first, len(lines) - rows))

    def _draw_line(self, ui: Controls, line: Line, top: float) -> None:
        start, end = line
        left = self._rect.x + PAD
        first, last = (max(start, min(each, end)) for each in self.edited.selection)
        if first < last:
            near = self._across(start, first)
            ui.box(
                FRect(left + near, top, self._across(start, last) - near, PITCH), ui.theme.wash(ui.theme.accent, 0.4)
            )
        ui.text(self.text[start:end].replace("\t", _TAB), (left, top), SIZE)

    def _draw_caret(self, ui: Controls, lines: list[Line]) -> None:
        number = self._caret_line(lines)
        left = self._rect.x + PAD + self._across(lines[number][0], self.edited.caret)
        caret = ui.caret = FRect(left, self._rect.y + PAD + PITCH * (number - self._first), 1.5, PITCH)
        if self.composing:
            plate = caret.move_to(w=_width(self.composing, ui.scale))
            ui.box(plate, ui.theme.raised)
            ui.text(self.composing, plate.topleft, SIZE)
            ui.line(plate.bottomleft, plate.bottomright, ui.theme.ink)
            caret = caret.move(plate.w, 0)
        ui.box(caret, ui.theme.ink)
