"""A battle travels in a link as its orders and dice, and is fought again where the link is opened."""

import hashlib
import time
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from game.content.catalogue import (
    AnyScenario,
    built_in_classes,
    built_in_scenarios,
    load_scenario,
    scenario_from,
)
from game.content.reading import read_toml
from game.engine.condition import as_in_a_file
from game.engine.dice import Purpose, ScriptedDice
from game.engine.history import Step
from game.errors import Refusal
from game.play.battle import Battle
from game.play.rerun import gist
from game.play.resuming import scenario_of
from game.records.format import SUFFIX, Header, Record, Seating
from game.records.reading import damage_in
from game.rules import RULE_SETS
from game.saving import file_stem, scratch_folder
from game.sharing.links import Fought
from game.sharing.records import players_to_share

MOST_SHIPS = 40  # at the start
MOST_TURNS = 200
MOST_SECONDS = 5
_SOURCE = "The link"
_OTHERWISE = "The battle in the link does not come out here as it was fought. Ask for it as a file."


class _DiceOfTheLink(ScriptedDice):
    def throw(self, first: int, count: int, sides: int, purpose: Purpose) -> list[int]:
        faces = super().throw(first, count, sides, purpose)
        if not all(1 <= face <= sides for face in faces):
            raise Refusal(_OTHERWISE)
        return faces


def _outcome(steps: Iterable[Step]) -> int:
    return zlib.crc32(b"".join(map(gist, steps)))


def _in_brief(scenario: AnyScenario) -> str | dict[str, Any]:
    for name, path in built_in_scenarios().items():
        if read_toml(path).get("title") == scenario.title and load_scenario(path) == scenario:
            return name
    built_in = built_in_classes(scenario.rules)
    own = {name: design for name, design in scenario.classes.items() if built_in.get(name) != design}
    data: dict[str, Any] = as_in_a_file(replace(scenario, classes=own)) | {"rules": scenario.rules}
    return data


def as_fought(record: Record, to_try: bool) -> Fought:
    """Every step of the record goes in, so it must be one that has no secrets."""
    header = record.header
    steps = record.history.steps[1:]
    with damage_in(record.path):
        return Fought(
            title=header.title,
            date=header.date,
            rules=header.rules,
            revision=header.revision,
            scenario=_in_brief(scenario_of(record)),
            players=record.seating.players,
            orders=[step.order for step in steps],
            dice=bytes(face for step in steps for face in step.dice),
            delegated=[number for number, step in enumerate(steps) if step.delegated],
            unattended=[number for number, step in enumerate(steps) if step.unattended],
            interruptions={number: step.interruptions for number, step in enumerate(steps) if step.interruptions},
            outcome=_outcome(steps),
            to_try=to_try,
        )


def _scenario(fought: Fought) -> AnyScenario:
    if isinstance(fought.scenario, dict):
        with scratch_folder({}) as nowhere:  # so that no file can be taken for one of its classes
            return scenario_from(fought.scenario, nowhere / _SOURCE)
    if fought.scenario not in built_in_scenarios():
        raise Refusal("The link's scenario needs a newer Sideslip.")
    return load_scenario(built_in_scenarios()[fought.scenario])


def _give_the_orders(battle: Battle, fought: Fought) -> None:
    deadline = time.monotonic() + MOST_SECONDS
    delegated = set(fought.delegated)
    unattended = set(fought.unattended)
    for number, order in enumerate(fought.orders):
        if time.monotonic() > deadline:
            raise Refusal("The battle in the link takes too long to fight again. Ask for it as a file.")
        if number and battle.decision is None:
            raise Refusal(_OTHERWISE)
        step = Step(number + 2, battle.decision.side if battle.decision else None, order)
        step.delegated = number in delegated
        step.unattended = number in unattended
        step.interruptions = fought.interruptions.get(number, ())
        try:
            battle.repeat(step)
        except Refusal as refusal:
            raise Refusal(_OTHERWISE) from refusal


def fight_again(fought: Fought) -> Record:
    """A battle from another revision of the rules opens too, if it comes out just as it did."""
    if fought.rules not in RULE_SETS:
        raise Refusal("The battle in the link needs a newer Sideslip. Ask for it as a file.")
    revision = RULE_SETS[fought.rules].revision
    try:
        return _record_of(replace(fought, revision=revision))
    except Refusal as refusal:
        if fought.revision > revision:
            raise Refusal("The battle in the link was fought under newer rules. Ask for it as a file.") from refusal
        if fought.revision < revision:
            raise Refusal(
                "The rules have changed since the battle in the link was fought. Ask for a file."
            ) from refusal
        raise


def _record_of(fought: Fought) -> Record:
    """The same link always gives the same record. No player is seated, so a name in the link loads no code."""
    with damage_in(_SOURCE, "battle"):
        scenario = _scenario(fought)
        if len(scenario.entries()) > MOST_SHIPS or scenario.turn_limit > MOST_TURNS:
            raise Refusal(f"A battle in a link has at most {MOST_SHIPS} ships and {MOST_TURNS} turns.")
        if (scenario.rules, len(scenario.sides)) != (fought.rules, len(fought.players)):
            raise Refusal(_OTHERWISE)
        battle = Battle(scenario, dice=_DiceOfTheLink(fought.dice), begin=False)
        _give_the_orders(battle, fought)
        if _outcome(battle.history.steps[1:]) != fought.outcome:
            raise Refusal(_OTHERWISE)
        players = players_to_share(fought.players, fought.rules)
        header = Header(
            id=hashlib.sha256(msgspec.msgpack.encode(fought)).hexdigest()[:16],
            title=fought.title,
            date=fought.date,
            rules=fought.rules,
            revision=fought.revision,
            seed=None,
            sides=scenario.side_names,
            players=players,
            whole=False,
            scenario=msgspec.to_builtins(scenario),
        )
    return Record(Path(file_stem(fought.title) + SUFFIX), header, battle.history, Seating(players))
