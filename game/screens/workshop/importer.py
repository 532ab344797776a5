"""Importing a Cepheus ship or some characters: the text, and beside that how it was read."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content.catalogue import own_folder
from game.content.importing import LARGEST_EXPORT, Reading
from game.content.importing.characters import PartyReading
from game.content.importing.pasting import edited_text, read_import
from game.fleet.hangar import unused_ship_file
from game.saving import create, create_unused, file_stem
from game.screens.app import App, Screen
from game.screens.workshop.ship import ShipEditor
from game.screens.workshop.signing_on import SigningOn
from game.ui.nodes import Node, Tone
from game.ui.parts import panes
from game.ui.room import Room
from game.ui.widgets import Child, button, column, field, heading, restyled, text
from game.words import typed_in

PAUSE = 0.15  # seconds without typing, after which the text is read again
_HOW = (
    "Paste or drop a Cepheus ship, a character or a whole party, as text or as a twodsix export. "
    "Correct the text, and the reading follows."
)


def _section(title: str, tone: Tone, lines: list[str]) -> Node | None:
    return column(heading(title, 2, tone), map(text, lines), gap=4) if lines else None


def _trouble(trouble: str) -> Node | None:
    return text(f"This cannot be saved yet: {trouble}", "danger", live=True) if trouble else None


class Importer(Screen):
    def __init__(
        self, app: App, text: str = "", ship: Path | None = None, show_ship: Callable[[Path], object] | None = None
    ) -> None:
        """Characters are offered to `ship`. Once they have joined one, its file is given to `show_ship`."""
        super().__init__(app)
        self.text = text
        self._from_files = text  # which can be dropped again, and so is no loss
        self._show_ship = show_ship
        self.signing_on = SigningOn(app, ship)
        self._until_read: float | None = None  # seconds, while the reading is behind the text
        self._read()

    @property
    def unsaved(self) -> str:
        if isinstance(self.reading, PartyReading):
            return "" if self.text == self._from_files else "the characters that you are importing"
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
        self.reading = read_import(self.text)
        self.signing_on.show(self.reading.characters if isinstance(self.reading, PartyReading) else [])

    def _save(self) -> None:
        self._read()
        if isinstance(self.reading, Reading):
            self._save_ship(self.reading)
        elif self.reading.characters:
            self._sign_on()

    def _save_ship(self, reading: Reading) -> None:
        """The ship editor opens in the importer's place."""
        if design := reading.design:
            path = unused_ship_file(file_stem(design.title), design.rules, own_folder())
            create(path, reading.as_toml().encode())
            self.app.close()
            self.app.open(ShipEditor(self.app, reading.as_toml(), path))
            self.app.notify(f"Saved as {path}. It is in the hangar, and Skirmish offers it under the Cepheus rules.")

    def _sign_on(self) -> None:
        news = self.signing_on.sign_on()
        self.app.close()
        if self._show_ship and self.signing_on.is_aboard:
            self._show_ship(self.signing_on.place)
        self.app.notify(news)

    def _save_button(self) -> Node:
        if isinstance(self.reading, Reading):
            label = "Save and edit"
        else:
            label = "Sign on" if self.signing_on.is_aboard else "Keep ashore"
        return button(label, label, None if self.reading.trouble else self._save, key="Enter", kind="primary")

    def view(self, room: Room) -> Node:
        focus = not (room.touch or self.text)
        typing = field(
            "text", "The text to import", self.text, self._type, longest=LARGEST_EXPORT, lines=True, focus=focus
        )
        main = text(_HOW, "dim"), restyled(typing, grow=1, height=180)
        pasted = self.app.pasted
        foot = (
            button("Paste", "Paste", partial(self._paste, pasted)) if pasted else None,
            button("Back", "Back", self.close_unless_unsaved, key="Esc"),
            self._save_button(),
        )
        reading = self.reading
        side = self._ship(reading) if isinstance(reading, Reading) else self._party(reading)
        return panes(room, "Import a ship or characters", main, side, foot=foot, width=620)

    def _party(self, reading: PartyReading) -> Child:
        return (
            _trouble(reading.trouble),
            _section("Not understood, or assumed", "thrust", reading.notes),
            self.signing_on.view(),
            _section("Taken to have no bearing on a fight", "dim", reading.of_no_bearing),
        )

    def _ship(self, reading: Reading) -> Child:
        if not reading.passages:
            return text("What is understood, and what is not, will show here.", "dim")
        return (
            _trouble(reading.trouble),
            _section("Not understood, or assumed", "thrust", reading.unread + reading.notes),
            _section("Understood", "accent", ["; ".join(passage.gave) for passage in reading.understood]),
            _section("Taken to have no bearing on a fight", "dim", list(map(str, reading.of_no_bearing))),
        )
