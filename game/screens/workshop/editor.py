"""The frame of an editor."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.content.catalogue import own_folder
from game.content.draft import Draft
from game.errors import BadFile
from game.saving import Overtaken, create_unused
from game.screens.app import App, Screen
from game.screens.dialogs import Question
from game.ui.nodes import Node
from game.ui.parts import panes, tabs
from game.ui.room import Room
from game.ui.widgets import Child, button, column

LOOK_SECONDS = 0.5


class Editor(Screen):
    """A picture of what is being edited, and beside it the pages of a form."""

    def __init__(self, app: App, draft: Draft[Any]) -> None:
        super().__init__(app)
        self.draft = draft
        self.page = ""  # the name of the page that is open. The first stands in for one that is not there
        self._since_look = 0.0  # seconds since the file was last checked for changes
        self._trouble = ""  # why the file cannot be read, if another program has broken it

    def picture(self, room: Room) -> Child:
        """Return the main pane. A board in it should both grow and have a height."""
        raise NotImplementedError

    def pages(self) -> dict[str, Callable[[], Child]]:
        """Return what fills each page of the form, by the name of its tab."""
        raise NotImplementedError

    def actions(self) -> Child:
        """Return any buttons that go in the foot, after Undo."""
        return None

    def turn_to(self, page: str) -> None:
        self.page = page

    @property
    def title(self) -> str:
        return str(self.draft.value.title)

    @property
    def unsaved(self) -> str:
        return f"your changes to {self.title}" if self.draft.unsaved else ""

    def rescue(self) -> Path:
        return create_unused(own_folder(), f"{self.draft.path.stem}-rescued", ".toml", self.draft.text.encode())

    def update(self, seconds: float) -> bool:
        """Now and then, take up any changes that a text editor has made to the file."""
        self._since_look += seconds
        if self._since_look < LOOK_SECONDS:
            return False
        self._since_look = 0
        try:
            changed = self.draft.follow_the_file()
        except BadFile as trouble:
            changed = str(trouble) != self._trouble
            self._trouble = str(trouble)
        else:
            self._trouble = ""
        if changed:
            self.app.notify(self._trouble or f"{self.draft.path.name} has changed, and is shown as it now is.")
        return changed

    def read_ahead(self) -> bool:
        return self.draft.read_ahead()

    def _save(self) -> None:
        try:
            self.draft.save()
        except Overtaken:
            text = (
                f"Something else has changed {self.draft.path.name} meanwhile. To lose neither, save yours as a copy."
            )
            self.app.open(Question(self.app, "The file has changed", text, "Save a copy", self._save_copy))
        else:
            self._say_saved()

    def _save_copy(self) -> None:
        self.draft.save_copy()
        self._say_saved()

    def _say_saved(self) -> None:
        place = "in this browser." if self.app.site else f"as {self.draft.path}"
        self.app.notify(f"Saved '{self.title}' {place}")

    def view(self, room: Room) -> Node:
        draft = self.draft
        pages = self.pages()
        page = self.page if self.page in pages else next(iter(pages))
        form = tabs("Page", pages, page, self.turn_to), column(pages[page](), id=f"Form {page}", gap=6)
        foot = (
            button("Undo", "Undo", draft.undo if draft.edited else None, key="Backspace"),
            self.actions(),
            button("Close", "Close", self.close_unless_unsaved, key="Esc"),
            button(
                "Save", "Save", self._save, key="Enter", kind="primary"
            ),  # never barred, since a field may be half typed
        )
        return panes(room, self.title, self.picture(room), form, foot=foot)
