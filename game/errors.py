"""The errors that are meant for a player to read."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path


class Refusal(ValueError):
    """Something that cannot be done. The message is a sentence that says why."""


class IllegalOrder(Refusal):
    """An order that the rules do not allow. The battle is unchanged."""


class BadFile(Refusal):
    """A file that cannot be used. The message names the file, the place and the cause."""


@contextmanager
def using_file(path: Path) -> Iterator[None]:
    """An OSError inside the block becomes a BadFile that names the path and the cause."""
    try:
        yield
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}.") from error


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, and all of them if they are few."""
    words = list(known)
    sentences = [f"Did you mean '{near}'?" for near in get_close_matches(word.lower(), words, n=1)]
    if not words:
        return "There are none to choose from."
    if not sentences or len(words) <= 8:
        sentences.append(f"Choose from: {', '.join(words)}.")
    return " ".join(sentences)
