"""Keeps a record on disk in step with a battle, so that the autosave is the replay."""

from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from typing import Self

import msgspec
from msgspec.structs import replace

from game.engine.history import History, Step
from game.errors import BadFile
from game.folders import home
from game.records.format import LARGEST_RECORD, LONGEST_LINE, SUFFIX, Header, LineEnd, Record, Seating
from game.records.reading import read_record
from game.saving import Autosaved, CannotSave, Stamp, create, dated_name, replace_from, stamp_of, writing


def battles_folder() -> Path:
    return home() / "battles"


def unused_path(title: str, folder: Path | None = None) -> Path:
    return dated_name(folder or battles_folder(), title, SUFFIX)


def line_of(item: Header | Step | Seating) -> bytes:
    """A sealed step is written without its secret events."""
    if isinstance(item, Step) and item.sealed:
        item = replace(item, events=[event for event in item.events if event.secret_of is None])
    return msgspec.json.encode(item) + b"\n"


def _moves_of(steps: Iterable[Step]) -> list[tuple[int | None, str, list[int]]]:
    """What makes steps the same in two copies of a battle."""
    return [(step.side, step.order, step.dice) for step in steps]


class Recorder(Autosaved):
    """Call `save` after each change."""

    what = "The battle"

    def __init__(self, path: Path, header: Header, history: History, seating: Seating) -> None:
        self.path = path
        self.header = header
        self.history = history
        self.seating = seating  # set it when the seats change
        self.notices: list[str] = []
        self._saved: list[Step] = []  # that are in the file
        self._standing = 0  # how many of them have not been taken back since
        self._ends: list[LineEnd] = []  # after the header, and after each saved step
        self._stamp: Stamp | None = None  # the file as we last left it

    @classmethod
    def continuing(cls, record: Record, history: History, path: Path) -> Self:
        """In the record's own file, or in a new one. A file in an older version is written anew at the first save."""
        recorder = cls(path, record.header, history, record.seating)
        recorder._saved = list(record.history.steps)
        recorder._standing = len(recorder._saved)
        if path == record.path:
            recorder._adopt(record)
        return recorder

    def as_record(self) -> Record:
        lines = [step.number + 1 for step in self.history.steps]
        return Record(self.path, self.header, self.history, self.seating, lines=lines)

    def make_a_branch(self, battle_id: str) -> None:
        """From the next save, the file is that of another battle, which has branched from this one."""
        self.header = replace(self.header, id=battle_id, whole=False)
        self._ends = []

    def steps_as_written(self) -> list[Step]:
        """A step that was read keeps the words that it came with, though re-running it may have given others."""
        return self._saved[: self._standing] + self.history.steps[self._standing :]

    def _write(self) -> None:
        self._standing = min(self._standing, len(self.history.steps))
        with writing(self.path):
            if stamp_of(self.path) != self._stamp:
                self._meet_changed_file()
            try:
                if not self._ends:
                    self._create()
                self._append()
            finally:
                self._stamp = stamp_of(self.path)

    def _adopt(self, record: Record) -> None:
        self._saved = list(record.history.steps)
        self._ends = list(record.ends)
        self._stamp = record.stamp

    def _meet_changed_file(self) -> None:
        """A file that was only touched, or re-saved, is still ours. One with other orders is left to whoever has it."""
        self._ends = []
        if stamp_of(self.path) is None:
            return
        try:
            record = read_record(self.path)
        except BadFile:
            record = None
        if record and record.header.id == self.header.id and _moves_of(record.history.steps) == _moves_of(self._saved):
            self._adopt(record)
        else:
            taken = self.path
            self.path = unused_path(self.header.title, taken.parent)
            self.notices.append(f"Something else has changed {taken.name}, so this battle goes on in {self.path}.")

    def _check_size(self, start: int, lines: list[bytes]) -> None:
        """A record that could not be opened is never written."""
        if start + sum(map(len, lines)) > LARGEST_RECORD or any(len(line) > LONGEST_LINE for line in lines):
            limits = f"{LARGEST_RECORD:,} bytes, and {LONGEST_LINE:,} in a line"
            raise CannotSave(self.path, f"a record holds at most {limits}")

    def _create(self) -> None:
        steps = self.steps_as_written()
        seated = replace(self.seating, unfinished=None)
        seats = b"" if seated == Seating(self.header.players, self.header.real_dice) else line_of(seated)
        lines = [line_of(self.header) + seats, *map(line_of, steps)]
        self._check_size(0, lines)
        create(self.path, b"".join(lines), overwrite=True)
        self._saved = steps
        self._standing = len(steps)
        self._ends = [LineEnd(size, seated) for size in accumulate(map(len, lines))]

    def _append(self) -> None:
        """Everything after the last step that stands is written afresh, the seats first if they have changed."""
        steps = self.history.steps
        del self._saved[self._standing :]
        del self._ends[self._standing + 1 :]
        start, seated = self._ends[-1]
        seats = b"" if self.seating == seated else line_of(self.seating)
        new = steps[len(self._saved) :]
        lines = [seats, *map(line_of, new)]
        self._check_size(start, lines)
        replace_from(self.path, start, b"".join(lines))
        self._saved += new
        self._standing = len(steps)
        self._ends += [LineEnd(start + size, self.seating) for size in accumulate(map(len, lines))][1:]
