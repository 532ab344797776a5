"""The record format, JSON Lines: a header, then one line for each step."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from game.engine.history import History, Step
from game.errors import BadFile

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
    scenario: dict[str, Any]


@dataclass
class Record:
    path: Path
    header: Header
    history: History
    line_ends: list[int]  # the file's length after the header and after each step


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


def read_record(path: Path) -> Record:
    """A last line that was cut off in the writing is left out."""
    try:
        if path.stat().st_size > LARGEST_RECORD:
            raise BadFile(f"{path}: the record is over the limit of {LARGEST_RECORD:,} bytes.")
        with path.open("rb") as file:
            record = Record(path, read_header(file.readline(LARGEST_RECORD), path), History(), [file.tell()])
            end = file.tell()
            for number, line in enumerate(file, 2):
                end += len(line)
                try:
                    if line.strip():
                        record.history.add(_steps.decode(line))
                        record.line_ends.append(end)
                except (ValueError, RecursionError) as error:
                    if line.endswith(b"\n"):
                        raise BadFile(f"{path}: line {number}: the step is damaged ({error}).") from error
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}.") from error
    if not (record.history.steps and record.history.steps[0].snapshot):
        raise BadFile(f"{path}: line 2: the record has no set-up.")
    return record
