"""A referee's edits, put together from what has been picked or typed."""

import re
import shlex
import unicodedata
from collections.abc import Sequence

from game.engine.orders import RefereeEdit
from game.errors import Refusal

Figures = tuple[int, ...]
_WANTED = {1: "one whole number, such as -2", 2: "two whole numbers, such as 3, -4"}


def edit_of(*words: object) -> RefereeEdit:
    return RefereeEdit(shlex.join(map(str, words)))


def as_figures(value: int | Sequence[int]) -> Figures:
    return (value,) if isinstance(value, int) else tuple(value)


def detail(key: str, value: int | Sequence[int]) -> str:
    """Return some figures in the referee's KEY=VALUE form."""
    return f"{key}={','.join(map(str, as_figures(value)))}"


def read_figures(typed: str, count: int, what: str) -> Figures:
    """Read so many whole numbers, with whatever brackets and dashes people type."""
    plain = re.sub("[−–]", "-", unicodedata.normalize("NFKC", typed))
    words = re.findall(r"[^\s,;()\[\]]+", plain)
    if len(words) != count or not all(re.fullmatch(r"[+-]?\d+", word) for word in words):
        raise Refusal(f"The {what} is {_WANTED[count]}.")
    return tuple(map(int, words))
