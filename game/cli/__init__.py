"""The `sideslip` command."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from cyclopts import App, CycloptsError

from game.cli.commands import COMMANDS
from game.cli.output import prepare_streams, warn
from game.errors import Refusal, suggest


def _version() -> str:
    from importlib.metadata import version  # slow to load

    return version("sideslip")


app = App(
    name="sideslip",
    help="A tactical vector-movement starship board game. With no command, it opens the window.",
    version=_version,
    result_action="return_value",
)


@app.default
def open_window(file: str | None = None, /) -> None:
    """Open the window.

    Args:
        file: A record, scenario, ship, lesson, campaign, run or saved folder, as if dropped on the window.
    """
    from game.platforms.desktop.launch import open_file, open_menu

    if file:
        open_file(Path(file))
    else:
        open_menu()


for _name, (_function, _purpose) in COMMANDS.items():
    app.command(f"game.cli.{_function}", name=_name, help=_purpose)


def _at_home(argument: str) -> str:
    """Not every shell turns ~ into the home folder, and none does after an equals sign."""
    option, equals, value = argument.partition("=") if argument.startswith("--") else ("", "", argument)
    return option + equals + os.path.expanduser(value)  # noqa: PTH111 - it may not be a path at all


def _check_command(word: str) -> None:
    """The first word is a command, an option or a file."""
    path = Path(word)
    if word in COMMANDS or word.startswith("-") or path.suffix or len(path.parts) > 1 or path.is_file():
        return
    from game.campaign.reading import built_in_campaigns  # slow to load
    from game.content.catalogue import built_in_scenarios

    if word in built_in_scenarios():
        raise Refusal(f"'{word}' is a scenario. To play it: sideslip play {word}")
    if word in built_in_campaigns():
        raise Refusal(f"'{word}' is a campaign. To play it: sideslip campaign {word}")
    raise Refusal(f"There is no command or file '{word}'. {suggest(word, COMMANDS)}")


def _abandon_output() -> None:
    """Discard unwritten output, which Python would otherwise try to write again as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str) -> NoReturn:
    with suppress(OSError):
        warn([message])
    sys.exit(2)


def _travel_light() -> None:
    """Spare a command some work that Python and numpy would do for nothing."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a thread for each core, which we never use
    gc.set_threshold(10_000)  # most of what is made is kept, so frequent collections find nothing
    atexit.register(gc.freeze)  # or else Python looks through every module for garbage as it exits


def main(arguments: Sequence[str] | None = None) -> None:
    """Exit 0 on success, or 2 with a short message on bad input."""
    _travel_light()
    prepare_streams()
    try:
        words = sys.argv[1:] if arguments is None else arguments
        if any("\0" in word for word in words):
            raise Refusal("An argument holds a NUL character.")
        words = [_at_home(word) for word in words]
        if words:
            _check_command(words[0])
        app(words, exit_on_error=False, print_error=False)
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
