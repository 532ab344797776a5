"""Learners' names: how one is kept as it was spelt, and when two are the same name."""

import re
import unicodedata
from collections.abc import Iterable

from game.errors import Refusal

LONGEST_NAME = 30

_JOINERS = "\u200c\u200d\u180e"  # unseen, but they change the letters beside them in Persian and other scripts
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"  # letters and signs that are drawn as a space
_UNSEEN = re.compile(f"[{_JOINERS}\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_LOOK_ALIKES = (  # each as a small letter, though it may be the capitals that look alike
    str.maketrans("авекмнорстухіјѕё", "abekmhopctyxijsë")  # Cyrillic
    | str.maketrans("αβεζηικμνορτυχ", "abezhikmnoptyx")  # Greek
    | str.maketrans("يىك", "ییک")  # from an Arabic keyboard and a Persian one
    | str.maketrans("‘’\u02bc\u2010–", "'''--")
)


def _as_seen(name: str) -> str:
    letters = "".join(" " if each in _BLANKS else each for each in _UNSEEN.sub("", name))
    return " ".join(unicodedata.normalize("NFKC", letters).casefold().translate(_LOOK_ALIKES).split())


def tidy_name(typed: str) -> str:
    """Return one line with single spaces. Nothing unseen is kept but what joins a letter, or keeps it from joining."""
    spaced = (" " if each.isspace() or each in _BLANKS else each for each in typed)
    words = "".join(each for each in spaced if each.isprintable() or each in _JOINERS).split()
    name = unicodedata.normalize("NFC", " ".join(word.lstrip(_JOINERS) for word in words if _as_seen(word)))
    if len(name) > LONGEST_NAME or all(unicodedata.category(each)[0] in "MCZ" for each in name):
        raise Refusal(f"A name has 1 to {LONGEST_NAME} characters that can be seen.")
    return name


def learner_called(typed: str, known: Iterable[str]) -> str:
    """A name that looks like a known one is that learner's."""
    name = tidy_name(typed)
    return known_as(name, known) or name


def known_as(name: str, known: Iterable[str]) -> str | None:
    """Return the known name that looks the same, whatever its case. Of several, it is the one spelt most alike."""
    alike = [each for each in known if _as_seen(each) == _as_seen(name)]
    return max(alike, key=lambda each: (each == name, each.casefold() == name.casefold()), default=None)
