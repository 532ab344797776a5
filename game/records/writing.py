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
from game.records.format import LARGEST_RECORD, SUFFIX, Header, LineEnd, Record, Seating
from game.records.reading import read_record
from game.saving import Autosaved, CannotSave, Stamp, create, dated_name, replace_from, stamp_of, writing


def battles_folder() -> Path:
    return home() / "battles"


def unused_path(title: str, folder: Path | None = None) -> Path:
    return dated_name(folder or battles_folder(), title, SUFFIX)


def _line(item: Header | Step | Seating) -> bytes:
    if isinstance(item, Step) and item.sealed:
        item = replace(item, events=[event for event in item.events if event.secret_of is None])
    return msgspec.json.encode(item) + b"\n"


def moves_of(steps: Iterable[Step]) -> list[tuple[int | None, str, list[int]]]:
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
        self._saved: list[Step] = []
        self._ends: list[LineEnd] = []  # after the header, and after each saved step
        self._stamp: Stamp | None = None  # the file as we last left it

    @classmethod
    def continuing(cls, record: Record, history: History) -> Self:
        """A file that is not just as the game writes it now is written anew at the first save."""
        recorder = cls(record.path, record.header, history, record.seating)
        recorder._adopt(record)
        return recorder

    def as_record(self) -> Record:
        return Record(self.path, self.header, self.history, self.seating)

    def _write(self) -> None:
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
        if record and record.header.id == self.header.id and moves_of(record.history.steps) == moves_of(self._saved):
            self._adopt(record)
        else:
            taken = self.path
            self.path = unused_path(self.header.title, taken.parent)
            self.notices.append(f"Something else has changed {taken.name}, so this battle goes on in {self.path}.")

    def _check_size(self, size: int) -> None:
        """A record that could not be opened is never written."""
        if size > LARGEST_RECORD:
            raise CannotSave(self.path, f"a record holds at most {LARGEST_RECORD:,} bytes")

    def _create(self) -> None:
        self.header = replace(self.header, players=self.seating.players, real_dice=self.seating.real_dice)
        lines = [_line(self.header), *map(_line, self.history.steps)]
        self._check_size(sum(map(len, lines)))
        create(self.path, b"".join(lines), overwrite=True)
        self._saved = list(self.history.steps)
        seated = Seating(self.header.players, self.header.real_dice)
        self._ends = [LineEnd(size, seated) for size in accumulate(map(len, lines))]

    def _append(self) -> None:
        """Everything after the last step that stands is written afresh, the seats first if they have changed."""
        steps = self.history.steps
        del self._saved[len(steps) :]
        del self._ends[len(steps) + 1 :]
        start, seated = self._ends[-1]
        seats = b"" if self.seating == seated else _line(self.seating)
        lines = [_line(step) for step in steps[len(self._saved) :]]
        sizes = list(accumulate(map(len, lines), initial=start + len(seats)))
        self._check_size(sizes[-1])
        replace_from(self.path, start, seats + b"".join(lines))
        self._saved += steps[len(self._saved) :]
        self._ends += [LineEnd(size, self.seating) for size in sizes[1:]]
