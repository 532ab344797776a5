"""Files made from a record or a scenario: reports, pictures, tables and the print kit."""

from pathlib import Path
from typing import Any, Literal

from game.campaign.saves import SavedRun, is_run
from game.engine.scenario import Scenario
from game.engine.view import Account, revealed
from game.errors import BadFile
from game.export.table import table_of
from game.records.format import Record
from game.records.reading import damage_in, read_record
from game.rules import rules_called
from game.school.lesson import Lesson

SUFFIXES = (".html", ".gif", ".png", ".csv")
Paper = Literal["a4", "letter"]


def suffix_for(source: Path, out: Path) -> str:
    """The ending of a name, which chooses the kind of file that is made from a record or a run."""
    suffix = out.suffix.lower()
    if is_run(source) and suffix != ".html":
        raise BadFile(f"{out}: a ship's log is a web page, so the name must end in .html.")
    if suffix not in SUFFIXES:
        raise BadFile(f"{out}: the name must end in {', '.join(SUFFIXES)}.")
    return suffix


def exported(source: Path, suffix: str) -> bytes:
    """No kind of file holds a secret."""
    if is_run(source):
        from game.export.ships_log import ships_log  # slow to load

        return ships_log(SavedRun.open(source))
    record = read_record(source)
    with damage_in(source):
        return _content(record, suffix)


def exported_kit(scenario: Scenario[Any, Any], paper: Paper = "a4") -> bytes:
    from game.export.printing import kit  # slow to load

    return kit.print_kit(scenario, paper)


def exported_worksheet(lesson: str | Path, paper: Paper = "a4") -> bytes:
    from game.export.printing.worksheet import worksheet  # slow to load

    return worksheet(Lesson(lesson), paper)


def _content(record: Record, suffix: str) -> bytes:
    rules = rules_called(record.header.rules)
    account = Account(revealed(record.history))
    if suffix == ".csv":
        return table_of(rules, account)
    if suffix == ".html":
        from game.export.report import report  # slow to load

        return report(record, rules, account)
    from game.export.bitmaps import pictures  # only these need pygame
    from game.export.studio import Studio

    studio = Studio(rules, account, record.header.title)
    return pictures.animation(studio) if suffix == ".gif" else pictures.as_png(studio.tracks())
