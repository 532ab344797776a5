"""A file that this program writes more than once, and that something else may change in between."""

import hashlib
import os
import zlib
from contextlib import ExitStack
from pathlib import Path

from game.errors import BadFile, Refusal, using_file
from game.saving import disk
from game.saving.autosave import announce
from game.saving.locks import sole_use

MOST_COMPARED = 32_000_000  # bytes, which is more than any such file may hold


class Overtaken(BadFile):
    """Something else has changed a file since this program read or wrote it."""


def _fingerprint(content: bytes) -> bytes:
    return hashlib.sha256(content[:MOST_COMPARED]).digest()


class SavedFile:
    """Make one before you read the file: it notes what the file holds then, and never writes over anything newer."""

    def __init__(self, path: Path, *, private: bool = False) -> None:
        self.path = path
        self._private = private
        self._claim: ExitStack | None = None
        with using_file(path):
            self._known = self._look()

    def _look(self) -> bytes | None:
        if not os.path.exists(self.path):  # noqa: PTH110 - Path.exists raises on a name that is too long
            return None
        with self.path.open("rb") as file:
            return _fingerprint(file.read(MOST_COMPARED))

    def _has_changed(self) -> bool:
        return self._look() not in (None, self._known)

    @property
    def overtaken(self) -> bool:
        """Whether something else has changed the file. One that has gone can simply be written again."""
        with using_file(self.path):
            return self._has_changed()

    def _check_unchanged(self) -> None:
        if self._has_changed():
            raise Overtaken(f"{self.path}: something else has changed the file.")

    def write(self, content: bytes) -> None:
        with disk.writing(self.path):
            self._check_unchanged()
            disk.create(self.path, content, overwrite=True, private=self._private)
        self._known = _fingerprint(content)

    def remove(self) -> None:
        with disk.writing(self.path):
            self._check_unchanged()
            disk.remove(self.path)
        self._known = None

    def go_on_in_a_copy(self, content: bytes) -> None:
        """Write a new file beside this one, and save there from now on."""
        path = self.path
        self.path = disk.create_unused(path.parent, f"{path.stem}-copy", path.suffix, content, private=self._private)
        self._known = _fingerprint(content)

    def write_keeping_both(self, content: bytes) -> None:
        """Write a file that must keep its name. Whatever something else has put in it is first copied aside."""
        path = self.path
        with disk.writing(path):
            if self._has_changed():
                theirs = path.read_bytes()
                aside = disk.create_unused(
                    path.parent, f"{path.stem}-changed", path.suffix, theirs, private=self._private
                )
                self._known = _fingerprint(theirs)
                announce(f"Something else changed {path.name} while it was in use. That version is kept in {aside}.")
            self.write(content)

    def claim(self, what: str) -> None:
        """Keep every other program from claiming the file, until `release`. `what` begins a refusal's sentence."""
        claim = sole_use(f"{zlib.crc32(os.fsencode(os.path.realpath(self.path))):08x}")
        if claim is None:
            raise Refusal(f"{what} is being hosted already, by another Sideslip on this computer. Stop that one first.")
        with claim:
            if self.overtaken:
                raise Refusal(f"{what} has changed since you opened it. Open it again.")
            self._claim = claim.pop_all()

    def release(self) -> None:
        if self._claim:
            self._claim.close()
        self._claim = None
