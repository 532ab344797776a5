"""Several files that are written together, and can be put back together."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from game.errors import BadFile
from game.saving import disk
from game.saving.files import Overtaken, SavedFile


class Batch:
    """Making one writes the files. If one of them cannot be written, the rest are put back as they were."""

    def __init__(self, contents: Mapping[SavedFile, bytes]) -> None:
        self._before: dict[SavedFile, bytes | None] = {}  # None for a file that is new
        try:
            for file, content in contents.items():
                with disk.writing(file.path):
                    before = file.path.read_bytes() if file.path.exists() else None
                    file.write(content)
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
                file.write(before)
            del self._before[file]
