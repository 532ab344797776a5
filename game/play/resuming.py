"""Bringing a battle to where its record stands."""

from typing import Any

import msgspec

from game.content.catalogue import AnyScenario
from game.engine.going_back import UndoableLoop
from game.errors import BadFile
from game.play.rerun import go_to_snapshot, repeat
from game.records.format import Record
from game.records.reading import damage_in
from game.rules import RULE_SETS


def scenario_of(record: Record) -> AnyScenario:
    if record.header.rules not in RULE_SETS:
        raise BadFile(f"{record.path}: the '{record.header.rules}' rules need a newer Sideslip.")
    with damage_in(record.path):
        scenario: AnyScenario = msgspec.convert(record.header.scenario, RULE_SETS[record.header.rules].scenario)
    return scenario


def present_revision(record: Record) -> int:
    """That of the record's rules in this release, or 0 if it does not have them."""
    rules = RULE_SETS.get(record.header.rules)
    return rules.revision if rules else 0


def under_present_rules(record: Record) -> bool:
    return record.header.rules in RULE_SETS and record.header.revision == present_revision(record)


def restore(battle: UndoableLoop[Any], record: Record, steps: int) -> int:
    """Go to the decision after so many steps, or as near as the rules repeat them. Return how many steps that is."""
    with damage_in(record.path):
        for done in range(go_to_snapshot(battle, record, steps), steps):
            if repeat(battle, record.history.steps[done]):
                battle.rewind(done)
                return done
    return steps


def take_up_unfinished(battle: UndoableLoop[Any], record: Record) -> None:
    """From the record's last step, go on to the real dice that were being waited for, if any were."""
    step = record.seating.unfinished
    if step and step.number == len(record.history.steps) + 1:
        with damage_in(record.path):
            battle.rewind(step.number - 1)
            battle.repeat(step)
