"""Learners' attempts and predictions, one JSON line each. Saved progress and the teacher's table come from it."""

from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from game.errors import Refusal
from game.folders import home
from game.records.tables import as_csv
from game.space.hexes import Hex


class Entry(Struct, kw_only=True):
    version: int = 1
    time: str = msgspec.field(default_factory=lambda: datetime.now().isoformat(timespec="seconds"))
    learner: str
    lesson: str
    kind: str  # prediction, attempt or race
    outcome: str  # a prediction's verdict; or passed, failed, abandoned, shown
    turn: int
    thrust: int | None = None
    par_turns: int | None = None
    par_thrust: int | None = None
    hints: int | None = None
    order: str = ""
    clicked: Hex | None = None
    actual: Hex | None = None
    track: list[Hex] = []  # of a race's winner

    @property
    def at_par(self) -> bool:
        return self.outcome == "passed" and (self.turn, self.thrust) == (self.par_turns, self.par_thrust)


def _path() -> Path:
    return home() / "school.jsonl"


def note(entry: Entry) -> None:
    try:
        home().mkdir(parents=True, exist_ok=True)
        with _path().open("ab") as file:
            file.write(b"\n" + msgspec.json.encode(entry))  # the break comes first, in case the last line was cut off
    except OSError as error:
        raise Refusal(f"Progress cannot be saved to {_path()}: {error.strerror}.") from error


def entries() -> list[Entry]:
    if not _path().is_file():
        return []
    found = []
    for line in _path().read_bytes().splitlines():
        try:
            found.append(msgspec.json.decode(line, type=Entry))
        except ValueError:
            continue  # blank, or cut off
    return found


def best_passes(learner: str) -> dict[str, Entry]:
    """A learner's best pass of each lesson, by the lesson's title."""
    passes = (each for each in entries() if (each.learner, each.kind, each.outcome) == (learner, "attempt", "passed"))
    return {each.lesson: each for each in sorted(passes, key=lambda each: (each.turn, each.thrust or 0), reverse=True)}


def best_race() -> Entry | None:
    return min((each for each in entries() if each.kind == "race"), key=lambda each: each.turn, default=None)


def table() -> bytes:
    def flat(entry: Entry) -> dict[str, object]:
        row = {name: getattr(entry, name) for name in Entry.__struct_fields__[1:-3]}
        for name, place in (("clicked", entry.clicked), ("actual", entry.actual)):
            row[f"{name}_q"], row[f"{name}_r"] = place or (None, None)
        return row

    if not (rows := [flat(entry) for entry in entries()]):
        raise Refusal("No lesson has been tried yet.")
    return as_csv(rows)
