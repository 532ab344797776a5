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
from game.saving import save
from game.school.lesson import Lesson

SUFFIXES = (".html", ".gif", ".png", ".csv")
Paper = Literal["a4", "letter"]


def export_file(source: Path, out: Path) -> None:
    """The name's ending chooses the kind of file. None of them holds a secret."""
    suffix = out.suffix.lower()
    if is_run(source):
        _export_run(source, out)
        return
    if suffix not in SUFFIXES:
        raise BadFile(f"{out}: the name must end in {', '.join(SUFFIXES)}.")
    record = read_record(source)
    with damage_in(source):
        content = _content(record, suffix)
    save(out, content)


def _export_run(source: Path, out: Path) -> None:
    from game.export.ships_log import ships_log  # it needs pygame

    if out.suffix.lower() != ".html":
        raise BadFile(f"{out}: a ship's log is a web page, so the name must end in .html.")
    save(out, ships_log(SavedRun.open(source)))


def export_kit(scenario: Scenario[Any, Any], out: Path, paper: Paper = "a4") -> None:
    from game.export.printing import kit  # slow to load

    save(out, kit.print_kit(scenario, paper))


def export_worksheet(lesson: str | Path, out: Path, paper: Paper = "a4") -> None:
    from game.export.printing.worksheet import worksheet

    save(out, worksheet(Lesson(lesson), paper))


def _content(record: Record, suffix: str) -> bytes:
    rules = rules_called(record.header.rules)
    account = Account(revealed(record.history))
    if suffix == ".csv":
        return table_of(rules, account)
    from game.export import pictures, report  # only these need pygame

    makers = {".html": report.report, ".gif": pictures.animation, ".png": pictures.tracks}
    return makers[suffix](pictures.Studio(rules, account, record))
