"""Wording that every part of the game needs."""

from collections.abc import Sequence


def plural(count: int, noun: str, many: str = "") -> str:
    """Such as "1 turn" and "2 turns". Give `many` where the plural is not the noun and an s."""
    return f"{count} {noun}" if count == 1 else f"{count} {many or noun + 's'}"


def sentence_case(words: str) -> str:
    """Unlike `str.capitalize`, it leaves names as they are."""
    return words[:1].upper() + words[1:]


def listed(names: Sequence[str], most: int = 4) -> str:
    """Such as "A, B and C". Beyond the most, the rest are counted."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
