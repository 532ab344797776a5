"""The `sideslip` command."""

import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from io import TextIOWrapper

from cyclopts import App, CycloptsError

from game.cli import checking, files, importing, playing
from game.cli.output import printable
from game.errors import Refusal

app = App(
    name="sideslip",
    help="A tactical vector-movement starship board game. With no command, it opens the window.",
    version=lambda: version("sideslip"),
    result_action="return_value",
)
app.default(playing.menu)
for _command in (
    playing.play,
    playing.learn,
    playing.run,
    playing.simulate,
    files.replay,
    files.export,
    files.crew,
    checking.check,
):
    app.command(_command)
app.command(files.print_kit, name="print")
app.command(importing.import_ship, name="import")
app.command(files.list_all, name="list")


def main(arguments: Sequence[str] | None = None) -> None:
    """Exit 0 on success, or 2 with a short message on bad input."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(arguments, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except (Refusal, CycloptsError) as refusal:
        print(f"sideslip: {printable(str(refusal))}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
