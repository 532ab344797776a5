"""A computer keeps its own copy of each battle by file, and checks the file against it when that comes back."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.history import Step
from game.engine.orders import Sealed
from game.engine.view import first_unrevealed
from game.errors import BadFile
from game.play.keeping import by_file_folder
from game.play.rerun import is_the_same
from game.play.resuming import present_revision, under_present_rules
from game.play.seats import is_a_person, is_by_file
from game.records.format import SUFFIX, Record
from game.records.reading import read_record
from game.records.writing import Recorder
from game.saving import CannotSave, remove
from game.words import listed

AN_OLDER_COPY = (
    "This is an older copy: the battle has gone further on this computer. "
    "If you have sent a later one, give no orders here, or the reply to it will be refused."
)


def _path(battle_id: str) -> Path:
    return by_file_folder() / f"{battle_id}{SUFFIX}"


class SentCopy(Recorder):
    """It follows the battle's own recorder, and takes the place of whatever copy was kept before."""

    def __init__(self, original: Recorder) -> None:
        super().__init__(_path(original.header.id), original.header, original.history, original.seating)
        self._original = original

    def _write(self) -> None:
        self.seating = self._original.seating
        super()._write()

    def steps_as_written(self) -> list[Step]:
        return self._original.steps_as_written()

    def _meet_changed_file(self) -> None:
        self._ends = []

    def discard(self) -> None:
        """The battle is no longer played by file."""
        with suppress(CannotSave):
            remove(self.path)


class Arrival(NamedTuple):
    """What is known of a record before it is re-run."""

    by_file: bool
    seen: int  # how many of its steps this computer has had before
    is_older: bool  # than the copy that is kept
    notices: list[str]


def check_arrival(record: Record) -> Arrival:
    """Refuse a record in which anything differs from the copy that this computer last had."""
    path = _path(record.header.id)
    if not path.is_file():
        arrival = Arrival(is_by_file(record.seating.players), 0, False, [])
    elif path.resolve() == record.path.resolve():
        raise BadFile(f"{path}: this is the copy that replies are checked against. Copy it elsewhere to open it.")
    else:
        arrival = _compared(record, read_record(path))
    if arrival.by_file:
        _check_seals(record, arrival.seen)
        arrival.notices.extend(_unchecked(record, arrival.seen))
    if record.cut_off:
        arrival.notices.append("The record's last line was cut off, so the order that it held is missing.")
    return arrival


def _compared(record: Record, kept: Record) -> Arrival:
    def changed(place: str) -> BadFile:
        return BadFile(
            f"{record.path}: {place} is not as it was when this computer last had the battle, so the file is refused. "
            f"Ask for it again. The battle as you left it is in {kept.path}."
        )

    header = record.header
    shared = min(len(record.history.steps), len(kept.history.steps))
    is_older = shared < len(kept.history.steps)
    if header.revision > kept.header.revision:  # the turn under way was played again under new rules
        header = replace(header, revision=kept.header.revision, rules_from=kept.header.rules_from)
        shared = min(shared, record.header.rules_from + 1)
        is_older = False
    if header.revision != kept.header.revision or record.header.revision > present_revision(record):
        raise BadFile(
            f"{record.path}: its first line names other rules than this computer last played the battle under. "
            "Both players need the same release of Sideslip."
        )
    if not is_the_same(header, kept.header):
        raise changed("its first line")
    for line, step, ours in zip(record.lines[:shared], record.history.steps, kept.history.steps, strict=False):
        if not is_the_same(step, ours):
            raise changed(f"line {line}, step {step.number},")
    return Arrival(True, shared, is_older, [AN_OLDER_COPY] if is_older else _seat_notices(record, kept))


def _seat_notices(record: Record, kept: Record) -> list[str]:
    sides = record.header.sides
    now = record.seating
    notices = []
    if now.players != kept.seating.players:
        seats = [f"{side} is played by '{name}'" for side, name in zip(sides, now.players, strict=False)]
        notices.append(f"The seats have been changed: {listed(seats)}.")
    rollers = [side for number, side in enumerate(sides) if number in set(now.real_dice) - set(kept.seating.real_dice)]
    if rollers:
        notices.append(f"Dice are now typed in for {listed(rollers)}.")
    return notices


def _unchecked(record: Record, seen: int) -> list[str]:
    header = record.header
    last = header.rules_from + 1 if under_present_rules(record) else len(record.history.steps)
    if last <= max(seen, 1):
        return []
    return [f"Steps {seen + 1} to {last} were played under other rules, and so cannot be checked."]


def _check_seals(record: Record, seen: int) -> None:
    """Only a computer player may put off its plot until the others' are known."""
    people = {side for side, name in enumerate(record.seating.players) if is_a_person(name)}
    for step in record.history.steps[max(seen, first_unrevealed(record.history)) :]:
        if step.side in people and step.order.lower().split() == [str(Sealed())]:
            raise BadFile(f"{record.path}: line {record.lines[step.number - 1]}: the seal has no plot under it.")
