"""Takes a record's steps again under the rules, and compares what comes of them with what is recorded."""

from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import astuple, replace

from game.engine import events
from game.engine.board import Picture
from game.engine.going_back import UndoableLoop
from game.engine.history import History, Snapshot, Step
from game.engine.view import Account
from game.errors import BadFile, IllegalOrder
from game.records.format import Header, Record
from game.records.reading import damage_in
from game.records.writing import line_of
from game.waiting import with_progress

PLACES = 6  # of decimals, beyond which two computers' sums may differ


def gist(step: Step) -> bytes:
    """What a step did, whichever release wrote its words and pictures."""
    rolls = [(event.roll.dice, event.roll.total, event.roll.success) for event in step.events if event.roll]
    moves = [event.end for event in step.events if isinstance(event, events.Move)]
    harm = [event.damage for event in step.events if isinstance(event, events.Attack)]
    losses = [event.ships[0] for event in step.events if isinstance(event, events.Out)]
    return msgspec.json.encode([step.dice, rolls, moves, harm, losses])


def repeat(battle: UndoableLoop[Any], step: Step) -> str | None:
    """Take a recorded step again, and say what is wrong if it does not come out as recorded."""
    if step.side != (battle.decision.side if battle.decision else None):
        return "is given out of turn"
    try:
        battle.repeat(step)
    except IllegalOrder as refusal:
        return f"is refused: {str(refusal).removesuffix('.')}"
    return None if gist(battle.history.steps[-1]) == gist(step) else "has another outcome"


def go_to_snapshot(battle: UndoableLoop[Any], record: Record, steps: int) -> int:
    """Go to the last snapshot within the first so many steps, and return how many steps that makes."""
    battle.history = History(record.history.steps[:steps])
    start = battle.history.last_snapshot + 1
    battle.rewind(start)
    return start


def _meaning(value: object) -> object:
    """A value with every field spelled out, so that it is the same however it was written."""
    match value:
        case Struct():
            return type(value), _meaning(astuple(value))
        case dict():
            return {key: _meaning(item) for key, item in value.items()}
        case list() | tuple():
            return [_meaning(item) for item in value]
        case float():
            return round(value, PLACES)
    return value


def _as_board(battle: UndoableLoop[Any], picture: Picture) -> object:
    board = battle.rules.board.from_picture(msgspec.json.decode(msgspec.json.encode(picture)))
    beside = [board.beside_the_sheet(index) for index in range(len(board.ships))]
    return _meaning([board.ships, beside, [getattr(board, name) for name in board.table_fields()]])


def _as_state(battle: UndoableLoop[Any], encoded: Raw) -> object:
    if not encoded:
        return None
    snapshot = msgspec.json.decode(encoded, type=Snapshot)
    stack = [] if snapshot.board.get("result") else battle.rules.stack_decoder.decode(snapshot.stack)
    return _as_board(battle, snapshot.board), _meaning(stack), snapshot.thrown


def _words_of(step: Step) -> Step:
    """The step as the log tells it, without what it says of the board."""
    told = [replace(event, changes=None) for event in step.events if not isinstance(event, events.Change)]
    return Step(step.number, step.side, step.order, sealed=step.sealed, events=told)


def _leaves_the_same(battle: UndoableLoop[Any], record: Record, step: Step) -> bool:
    """Whether a recorded step's snapshot, and the changes in its events, give the board that re-running it gave."""
    again = battle.history.steps[-1]
    if (step.sealed, step.hidden) != (again.sealed, again.hidden):
        return False
    if _as_state(battle, step.snapshot) != _as_state(battle, again.snapshot):
        return False
    recorded, rerun = (
        Account(history).picture_at(history.ends[step.number - 1]) for history in (record.history, battle.history)
    )
    return _as_board(battle, recorded) == _as_board(battle, rerun)


def sets_up_as_recorded(battle: UndoableLoop[Any], record: Record) -> bool:
    """Compare a battle that has not begun with a record's first step. One that began elsewhere has nothing to match."""
    if record.header.rules_from or not record.header.whole:
        return True
    with damage_in(record.path):
        return _as_state(battle, battle.history.steps[0].snapshot) == _as_state(
            battle, record.history.steps[0].snapshot
        )


def rerun(battle: UndoableLoop[Any], record: Record, trusted: int = 0) -> list[int]:
    """Take a battle through a record from its last trusted snapshot, and refuse a step that comes out otherwise.

    Return the lines whose outcome is right, but which this release would word otherwise.
    """
    steps = record.history.steps
    reworded = []
    with damage_in(record.path):
        start = go_to_snapshot(battle, record, max(trusted, record.header.rules_from + 1))
        for done in with_progress("Re-running", range(start, len(steps))):
            step = steps[done]
            fault = repeat(battle, step)
            again = battle.history.steps[-1]
            if not fault and not is_the_same(step, again):
                if not _leaves_the_same(battle, record, step):
                    fault = "leaves the ships in another state"
                elif not is_the_same(_words_of(step), _words_of(again)):
                    reworded.append(record.lines[done])
            if fault:
                place = f"{record.path}: line {record.lines[done]}"
                raise BadFile(f"{place}: step {step.number}, '{step.order}', {fault} when re-run.")
    return reworded


def is_the_same(one: Step | Header, other: Step | Header) -> bool:
    """Whether two lines would be written the same, but for how an editor may have laid them out."""
    ours = line_of(one)
    theirs = line_of(other)
    return ours == theirs or _meaning(msgspec.json.decode(ours)) == _meaning(msgspec.json.decode(theirs))
