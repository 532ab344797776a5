"""What a rule set gives the ship editor: the pages of its form, and a portrait of the class."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from msgspec import Struct

from game.drawing.rect import Rect
from game.drawing.sprites import draw_hull
from game.engine.scenario import ShipClass
from game.folders import asset
from game.rules.bands.sheets import SimpleClass
from game.screens.controls import Controls
from game.screens.workshop.editor import Editor
from game.screens.workshop.form import Form

C = TypeVar("C", bound=ShipClass)
Pages = dict[str, Callable[[Form], None]]

_NEW_ITEMS: dict[str, tuple[str, dict[str, Any]]] = {
    "crew": ("member", {"station": "gunnery"}),
    "weapons": ("weapon", {"name": "Cannon", "damage": 4}),
}


class ShipPages(Generic[C]):
    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.design: C = editor.draft.value

    def pages(self) -> Pages:
        raise NotImplementedError

    def draw_portrait(self, ui: Controls, rect: Rect) -> None:
        raise NotImplementedError

    def plain_fields(self, form: Form, but: tuple[str, ...]) -> None:
        form.fields((), self.design, but=("silhouette", *but))
        form.pick("Silhouette", ("silhouette",), self.design.silhouette, list(asset("silhouettes")))

    def draw_large_hull(self, ui: Controls, rect: Rect) -> None:
        draw_hull(ui, (rect.centerx, 150), self.design.silhouette, 90, 60, ui.theme.side(0))


class TrackPages(ShipPages[SimpleClass]):
    """For a class of damage tracks: a page for its plain fields, one for its tables, and one for each list."""

    def pages(self) -> Pages:
        design = self.design
        keys = (key for key in design.__struct_fields__ if key != "condition")  # which the hangar edits
        tables = [key for key in keys if isinstance(getattr(design, key), Struct)]
        pages: Pages = {"Ship": partial(self.plain_fields, but=tuple(tables))}
        if tables:
            pages["Fittings"] = partial(self._tables, tables)
        for key in _NEW_ITEMS:
            if isinstance(getattr(design, key, None), tuple):
                pages[key.capitalize()] = partial(self._list, key)
        return pages

    def _tables(self, keys: list[str], form: Form) -> None:
        for key in keys:
            form.heading(key.upper() if len(key) < 3 else key.capitalize())
            form.fields((key,), getattr(self.design, key))

    def _list(self, key: str, form: Form) -> None:
        items = getattr(self.design, key)
        noun, new = _NEW_ITEMS[key]
        if (item := self.editor.open_item(form, noun, (key,), len(items), new)) is not None:
            form.fields((key, item), items[item])

    def draw_portrait(self, ui: Controls, rect: Rect) -> None:
        self.draw_large_hull(ui, rect)
        tracks = ", ".join(f"{name} {most}" for name, most in self.design.tracks.items()).capitalize()
        for number, line in enumerate([tracks, *self.design.particulars]):
            ui.text(line, (rect.centerx, 260 + 30 * number), 14, anchor="center", width=rect.w - 32)
