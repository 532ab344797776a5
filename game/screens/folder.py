"""The player's files: opening one, and saving or opening the whole folder."""

import os
from functools import partial
from pathlib import Path

from msgspec.structs import asdict

from game.play.settings import load_settings
from game.saving import dated_stem
from game.screens.app import App
from game.screens.dialogs import Dialog, TextQuestion
from game.sharing.folder_file import SUFFIX, Folder, pack
from game.sharing.merging import Merged, merge
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import button, column, file_button, keys, text
from game.words import plural

LONGEST_PATH = 1000
MOST_NAMED = 20


class FilesDialog(Dialog):
    def _open_what_is_typed(self, typed: str) -> None:
        self.app.open_file(Path(os.path.expanduser(typed.strip('"'))))  # noqa: PTH111 - Path's own may raise

    def _ask_for_a_path(self) -> None:
        self.app.open(TextQuestion(self.app, "The file's path", self._open_what_is_typed, LONGEST_PATH))

    def _save(self) -> None:
        self.app.hand_out({dated_stem("Sideslip folder") + SUFFIX: pack()})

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
