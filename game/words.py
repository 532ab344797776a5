"""Wording that every part of the game needs."""


def plural(count: int, noun: str, many: str = "") -> str:
    """Such as "1 turn" and "2 turns". Give `many` where the plural is not the noun and an s."""
    return f"{count} {noun}" if count == 1 else f"{count} {many or noun + 's'}"
