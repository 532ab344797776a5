"""Takes a record's steps again under the rules, and compares what comes of them with what is recorded."""

import json
from typing import Any

import msgspec
from msgspec import Raw

from game.engine import events
from game.engine.board import Picture
from game.engine.history import History, Snapshot, Step
from game.engine.loop import Loop
from game.engine.view import Account
from game.errors import BadFile, IllegalOrder
from game.records.format import Record
from game.records.reading import damage_in
from game.records.writing import line_of
from game.waiting import with_progress

PLACES = 6  # of decimals, beyond which two computers' sums may differ


def _gist(step: Step) -> bytes:
    """What a step did, whichever release wrote its words and pictures."""
    rolls = [(event.roll.dice, event.roll.total, event.roll.success) for event in step.events if event.roll]
    moves = [event.end for event in step.events if isinstance(event, events.Move)]
    harm = [event.damage for event in step.events if isinstance(event, events.Attack)]
    losses = [event.ships[0] for event in step.events if isinstance(event, events.Out)]
    return msgspec.json.encode([step.dice, rolls, moves, harm, losses])


def repeat(battle: Loop[Any], step: Step) -> str | None:
    """Take a recorded step again, and say what is wrong if it does not come out as recorded."""
    if step.side != (battle.decision.side if battle.decision else None):
        return "is given out of turn"
    try:
        battle.repeat(step)
    except IllegalOrder as refusal:
        return f"is refused: {str(refusal).removesuffix('.')}"
    return None if _gist(battle.history.steps[-1]) == _gist(step) else "has another outcome"


def go_to_snapshot(battle: Loop[Any], record: Record, steps: int) -> int:
    """Go to the last snapshot within the first so many steps, and return how many steps that makes."""
    battle.history = History(record.history.steps[:steps])
    start = battle.history.last_snapshot + 1
    battle.rewind(start)
    return start


def as_data(value: object) -> Any:
    """Plain data, in which the order of keys, spacing and the last decimals make no difference."""
    return json.loads(msgspec.json.encode(value), parse_float=lambda figure: round(float(figure), PLACES))


def _as_board(battle: Loop[Any], picture: Picture) -> Any:
    """A picture as this release would write the board that it shows."""
    return as_data(battle.rules.board.from_picture(as_data(picture)).picture())


def _as_state(battle: Loop[Any], encoded: Raw) -> Any:
    if not encoded:
        return None
    snapshot = msgspec.json.decode(encoded, type=Snapshot)
    stack = [] if snapshot.board.get("result") else battle.rules.stack_decoder.decode(snapshot.stack)
    return _as_board(battle, snapshot.board), as_data(stack), snapshot.thrown


def _leaves_the_same(battle: Loop[Any], record: Record, step: Step) -> bool:
    """Whether a recorded step's snapshot, and the changes in its events, give the board that re-running it gave."""
    again = battle.history.steps[-1]
    if step.sealed != again.sealed or _as_state(battle, step.snapshot) != _as_state(battle, again.snapshot):
        return False
    recorded, rerun = (
        Account(history).picture_at(history.ends[step.number - 1]) for history in (record.history, battle.history)
    )
    return bool(_as_board(battle, recorded) == _as_board(battle, rerun))


def rerun(battle: Loop[Any], record: Record, trusted: int = 0) -> list[int]:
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
            if not fault and not is_the_same(step, battle.history.steps[-1]):
                reworded.append(record.lines[done])
                fault = None if _leaves_the_same(battle, record, step) else "leaves the ships in another state"
            if fault:
                place = f"{record.path}: line {record.lines[done]}"
                raise BadFile(f"{place}: step {step.number}, '{step.order}', {fault} when re-run.")
    return reworded


def is_the_same(one: Step, other: Step) -> bool:
    """Whether two steps would be written the same, but for how an editor may have laid them out."""
    lines = line_of(one), line_of(other)
    return lines[0] == lines[1] or as_data(Raw(lines[0])) == as_data(Raw(lines[1]))
