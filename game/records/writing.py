"""Keeps a record on disk in step with a battle, so that the autosave is the replay."""

import os
import re
import tempfile
from datetime import datetime
from itertools import accumulate, count
from pathlib import Path
from typing import Self

import msgspec

from game.engine.history import History
from game.errors import BadFile
from game.folders import home
from game.records.reading import SUFFIX, Header, Record


def battles_folder() -> Path:
    return home() / "battles"


def unused_path(title: str, folder: Path | None = None, suffix: str = SUFFIX) -> Path:
    """A file name made from the date and a title, that no file has yet."""
    stem = f"{datetime.now():%Y-%m-%d-%H%M}-{re.sub(r'[^a-z0-9]+', '-', title.lower()).strip('-')[:40]}"
    return unused_name(folder or battles_folder(), stem, suffix)


def unused_name(folder: Path, stem: str, suffix: str = ".toml") -> Path:
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def write_whole(path: Path, content: bytes) -> None:
    """Write all of a file or none of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".saving-") as folder:
        draft = Path(folder, "draft")
        draft.write_bytes(content)
        draft.replace(path)


def refuse_to_overwrite(path: Path) -> None:
    if os.path.lexists(path):
        raise BadFile(f"{path}: the file exists already. Choose another name.")


def save(path: Path, content: bytes) -> None:
    """Write a file for a player, or say why not."""
    try:
        write_whole(path, content)
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}.") from error


def create(path: Path, content: bytes) -> None:
    refuse_to_overwrite(path)
    save(path, content)


def _line(item: object) -> bytes:
    return msgspec.json.encode(item) + b"\n"


class Recorder:
    """Call `save` after each change. If it cannot write, `trouble` says why, and the next call tries again."""

    def __init__(self, path: Path, header: Header, history: History) -> None:
        self.path, self.header, self.history = path, header, history
        self.trouble: str | None = None
        self._line_ends: list[int] = []
        self._stamp: tuple[int, int] | None = None  # the file as we last left it

    @classmethod
    def continuing(cls, record: Record, history: History) -> Self:
        recorder = cls(record.path, record.header, history)
        recorder._line_ends, recorder._stamp = record.line_ends, recorder._look()
        return recorder

    def save(self) -> None:
        try:
            if self._look() != self._stamp:  # another program has the file, so leave it to that one
                self.path, self._line_ends = unused_path(self.header.title, self.path.parent), []
            try:
                self._append() if self._line_ends else self._create()
            finally:
                self._stamp = self._look()
            self.trouble = None
        except OSError as error:
            self.trouble = f"Cannot save to {self.path}: {error.strerror}. The battle goes on in memory."

    def _look(self) -> tuple[int, int] | None:
        return (self.path.stat().st_size, self.path.stat().st_mtime_ns) if self.path.exists() else None

    def _create(self) -> None:
        lines = [_line(self.header), *map(_line, self.history.steps)]
        write_whole(self.path, b"".join(lines))
        self._line_ends = list(accumulate(map(len, lines)))

    def _append(self) -> None:
        del self._line_ends[len(self.history.steps) + 1 :]  # steps that were taken back
        with self.path.open("r+b") as file:
            file.seek(self._line_ends[-1] - 1)
            if file.read(1) != b"\n":  # an editor may have dropped it
                self._line_ends[-1] += file.write(b"\n")
            file.truncate(self._line_ends[-1])
            for step in self.history.steps[len(self._line_ends) - 1 :]:
                written = file.write(_line(step))
                file.flush()
                self._line_ends.append(self._line_ends[-1] + written)
