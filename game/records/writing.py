"""Keeps a record on disk in step with a battle, so that the autosave is the replay."""

import errno
import os
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from typing import Self

import msgspec
from msgspec.structs import replace

from game.engine.history import History, Step
from game.errors import BadFile
from game.folders import home
from game.records.format import LARGEST_RECORD, SUFFIX, VERSION, Header, LineEnd, Record, Seating
from game.records.reading import read_record
from game.saving import dated_name, write_whole


def battles_folder() -> Path:
    return home() / "battles"


def unused_path(title: str, folder: Path | None = None) -> Path:
    return dated_name(folder or battles_folder(), title, SUFFIX)


def _line(item: Header | Step | Seating) -> bytes:
    if isinstance(item, Step) and item.sealed:
        item = replace(item, events=[event for event in item.events if event.secret_of is None])
    return msgspec.json.encode(item) + b"\n"


def _check_size(size: int) -> None:
    """A record that could not be opened is never written."""
    if size > LARGEST_RECORD:
        raise OSError(errno.EFBIG, f"a record holds at most {LARGEST_RECORD:,} bytes")


def moves_of(steps: Iterable[Step]) -> list[tuple[int | None, str, list[int]]]:
    """What makes steps the same in two copies of a battle."""
    return [(step.side, step.order, step.dice) for step in steps]


class Recorder:
    """Call `save` after each change. If it cannot write, `trouble` says why, and the next call tries again."""

    def __init__(self, path: Path, header: Header, history: History, seating: Seating) -> None:
        self.path = path
        self.header = header
        self.history = history
        self.seating = seating  # set it when the seats change
        self.trouble: str | None = None
        self.notices: list[str] = []
        self._saved: list[Step] = []
        self._ends: list[LineEnd] = []  # after the header, and after each saved step
        self._stamp: tuple[int, int] | None = None  # the file as we last left it

    @classmethod
    def continuing(cls, record: Record, history: History) -> Self:
        """A file in an older version is written anew at the first save."""
        recorder = cls(record.path, record.header, history, record.seating)
        recorder._adopt(record)
        return recorder

    def as_record(self) -> Record:
        return Record(self.path, self.header, self.history, self.seating)

    def save(self) -> None:
        try:
            if self._look() != self._stamp:
                self._meet_changed_file()
            try:
                if not self._ends:
                    self._create()
                self._append()
            finally:
                self._stamp = self._look()
            self.trouble = None
        except OSError as error:
            self.trouble = f"Cannot save to {self.path}: {error.strerror}. The battle goes on in memory."

    def _look(self) -> tuple[int, int] | None:
        if not os.path.exists(self.path):  # noqa: PTH110 - Path.exists raises on a name that is too long
            return None
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns

    def _adopt(self, record: Record) -> None:
        self._saved = list(record.history.steps)
        self._ends = list(record.ends) if record.version == VERSION else []
        self._stamp = self._look()

    def _meet_changed_file(self) -> None:
        """A file that was only touched, or re-saved, is still ours. One with other orders is left to whoever has it."""
        self._ends = []
        if self._look() is None:
            return
        try:
            record = read_record(self.path)
        except BadFile:
            record = None
        if record and moves_of(record.history.steps) == moves_of(self._saved):
            self._adopt(record)
        else:
            taken = self.path
            self.path = unused_path(self.header.title, taken.parent)
            self.notices.append(f"Something else has changed {taken.name}, so this battle goes on in {self.path}.")

    def _create(self) -> None:
        self.header = replace(self.header, players=self.seating.players, real_dice=self.seating.real_dice)
        lines = [_line(self.header), *map(_line, self.history.steps)]
        _check_size(sum(map(len, lines)))
        write_whole(self.path, b"".join(lines))
        self._saved = list(self.history.steps)
        seated = replace(self.seating, unfinished=None)
        self._ends = [LineEnd(size, seated) for size in accumulate(map(len, lines))]

    def _append(self) -> None:
        """Everything after the last step that stands is written afresh, the seats first if they have changed."""
        steps = self.history.steps
        del self._saved[len(steps) :]
        del self._ends[len(steps) + 1 :]
        with self.path.open("r+b") as file:
            file.seek(self._ends[-1].size - 1)
            if file.read(1) != b"\n":  # an editor may have dropped it
                file.seek(self._ends[-1].size)
                file.write(b"\n")
            file.truncate(file.tell())
            if self.seating != self._ends[-1].seating:
                file.write(_line(self.seating))
            for step in steps[len(self._saved) :]:
                line = _line(step)
                _check_size(file.tell() + len(line))
                file.write(line)
                file.flush()
                self._saved.append(step)
                self._ends.append(LineEnd(file.tell(), self.seating))
