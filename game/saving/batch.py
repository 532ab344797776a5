"""Several files that are written together, and can be put back together."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from game.errors import BadFile
from game.saving import disk
from game.saving.files import Overtaken, SavedFile


def _write(file: SavedFile, content: bytes, date: int | None) -> None:
    file.write(content)
    if date is not None:
        with suppress(OSError):  # some disks keep no dates
            os.utime(file.path, ns=(date, date))


class Batch:
    """Making one writes the files. If one of them cannot be written, the rest are put back as they were."""

    def __init__(self, contents: Mapping[SavedFile, bytes], dates: Mapping[SavedFile, int] | None = None) -> None:
        """A file that has a date, in nanoseconds since 1970, is marked as last changed then."""
        self._before: dict[SavedFile, tuple[bytes, int] | None] = {}  # with its date, or None for a file that is new
        try:
            for file, content in contents.items():
                with disk.writing(file.path):
                    stamp = disk.stamp_of(file.path)
                    before = (file.path.read_bytes(), stamp.modified) if stamp else None
                    _write(file, content, dates.get(file) if dates else None)
                self._before[file] = before
        except BadFile:
            with suppress(BadFile):
                self.undo()
            raise

    @property
    def paths(self) -> list[Path]:
        """The files that are written, and have not been put back."""
        return [file.path for file in self._before]

    def undo(self) -> None:
        """Put the files back, unless something has changed one of them since."""
        for file in self._before:
            if file.overtaken:
                raise Overtaken(f"{file.path}: the file has changed since, so nothing was undone.")
        for file, before in reversed(list(self._before.items())):
            if before is None:
                file.remove()
            else:
                _write(file, *before)
            del self._before[file]
