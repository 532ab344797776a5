"""The record format, JSON Lines: a header, then a line for each step and each change of seats."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from game.engine.history import History, Step
from game.saving import Stamp

FORMAT = "sideslip-battle"
VERSION = 2
SUFFIX = ".battle"
LARGEST_RECORD = 1_000_000_000
LONGEST_LINE = 50_000_000


class Seating(Struct, omit_defaults=True, tag_field="line", tag="seats"):
    """Who plays each side from here on. A name is only ever shown, or matched against the built-in players."""

    players: list[str]
    real_dice: list[int] = []
    unfinished: Step | None = None  # that waits for more of their dice
    handed_over: dict[int, int | None] = {}  # each ship that is left to its captain, with any that it keeps station on
    spared: list[tuple[int, str]] = []  # the characters, by side and name, for whom the game rolls all the same
    in_full: list[int] = []  # the sides that type in more than their characters' dice


class Header(Struct, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]  # the same in every copy of one battle
    title: str
    date: str
    rules: str
    revision: int
    seed: int | None  # None in a battle by file, whose dice have no seed
    sides: list[str]
    players: list[str]
    real_dice: list[int] = []
    whole: bool = True  # not branched from another battle
    rules_from: int = 0  # the step at which the present revision took over
    scenario: dict[str, Any]


class LineEnd(NamedTuple):
    """How a file stands at the end of one of its lines."""

    size: int
    seating: Seating


@dataclass
class Record:
    path: Path
    header: Header
    history: History
    seating: Seating  # as it stands at the end
    version: int = VERSION  # of the file; the header and the steps are always read into the present one
    lines: list[int] = field(default_factory=list)  # the number of each step's line
    seatings: list[Seating] = field(default_factory=list)  # as they stood at each step
    ends: list[LineEnd] = field(default_factory=list)  # after the header and each step, if more can be added there
    cut_off: bool = False  # its last line was, and has been passed over
    stamp: Stamp | None = None  # of the file, as it was read
