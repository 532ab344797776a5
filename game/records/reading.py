"""The record format, JSON Lines: a header, then one line for each step."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from game.engine.history import History, Step
from game.errors import BadFile, Refusal

FORMAT, VERSION, SUFFIX = "sideslip-battle", 1, ".battle"
LARGEST_RECORD = 500_000_000


class _Label(Struct):
    """The part of a header that no version changes."""

    format: str
    version: int


class Header(Struct, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    title: str
    date: str
    rules: str
    revision: int
    seed: int
    sides: list[str]
    players: list[str]
    real_dice: list[int] = []
    whole: bool = True  # not branched from another battle
    rules_from: int = 0  # the step at which the present revision took over
    scenario: dict[str, Any]


@dataclass
class Record:
    path: Path
    header: Header
    history: History
    line_ends: list[int]  # the file's length after the header and after each step


@contextmanager
def damage_in(path: Path) -> Iterator[None]:
    """A record's contents are trusted no further than they can be used."""
    try:
        yield
    except Refusal:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, StopIteration) as error:
        raise BadFile(f"{path}: the record is damaged ({error}).") from error


_steps = msgspec.json.Decoder(Step)


def read_header(line: bytes, path: Path) -> Header:
    try:
        text = line.decode("utf-8-sig")
        label = msgspec.json.decode(text, type=_Label)
    except (ValueError, RecursionError) as error:
        raise BadFile(f"{path}: line 1: this is not a Sideslip record.") from error
    if label.format != FORMAT:
        raise BadFile(f"{path}: line 1: this is not a Sideslip record.")
    if label.version > VERSION:
        raise BadFile(f"{path}: the record is in format version {label.version}, and needs a newer Sideslip.")
    try:
        return msgspec.json.decode(text, type=Header)
    except ValueError as error:
        raise BadFile(f"{path}: line 1: the header is damaged ({error}).") from error


def read_step(line: bytes, place: str) -> Step | None:
    """None for a blank line, or a last one that was cut off in the writing."""
    try:
        return _steps.decode(line)
    except (ValueError, RecursionError) as error:
        if line.strip() and line.endswith(b"\n"):
            raise BadFile(f"{place}: the step is damaged ({error}).") from error
        return None


def read_record(path: Path) -> Record:
    try:
        if path.stat().st_size > LARGEST_RECORD:
            raise BadFile(f"{path}: the record is over the limit of {LARGEST_RECORD:,} bytes.")
        with path.open("rb") as file:
            record = Record(path, read_header(file.readline(LARGEST_RECORD), path), History(), [file.tell()])
            end = file.tell()
            for number, line in enumerate(file, 2):
                end += len(line)
                if step := read_step(line, f"{path}: line {number}"):
                    record.history.add(step)
                    record.line_ends.append(end)
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}.") from error
    if not (record.history.steps and record.history.steps[0].snapshot):
        raise BadFile(f"{path}: line 2: the record has no set-up.")
    return record
