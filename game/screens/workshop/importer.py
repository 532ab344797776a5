"""Importing a Cepheus ship: its text on the left, and how that was read on the right."""

from functools import partial
from pathlib import Path

from game.content.catalogue import own_folder
from game.content.importing import LONGEST_TEXT, read_ship, ship_text
from game.drawing.fonts import Face
from game.drawing.rect import Rect
from game.drawing.theme import Colour
from game.fleet.hangar import unused_ship_file
from game.saving import create, create_unused, file_stem
from game.screens.app import App
from game.screens.controls import Controls, DrawnScreen, Row, Spot
from game.screens.workshop.editor import close_unless_unsaved
from game.screens.workshop.ship import ShipEditor
from game.ui.textbox import TextBox

PAUSE = 0.15  # seconds without typing, after which the text is read again
_HOW = (
    "Paste or drop a paragraph, a stat block, a table or a twodsix export. Correct the text, and the reading follows."
)


class Importer(DrawnScreen):
    def __init__(self, app: App, text: str = "") -> None:
        super().__init__(app)
        self.box = TextBox(
            text, longest=LONGEST_TEXT, multiline=True, on_paste=partial(ship_text, source="The clipboard")
        )
        self.box.edited.move_to(0)
        self.reading = read_ship(text)
        self._read_text = self._typed_text = text
        self._saved_text = ""
        self._still = 0.0
        self._scrolled = 0.0

    @property
    def unsaved(self) -> str:
        return "the ship that you are importing" if self.box.text.strip() and self.box.text != self._saved_text else ""

    def rescue(self) -> Path:
        return create_unused(own_folder(), "import-rescued", ".txt", self.box.text.encode())

    def update(self, seconds: float) -> bool:
        if self.box.text == self._read_text:
            return False
        self._still = self._still + seconds if self.box.text == self._typed_text else 0
        self._typed_text = self.box.text
        if self._still >= PAUSE:
            self._read()
        return True

    def _read(self) -> None:
        self._read_text = self.box.text
        self.reading = read_ship(self.box.text)

    def _save(self) -> None:
        """Save the ship, and open it in the ship editor."""
        self._read()
        if design := self.reading.design:
            path = unused_ship_file(file_stem(design.title), design.rules)
            create(path, self.reading.as_toml().encode())
            self._saved_text = self.box.text
            self.app.open(ShipEditor(self.app, self.reading.as_toml(), path))
            self.app.notify(f"Saved as {path}. It is in the hangar, and Skirmish offers it under the Cepheus rules.")

    def _scroll(self, notches: float) -> None:
        self._scrolled -= 48 * notches

    def draw(self, ui: Controls) -> None:
        page = Rect(0, 0, min(ui.area.w - 48, 1400), ui.area.h - 40)
        page = Rect.at(ui.area.center, page.size, "center")
        ui.box(ui.area, ui.theme.ground)
        ui.text("Import a Cepheus ship", page.topleft, 24, face="bold")
        ui.text(_HOW, (page.x, page.y + 36), 14, ui.theme.dim, width=page.w)
        halves = Row(Rect(page.x, page.y + 68, page.w, page.h - 120))
        self.box.draw(ui, halves.take(page.w * 0.48, 16))
        self._draw_reading(ui, halves.rest)
        foot = Row(Rect(page.x, page.bottom - 40, page.w, 40))
        ui.button(foot.take(110), "Paste", self.box.paste, tip="From the clipboard. Ctrl+V does the same.")
        ui.button(foot.take_last(170), "Save and edit", self._save if self.reading.design else None, style="primary")
        ui.button(foot.take_last(110), "Back", partial(close_unless_unsaved, self), key="Esc")

    def _lines(self, ui: Controls) -> list[tuple[str, float, Colour, bool]]:
        """The lines to show, each with its size, its colour and whether it is a heading."""
        reading = self.reading
        theme = ui.theme
        if not self._read_text.strip():
            return [("What is understood, and what is not, will show here.", 14, theme.dim, False)]
        lines = []
        if reading.trouble:
            lines.append((f"This cannot be saved yet: {reading.trouble}", 15.0, theme.danger, True))
        if doubts := reading.unread + reading.notes:
            lines.append(("Not understood, or assumed", 15, theme.thrust, True))
            lines += [(doubt, 13, theme.ink, False) for doubt in doubts]
        if understood := reading.understood:
            lines.append(("Understood", 15, theme.accent, True))
            lines += [("; ".join(each.gave), 13, theme.ink, False) for each in understood]
        if passed_over := reading.of_no_bearing:
            lines.append(("Taken to have no bearing on a fight", 15, theme.dim, True))
            lines += [(str(each), 12, theme.dim, False) for each in passed_over]
        return lines

    def _draw_reading(self, ui: Controls, rect: Rect) -> None:
        ui.box(rect, ui.theme.panel, ui.theme.edge, 6)
        ui.spot(Spot(rect, wheel=lambda notches: self._scroll(notches)))
        ui.keys["PgUp"] = lambda: self._scroll(5)
        ui.keys["PgDn"] = lambda: self._scroll(-5)
        inside = rect.inflate(-28, -12)
        lines = self._lines(ui)
        heights = [
            ui.measure(text, size, "bold" if heading else "regular", inside.w)[1] + (14 if heading else 4)
            for text, size, _, heading in lines
        ]
        self._scrolled = max(0, min(self._scrolled, sum(heights) - inside.h))
        bottom = inside.y - self._scrolled
        with ui.clipped(inside):
            for (text, size, colour, heading), height in zip(lines, heights, strict=True):
                bottom += height
                face: Face = "bold" if heading else "regular"
                ui.text(text, (inside.x, bottom - 2), size, colour, face, "bottomleft", inside.w, wrap=True)
        if sum(heights) > inside.h:
            share = rect.h / sum(heights)
            ui.box(Rect(rect.right - 6, rect.y + share * self._scrolled, 3, share * inside.h), ui.theme.faint)
