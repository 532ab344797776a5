"""The ship editor, with a live picture of what the ship can do."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.content.catalogue import ship_from
from game.content.draft import Draft
from game.drawing.rect import Rect
from game.screens.app import App
from game.screens.controls import Controls
from game.screens.workshop.cepheus_pages import CepheusPages
from game.screens.workshop.editor import Editor
from game.screens.workshop.form import Form
from game.screens.workshop.ship_pages import ShipPages, TrackPages
from game.screens.workshop.vector_pages import VectorPages

_OWN_PAGES: dict[str, type[ShipPages[Any]]] = {"vector": VectorPages, "cepheus": CepheusPages}
"""Any other rule set gets its pages from the fields of its class."""


class ShipEditor(Editor):
    def __init__(self, app: App, text: str, path: Path) -> None:
        super().__init__(app, Draft(text, path, ship_from))

    @property
    def _pages(self) -> ShipPages[Any]:
        return _OWN_PAGES.get(self.draft.value.rules, TrackPages)(self)

    def draw_picture(self, ui: Controls, rect: Rect) -> None:
        ui.box(rect, ui.theme.ground)
        with ui.clipped(rect):
            self._pages.draw_portrait(ui, rect)
        ui.text(self.draft.value.title, (16, 12), 22, face="bold", width=rect.w - 32)

    def pages(self) -> dict[str, Callable[[Form], None]]:
        return self._pages.pages()
