"""Reads a record of any version, as mailers and editors may have left it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import msgspec
from msgspec import Struct

from game.engine.history import History, Snapshot, Step
from game.errors import BadFile, Refusal, using_file
from game.records import version_1
from game.records.format import FORMAT, LARGEST_RECORD, VERSION, Header, LineEnd, Record, Seating
from game.saving import stamp_of

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, StopIteration, RecursionError)
_USE_ANOTHER = "A line is missing or out of place: use another copy of the record."
_lines = msgspec.json.Decoder(Step | Seating)


class _Label(Struct):
    """The part of a header that no version changes."""

    format: str
    version: int


@contextmanager
def damage_in(place: Path | str, what: str = "record") -> Iterator[None]:
    """A record's contents are trusted no further than they can be used."""
    try:
        yield
    except Refusal:
        raise
    except _DAMAGE as error:
        raise BadFile(f"{place}: the {what} is damaged ({error}).") from error


def read_header(line: bytes, path: Path) -> tuple[Header, int]:
    """The header in its present form, and the version that the file is in."""
    try:
        fields = msgspec.json.decode(line.decode("utf-8-sig"))
        label = msgspec.convert(fields, _Label)
    except (ValueError, RecursionError) as error:
        raise BadFile(f"{path}: line 1: this is not a Sideslip record.") from error
    if label.format != FORMAT:
        raise BadFile(f"{path}: line 1: this is not a Sideslip record.")
    if label.version > VERSION:
        raise BadFile(f"{path}: the record is in format version {label.version}, and needs a newer Sideslip.")
    with damage_in(f"{path}: line 1", "header"):
        return msgspec.convert(version_1.header(fields) if label.version == 1 else fields, Header), label.version


def read_line(line: bytes, version: int, number: int, place: str) -> Step | Seating | None:
    """None for text that is not the game's, or a last line that was cut off. `number` is that of the next step."""
    if not line.lstrip().startswith(b"{"):
        return None
    try:
        with damage_in(place, "step"):
            return version_1.step(line, number) if version == 1 else _lines.decode(line)
    except BadFile:
        if line.endswith(b"\n"):
            raise
        return None


def read_record(path: Path) -> Record:
    with using_file(path):
        stamp = stamp_of(path)
        if stamp and stamp.size > LARGEST_RECORD:
            raise BadFile(f"{path}: the record is over the limit of {LARGEST_RECORD:,} bytes.")
        with path.open("rb") as file:
            record = _read(file, path)
    record.stamp = stamp
    if not (record.history.steps and record.history.steps[0].snapshot):
        raise BadFile(f"{path}: line 2: the record has no set-up.")
    if record.version == 1:
        _count_dice(record)
        record.ends = []
    return record


def _read(file: IO[bytes], path: Path) -> Record:
    header, version = read_header(file.readline(LARGEST_RECORD), path)
    end = file.tell()
    record = Record(path, header, History(), Seating(header.players, header.real_dice), version)
    record.ends.append(LineEnd(end, record.seating))
    for line_number, line in enumerate(file, 2):
        end += len(line)
        place = f"{path}: line {line_number}"
        due = len(record.lines) + 1
        match read_line(line, version, due, place):
            case Seating() as seating:
                record.seating = seating
            case Step() as step if step.number == due:
                record.history.add(step)
                record.lines.append(line_number)
                record.ends.append(LineEnd(end, record.seating))
                if not line.endswith(b"\n"):
                    record.ends = []
            case Step() as step:
                raise BadFile(f"{place}: this is step {step.number}, where step {due} should be. {_USE_ANOTHER}")
    return record


def _count_dice(record: Record) -> None:
    """The steps of version 1 have no numbers, but each snapshot knows how many dice came before it."""
    thrown = 0
    for line_number, step in zip(record.lines, record.history.steps, strict=True):
        thrown += len(step.dice)
        with damage_in(record.path):
            if step.snapshot and msgspec.json.decode(step.snapshot, type=Snapshot).thrown != thrown:
                raise BadFile(f"{record.path}: line {line_number}: the dice before it do not add up. {_USE_ANOTHER}")
