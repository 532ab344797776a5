"""The commands that work on files."""

from functools import partial
from pathlib import Path

from game.cli.options import Flag
from game.cli.out_files import refuse_to_replace, write_out
from game.cli.output import say
from game.cli.progress_bar import progress_bar
from game.content.catalogue import (
    is_lesson,
    load_scenario,
    scenario_path,
)
from game.engine.view import Account
from game.errors import BadFile
from game.export import Paper, exported, exported_kit, exported_worksheet, suffix_for
from game.play.resuming import scenario_of
from game.records.reading import damage_in, read_record
from game.rules import RULE_SETS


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
