"""Learners' attempts and predictions, one JSON line each. Saved progress and the teacher's table come from it."""

import zlib
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from game.errors import Refusal
from game.records.tables import as_csv
from game.records.writing import unused_path
from game.saving import Autosaved, amend, append, catch_up, file_stem, remove
from game.space.hexes import Hex
from game.words import plural

RIGHT = "right"
PASSED = "passed"
UNEXPLAINED = "other"


class Entry(Struct, kw_only=True):
    version: int = 1
    time: str = msgspec.field(default_factory=lambda: datetime.now().isoformat(timespec="seconds"))
    learner: str
    lesson: str
    kind: Literal["prediction", "vote", "attempt", "race"]
    outcome: str  # a prediction's or a vote's verdict; or passed, failed, abandoned, shown
    turn: int
    thrust: int | None = None  # the points of burn and sideslip that were used
    par_turns: int | None = None
    par_thrust: int | None = None
    hints: int | None = None
    wrong: int | None = None  # of an attempt's predictions
    place: int | None = None  # in a race
    seconds: float | None = None  # that a racer took
    order: str = ""
    clicked: Hex | None = None
    actual: Hex | None = None
    track: list[Hex] = []  # of a racer

    @property
    def flown_at_par(self) -> bool:
        return self.outcome == PASSED and (self.turn, self.thrust) == (self.par_turns, self.par_thrust)

    @property
    def at_par(self) -> bool:
        """The best flying, with no hint and no wrong prediction."""
        return self.flown_at_par and not self.hints and not self.wrong

    @property
    def is_a_guess(self) -> bool:
        return self.kind in ("prediction", "vote")

    @property
    def shows_a_misconception(self) -> bool:
        return self.is_a_guess and self.outcome not in (RIGHT, UNEXPLAINED)

    def as_row(self) -> dict[str, object]:
        clicked = self.clicked or (None, None)
        actual = self.actual or (None, None)
        return {
            "time": self.time,
            "learner": self.learner,
            "lesson": self.lesson,
            "kind": self.kind,
            "outcome": self.outcome,
            "turn": self.turn,
            "pushes": self.thrust,
            "par_turns": self.par_turns,
            "par_pushes": self.par_thrust,
            "hints": self.hints,
            "order": self.order,
            "clicked_q": clicked[0],
            "clicked_r": clicked[1],
            "actual_q": actual[0],
            "actual_r": actual[1],
            "wrong_predictions": self.wrong,
            "place": self.place,
            "race_seconds": self.seconds,
        }


def misconceptions(entries: Iterable[Entry]) -> Counter[str]:
    """How many learners have shown each."""
    shown = {(each.learner, each.outcome) for each in entries if each.shows_a_misconception}
    return Counter(verdict for _, verdict in sorted(shown))


def _read_entry(line: bytes) -> Entry | None:
    """Return None for a line that was cut off or spoiled."""
    try:
        return msgspec.json.decode(line.decode("utf-8-sig"), type=Entry, strict=False)
    except ValueError:
        return None


def _without(learner: str, log: bytes) -> bytes:
    def is_theirs(line: bytes) -> bool:
        entry = _read_entry(line)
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
        self.entries: list[Entry] = []
        self._unread = 0  # lines that were cut off or spoiled
        self._by_learner: dict[str, list[Entry]] = {}
        self._to_write: list[Entry] = []
        self._to_forget: list[str] = []
        catch_up()
        for line in self.path.read_bytes().splitlines() if self.path.is_file() else []:
            if entry := _read_entry(line):
                self._keep(entry)
            elif line.strip():
                self._unread += 1

    @property
    def damage(self) -> str:
        """A sentence about the lines that cannot be read, if there are any."""
        return f"{plural(self._unread, 'line')} cannot be read in {self.path.name}." if self._unread else ""

    def _keep(self, entry: Entry) -> None:
        self.entries.append(entry)
        self._by_learner.setdefault(entry.learner, []).append(entry)

    def note(self, entry: Entry) -> None:
        self._keep(entry)
        self._to_write.append(entry)
        self.save()

    def new_flight(self, learner: str, title: str) -> Path:
        """Where its record is to go."""
        return unused_path(title, self.flights / f"{file_stem(learner)}-{_tag_of(learner)}")

    def forget(self, learner: str) -> None:
        """Remove every entry and flight of theirs."""
        self._by_learner.pop(learner, None)
        self.entries = [each for each in self.entries if each.learner != learner]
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
        return self._by_learner.get(learner, [])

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
