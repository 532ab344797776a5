"""The commands that work on files."""

from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from game.campaign.reading import built_in_campaigns, read_campaign
from game.cli.checking import scenario_summary
from game.cli.out_files import refuse_to_replace, write_out
from game.cli.output import say, say_json, say_table
from game.cli.playing import Flag
from game.cli.progress_bar import progress_bar
from game.content.catalogue import (
    built_in_classes,
    built_in_path,
    is_lesson,
    load_scenario,
    scenario_path,
)
from game.engine.dice import fresh_seed
from game.engine.view import Account
from game.errors import BadFile
from game.export import Paper, exported, exported_kit, exported_worksheet, suffix_for
from game.people.careers import roll_crew
from game.play.resuming import scenario_of
from game.puzzles.catalogue import built_in_puzzles, title_of
from game.records.reading import damage_in, read_record
from game.rules import RULE_SETS
from game.school.lesson import Lesson, built_in_lessons


def replay(record: Path, /) -> None:
    """Open the replay viewer.

    Args:
        record: A .battle file.
    """
    loaded = read_record(record)
    from game.platforms.desktop.launch import open_replay

    open_replay(loaded)


def export(record: Path, out: Path, /, *, overwrite: Flag = False) -> None:
    """Write a report, an animation, a picture or a table of a battle, or the ship's log of a run.

    Args:
        record: A .battle file, or a .run file.
        out: Its ending chooses: .html, .gif, .png or .csv.
        overwrite: Replace a file that is there already.
    """
    with progress_bar():
        write_out(out, partial(exported, record, suffix_for(record, out)), overwrite)
    say(f"Wrote {out}.")


def carry(record: Path, folder: Path, /, *, overwrite: Flag = False) -> None:
    """Write each surviving ship, as it ended, to a file that a scenario can name as its class.

    Args:
        record: A .battle file.
        folder: Where NAME.toml goes for each ship.
        overwrite: Replace files that are there already.
    """
    from game.fleet.keeping import Keeping, survivors, write

    loaded = read_record(record)
    scenario = scenario_of(loaded)
    rules = RULE_SETS[scenario.rules]
    account = Account(loaded.history)
    with damage_in(record):
        board = rules.board.from_picture(account.picture_at(len(account)))
        keeping = Keeping(scenario, board, folder)
        files = keeping.files(survivors(board), keeping.homes, beside_others=False)
    if not overwrite:
        refuse_to_replace(file.path for file in files)
    for path in write(files).paths:
        say(f"Wrote {path}.")
    if not files:
        say("No ship survived.")
    elif board.result is None:
        say(f"The battle is not over, so these are the ships as they stand in turn {board.turn}.")


def print_kit(scenario: str, out: Path, /, *, paper: str = "a4", overwrite: Flag = False) -> None:
    """Make a PDF of counters, markers, a hex sheet, record sheets, station cards and a rules summary.

    Args:
        scenario: A built-in id or a scenario file. A lesson's file gives its worksheet.
        out: A .pdf file.
        paper: a4 or letter.
        overwrite: Replace a file that is there already.
    """
    if is_lesson(path := scenario_path(scenario)):
        write_out(out, partial(exported_worksheet, path, _paper_for(out, paper)), overwrite)
    else:
        with progress_bar():
            write_out(out, partial(exported_kit, load_scenario(path), _paper_for(out, paper)), overwrite)
    say(f"Wrote {out}.")


def worksheet(lesson: str, out: Path, /, *, paper: str = "a4", overwrite: Flag = False) -> None:
    """Make a PDF of a lesson's worksheet, and its answer key.

    Args:
        lesson: A built-in id or a lesson file.
        out: A .pdf file.
        paper: a4 or letter.
        overwrite: Replace a file that is there already.
    """
    write_out(out, partial(exported_worksheet, lesson, _paper_for(out, paper)), overwrite)
    say(f"Wrote {out}.")


def _paper_for(out: Path, paper: str) -> Paper:
    if out.suffix.lower() != ".pdf" or paper.lower() not in ("a4", "letter"):
        raise BadFile(f"{out}: the name must end in .pdf, and the paper be a4 or letter.")
    return "a4" if paper.lower() == "a4" else "letter"


def crew(service: str, /, *, size: int = 4, terms: int = 3, seed: int | None = None, psions: int = 0) -> None:
    """Roll a crew, to paste into a ship of a scenario.

    Args:
        service: navy, marine, army, scout, merchant or other; or acquired, for no service.
        size: How many. The first four take the stations.
        terms: Of four years each.
        seed: Makes the rolls repeat.
        psions: How many of the last are psions.
    """
    import tomlkit

    people = roll_crew(service, size, terms, fresh_seed() if seed is None else seed, psions)
    say("people = [")
    for person, life in people:
        table = tomlkit.inline_table()
        table.update(person)
        say(f"    {table.as_string()},  # {life.fortune}")
    say("]")


def list_all(*, json: Flag = False) -> None:
    """List the built-in scenarios, campaigns, lessons, puzzles and ships.

    Args:
        json: Print the lists as JSON.
    """
    scenarios = [{"id": name} | scenario_summary(name) | asdict(leg) for name, leg in built_in_path().items()]
    ships = [
        {"id": name, "title": design.title, "rules": rules, "notes": design.notes} | design.summary()
        for rules in RULE_SETS
        for name, design in built_in_classes(rules).items()
    ]
    lessons: list[dict[str, Any]] = [{"id": name, "title": Lesson(name).title} for name in built_in_lessons()]
    campaigns = [{"id": name} | read_campaign(path).summary() for name, path in built_in_campaigns().items()]
    puzzles = [{"id": id, "title": title_of(puzzle)} | puzzle.summary() for id, puzzle in built_in_puzzles().items()]
    if json:
        say_json(
            {"scenarios": scenarios, "campaigns": campaigns, "lessons": lessons, "puzzles": puzzles, "ships": ships}
        )
        return
    rows = (
        (each["id"], each["title"], each["rules"], ", ".join(each["sides"]), each["difficulty"], str(each["turns"]))
        for each in scenarios
    )
    say_table(("Scenario", "Title", "Rules", "Sides", "Difficulty", "Turns"), rows)
    say()
    rows_of_campaigns = ((each["id"], each["title"], each["rules"], each["length"]) for each in campaigns)
    say_table(("Campaign", "Title", "Rules", "Length"), rows_of_campaigns)
    say()
    say_table(("Lesson", "Title"), (list(each.values()) for each in lessons))
    say()
    rows_of_puzzles = ((each["id"], each["title"], each["grade"], each["turns"]) for each in puzzles)
    say_table(("Puzzle", "Title", "Grade", "Turns"), rows_of_puzzles)
    say()
    say_table(("Ship class", "Rules", "Notes"), ((each["id"], each["rules"], each["notes"]) for each in ships))
