"""The player's files: opening one, and saving or opening the whole folder."""

import os
from functools import partial
from pathlib import Path

from msgspec.structs import asdict

from game.content.catalogue import is_ship, own_folder, toml_files
from game.errors import BadFile, Refusal
from game.folders import errors_path
from game.play.keeping import by_file_folder
from game.play.settings import load_settings
from game.records.format import SUFFIX as RECORD
from game.saving import dated_stem, remove
from game.screens.app import App
from game.screens.dialogs import Dialog, Option, Picker, Question, TextQuestion
from game.screens.sharing import hand_out_file
from game.sharing.folder_file import SUFFIX, Folder, pack
from game.sharing.merging import Merged, merge
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import button, column, file_button, keys, text
from game.words import plural

LONGEST_PATH = 1000
MOST_NAMED = 20


def _is_a_sound_ship(path: Path) -> bool:
    try:
        return is_ship(path)
    except BadFile:
        return False


def _other_files() -> dict[Path, str]:
    """Return the files that no other screen can delete, each with what it is. The Hangar looks after the ships."""
    own = (path for path in toml_files(own_folder()).values() if not _is_a_sound_ship(path))
    files = dict.fromkeys(own, "A scenario, a lesson or a campaign of your own. Its recorded battles and runs stay.")
    kept = "A battle by file as you last left it. Without it, the next reply is taken on trust."
    files |= dict.fromkeys(sorted(by_file_folder().glob(f"*{RECORD}")), kept)
    return files | ({errors_path(): "The details of what has gone wrong."} if errors_path().exists() else {})


class OneFile(Dialog):
    def __init__(self, app: App, path: Path, about: str) -> None:
        super().__init__(app)
        self.path = path
        self.about = about

    def _ask_to_delete(self) -> None:
        loss = f"{self.path.name} will be gone for good."
        self.app.close()
        self.app.open(Question(self.app, "Delete this file?", loss, "Delete", partial(remove, self.path)))

    def view(self, room: Room) -> Node:
        save = partial(hand_out_file, self.app, self.path)
        foot = button("Delete", "Delete", self._ask_to_delete), button("Save the file", "Save the file", save)
        return self.frame(room, self.path.name, text(self.about), foot=foot)


class FilesDialog(Dialog):
    def _open_what_is_typed(self, typed: str) -> None:
        self.app.open_file(Path(os.path.expanduser(typed.strip('"'))))  # noqa: PTH111 - Path's own may raise

    def _ask_for_a_path(self) -> None:
        self.app.open(TextQuestion(self.app, "The file's path", self._open_what_is_typed, LONGEST_PATH))

    def _save(self) -> None:
        self.app.hand_out({dated_stem("Sideslip folder") + SUFFIX: pack()})

    def _choose_a_file(self) -> None:
        app = self.app
        files = _other_files().items()
        options = [Option(path.name, "", partial(app.open, OneFile(app, path, about))) for path, about in files]
        if not options:
            raise Refusal("You have no such file.")
        app.open(Picker(app, "Which file?", options))

    def view(self, room: Room) -> Node:
        opening = partial(file_button, otherwise=self._ask_for_a_path)
        place = "page" if self.app.site else "window"
        ways = (
            (
                opening("Open a file", "Open a file"),
                f"A record, a scenario, a ship, a lesson or a campaign. You can also drop it on the {place}.",
            ),
            (
                button("Save my folder", "Save my folder", self._save),
                "All that you have played and made, as one file. "
                "It holds your secret plots and keys, so do not send it to an opponent.",
            ),
            (
                opening("Open a folder", "Open a folder"),
                "Adds a saved folder to what is here. Nothing is lost from either.",
            ),
            (
                button("Save or delete a file", "Save or delete a file", self._choose_a_file),
                "Your own scenarios, lessons and campaigns, and the copies that are kept of battles by file.",
            ),
        )
        return self.frame(room, "Your files", [column(way, text(about, "dim"), gap=4) for way, about in ways])


class FolderOpened(Dialog):
    def __init__(self, app: App, merged: Merged) -> None:
        super().__init__(app)
        self.merged = merged

    def view(self, room: Room) -> Node:
        merged = self.merged
        counts = f"{merged.new:,} new, {merged.updated:,} brought up to date, and {merged.unchanged:,} here already."
        twice = [f"{each.ours} stays, and the other is now {Path(each.theirs).name}." for each in merged.twice]
        warning = f"{plural(len(twice), 'thing')} had changed in both places, so both versions are kept."
        return self.frame(
            room,
            "The folder is open",
            text(counts, live=True),
            text(warning, "thrust", live=True) if twice else None,
            [text(line, "dim") for line in twice[:MOST_NAMED]],
            text(f"So it is with {len(twice) - MOST_NAMED:,} more.", "dim") if len(twice) > MOST_NAMED else None,
            keys({"Enter": self.app.close}),
        )


def open_folder(app: App, folder: Folder) -> FolderOpened:
    """Merge a saved folder with the player's own, and return the screen that says how it went."""
    app.go_home()  # so that no screen is left with an older copy of a file
    before = asdict(load_settings()[0])
    merged = merge(folder)
    for setting, value in asdict(load_settings()[0]).items():
        if value != before[setting]:
            app.change(setting, value)
    app.go_home()  # so that the menu takes up what has come
    return FolderOpened(app, merged)
