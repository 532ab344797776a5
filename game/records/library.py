"""The player's own folder of records."""

import mmap
import os
from dataclasses import dataclass
from pathlib import Path

import msgspec

from game.engine.history import Event
from game.errors import BadFile
from game.records.reading import SUFFIX, Header, read_header, read_step
from game.records.writing import battles_folder, write_whole


@dataclass
class Listing:
    path: Path
    header: Header
    last: Event | None

    @property
    def finished(self) -> bool:
        return self.last is not None and self.last.kind == "result"

    @property
    def outcome(self) -> str:
        return (
            self.last.text
            if self.last and self.finished
            else f"Unfinished, at turn {self.last.turn if self.last else 0}"
        )


def look_at(path: Path) -> Listing:
    """Reads only the first line and the last that has an event."""
    try:
        with path.open("rb") as file:
            header, start = read_header(file.readline(), path), file.tell()
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
                end = len(content)
                while end >= start:
                    begin = content.rfind(b"\n", 0, end)
                    step = read_step(content[begin + 1 : end + 1], f"{path}: near the end")
                    if step and step.events:
                        return Listing(path, header, step.events[-1])
                    end = begin
        return Listing(path, header, None)
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}.") from error


def recorded() -> list[Path]:
    """The last played first."""
    paths = (path for path in battles_folder().glob("*") if path.suffix.lower() == SUFFIX and path.is_file())
    return sorted(paths, key=lambda path: -path.stat().st_mtime_ns)


def listings(most: int | None = None) -> tuple[list[Listing], list[str]]:
    """The records that can be read, and what is wrong with each of the rest."""
    found, troubles = [], []
    for path in recorded()[:most]:
        try:
            found.append(look_at(path))
        except BadFile as trouble:
            troubles.append(str(trouble).replace(str(path), path.name))
    return found, troubles


def latest_unfinished() -> Path | None:
    return next((each.path for each in listings(20)[0] if not each.finished), None)


def rename(path: Path, title: str) -> None:
    try:
        before, (first, _, rest) = path.stat(), path.read_bytes().partition(b"\n")
        header = msgspec.json.decode(first.decode("utf-8-sig")) | {"title": title}
        write_whole(path, msgspec.json.encode(header) + b"\n" + rest)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}.") from error


def delete(path: Path) -> None:
    try:
        path.unlink()
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}.") from error
