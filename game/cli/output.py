"""Writing to the terminal. Players' text is never read as markup or as control codes."""

import json
import re
import sys
from collections.abc import Iterable, Sequence

from game.engine.events import Event, Result, Turn


def printable(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", text)


def say(text: str = "") -> None:
    print(printable(text))


def warn(notices: Iterable[str]) -> None:
    for notice in notices:
        print(f"sideslip: {printable(notice)}", file=sys.stderr)


def say_json(report: object) -> None:
    print(json.dumps(report))


def tell(events: Iterable[Event]) -> None:
    for event in events:
        if event.text:
            lead = "\n" if isinstance(event, Turn | Result) else "  "
            say(f"{lead}{event.text}{f'  [{event.roll}]' if event.roll else ''}")


def say_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(*headings, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(printable(str(cell)) for cell in row))
    Console(markup=False, emoji=False, highlight=False).print(table)
