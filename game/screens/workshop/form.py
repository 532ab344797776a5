"""The lines of an editor's form. Each changes one place in a draft, within what the type of that place allows."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import inspect

from game.content.draft import Draft
from game.content.reading import Place
from game.errors import Refusal
from game.screens import forms
from game.screens.app import App
from game.space.plot import HEXSIDES
from game.ui.nodes import Node
from game.ui.widgets import Child, button, row
from game.words import sentence_case

PLACE = "Place, to SE", "Place, to S"
_LISTS_OF_NUMBERS = {
    "position": PLACE,
    "velocity": ("Speed, to SE", "Speed, to S"),
    "sideslip": tuple(f"Sideslip {hexside}" for hexside in HEXSIDES),
    "hits": ("Hits to disable", "Hits to destroy"),
    "ranges": ("Short range", "Medium range", "Long range"),
}


def _label_of(key: str) -> str:
    return key.upper() if key in ("ai", "ecm") else sentence_case(key.replace("_", " "))


class Form:
    def __init__(self, app: App, draft: Draft[Any], steps: Mapping[str, int] | None = None) -> None:
        """The minus and the plus change a number by 1, unless `steps` has its key or that of its table."""
        self.app = app
        self.draft = draft
        self._steps = steps or {}
        self._opened: dict[Place, int] = {}  # which item of each list is open

    def line(self, label: str, place: Place) -> Child:
        """Return whatever suits the type of a place. A table has a line for each key, and a list of tables has none."""
        now, shape = self.draft.as_read(place)
        match shape:
            case inspect.BoolType():
                return forms.switch(label, now, partial(self.draft.enter, place))
            case inspect.LiteralType(values=values):
                return self.pick(label, place, values)
            case inspect.IntType() | inspect.FloatType():
                return self.number(label, place)
            case inspect.StrType(max_length=longest) if longest:
                return forms.words(label, now, partial(self.draft.enter, place), longest)
            case inspect.TupleType() if labels := _LISTS_OF_NUMBERS.get(str(place[-1])):
                return self.numbers(labels, place)
            case inspect.StructType():
                keys = self.draft.keys_at(place)
                return [self.line(f"{label} {key.replace('_', ' ')}", (*place, key)) for key in keys]
            case inspect.DictType(key_type=inspect.LiteralType(values=keys), value_type=inspect.IntType()):
                return [self.number(f"{label}, {key}", (*place, str(key))) for key in keys]
            case inspect.VarTupleType(item_type=inspect.LiteralType(values=keys)):
                return [self._member(place, str(key)) for key in keys]
        return None

    def _member(self, place: Place, word: str) -> Node:
        """Return a switch that puts a word in a list, or takes it out."""
        now = self.draft.value_at(place)
        others = [each for each in now if each != word]

        def turn(is_on: bool) -> None:
            self.draft.enter(place, [*others, word] if is_on else others)

        return forms.switch(_label_of(word), word in now, turn)

    def lines(self, place: Place, *keys: str, but: Sequence[str] = ()) -> Child:
        """Return the lines for some keys of a table, or else for all of them."""
        return [self.line(_label_of(key), (*place, key)) for key in keys or self.draft.keys_at(place) if key not in but]

    def pick(self, label: str, place: Place, options: Sequence[object]) -> Node:
        return forms.one_of(self.app, label, self.draft.value_at(place), options, partial(self.draft.enter, place))

    def number(self, label: str, place: Place, usual: float = 0) -> Node:
        """It shows what is `usual` while the place has no value."""
        now = self.draft.value_at(place)
        enter = partial(self.draft.enter, place)
        step = next((self._steps[key] for key in self._steps if key in place), 1)
        return forms.figure(label, usual if now is None else now, enter, self.draft.bounds_at(place), step)

    def numbers(self, labels: Sequence[str], place: Place) -> Child:
        return [self.number(label, (*place, index)) for index, label in enumerate(labels)]

    def number_or(self, blank: str, label: str, place: Place) -> Node:
        """Return a line for a number that may be left out. It then reads `blank`."""

        def enter(words: str) -> None:
            if not (words.isdecimal() or words.casefold() in ("", blank)):
                raise Refusal(f"{label} is a whole number, or '{blank}'.")
            self.draft.enter(place, int(words) if words.isdecimal() else None)

        now = self.draft.value_at(place)
        return forms.words(label, blank if now is None else str(now), enter, 12)

    def numbered(self, label: str, names: Sequence[str], now: int, choose: Callable[[int], object]) -> Node:
        """Return a choice among things that may share a name."""
        labels = [f"{number}. {sentence_case(name)}" for number, name in enumerate(names, 1)]
        return forms.one_of(self.app, label, now, range(len(names)), choose, lambda index: (labels[index], ""))

    def add(self, place: Place, item: object) -> Place:
        """Add an item to a list and open it. Return its place."""
        index = len(self.draft.value_at(place))
        self.draft.enter((*place, index), item)
        self._open(place, index)
        return *place, index

    def _open(self, place: Place, index: int) -> None:
        self._opened[place] = index

    def items(self, noun: str, place: Place, names: Sequence[str], lines_of: Callable[[Place], Child]) -> Child:
        """Return a choice of a list's items, the lines of the open one, and a button that removes it."""
        if not names:
            return None
        index = min(self._opened.get(place, 0), len(names) - 1)
        return (
            self.numbered(noun.capitalize(), names, index, partial(self._open, place)),
            lines_of((*place, index)),
            row(button(f"Remove {noun}", f"Remove this {noun}", partial(self.draft.enter, (*place, index), None))),
        )
