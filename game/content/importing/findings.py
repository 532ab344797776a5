"""What has been found of a ship so far."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from game.content.importing.passages import Passage

COUNT = r"\b(?<![\d.,/-])(\d{1,7}|an?\b)(?: ?x)?"  # "3", "3 x", "a"
TIMES = r"(?: ?\(?x ?(\d{1,7})\b\)?)?"  # "x3", after the thing


def count_of(*written: str | None) -> int | None:
    """The first count that was given."""
    return next((int(each) if each.isdigit() else 1 for each in written if each), None)


def which(words: str, kinds: dict[str, str]) -> str | None:
    """The first kind whose pattern is in the words."""
    return next((kind for kind, pattern in kinds.items() if re.search(pattern, words)), None)


def any_of(kinds: dict[str, str]) -> str:
    return f"(?:{'|'.join(kinds.values())})"


@dataclass
class Findings:
    figures: dict[str, Any] = field(default_factory=dict)  # by the keys of a ship file
    tallies: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    fittings: list[str] = field(default_factory=list)
    mounts: list[dict[str, Any]] = field(default_factory=list)
    empty_turrets: list[int] = field(default_factory=list)  # the size of each
    loose_weapons: list[str] = field(default_factory=list)  # given with no mount
    crew_size: int | None = None
    said_unarmed: bool = False
    notes: list[str] = field(default_factory=list)

    def give(self, passage: Passage, key: str, value: object, span: tuple[int, int]) -> None:
        """Set a figure. If an earlier passage gave another, that one stands and this one is named."""
        earlier = self.figures.setdefault(key, value)
        if earlier != value:
            passage.cannot_read(*span, why=f"It disagrees with {key} {earlier}, which is kept.")
        elif f"{key} {value}" not in passage.gave:
            passage.gave.append(f"{key} {value}")
