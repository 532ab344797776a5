"""Writing to the terminal. Players' text is never read as markup or as control codes."""

import atexit
import codecs
import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout

from game.words import CONTROL_CODES

_STDOUT = 1
_STDERR = 2


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    from anyascii import anyascii  # slow to load

    assert isinstance(error, UnicodeEncodeError)
    return anyascii(error.object[error.start : error.end]), error.end


def prepare_streams() -> None:
    """What the output's encoding lacks is spelled in ASCII. A closed stream is an empty one."""
    codecs.register_error("plainly", _spell_plainly)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115 - it stays open
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "plainly"), (sys.stderr, "plainly")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _divert_for_good() -> None:
    sys.stdout = sys.stderr


@contextmanager
def prints_diverted() -> Iterator[None]:
    """Send standard output to standard error: what Python prints, and what libraries and other programs do."""
    sys.stdout.flush()
    kept = os.dup(_STDOUT)
    os.dup2(_STDERR, _STDOUT)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(kept, _STDOUT)
        os.close(kept)
        atexit.register(_divert_for_good)  # runs before any farewell that was registered in the block


def clear_screen() -> None:
    """Clear the screen, and the lines that have scrolled off it where the terminal allows that."""
    from rich.console import Console

    console = Console(force_terminal=True)  # the output may reach the screen through a pipe
    if console.legacy_windows:  # it takes no control codes, and rich has no other way to clear it
        os.system("cls")
    elif console.is_dumb_terminal:
        console.line(console.height)
    else:
        console.clear()
        print("\x1b[3J", end="", flush=True)


def printable(text: str) -> str:
    return re.sub(f"[{CONTROL_CODES}]", "?", text)


def say(text: str = "") -> None:
    print(printable(text))


def warn(notices: Iterable[str]) -> None:
    for notice in notices:
        print(f"sideslip: {printable(notice)}", file=sys.stderr)


def say_json(report: object) -> None:
    print(json.dumps(report))


def say_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(*headings, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(printable(str(cell)) for cell in row))
    Console(markup=False, emoji=False, highlight=False).print(table)
