"""The frame of an editor."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from game.content.catalogue import own_folder
from game.content.draft import Draft
from game.content.reading import Place
from game.drawing.rect import Rect
from game.errors import BadFile
from game.saving import Overtaken, create_unused
from game.screens.app import App, Screen
from game.screens.controls import Action, Controls, DrawnScreen, Row, Spot
from game.screens.dialogs import Question
from game.screens.workshop.form import PANEL, Form

LOOK_SECONDS = 0.5


def close_unless_unsaved(screen: Screen) -> None:
    """Close the top screen, but ask first if its work would be lost."""
    if screen.unsaved:
        screen.app.confirm(screen.unsaved, screen.app.close)
    else:
        screen.app.close()


class Editor(DrawnScreen):
    """A picture on the left, and pages of a form on the right."""

    def __init__(self, app: App, draft: Draft[Any]) -> None:
        super().__init__(app)
        self.draft = draft
        self.page = 0
        self._since_look = 0.0  # seconds since the file was last checked for changes
        self._trouble = ""  # why the file cannot be read, if another program has broken it
        self.items: dict[Place, int] = {}  # which item of each list is open

    def draw_picture(self, ui: Controls, rect: Rect) -> None:
        raise NotImplementedError

    def pages(self) -> dict[str, Callable[[Form], None]]:
        """What fills each page."""
        raise NotImplementedError

    def actions(self) -> dict[str, Action]:
        return {}

    def open_item(self, form: Form, noun: str, place: Place, count: int, new: dict[str, Any] | None) -> int | None:
        """The rows that add to a list, remove from it and step through it. Return the item that is open."""
        item = self.items.get(place, 0) % max(1, count)
        remove = partial(self.draft.set, (*place, item), None) if count else None
        add = {f"Add {'an' if noun[0] in 'aeiou' else 'a'} {noun}": partial(self.add_item, place, count, new)}
        form.buttons((add if new else {}) | {"Remove": remove})
        if count:
            form.one_in(noun.capitalize(), item, count, partial(self.items.__setitem__, place))
        return item if count else None

    def add_item(self, place: Place, count: int, new: object) -> None:
        self.draft.set((*place, count), new)
        self.items[place] = count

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
        self.app.notify(f"Saved '{self.title}' as {self.draft.path}")

    def draw(self, ui: Controls) -> None:
        panel = Rect(ui.area.right - PANEL, 0, PANEL, ui.area.h)
        pages = self.pages()
        self.draw_picture(ui, Rect(0, 0, panel.x, panel.h))
        ui.box(panel, ui.theme.panel)
        ui.spot(Spot(panel))
        inside = panel.inflate(-24, -24)
        form = Form(self.app, self.ui, self.draft)
        tabs = {page: number for number, page in enumerate(pages)}
        ui.choice(Row(Rect.at(inside.topleft, (inside.w, 30))), "Page", tabs, self.page, partial(setattr, self, "page"))
        list(pages.values())[self.page](form)
        form.draw(ui, Rect(inside.x, inside.y + 44, inside.w, inside.h - 86))
        foot = Row(Rect(inside.x, inside.bottom - 34, inside.w, 34))
        undo, *others, close, save = foot.share([999] * (3 + len(self.actions())), 4)
        ui.button(undo, "Undo", self.draft.undo if self.draft.edited else None, key="Backspace")
        for place, (label, action) in zip(others, self.actions().items(), strict=True):
            ui.button(place, label, action)
        ui.button(close, "Close", partial(close_unless_unsaved, self), key="Esc")
        ui.button(save, "Save", self._save if self.draft.text != self.draft.saved else None, style="primary")
