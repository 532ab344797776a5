"""What each file has held whenever the folder was saved or opened. This shows which of two copies is ahead."""

import hashlib
from collections import Counter
from pathlib import Path
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct

from game.folders import home

LINEAGES = "lineages.json"


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


class Lineage(Struct, frozen=True):
    now: str = ""  # the fingerprint of the last content
    held: dict[str, Annotated[int, Meta(ge=1)]] = {}  # how many times the file has come to hold each content

    def leading_to(self, content: bytes) -> Self:
        now = fingerprint(content)
        return self if now == self.now and now in self.held else self._once_more(now)

    def _once_more(self, now: str) -> Self:
        return type(self)(now, self.held | {now: self.held.get(now, 0) + 1})

    def has_passed(self, other: Self) -> bool:
        """Whether this file has been through the state that another is in."""
        return self.held.get(other.now, 0) >= other.held[other.now]

    def knowing(self, other: Self) -> Self:
        return type(self)(self.now, dict(Counter(self.held) | Counter(other.held)))

    def succeeding(self, other: Self) -> Self:
        """Return the lineage of a file that has met another, and is from now on ahead of both."""
        return self.knowing(other)._once_more(self.now)


def lineages_path() -> Path:
    return home() / LINEAGES


def read_lineages() -> dict[str, Lineage]:
    """Without them nothing is lost, but more files are kept twice."""
    try:
        return msgspec.json.decode(lineages_path().read_bytes(), type=dict[str, Lineage])
    except (OSError, ValueError):
        return {}
