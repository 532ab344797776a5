"""The log of what learners do, written as they do it. Their progress and all that a teacher sees come from it.

The file only grows, by one JSON line at a time. An attempt, a vote or a race is written again whenever it changes,
and its last line stands, so the file is complete at every moment.
"""

import zlib
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from game.errors import Refusal
from game.records.tables import as_csv
from game.records.writing import unused_path
from game.saving import Autosaved, amend, append, file_stem, remove, still_unsaved
from game.school.entries import PASSED, Entry
from game.school.version_1 import bring_up_to_date
from game.words import plural


def read_entry(line: bytes) -> Entry | None:
    """Return None for a line that was cut off or spoiled."""
    try:
        return msgspec.json.decode(line.decode("utf-8-sig"), type=Entry, strict=False)
    except ValueError:
        return None


def _without(learner: str, log: bytes) -> bytes:
    def is_theirs(line: bytes) -> bool:
        entry = read_entry(line)
        return entry.learner == learner if entry else learner.encode() in line

    return b"\n".join(line for line in log.splitlines() if line.strip() and not is_theirs(line))


def _tag_of(learner: str) -> str:
    """It tells apart the folders of names that make the same stem."""
    return f"{zlib.crc32(learner.encode()):08x}"


class Logbook(Autosaved):
    """That of the player's own folder, or of a class's. It is read once, and then kept up as it is written."""

    what = "Progress"

    def __init__(self, folder: Path) -> None:
        self.path = folder / "school.jsonl"
        self.flights = folder / "flights"  # where the records go
        self.changes = 0
        self._unread = 0  # lines that were cut off or spoiled
        self._entries: dict[tuple[str, str], Entry] = {}  # by learner and id
        self._by_learner: dict[str, dict[str, Entry]] = {}
        self._to_write: list[Entry] = []
        self._to_forget: list[str] = []
        self._read()

    def _read(self) -> None:
        """Read the file, and then what this program has yet to save in it."""
        behind = [each for each in still_unsaved(Logbook) if each.path == self.path]
        for line in self.path.read_bytes().splitlines() if self.path.is_file() else []:
            if entry := read_entry(line):
                self._keep(entry)
            elif line.strip():
                self._unread += 1
        bring_up_to_date(self.entries)
        for waiting in behind:
            for learner in waiting._to_forget:
                self._drop(learner)
            for entry in waiting._to_write:
                self._keep(entry)

    @property
    def entries(self) -> list[Entry]:
        """Everyone's entries, in the order in which they last changed."""
        return list(self._entries.values())

    @property
    def learners(self) -> list[str]:
        return list(self._by_learner)

    @property
    def damage(self) -> str:
        """A sentence about the lines that cannot be read, if there are any."""
        return f"{plural(self._unread, 'line')} cannot be read in {self.path.name}." if self._unread else ""

    def _keep(self, entry: Entry) -> None:
        theirs = self._by_learner.setdefault(entry.learner, {})
        if theirs.pop(entry.id, None):
            del self._entries[entry.learner, entry.id]
        theirs[entry.id] = self._entries[entry.learner, entry.id] = entry
        self.changes += 1

    def _drop(self, learner: str) -> None:
        for entry_id in self._by_learner.pop(learner, {}):
            del self._entries[learner, entry_id]
        self.changes += 1

    def _is_news(self, entry: Entry) -> bool:
        earlier = self._entries.get((entry.learner, entry.id))
        return earlier is None or replace(earlier, time=entry.time) != entry

    def note(self, *entries: Entry) -> None:
        """Write at once those that are new or have changed."""
        if news := list(filter(self._is_news, entries)):
            for entry in news:
                self._keep(entry)
            self._to_write += news
            self.save()

    def new_flight(self, learner: str, title: str) -> Path:
        """Where its record is to go."""
        return unused_path(title, self.flights / f"{file_stem(learner)}-{_tag_of(learner)}")

    def forget(self, learner: str) -> None:
        """Remove every entry and flight of theirs."""
        self._drop(learner)
        self._to_write = [each for each in self._to_write if each.learner != learner]
        self._to_forget.append(learner)
        self.save()

    def _write(self) -> None:
        for learner in list(self._to_forget):
            amend(self.path, partial(_without, learner))
            for folder in list(self.flights.glob(f"*-{_tag_of(learner)}")):
                remove(folder)
            self._to_forget.remove(learner)
        if self._to_write:  # each line's break is first, in case the last line was cut off
            append(self.path, b"".join(b"\n" + msgspec.json.encode(entry) for entry in self._to_write))
            self._to_write = []

    def of(self, learner: str) -> list[Entry]:
        return list(self._by_learner.get(learner, {}).values())

    def best_passes(self, learner: str) -> dict[str, Entry]:
        """A learner's best pass of each lesson, by the lesson's title."""
        passes = [each for each in self.of(learner) if (each.kind, each.outcome) == ("attempt", PASSED)]
        passes.sort(key=lambda each: (not each.at_par, each.turn, each.thrust or 0), reverse=True)
        return {each.lesson: each for each in passes}

    def best_race(self, course: str) -> Entry | None:
        finishes = (each for each in self.entries if (each.kind, each.lesson, each.outcome) == ("race", course, PASSED))
        return min(finishes, key=lambda each: (each.turn, each.seconds or 0), default=None)

    def table(self) -> bytes:
        if not self.entries:
            raise Refusal("No lesson has been tried yet.")
        return as_csv([each.as_row() for each in self.entries])
