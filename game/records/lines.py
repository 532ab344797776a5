"""Finds a record's own lines in a file that a mailer, a chat or an editor has had."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from game.errors import BadFile
from game.records.format import LONGEST_LINE

_NO_BREAK_SPACE = "\u00a0".encode()
_BOM = "\ufeff".encode()
_QUOTING = b"> \t"


class Line(NamedTuple):
    number: int
    text: bytes  # as `unquoted` leaves it
    end: int  # how many bytes of the file there are up to the next line


def is_ended(line: bytes) -> bool:
    return line.endswith((b"\n", b"\r"))


def unquoted(line: bytes) -> bytes:
    """The line without the marks and spaces that quoting puts before it."""
    return line.replace(_NO_BREAK_SPACE, b" ").lstrip(_QUOTING).removeprefix(_BOM).lstrip(_QUOTING)


def lines_of(file: IO[bytes], path: Path) -> Iterator[Line]:
    """Each may end in any of the usual ways."""
    reader = io.TextIOWrapper(file, "latin-1", newline="")  # which leaves every byte as it is
    end = 0
    try:
        for number, line in enumerate(iter(lambda: reader.readline(LONGEST_LINE + 1), ""), 1):
            if len(line) > LONGEST_LINE:
                raise BadFile(f"{path}: line {number} is over the limit of {LONGEST_LINE:,} bytes.")
            end += len(line)
            yield Line(number, unquoted(line.encode("latin-1")), end)
    finally:
        if not file.closed:
            reader.detach()
