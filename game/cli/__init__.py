"""The `sideslip` command."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from cyclopts import App, CycloptsError

from game.cli import checking, files, importing, playing
from game.cli.output import prepare_streams, warn
from game.errors import Refusal, suggest

app = App(
    name="sideslip",
    help="A tactical vector-movement starship board game. With no command, it opens the window.",
    version=lambda: version("sideslip"),
    result_action="return_value",
)


@app.default
def open_window(file: str | None = None, /) -> None:
    """Open the window.

    Args:
        file: A record, scenario, ship or lesson to open, as dropping it on the window does.
    """
    if file and not Path(file).suffix and not Path(file).is_file():
        commands = [name for name in app if not name.startswith("-")]
        raise Refusal(f"'{file}' is neither a command nor a file. {suggest(file, commands)}")
    from game.window.launch import open_file, open_menu

    if file:
        open_file(Path(file))
    else:
        open_menu()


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


def _at_home(argument: str) -> str:
    """Not every shell turns ~ into the home folder, and none does after an equals sign."""
    option, equals, value = argument.partition("=") if argument.startswith("--") else ("", "", argument)
    return option + equals + os.path.expanduser(value)  # noqa: PTH111 - it may not be a path at all


def _abandon_output() -> None:
    """Or Python would try to write it once more on the way out, and complain."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str) -> NoReturn:
    with suppress(OSError):
        warn([message])
    sys.exit(2)


def main(arguments: Sequence[str] | None = None) -> None:
    """Exit 0 on success, or 2 with a short message on bad input."""
    prepare_streams()
    try:
        words = sys.argv[1:] if arguments is None else arguments
        app([_at_home(word) for word in words], exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except (Refusal, CycloptsError) as refusal:
        _fail(str(refusal))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        _abandon_output()
    except OSError as error:
        if error.filename is None:
            _abandon_output()
        _fail(f"{error.filename or 'the terminal'}: {error.strerror}.")
