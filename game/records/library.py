"""The player's own folder of records."""

import io
import mmap
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec

from game.engine import events
from game.engine.events import Event
from game.engine.history import Step
from game.errors import BadFile, using_file
from game.records.format import LONGEST_LINE, SUFFIX, Header, Seating
from game.records.lines import lines_of, unquoted
from game.records.reading import Heading, read_heading, read_line
from game.records.writing import battles_folder
from game.saving import amend

_SEATS = b'{"line":"seats"'
_LINE = re.compile(rb"[^\r\n]*[\r\n]?")


class _Ship(msgspec.Struct):
    name: str


class _Side(msgspec.Struct):
    ships: list[_Ship] = []


@dataclass
class Listing:
    path: Path
    header: Header
    players: list[str]  # as they are now
    last: Event | None

    @property
    def finished(self) -> bool:
        return isinstance(self.last, events.Result)

    @cached_property
    def ships(self) -> list[str]:
        """The names of the scenario's ships. Damage there is told only when the record is opened."""
        try:
            sides = msgspec.convert(self.header.scenario.get("sides", []), list[_Side])
        except msgspec.ValidationError:
            return []
        return [ship.name for side in sides for ship in side.ships]

    @property
    def outcome(self) -> str:
        if isinstance(self.last, events.Result):
            return self.last.text
        return f"Unfinished, at turn {self.last.turn if self.last else 0}"


def _line_start(content: mmap.mmap, end: int) -> int:
    """Where the line that has the byte before `end` begins, however the lines are ended."""
    earliest = max(0, end - LONGEST_LINE)
    feed = content.rfind(b"\n", earliest, end - 1)
    return max(feed, content.rfind(b"\r", max(earliest, feed), end - 1), earliest - 1) + 1


def _last_event(content: mmap.mmap, heading: Heading, place: str) -> Event | None:
    end = len(content)
    while end > heading.line.end:
        start = _line_start(content, end)
        step = read_line(unquoted(content[start:end]), heading.version, 0, place) if start >= heading.line.end else None
        if isinstance(step, Step) and step.events:
            last = step.events[-1]
            if isinstance(last, events.Result) or not step.follows_the_result:
                return last
        end = start
    return None


def _last_seating(content: mmap.mmap, heading: Heading, place: str) -> Seating | None:
    if (start := content.rfind(_SEATS)) < 0:
        return None
    line = _LINE.match(content, start)
    seating = read_line(line[0], heading.version, 0, place) if line else None
    return seating if isinstance(seating, Seating) else None


def look_at(path: Path) -> Listing:
    """Reads only the header, the last seats and the last line that has an event."""
    place = f"{path}: near the end"
    with using_file(path), path.open("rb") as file:
        heading = read_heading(lines_of(file, path), path)
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            seating = _last_seating(content, heading, place) or heading.header
            return Listing(path, heading.header, seating.players, _last_event(content, heading, place))


def recorded(folder: Path | None = None) -> list[Path]:
    """The last played first: the player's battles, or all that are anywhere under a folder."""
    found = folder.rglob("*") if folder else battles_folder().glob("*")
    paths = (path for path in found if path.suffix.lower() == SUFFIX and path.is_file())
    return sorted(paths, key=lambda path: -path.stat().st_mtime_ns)


class Shelf:
    """Records, the last played first. Each is looked at only when it is wanted."""

    def __init__(self, folder: Path | None = None) -> None:
        self.troubles: list[str] = []  # of those so far that cannot be read
        self._listings: list[Listing] = []
        self._unread = iter(recorded(folder))

    def first(self, count: int) -> list[Listing]:
        while len(self._listings) < count and (path := next(self._unread, None)):
            try:
                self._listings.append(look_at(path))
            except BadFile as trouble:
                self.troubles.append(str(trouble).replace(str(path), path.name))
        return self._listings[:count]


def latest_unfinished(people: Collection[str]) -> Path | None:
    """That has one of these players. Of several copies of one battle, only the last played counts."""
    seen = set()
    for listing in Shelf().first(20):
        has_a_person = any(player.lower() in people for player in listing.players)
        if has_a_person and not listing.finished and listing.header.id not in seen:
            return listing.path
        seen.add(listing.header.id)
    return None


def rename(path: Path, title: str) -> None:
    """The record keeps its place among the last played."""

    def retitled(content: bytes) -> bytes:
        first = read_heading(lines_of(io.BytesIO(content), path), path).line
        header = msgspec.json.decode(first.text) | {"title": title}
        return msgspec.json.encode(header) + b"\n" + content[first.end :]

    amend(path, retitled, keep_date=True)
