"""The `sideslip` command."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from cyclopts import App, CycloptsError

from game.campaign.reading import built_in_campaigns
from game.cli import campaigning, checking, files, hosting, importing, playing, site
from game.cli.output import prepare_streams, warn
from game.content.catalogue import built_in_scenarios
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
        file: A record, scenario, ship, lesson, campaign, run or saved folder, as if dropped on the window.
    """
    from game.platforms.desktop.launch import open_file, open_menu

    if file:
        open_file(Path(file))
    else:
        open_menu()


for _command in (
    playing.play,
    playing.learn,
    playing.puzzle,
    campaigning.campaign,
    hosting.host,
    playing.run,
    playing.simulate,
    files.replay,
    files.export,
    files.carry,
    files.crew,
    files.worksheet,
    checking.check,
    site.site,
):
    app.command(_command)
app.command(files.print_kit, name="print")
app.command(importing.import_ship, name="import")
app.command(files.list_all, name="list")


def _at_home(argument: str) -> str:
    """Not every shell turns ~ into the home folder, and none does after an equals sign."""
    option, equals, value = argument.partition("=") if argument.startswith("--") else ("", "", argument)
    return option + equals + os.path.expanduser(value)  # noqa: PTH111 - it may not be a path at all


def _check_command(word: str) -> None:
    """The first word is a command, an option or a file."""
    commands = [name for name in app if not name.startswith("-")]
    path = Path(word)
    if word in commands or word.startswith("-") or path.suffix or len(path.parts) > 1 or path.is_file():
        return
    if word in built_in_scenarios():
        raise Refusal(f"'{word}' is a scenario. To play it: sideslip play {word}")
    if word in built_in_campaigns():
        raise Refusal(f"'{word}' is a campaign. To play it: sideslip campaign {word}")
    raise Refusal(f"There is no command or file '{word}'. {suggest(word, commands)}")


def _abandon_output() -> None:
    """Discard unwritten output, which Python would otherwise try to write again as it exits."""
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
