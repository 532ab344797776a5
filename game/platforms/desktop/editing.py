"""Text with a caret, a selection and an undo list. It knows nothing of screens or keys."""

import re
import unicodedata

from game.words import typed_in

_WORD = re.compile(r"\w+|[^\w\s]+")
MOST_UNDOS = 200


class EditedText:
    def __init__(self, text: str, longest: int, multiline: bool) -> None:
        self.text = text
        self.longest = longest
        self.multiline = multiline
        self.caret = len(text)
        self.anchor = len(text)  # the other end of the selection
        self.cut_short = False  # the last thing put in did not all fit
        self._earlier: list[tuple[str, int]] = []

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    @property
    def selected(self) -> str:
        start, end = self.selection
        return self.text[start:end]

    def move_to(self, place: int, selecting: bool = False) -> None:
        self.caret = max(0, min(place, len(self.text)))
        if not selecting:
            self.anchor = self.caret

    def select(self, start: int, end: int) -> None:
        self.move_to(start)
        self.move_to(end, selecting=True)

    def select_word(self, place: int) -> None:
        for word in _WORD.finditer(self.text):
            if word.start() <= place <= word.end():
                self.select(*word.span())
                return

    def beside(self, way: int, by_word: bool = False) -> int:
        """The place one letter or one word from the caret. A letter takes its accents with it."""
        if by_word:
            words = list(_WORD.finditer(self.text))
            if way > 0:
                return next((word.end() for word in words if word.end() > self.caret), len(self.text))
            return next((word.start() for word in reversed(words) if word.start() < self.caret), 0)
        place = self.caret + way
        while 0 < place < len(self.text) and unicodedata.category(self.text[place]).startswith("M"):
            place += way
        return max(0, min(place, len(self.text)))

    def step(self, way: int, by_word: bool, selecting: bool) -> None:
        if self.selected and not selecting:
            self.move_to(self.selection[way > 0])
        else:
            self.move_to(self.beside(way, by_word), selecting)

    def insert(self, text: str) -> None:
        """Put text in place of the selection, cut short if the box would overflow."""
        text = typed_in(text, self.multiline)
        start, end = self.selection
        room = max(0, self.longest - len(self.text) + end - start)
        self.cut_short = len(text) > room
        self._earlier = [*self._earlier[-MOST_UNDOS:], (self.text, self.caret)]
        self.text = self.text[:start] + text[:room] + self.text[end:]
        self.move_to(start + len(text[:room]))

    def rub_out(self, way: int, by_word: bool) -> None:
        if not self.selected:
            self.move_to(self.beside(way, by_word), selecting=True)
        if self.selected:
            self.insert("")

    def undo(self) -> None:
        if self._earlier:
            self.text, caret = self._earlier.pop()
            self.move_to(caret)
