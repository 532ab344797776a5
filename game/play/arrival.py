"""What is checked when a record is opened, before it is re-run: chiefly, that what was sent by file has not changed."""

from dataclasses import dataclass, field
from itertools import takewhile

from msgspec.structs import replace

from game.engine.orders import Sealed
from game.engine.view import first_unrevealed
from game.errors import BadFile
from game.play.rerun import is_the_same
from game.play.resuming import present_revision, under_present_rules
from game.play.seats import is_a_person, is_by_file
from game.play.sent_copy import path_of_copy, unfinished_copies
from game.records.format import Record
from game.records.reading import read_record
from game.words import listed

TELLING_DICE = 12  # two battles do not share so many by chance
AN_OLDER_COPY = (
    "This is an older copy: the battle has gone further on this computer. "
    "If you have sent a later one, give no orders here, or the reply to it will be refused."
)
NO_COPY = "This computer has no copy of this battle from before, so it cannot tell whether earlier orders have changed."


@dataclass
class Arrival:
    by_file: bool
    handed_over: dict[int, int | None]  # the ships that are left to their captains on this computer
    seen: int = 0  # how many of the record's steps this computer has had before
    is_older: bool = False  # than the copy that is kept
    notices: list[str] = field(default_factory=list)


def check_arrival(record: Record) -> Arrival:
    """Refuse a record in which anything differs from the copy that this computer last had."""
    path = path_of_copy(record.header.id)
    if not path.is_file():
        arrival = _never_had(record)
    elif path.resolve() == record.path.resolve():
        raise BadFile(f"{path}: this is the copy that replies are checked against. Copy it elsewhere to open it.")
    else:
        arrival = _compared(record, read_record(path))
    if arrival.by_file:
        _check_seals(record, arrival.seen)
        arrival.notices += _unchecked(record, arrival.seen)
    if record.cut_off:
        arrival.notices.append("The record's last line was cut off, so the order that it held is missing.")
    return arrival


def _changed(record: Record, kept: Record, place: str) -> BadFile:
    return BadFile(
        f"{record.path}: {place} is not as it was when this computer last had the battle, so the file is refused. "
        f"Ask for it again. The battle as you left it is in {kept.path}, under Your files."
    )


def _never_had(record: Record) -> Arrival:
    """A battle that is kept under another id is either a branch, which says so, or has had its first line changed."""
    by_file = is_by_file(record.seating.players)
    arrival = Arrival(by_file, {} if by_file else record.seating.handed_over)
    kept = next((each for each in unfinished_copies(record.header.rules) if _began_as_one(record, each)), None)
    if kept and record.header.whole and kept.header.whole:
        raise _changed(record, kept, "its first line")
    if kept and not record.header.whole:
        arrival.notices.append(f"This is a branch of {kept.header.title}, and not the battle that you play by file.")
    elif by_file and _people(record) <= {step.side for step in record.history.steps if not step.unattended}:
        arrival.notices.append(NO_COPY)
    return arrival


def _began_as_one(record: Record, kept: Record) -> bool:
    """Whether their orders begin with the same seal, or with more of the same dice than chance would give."""
    pairs = zip(record.history.steps[2:], kept.history.steps[2:], strict=False)
    same = takewhile(lambda pair: (pair[0].order, pair[0].dice) == (pair[1].order, pair[1].dice), pairs)
    shared = [step for step, _ in same]
    has_a_seal = any(step.sealed and step.order != str(Sealed()) for step in shared)
    dice_were_private = kept.header.seed is None  # and so not those of another battle with the same seed
    return has_a_seal or (dice_were_private and sum(len(step.dice) for step in shared) >= TELLING_DICE)


def _compared(record: Record, kept: Record) -> Arrival:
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
            "Both players need the same release of Sideslip. "
            f"The battle as you left it is in {kept.path}, under Your files."
        )
    if not is_the_same(header, kept.header):
        raise _changed(record, kept, "its first line")
    for line, step, ours in zip(record.lines[:shared], record.history.steps, kept.history.steps, strict=False):
        if not is_the_same(step, ours):
            raise _changed(record, kept, f"line {line}, step {step.number},")
    notices = [AN_OLDER_COPY] if is_older else _seat_notices(record, kept, shared)
    return Arrival(True, kept.seating.handed_over, shared, is_older, notices)


def _seat_notices(record: Record, kept: Record, seen: int) -> list[str]:
    """Tell of any change of seats since the copy was kept, even one that was changed back."""
    sides = record.header.sides
    since = [*record.seatings[seen:], record.seating]
    notices = []
    if other := next((each.players for each in reversed(since) if each.players != kept.seating.players), None):
        seats = [f"{side} is played by '{name}'" for side, name in zip(sides, other, strict=False)]
        notices.append(f"The seats have been changed: {listed(seats)}.")
    typing = {side for each in since for side in each.real_dice} - set(kept.seating.real_dice)
    if rollers := [name for side, name in enumerate(sides) if side in typing]:
        notices.append(f"Dice have been typed in for {listed(rollers)}.")
    return notices


def _unchecked(record: Record, seen: int) -> list[str]:
    last = record.header.rules_from + 1 if under_present_rules(record) else len(record.history.steps)
    if last <= max(seen, 1):
        return []
    return [f"Steps {seen + 1} to {last} were played under other rules, and so cannot be checked."]


def _people(record: Record) -> set[int]:
    return {side for side, name in enumerate(record.seating.players) if is_a_person(name)}


def _check_seals(record: Record, seen: int) -> None:
    """Only a computer player may put off its plot until the others' are known."""
    for step in record.history.steps[max(seen, first_unrevealed(record.history)) :]:
        if step.side in _people(record) and step.order.lower().split() == [str(Sealed())]:
            raise BadFile(f"{record.path}: line {record.lines[step.number - 1]}: the seal has no plot under it.")
