"""The command that validates a file."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from game.campaign.reading import built_in_campaigns, check_campaign, read_campaign
from game.campaign.saves import is_run, read_run
from game.cli.options import Flag
from game.cli.output import say, say_json
from game.cli.progress_bar import progress_bar
from game.content.catalogue import (
    berth,
    built_in_scenarios,
    is_campaign,
    is_lesson,
    is_party,
    is_scenario,
    load_scenario,
    load_ship,
    path_of,
)
from game.content.party import load_party
from game.content.reading import read_toml
from game.engine.events import Result
from game.errors import BadFile
from game.people.character import Character
from game.play.battle import Battle
from game.records.reading import is_record, read_record
from game.school.lesson import Lesson


def _texts_in(data: object) -> Iterator[str]:
    waiting = [data]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            yield item
        elif isinstance(item, list | tuple):
            waiting += reversed(item)
        elif isinstance(item, dict):
            waiting += reversed(item.items())


def _glyph_warnings(*contents: object) -> list[str]:
    from game.drawing.fonts import missing_glyphs

    return missing_glyphs(_texts_in(msgspec.to_builtins(contents)))


def scenario_summary(name: str | Path) -> dict[str, Any]:
    scenario = load_scenario(name)
    designs = [scenario.classes[each] for each in dict.fromkeys(entry.ship_class for _, entry in scenario.entries())]
    of_designs = [warning for design in designs for warning in design.warnings()]
    return {
        "title": scenario.title,
        "rules": scenario.rules,
        "sides": scenario.side_names,
        "ships": len(scenario.entries()),
        "turn_limit": scenario.turn_limit,
        "warnings": [*scenario.warnings(), *of_designs, *_glyph_warnings(scenario)],
    }


def _record_summary(path: Path) -> dict[str, Any]:
    record = read_record(path)
    header = record.header
    events = record.history.events
    with progress_bar():
        findings = Battle.check(record)
    return {
        "title": header.title,
        "rules": header.rules,
        "sides": header.sides,
        "turns": events[-1].turn if events else 0,
        "result": events[-1].text if events and isinstance(events[-1], Result) else "unfinished",
        "rerun": "the same" if findings.was_rerun else "not tried, as it was made under other rules",
        "warnings": [*findings.notices, *_glyph_warnings(header, [event.text for event in events])],
    }


def _character_summary(character: Character) -> dict[str, Any]:
    return {
        "name": character.name,
        "upp": character.upp.upper(),
        "skills": dict(sorted(character.skills.items())),
        "weapons": list(character.carried),
        "armour": character.armour or "as issued",
    }


def _party_summary(characters: list[Character], notes: list[str]) -> dict[str, Any]:
    warnings = {"warnings": [*notes, *_glyph_warnings(characters)]}
    if len(characters) == 1:
        return {"kind": "character"} | _character_summary(characters[0]) | warnings
    return {"kind": "party", "characters": list(map(_character_summary, characters))} | warnings


def _characters_to_import(path: Path) -> dict[str, Any] | None:
    """The summary of a file that has characters in the text form or a twodsix export. None for any other file."""
    if path.suffix.lower() == ".toml":
        return None
    from game.content.importing.characters import PartyReading
    from game.content.importing.pasting import read_import, text_in

    with suppress(BadFile):
        read_toml(path)
        return None
    reading = read_import(text_in(path))
    if not isinstance(reading, PartyReading):
        return None
    if reading.trouble:
        raise BadFile(f"{path}: {reading.trouble}")
    return _party_summary(reading.characters, reading.notes)


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_in_words(item)}" for key, item in value.items() if item not in ([], {}))
    if isinstance(value, list):
        return ("; " if value and isinstance(value[0], dict) else ", ").join(map(_in_words, value))
    return str(value)


def check(file: str, /, *, json: Flag = False) -> None:
    """Validate a scenario, lesson, ship, character, party, campaign, run or record, and summarise it.

    Args:
        file: The file, or the id of a built-in scenario or campaign.
        json: Print the summary as JSON.
    """
    path = path_of(file, built_in_scenarios() | built_in_campaigns(), "scenario")
    if is_record(path):
        summary = {"kind": "record"} | _record_summary(path)
    elif is_run(path):
        run = read_run(path)
        summary = {"kind": "run", "campaign": run.campaign.title, "ship": run.ship.name, "standing": run.standing()}
    elif imported := _characters_to_import(path):
        summary = imported
    elif is_party(path):
        summary = _party_summary(load_party(path), [])
    elif is_campaign(path):
        campaign = read_campaign(path)
        check_campaign(campaign, path)
        summary = {"kind": "campaign"} | campaign.summary() | {"warnings": _glyph_warnings(campaign)}
    elif is_lesson(path):
        lesson = Lesson(path)
        if lesson.par is None:
            raise BadFile(f"{path}: the objective cannot be met within the turn limit.")
        summary = {
            "kind": "lesson",
            "title": lesson.title,
            "par_turns": lesson.par.turns,
            "par_thrust": lesson.par.thrust,
            "warnings": _glyph_warnings(lesson.scenario, lesson.notes),
        }
    elif is_scenario(path):
        summary = {"kind": "scenario"} | scenario_summary(path)
    else:
        design = load_ship(path)
        summary = {"kind": "ship", "title": design.title, "rules": design.rules} | design.summary()
        if design.condition:
            ship = berth(design).ships[0]
            toll = ship.toll()
            summary |= {"name": ship.name, "damage": toll.damage, "casualties": toll.casualties, "stores": toll.stores}
        summary["warnings"] = [*design.warnings(), *_glyph_warnings(design)]
    if json:
        say_json(summary)
    else:
        _say_summary(file, summary)


def _say_summary(file: str, summary: dict[str, Any]) -> None:
    say(f"{file} is a valid {summary.pop('kind')}.")
    for key, value in summary.items():
        if value not in ([], {}):
            say(f"  {key.replace('_', ' ')}: {_in_words(value)}")
