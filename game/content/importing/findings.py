"""A ship as it is being read."""

from collections import Counter
from typing import Any

from game.content.importing.passages import Passage


def number(digits: str) -> int | float:
    return float(digits) if "." in digits else int(digits)


class Findings:
    def __init__(self) -> None:
        self.ship: dict[str, Any] = {}  # the keys of its file
        self.lacks: set[str] = set()  # the keys of what the text says that it does not have
        self.doubts: list[str] = []

    def doubt(self, sentence: str) -> None:
        if sentence not in self.doubts:
            self.doubts.append(sentence)

    def figure(self, passage: Passage, key: str, value: object) -> None:
        """The first figure stands, and another that differs is a doubt."""
        if self.ship.setdefault(key, value) == value:
            passage.gave.append(f"{key} {value}")
        else:
            self.doubt(f"The {key} is given as both {self.ship[key]} and {value}. The first is used: '{passage.text}'")

    def count(self, passage: Passage, key: str, kind: str, amount: int) -> None:
        self.ship.setdefault(key, Counter())[kind] += amount
        passage.gave.append(f"{key}: {amount} {kind}")
