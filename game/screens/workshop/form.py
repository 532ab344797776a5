"""The rows of a form. In an editor, each row changes one place in a draft."""

import math
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct, inspect

from game.content.draft import Draft
from game.content.reading import Place, shape_of, typed
from game.drawing.rect import Rect
from game.errors import Refusal
from game.screens.app import App
from game.screens.controls import Action, Controls, Row
from game.screens.dialogs import Option, Picker, TextQuestion
from game.words import plain

T = TypeVar("T")
PANEL = 360
PITCH = 30
LABEL = 122


def _in_words(value: object) -> tuple[str, str]:
    """A label, and no tooltip."""
    if isinstance(value, bool):
        return "on" if value else "off", ""
    return "none" if value is None else str(value), ""


class Rows:
    """Rows are gathered and then drawn, so that many can close up to fit."""

    def __init__(self, app: App, ui: Controls) -> None:
        self.app = app
        self.ui = ui
        self._rows: list[tuple[str, Callable[[Row], object]]] = []

    def draw(self, ui: Controls, rect: Rect) -> None:
        pitch = min(PITCH, rect.h / max(1, len(self._rows)))
        for number, (label, fill) in enumerate(self._rows):
            row = Row(Rect(rect.x, rect.y + pitch * number, rect.w, pitch - 3))
            if label:
                ui.text(label, row.take(LABEL).midleft, 13, ui.theme.dim, anchor="midleft", width=LABEL)
            fill(row)

    def heading(self, text: str) -> None:
        self._rows.append(
            ("", lambda row: self.ui.text(text, row.rest.midleft, 13, None, "bold", "midleft", row.rest.w))
        )

    def button(self, label: str, shown: str, action: Action) -> None:
        self._rows.append((label, lambda row: self.ui.button(row.rest, shown, action, size=13, name=label)))

    def buttons(self, actions: dict[str, Action | None]) -> None:
        def fill(row: Row) -> None:
            for (label, action), place in zip(actions.items(), row.share([999] * len(actions), 4), strict=True):
                self.ui.button(place, label, action, size=13)

        self._rows.append(("", fill))

    def between(self, label: str, shown: object, before: Action, after: Action, middle: Action | None = None) -> None:
        def fill(row: Row) -> None:
            self.ui.button(row.take(24, 2), "‹", before, name=f"Less {label}")
            self.ui.button(row.take_last(24, 2), "›", after, name=f"More {label}")
            if middle:
                self.ui.button(row.rest, str(shown), middle, size=13, name=label)
            else:
                self.ui.text(str(shown), row.rest.center, 13, anchor="center", width=row.rest.w)

        self._rows.append((label, fill))

    def one_of(
        self,
        label: str,
        now: T,
        options: Sequence[T],
        choose: Callable[[T], object],
        describe: Callable[[T], tuple[str, str]] = _in_words,
    ) -> None:
        """Step through the options, or open the list of them. `describe` gives a label and a tooltip."""
        at = next((n for n, each in enumerate(options) if plain(str(each)) == plain(str(now))), 0)
        less, more = (partial(choose, options[(at + way) % len(options)]) for way in (-1, 1))

        def open_list() -> None:
            self.app.open(Picker(self.app, label, [Option(*describe(each), partial(choose, each)) for each in options]))

        self.between(label, describe(now)[0], less, more, open_list)

    def figure(
        self, label: str, now: float, choose: Callable[[float], object], within: tuple[float, float], step: float = 1
    ) -> None:
        """Step through the figures, or type one. An infinite one is endless."""
        least, most = within

        def take(text: str) -> None:
            figure = typed(text, float, label)
            if not least <= figure <= most:
                raise Refusal(f"{label} is from {least:,.0f} to {most:,.0f}.")
            choose(int(figure) if figure.is_integer() else figure)

        shown = "" if now == math.inf else f"{now:.10g}"
        less, more = (partial(choose, max(least, min(most, round(now + way * step, 6)))) for way in (-1, 1))
        self.between(
            label, shown or "endless", less, more, partial(self.app.open, TextQuestion(self.app, label, shown, take))
        )

    def one_in(self, label: str, now: int, count: int, choose: Callable[[int], object]) -> None:
        self.between(label, f"{now + 1} of {count}", *(partial(choose, (now + way) % count) for way in (-1, 1)))


class Form(Rows):
    def __init__(self, app: App, ui: Controls, draft: Draft[Any]) -> None:
        super().__init__(app, ui)
        self.draft = draft

    def number(self, label: str, place: Place, now: int | None, step: int = 1, none_below: int | None = None) -> None:
        """With `none_below`, going under it removes the key."""
        less = None if none_below is not None and (now or 0) - step < none_below else (now or 0) - step
        more = (none_below or 0) if now is None else now + step
        self.between(label, _in_words(now)[0], *(partial(self.draft.set, place, each) for each in (less, more)))

    def figures(self, labels: Sequence[str], place: Place, now: Sequence[int], step: int = 1) -> None:
        """A row for each number of a list."""
        for n, label in enumerate(labels):
            less = [*now[:n], now[n] - step, *now[n + 1 :]]
            more = [*now[:n], now[n] + step, *now[n + 1 :]]
            self.between(label, now[n], partial(self.draft.set, place, less), partial(self.draft.set, place, more))

    def pick(self, label: str, place: Place, now: Any, options: Sequence[Any]) -> None:
        self.one_of(label, now, options, partial(self.draft.set, place))

    def words(self, label: str, place: Place, now: str, longest: int = 60) -> None:
        asking = TextQuestion(self.app, label, now, partial(self.draft.set, place), longest)
        self.button(label, " ".join(now.split()) or "none", partial(self.app.open, asking))

    def fields(self, place: Place, table: Struct, but: Collection[str] = (), prefix: str = "") -> None:
        """A row for each plain field of a table, as its type describes it."""
        for field in _fields_of(type(table)):
            key = field.encode_name
            if key in but:
                continue
            now = getattr(table, field.name)
            kind = field.type
            label = (prefix + key.replace("_", " ")).capitalize()
            here = (*place, key)
            match kind.type if isinstance(kind, inspect.Metadata) else kind:
                case inspect.BoolType():
                    self.pick(label, here, now, (False, True))
                case inspect.LiteralType(values=values):
                    self.pick(label, here, now, values)
                case inspect.IntType():
                    self.number(label, here, now)
                case inspect.StrType(max_length=longest) if longest:
                    self.words(label, here, now, longest)
                case inspect.StructType():
                    self.fields(here, now)


def _fields_of(kind: type[Struct]) -> tuple[inspect.Field, ...]:
    shape = shape_of(kind)
    assert isinstance(shape, inspect.StructType)
    return shape.fields
