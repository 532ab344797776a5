"""Reads a record of any version, as mailers and editors may have left it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from game.engine.history import History, Snapshot, Step
from game.errors import BadFile, Refusal, using_file
from game.records import version_1
from game.records.format import FORMAT, LARGEST_RECORD, SUFFIX, VERSION, Header, LineEnd, Record, Seating
from game.records.lines import Line, is_ended, lines_of
from game.saving import stamp_of

T = TypeVar("T")

MOST_LINES_ABOVE = 1000  # of other text, before the header
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, StopIteration, RecursionError)
_USE_ANOTHER = "A line is missing or out of place: use another copy of the record."
_ATTACH = "Ask for the record again as an attachment, and not in the body of a message."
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


class Heading(NamedTuple):
    header: Header  # in its present form
    version: int  # that the file is in
    line: Line


def read_heading(lines: Iterator[Line], path: Path) -> Heading:
    """Take lines up to the header."""
    for line in islice(lines, MOST_LINES_ABOVE):
        if FORMAT.encode() in line.text:
            return _heading(line, f"{path}: line {line.number}")
        if FORMAT.encode("utf-16-le") in line.text:
            raise BadFile(f"{path}: line {line.number}: the text is not UTF-8. Save the file as UTF-8.")
    raise BadFile(f"{path}: this is not a Sideslip record, or its first line is missing.")


def _heading(line: Line, place: str) -> Heading:
    with damage_in(place, "header"):
        fields = _decoded(line.text, place, msgspec.json.decode)
        version = msgspec.convert(fields, _Label).version
        if version > VERSION:
            raise BadFile(f"{place}: the record is in format version {version}, and needs a newer Sideslip.")
        return Heading(msgspec.convert(version_1.header(fields) if version == 1 else fields, Header), version, line)


def _decoded(line: bytes, place: str, decode: Callable[[bytes], T]) -> T:
    """Name the usual ways in which a line is spoiled on its way."""
    if not line.startswith(b"{"):
        raise BadFile(f"{place}: there is other text before the line's opening brace. Remove it.")
    if not line.rstrip().endswith(b"}"):
        raise BadFile(f"{place}: the line is broken or cut off. {_ATTACH}")
    try:
        line.decode()
    except UnicodeDecodeError as error:
        raise BadFile(f"{place}: the text is not UTF-8. {_ATTACH}") from error
    return decode(line)


def is_record(path: Path) -> bool:
    """Whether a file is named as a record, or holds one under another name, as a mailer may have saved it."""
    if path.suffix.lower() in (SUFFIX, ".toml"):
        return path.suffix.lower() == SUFFIX
    try:
        with path.open("rb") as file:
            return SUFFIX in path.name.lower() or FORMAT.encode() in file.read(100_000)
    except OSError:
        return False


def _is_ours(line: bytes) -> bool:
    return line.startswith(b"{") or b'{"line":' in line


def read_line(line: bytes, version: int, number: int, place: str) -> Step | Seating | None:
    """None for text that is not the game's, or a last line that was cut off. `number` is that of the next step."""
    if not _is_ours(line):
        return None
    try:
        with damage_in(place, "step"):
            return _decoded(line, place, partial(version_1.step, number=number) if version == 1 else _lines.decode)
    except BadFile:
        if is_ended(line) or not line.startswith(b"{"):
            raise
        return None


def read_record(path: Path) -> Record:
    with using_file(path):
        stamp = stamp_of(path)
        if stamp and stamp.size > LARGEST_RECORD:
            raise BadFile(f"{path}: the record is over the limit of {LARGEST_RECORD:,} bytes.")
        with path.open("rb") as file:
            record = _read(lines_of(file, path), path)
    record.stamp = stamp
    if not (record.history.steps and record.history.steps[0].snapshot):
        raise BadFile(f"{path}: line 2: the record has no set-up.")
    if record.version == 1:
        _count_dice(record)
        record.ends = []
    return record


def _read(lines: Iterator[Line], path: Path) -> Record:
    header, version, first = read_heading(lines, path)
    record = Record(path, header, History(), Seating(header.players, header.real_dice), version)
    record.ends.append(LineEnd(first.end, record.seating))
    for line in lines:
        place = f"{path}: line {line.number}"
        due = len(record.lines) + 1
        match read_line(line.text, version, due, place):
            case Seating() as seating:
                record.seating = seating
            case Step() as step if step.number == due:
                record.history.add(step)
                record.lines.append(line.number)
                record.seatings.append(record.seating)
                record.ends.append(LineEnd(line.end, record.seating))
                if not is_ended(line.text):
                    record.ends = []
            case Step() as step:
                raise BadFile(f"{place}: this is step {step.number}, where step {due} should be. {_USE_ANOTHER}")
            case None:
                record.cut_off = _is_ours(line.text)
    return record


def _count_dice(record: Record) -> None:
    """The steps of version 1 have no numbers, but each snapshot knows how many dice came before it."""
    thrown = 0
    for line_number, step in zip(record.lines, record.history.steps, strict=True):
        thrown += len(step.dice)
        with damage_in(record.path):
            if step.snapshot and msgspec.json.decode(step.snapshot, type=Snapshot).thrown != thrown:
                raise BadFile(f"{record.path}: line {line_number}: the dice before it do not add up. {_USE_ANOTHER}")
