"""Asking where some files are to go."""

import os
from functools import partial
from pathlib import Path

import platformdirs

from game.errors import Refusal
from game.folders import home
from game.saving import create_unused
from game.screens.app import App
from game.screens.dialogs import Option, Picker, TextQuestion
from game.words import listed


def _save_in(app: App, files: dict[str, bytes], folder: Path) -> None:
    """No file that is there already is replaced."""
    names = [create_unused(folder, Path(name).stem, Path(name).suffix, content).name for name, content in files.items()]
    app.notify(f"Saved {listed(names)} in {folder}")


def _save_where_typed(app: App, files: dict[str, bytes], typed: str) -> None:
    folder = Path(os.path.expanduser(typed.strip('"')))  # noqa: PTH111 - Path.expanduser raises on an unknown user
    if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        raise Refusal(f"There is no folder {folder}.")
    _save_in(app, files, folder)


def ask_where_to_save(app: App, files: dict[str, bytes]) -> None:
    usual = {
        "Documents": platformdirs.user_documents_path(),
        "Desktop": platformdirs.user_desktop_path(),
        "Downloads": platformdirs.user_downloads_path(),
    }
    folders = {name: folder for name, folder in usual.items() if folder.is_dir()} | {
        "Sideslip's exports": home() / "exports"
    }
    options = [Option(name, str(folder), partial(_save_in, app, files, folder)) for name, folder in folders.items()]
    typing = TextQuestion(app, "The folder's path", partial(_save_where_typed, app, files))
    app.open(
        Picker(
            app,
            "Save it where?",
            [*options, Option("Another folder", "Type or paste its path.", partial(app.open, typing))],
        )
    )
