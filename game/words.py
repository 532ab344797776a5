"""Wording that every part of the game needs."""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

CONTROL_CODES = r"\x00-\x08\x0b-\x1f\x7f-\x9f"  # for a pattern's brackets: all but the tab and the line feed
ONE_LINE = rf"\A[^\t\n{CONTROL_CODES}]*\Z"
Name = Annotated[str, Meta(min_length=1, max_length=60, pattern=ONE_LINE, description="one line of plain text")]
Prose = Annotated[str, Meta(max_length=2000, pattern=rf"\A[^{CONTROL_CODES}]*\Z", description="plain text")]

_CONTROLS = re.compile(f"[{CONTROL_CODES}]")
_SPELLINGS = {"maneuver": "manoeuvre", "manoeuver": "manoeuvre", "armor": "armour", "defense": "defence"}
_COMPASS = {"north": "n", "northeast": "ne", "southeast": "se", "south": "s", "southwest": "sw", "northwest": "nw"}


@lru_cache(maxsize=4096)  # every key of every file goes through it
def plain(word: str) -> str:
    """A word with its case, spacing, punctuation and regional spelling set aside."""
    word = re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", word).casefold())
    for other, ours in _SPELLINGS.items():
        word = word.replace(other, ours)
    return _COMPASS.get(word, word)


def plural(count: int, noun: str, many: str = "") -> str:
    """Such as "1 turn" and "2 turns". Give `many` where the plural is not the noun and an s."""
    return f"{count} {noun}" if count == 1 else f"{count} {many or noun + 's'}"


def sentence_case(words: str) -> str:
    """Unlike `str.capitalize`, it leaves names as they are."""
    return words[:1].upper() + words[1:]


def ended(words: str) -> str:
    """With a full stop, if it has no ending."""
    return words if words.endswith((".", "?", "!")) else f"{words}."


def sentence(words: str) -> str:
    return sentence_case(ended(words))


def short_name(name: str, most: int = 11) -> str:
    """A long name is cut down to the last of its words that fits. A number that ends it is kept."""
    if len(name) <= most:
        return name
    *words, last = name.split()
    if words and last.isdecimal():
        return f"{short_name(' '.join(words), max(2, most - len(last) - 1))} {last}"
    return next((word for word in [last, *reversed(words)] if len(word) <= most), f"{last[: most - 1]}…")


def listed(names: Sequence[str], most: int = 4) -> str:
    """Such as "A, B and C". Beyond the most, the rest are counted."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"


def typed_in(text: str, multiline: bool) -> str:
    """Return typed or pasted text with no control codes, and on one line unless it may have several."""
    lines = [_CONTROLS.sub("", line) for line in re.split(r"\r\n|[\r\n]", text)]
    return "\n".join(lines) if multiline else " ".join(filter(None, lines)).replace("\t", " ")


def round_figure(damage: float) -> str:
    """Give an average to the nearest ten, but never round it to nothing."""
    return f"{round(damage, -1) if damage >= 10 else math.ceil(damage):,.0f}"


def roughly(damage: float) -> str:
    return f"about {round_figure(damage)}" if damage > 0 else "nothing"
