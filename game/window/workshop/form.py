"""The frame of an editor, and the rows of its form. Each row edits one place in a draft."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pygame import FRect

from game.content.draft import Draft
from game.content.reading import Place, plain
from game.window.app import App, Screen
from game.window.controls import Action, Controls, Row, Spot
from game.window.screens.dialogs import Question, TextQuestion

PANEL, PITCH = 340, 30


class Rows:
    def __init__(self, ui: Controls, rect: FRect) -> None:
        self.ui, self.rect = ui, rect

    def row(self, label: str = "") -> Row:
        row = Row(FRect(self.rect.topleft, (self.rect.w, PITCH - 4)))
        self.rect = self.rect.move(0, PITCH)
        if label:
            self.ui.text(label, row.take(118).midleft, 13, self.ui.theme.dim, anchor="midleft", width=118)
        return row

    def buttons(self, actions: dict[str, Action | None]) -> None:
        for (label, action), place in zip(actions.items(), self.row().share([999] * len(actions), 4), strict=True):
            self.ui.button(place, label, action, size=13)

    def between(self, label: str, shown: object, before: Action, after: Action) -> None:
        row = self.row(label)
        self.ui.button(row.take(28), "‹", before, name=f"Less {label}")
        self.ui.button(row.take_last(28), "›", after, name=f"More {label}")
        self.ui.text(str(shown), row.rest.center, 13, anchor="center", width=row.rest.w)


class Form(Rows):
    def __init__(self, app: App, ui: Controls, draft: Draft[Any], rect: FRect) -> None:
        super().__init__(ui, rect)
        self.app, self.draft = app, draft

    def number(self, label: str, place: Place, now: int | None, step: int = 1, none_below: int | None = None) -> None:
        """With `none_below`, going under it removes the key."""
        less = None if none_below is not None and (now or 0) - step < none_below else (now or 0) - step
        more = (none_below or 0) if now is None else now + step
        self.between(
            label,
            "none" if now is None else now,
            partial(self.draft.set, place, less),
            partial(self.draft.set, place, more),
        )

    def figures(self, labels: Sequence[str], place: Place, now: Sequence[int], step: int = 1) -> None:
        """The numbers of one list."""
        for n, label in enumerate(labels):
            less, more = ([each + way * step * (m == n) for m, each in enumerate(now)] for way in (-1, 1))
            self.between(label, now[n], partial(self.draft.set, place, less), partial(self.draft.set, place, more))

    def pick(self, label: str, place: Place, now: Any, options: Sequence[Any]) -> None:
        n = next((n for n, each in enumerate(options) if plain(str(each)) == plain(str(now))), 0)
        less, more = (partial(self.draft.set, place, options[(n + way) % len(options)]) for way in (-1, 1))
        self.between(label, {True: "on", False: "off", None: "none"}.get(now, now), less, more)

    def words(self, label: str, place: Place, now: str) -> None:
        asking = TextQuestion(self.app, label, now, partial(self.draft.set, place))
        self.ui.button(self.row(label).rest, now or "none", partial(self.app.open, asking), size=13, name=label)


class Editor(Screen):
    """A picture on the left, and pages of a form on the right."""

    pages: tuple[str, ...] = ()

    def __init__(self, app: App, draft: Draft[Any]) -> None:
        super().__init__(app)
        self.draft, self.page = draft, self.pages[0]

    def draw_picture(self, ui: Controls, rect: FRect) -> None:
        raise NotImplementedError

    def fill(self, form: Form) -> None:
        raise NotImplementedError

    def actions(self) -> dict[str, Action]:
        return {}

    def _save(self) -> None:
        self.draft.save()
        self.app.notify(f"Saved {self.draft.path}")

    def _leave(self) -> None:
        if self.draft.edited and self.draft.text != self.draft.saved:
            self.app.open(
                Question(self.app, "Leave without saving?", "Your changes will be lost.", "Leave", self.app.close)
            )
        else:
            self.app.close()

    def draw(self, ui: Controls) -> None:
        panel = FRect(ui.area.right - PANEL, 0, PANEL, ui.area.h)
        self.draw_picture(ui, FRect(0, 0, panel.x, panel.h))
        ui.box(panel, ui.theme.panel)
        ui.spot(Spot(panel))
        inside = panel.inflate(-24, -24)
        ui.choice(
            Row(FRect(inside.topleft, (inside.w, 30))),
            "Page",
            {page: page for page in self.pages},
            self.page,
            partial(setattr, self, "page"),
        )
        self.fill(Form(self.app, ui, self.draft, inside.move(0, 44)))
        if actions := self.actions():
            Rows(ui, FRect(inside.x, inside.bottom - 68, inside.w, 0)).buttons(dict(actions))
        foot = Row(FRect(inside.x, inside.bottom - 34, inside.w, 34))
        ui.button(foot.take(100), "Undo", self.draft.undo if self.draft.edited else None, key="Backspace")
        ui.button(foot.take(100), "Save", self._save if self.draft.text != self.draft.saved else None, style="primary")
        ui.button(foot.rest, "Close", self._leave, key="Esc")
