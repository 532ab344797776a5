"""Importing a Cepheus ship: its text, and beside that how it was read."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content.catalogue import own_folder
from game.content.importing import LARGEST_EXPORT, read_ship
from game.content.importing.pasting import edited_text
from game.fleet.hangar import unused_ship_file
from game.saving import create, create_unused, file_stem
from game.screens.app import App, Screen
from game.screens.workshop.ship import ShipEditor
from game.ui.nodes import Node, Tone
from game.ui.parts import panes
from game.ui.room import Room
from game.ui.widgets import Child, button, column, field, heading, restyled, text
from game.words import typed_in

PAUSE = 0.15  # seconds without typing, after which the text is read again
_HOW = (
    "Paste or drop a paragraph, a stat block, a table or a twodsix export. Correct the text, and the reading follows."
)


def _section(title: str, tone: Tone, lines: list[str]) -> Node | None:
    return column(heading(title, 2, tone), map(text, lines), gap=4) if lines else None


class Importer(Screen):
    def __init__(self, app: App, text: str = "") -> None:
        super().__init__(app)
        self.text = text
        self.reading = read_ship(text)
        self._until_read: float | None = None  # seconds, while the reading is behind the text

    @property
    def unsaved(self) -> str:
        return "the ship that you are importing" if self.text.strip() else ""

    def rescue(self) -> Path:
        return create_unused(own_folder(), "import-rescued", ".txt", self.text.encode())

    def _type(self, typed: str) -> None:
        self.text = edited_text(self.text, typed)
        self._until_read = PAUSE

    def _paste(self, pasted: Callable[[], str]) -> None:
        """It goes below any text that is there."""
        lines = typed_in(pasted(), multiline=True)
        self._type(f"{self.text}\n{lines}" if self.text else lines)

    def update(self, seconds: float) -> bool:
        if self._until_read is None:
            return False
        self._until_read -= seconds
        if self._until_read <= 0:
            self._read()
        return True

    def _read(self) -> None:
        self._until_read = None
        self.reading = read_ship(self.text)

    def _save(self) -> None:
        """Save the ship, and open the ship editor in the importer's place."""
        self._read()
        if design := self.reading.design:
            path = unused_ship_file(file_stem(design.title), design.rules, own_folder())
            create(path, self.reading.as_toml().encode())
            self.app.close()
            self.app.open(ShipEditor(self.app, self.reading.as_toml(), path))
            self.app.notify(f"Saved as {path}. It is in the hangar, and Skirmish offers it under the Cepheus rules.")

    def view(self, room: Room) -> Node:
        focus = not (room.touch or self.text)
        typing = field(
            "text", "The ship's text", self.text, self._type, longest=LARGEST_EXPORT, lines=True, focus=focus
        )
        main = text(_HOW, "dim"), restyled(typing, grow=1, height=180)
        pasted = self.app.pasted
        foot = (
            button("Paste", "Paste", partial(self._paste, pasted)) if pasted else None,
            button("Back", "Back", self.close_unless_unsaved, key="Esc"),
            button(
                "Save and edit",
                "Save and edit",
                self._save if self.reading.design else None,
                key="Enter",
                kind="primary",
            ),
        )
        return panes(room, "Import a Cepheus ship", main, self._reading(), foot=foot, width=620)

    def _reading(self) -> Child:
        reading = self.reading
        if not reading.passages:
            return text("What is understood, and what is not, will show here.", "dim")
        return (
            text(f"This cannot be saved yet: {reading.trouble}", "danger", live=True) if reading.trouble else None,
            _section("Not understood, or assumed", "thrust", reading.unread + reading.notes),
            _section("Understood", "accent", ["; ".join(passage.gave) for passage in reading.understood]),
            _section("Taken to have no bearing on a fight", "dim", list(map(str, reading.of_no_bearing))),
        )
