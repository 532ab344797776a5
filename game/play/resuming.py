"""Bringing a battle to where its record stands, and checking a record against the rules."""

from typing import Any

import msgspec

from game.content.catalogue import AnyScenario
from game.engine import events
from game.engine.history import History, Step
from game.engine.loop import Loop
from game.errors import BadFile, IllegalOrder
from game.records.format import Record
from game.records.reading import damage_in
from game.rules import RULE_SETS
from game.waiting import with_progress


def scenario_of(record: Record) -> AnyScenario:
    if record.header.rules not in RULE_SETS:
        raise BadFile(f"{record.path}: the '{record.header.rules}' rules need a newer Sideslip.")
    with damage_in(record.path):
        scenario: AnyScenario = msgspec.convert(record.header.scenario, RULE_SETS[record.header.rules].scenario)
    return scenario


def under_present_rules(record: Record) -> bool:
    rules = RULE_SETS.get(record.header.rules)
    return rules is not None and rules.revision == record.header.revision


def _gist(step: Step) -> object:
    """What a step did, whichever release wrote its words and pictures."""
    rolls = [(event.roll.dice, event.roll.total, event.roll.success) for event in step.events if event.roll]
    moves = [event.end for event in step.events if isinstance(event, events.Move)]
    harm = [event.damage for event in step.events if isinstance(event, events.Attack)]
    losses = [event.ships[0] for event in step.events if isinstance(event, events.Out)]
    return msgspec.json.encode([step.dice, rolls, moves, harm, losses])


def _repeat(battle: Loop[Any], step: Step) -> str | None:
    """Take a recorded step again, and say what is wrong if it does not come out as recorded."""
    if step.side != (battle.decision.side if battle.decision else None):
        return "is given out of turn"
    try:
        battle.repeat(step)
    except IllegalOrder as refusal:
        return f"is refused: {str(refusal).removesuffix('.')}"
    except LookupError:  # a recorded die has fallen to a roll that has fewer sides
        return "has another outcome"
    return None if _gist(battle.history.steps[-1]) == _gist(step) else "has another outcome"


def _go_to_snapshot(battle: Loop[Any], record: Record, steps: int) -> int:
    """Go to the last snapshot within the first so many steps, and return how many steps that makes."""
    battle.history = History(record.history.steps[:steps])
    start = battle.history.last_snapshot + 1
    battle.rewind(start)
    return start


def restore(battle: Loop[Any], record: Record, steps: int) -> int:
    """Go to the decision after so many steps, or as near as the rules repeat them. Return how many steps that is."""
    with damage_in(record.path):
        for done in range(_go_to_snapshot(battle, record, steps), steps):
            if _repeat(battle, record.history.steps[done]):
                battle.rewind(done)
                return done
    return steps


def take_up_unfinished(battle: Loop[Any], record: Record) -> None:
    """From the record's last step, go on to the real dice that were being waited for, if any were."""
    step = record.seating.unfinished
    if step and step.number == len(record.history.steps) + 1:
        with damage_in(record.path):
            battle.rewind(step.number - 1)
            battle.repeat(step)


def verify(battle: Loop[Any], record: Record, since: int = 0) -> None:
    """Re-run a record from the snapshot before a step, and name the first step that differs."""
    steps = record.history.steps
    with damage_in(record.path):
        start = _go_to_snapshot(battle, record, max(since, record.header.rules_from + 1))
        for done in with_progress("Re-running", range(start, len(steps))):
            if fault := _repeat(battle, steps[done]):
                raise BadFile(
                    f"{record.path}: line {record.lines[done]}: step {done + 1}, '{steps[done].order}', "
                    f"{fault} when re-run."
                )
