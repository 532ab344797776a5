"""Share: a link to copy, or a file to send."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from game.errors import using_file
from game.screens.app import App
from game.screens.dialogs import Dialog
from game.sharing.links import SHORT_LINK
from game.sharing.parcels import Parcel
from game.ui.nodes import Node
from game.ui.parts import choice
from game.ui.room import Room
from game.ui.widgets import Child, button, copy_button, text

SAVE_TO_SEND = "Save the file to send"  # of a battle by file, on the site
MOST_SHOWN = 100  # characters of a link


class Share(Dialog):
    def __init__(self, app: App, ways: Mapping[str, Callable[[], Parcel]]) -> None:
        """Where there are several ways to share a thing, the player chooses among them by their names."""
        super().__init__(app)
        self.ways = ways
        self._choose(next(iter(ways)))

    def _choose(self, way: str) -> None:
        self.parcel = self.ways[way]()
        self.way = way
        self.link = self.parcel.address(self.app.site) if self.app.site else None

    def _save(self) -> None:
        self.app.hand_out(self.parcel.files)

    def _about(self) -> Child:
        link = self.link
        if link is None:
            why = f"{self.parcel.why_no_link} " if self.app.site else ""
            how = "the files together" if len(self.parcel.files) > 1 else "the file"
            return text(f"{why}Save and send {how}, for a friend to drop on their Sideslip.", live=True)
        warning = f"It has {len(link):,} characters, and some chat programs cut a link so long. The file is surer."
        return (
            text("Whoever opens this link gets a copy of their own.", live=True),
            text(link if len(link) <= MOST_SHOWN else f"{link[:MOST_SHOWN]}…", "dim", face="mono"),
            text(warning, "thrust") if len(link) > SHORT_LINK else None,
        )

    def view(self, room: Room) -> Node:
        link = self.link
        ways = choice("Share", {way: way for way in self.ways}, self.way, self._choose) if len(self.ways) > 1 else None
        label = "Save the files" if len(self.parcel.files) > 1 else "Save the file"
        save = partial(button, "Save the file", label, self._save)
        copied = partial(self.app.notify, "The link is on your clipboard.")
        foot = [save(), copy_button("Copy link", "Copy link", link, copied)] if link else [save(kind="primary")]
        return self.frame(room, f"Share {self.parcel.title}", ways, self._about(), foot=foot)


def share(app: App, make: Callable[[], Parcel]) -> None:
    app.open(Share(app, {"": make}))


def share_button(app: App, make: Callable[[], Parcel]) -> Node:
    return button("Share", "Share", partial(share, app, make), tip="Give a copy to someone else.")


def hand_out_file(app: App, path: Path) -> None:
    """Give the player one of their files, just as it is."""
    with using_file(path):
        content = path.read_bytes()
    app.hand_out({path.name: content})
