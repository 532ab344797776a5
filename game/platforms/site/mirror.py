"""The player's folder as one tab has it, in memory, and how that differs from what the browser has stored."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from game.saving import announce, unused_name

BLOCK = 32_768  # bytes. A file is stored in blocks, so that an order adds only to the end of its record


class Entry(Struct):
    """What the browser's storage says of a file."""

    name: str  # its path within the folder, with forward slashes
    modified: int  # in milliseconds
    generation: int  # of the storage, when the file was last stored


class Change(NamedTuple):
    name: str
    entry: Entry | None  # None if the file has gone
    first_block: int = 0
    blocks: tuple[bytes, ...] = ()  # the file's, from that one to its end


class Mirror:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.generation = 0  # it goes up whenever any tab stores anything
        self._stored: dict[str, int] = {}  # the generation of each file
        self._changed: dict[str, int] = {}  # the first byte of each file that may not be stored yet

    @property
    def has_changes(self) -> bool:
        return bool(self._changed)

    def note(self, path: Path, start: int = 0) -> None:
        """A file or a folder is about to change."""
        for each in path.rglob("*") if path.is_dir() else [path]:
            if each.is_relative_to(self.folder) and not each.is_dir():
                name = each.relative_to(self.folder).as_posix()
                self._changed[name] = min(start, self._changed.get(name, start))

    # From the storage

    def catch_up(self, generation: int, entries: list[Entry]) -> list[Entry]:
        """Take up what other tabs have removed, and return the files that must be fetched and given to `take`."""
        listed = {entry.name for entry in entries}
        was_cleared = generation < self.generation
        for name in self._stored.keys() - listed:
            del self._stored[name]
            if was_cleared or name in self._changed:
                self._changed[name] = 0
            else:
                (self.folder / name).unlink(missing_ok=True)
        return [entry for entry in entries if self._stored.get(entry.name) != entry.generation]

    def take(self, entry: Entry, content: bytes) -> None:
        """If this tab has changed the same file, its version is kept under another name."""
        path = self.folder / entry.name
        if self._changed.pop(entry.name, None) is not None and path.exists() and path.read_bytes() != content:
            self.note(ours := path.rename(unused_name(path.parent, f"{path.stem}-copy", path.suffix)))
            announce(f"Another tab changed {path.name} at the same time. This tab's version is kept as {ours.name}.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        os.utime(path, ns=(entry.modified * 1_000_000,) * 2)
        self._stored[entry.name] = entry.generation

    # To the storage

    def changes(self) -> Iterator[Change]:
        for name, start in self._changed.items():
            path = self.folder / name
            if not path.is_file():
                yield Change(name, None)
                continue
            first = start // BLOCK
            with path.open("rb") as file:
                file.seek(first * BLOCK)
                blocks = tuple(iter(lambda: file.read(BLOCK), b""))
            yield Change(name, Entry(name, path.stat().st_mtime_ns // 1_000_000, self.generation + 1), first, blocks)

    def note_stored(self) -> None:
        """All the changes are in the storage now."""
        self.generation += 1
        for name in self._changed:
            if (self.folder / name).is_file():
                self._stored[name] = self.generation
            else:
                self._stored.pop(name, None)
        self._changed = {}
