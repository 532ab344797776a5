"""Breaks text in any script into lines, and lines into runs that one font can draw. Screen and paper share it."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from bidi import algorithm as bidi  # type: ignore[import-untyped, unused-ignore]

from game.drawing.fonts import Face, file_for, has_glyph, is_invisible, is_plain, main_file, script_of

LEFT_TO_RIGHT_MARK = "\u200e"
RIGHT_TO_LEFT_MARK = "\u200f"
SHORT = 200  # characters, in a paragraph that may well fit on one line
WORDS_IN_NAMES = 5  # an English sentence may have this many more right-to-left words than English ones
_SQUARE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"  # Chinese and Japanese, which have no spaces
_CLOSING = "\u3001\u3002\u300d\u300f\u30fc\uff01\uff09\uff0c\uff1a\uff1b\uff1f.,:;!?)"  # never start a line
_BREAK = re.compile(f"(?= )|(?:(?<=[{_SQUARE}])|(?=[{_SQUARE}]))(?=[^{_CLOSING}{LEFT_TO_RIGHT_MARK}])")
_END_OF_NAME = re.compile(r"(?=[:;,.](?: |$)| \()")


class Run(NamedTuple):
    """Text in reading order, all of one font, script and direction."""

    text: str
    file: Path
    script: str | None
    right_to_left: bool


def _directions(text: str) -> set[str]:
    return set(map(unicodedata.bidirectional, text))


def _has_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(_directions(text) & {"R", "AL"})


def reads_right_to_left(text: str) -> bool:
    """The first letter does not decide, since the game's English sentences often begin with a name."""
    if text.isascii():
        return False
    words = text.split()
    leftward = sum(map(_has_right_to_left, words))
    rightward = sum("L" in _directions(word) for word in words)
    return leftward > rightward + WORDS_IN_NAMES if rightward else leftward > 0


def names_kept_apart(text: str) -> str:
    """Mark an English sentence's punctuation, or a right-to-left name would carry off the figure or name after it."""
    if not _has_right_to_left(text) or reads_right_to_left(text):
        return text
    return _END_OF_NAME.sub(LEFT_TO_RIGHT_MARK, text)


def _stand_in(character: str) -> str:
    """python-bidi drops joiners and refuses isolates and unassigned characters, so it is shown others instead."""
    if is_invisible(character) and character not in (LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK):
        return "\N{COMBINING GRAVE ACCENT}"
    return character if unicodedata.bidirectional(character) else "?"


def _from_the_left(text: str, right_to_left: bool) -> list[tuple[int, int]]:
    """Return each character's index and level, by Unicode's bidirectional algorithm. Odd levels run leftward."""
    if not right_to_left and not _has_right_to_left(text):
        return [(index, 0) for index in range(len(text))]
    storage = bidi.get_empty_storage()
    storage.update(base_level=int(right_to_left), base_dir="R" if right_to_left else "L")
    bidi.get_embedding_levels("".join(map(_stand_in, text)), storage)
    for index, character in enumerate(storage["chars"]):
        character["index"] = index
    for step in (
        bidi.explicit_embed_and_overrides,
        bidi.resolve_weak_types,
        bidi.resolve_neutral_types,
        bidi.resolve_implicit_levels,
        bidi.reorder_resolved_levels,
    ):
        step(storage, False)
    return [(character["index"], character["level"]) for character in storage["chars"]]


class Typesetter:
    """`width_of` measures a run, in whatever unit the widths are given in."""

    def __init__(self, face: Face, width_of: Callable[[Run], float]) -> None:
        self.face = face
        self.width_of = width_of

    def broken(self, text: str, width: float = 0, wrap: bool = False) -> Iterator[tuple[str, bool]]:
        """Give each line, and whether it reads from the right. One wider than `width` is wrapped, or else cut."""
        for paragraph in unicodedata.normalize("NFC", text).replace("\t", " ").splitlines():
            right_to_left = reads_right_to_left(paragraph)
            marked = names_kept_apart(paragraph)
            if not width or (len(marked) < SHORT and self.width(marked, right_to_left) <= width):
                parts = [marked]
            elif wrap:
                parts = list(self._wrapped(marked, width, right_to_left))
            else:
                parts = [self._cut(marked, width, right_to_left)]
            yield from ((part, right_to_left) for part in parts)

    def _fonts(self, text: str) -> Iterator[tuple[Path, str | None]]:
        """Yield each character's file and script. Accents and joiners stay with the letter before them."""
        japanese = any(script_of(character) in ("Hira", "Kana") for character in text)
        file = main_file(self.face)
        script = None
        for character in text:
            is_accent = unicodedata.category(character).startswith("M") and has_glyph(file, character)
            if not is_accent and not is_invisible(character):
                before = file
                file = file_for(character, self.face, japanese) or main_file(self.face)
                script = script_of(character) or (script if file == before else None)
            yield file, script

    def runs(self, text: str, right_to_left: bool = False) -> list[Run]:
        if text and is_plain(text, self.face) and not right_to_left:
            return [Run(text, main_file(self.face), None, right_to_left=False)]
        fonts = list(self._fonts(text))
        runs = []
        order = _from_the_left(text, right_to_left)
        for (level, file, script), places in groupby(order, lambda place: (place[1], *fonts[place[0]])):
            letters = "".join(text[index] for index, _ in sorted(places)).replace(LEFT_TO_RIGHT_MARK, "")
            if letters:
                runs.append(Run(letters, file, script, right_to_left=level % 2 == 1))
        return runs

    def width(self, text: str, right_to_left: bool = False) -> float:
        return sum(map(self.width_of, self.runs(text, right_to_left)))

    def _fitting(self, text: str, width: float, ending: str = "", right_to_left: bool = False) -> int:
        """Return how many characters fit before the ending."""
        most = 16
        while most < len(text) and self.width(text[:most]) <= width:
            most *= 2
        counts = range(1, min(most, len(text)) + 1)
        return bisect_right(counts, width, key=lambda count: self.width(text[:count] + ending, right_to_left))

    def _cut(self, text: str, width: float, right_to_left: bool) -> str:
        if self.width(text, right_to_left) <= width:
            return text
        return text[: self._fitting(text, width, "…", right_to_left)] + "…"

    def _wrapped(self, text: str, width: float, right_to_left: bool) -> Iterator[str]:
        """Lines end between words, unless a word is wider than a line."""
        while (count := max(1, self._fitting(text, width, "", right_to_left))) < len(text):
            breaks = [found.start() for found in _BREAK.finditer(text, 1, count + 1)]
            end = max(breaks, default=count)
            yield text[:end].rstrip(" ")
            text = text[end:].lstrip(" ")
            if not text:
                return
        yield text
