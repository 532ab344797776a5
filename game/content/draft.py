"""A scenario or ship that is being edited. It stays a TOML document, so the author's comments and layout are kept."""

import math
import tomllib
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any, Generic

import tomlkit
from msgspec import inspect

from game.content.reading import MistakeInAFile, Place, T, mistake_at, parse_toml, read_text, shape_of
from game.errors import Refusal
from game.saving import SavedFile
from game.words import plain, sentence_case

Changes = dict[Place, Any]


def _written(table: Any, part: str | int) -> str | int:
    """A key as the author spelled it."""
    return part if isinstance(part, int) else next((key for key in table if plain(key) == plain(part)), part)


def ended(text: str) -> str:
    """The text with a final line end, without which tomlkit would join a new table to the last line."""
    return text if text.endswith("\n") else f"{text}\n"


def inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({key: inline(each) for key, each in value.items()})
    return table


def _put(document: tomlkit.TOMLDocument, place: Place, value: Any) -> None:
    parent: Any = document
    for part, following in pairwise(place):
        if isinstance(key := _written(parent, part), str) and key not in parent:
            parent[key] = tomlkit.array() if isinstance(following, int) else tomlkit.inline_table()
        parent = parent[key]
    key = _written(parent, place[-1])
    if value is None:
        if isinstance(key, int) or key in parent:
            del parent[key]
    elif isinstance(key, int) and key == len(parent):
        parent.append(inline(value) if isinstance(parent, tomlkit.items.Array) else value)
    else:
        parent[key] = inline(value)


def _part_of(value: Any, shape: inspect.Type, part: str | int) -> tuple[Any, inspect.Type]:
    """Return a field or an item, with its type."""
    match shape:
        case inspect.StructType(fields=fields):
            field = next(field for field in fields if field.encode_name == part)
            return getattr(value, field.name), field.type
        case inspect.DictType():
            return value.get(part), shape.value_type
        case inspect.TupleType():
            return value[part], shape.item_types[int(part)]
    assert isinstance(shape, inspect.CollectionType)
    return value[part], shape.item_type


class Draft(Generic[T]):
    """A TOML file that is being edited. `read` checks each edit, and one that it refuses changes nothing."""

    def __init__(self, text: str, path: Path, read: Callable[[dict[str, Any], Path], T]) -> None:
        self._read = read
        self._file = SavedFile(path)
        self._ready: dict[str, tomlkit.TOMLDocument | None] = {}  # the text as a document, until an edit uses it up
        self._begin(text)

    @property
    def path(self) -> Path:
        return self._file.path

    def _begin(self, text: str) -> None:
        self._show(whole := ended(text))
        self._texts = [whole]
        self.saved = self._on_disk()  # None while there is no such file

    def _on_disk(self) -> str | None:
        return ended(read_text(self.path)) if self.path.exists() else None

    def _data_in(self, text: str) -> dict[str, Any]:
        try:
            return parse_toml(text)
        except tomllib.TOMLDecodeError as error:
            cause = "the editor cannot make that change in this layout. Make it in the file."
            raise mistake_at(self.path, (), cause) from error

    def _show(self, text: str) -> None:
        data = self._data_in(text)
        self.value = self._read(data, self.path)
        self._data = data

    def follow_the_file(self) -> bool:
        """Take up what was changed in the file meanwhile, unless there are edits to lose. Return whether it did."""
        if self.text != self.saved or not self._file.overtaken:
            return False
        file = SavedFile(self.path)
        self._begin(read_text(self.path))
        self._file = file
        return True

    @property
    def unsaved(self) -> bool:
        return self.edited and self.text != self.saved

    @property
    def text(self) -> str:
        return self._texts[-1]

    @property
    def edited(self) -> bool:
        return len(self._texts) > 1

    def as_read(self, place: Place) -> tuple[Any, inspect.Type]:
        """Return what a place comes to, whether or not it is written, and the type that says what it may be."""
        value: Any = self.value
        kind: type = type(value)
        shape = shape_of(kind)
        for part in place:
            value, shape = _part_of(value, shape, part)
            shape = shape.type if isinstance(shape, inspect.Metadata) else shape
        return value, shape

    def value_at(self, place: Place) -> Any:
        return self.as_read(place)[0]

    def keys_at(self, place: Place) -> list[str]:
        """Return all the keys that a table may have."""
        _, shape = self.as_read(place)
        assert isinstance(shape, inspect.StructType)
        return [field.encode_name for field in shape.fields]

    def bounds_at(self, place: Place) -> tuple[float, float]:
        """Return the least and the most that a number may be."""
        _, shape = self.as_read(place)
        number = shape.types[0] if isinstance(shape, inspect.UnionType) else shape
        assert isinstance(number, inspect.IntType | inspect.FloatType)
        return -math.inf if number.ge is None else number.ge, math.inf if number.le is None else number.le

    def get(self, place: Place, default: Any = None) -> Any:
        """Return what is written at a place."""
        value: Any = self._data
        try:
            for part in place:
                value = value[_written(value, part)]
        except LookupError:
            return default
        return value

    def read_ahead(self) -> bool:
        """Get ready for the next edit, since tomlkit is slow to read a large file. Return False if it was ready."""
        if self.text in self._ready:
            return False
        self._ready = {self.text: None}  # so that it is tried only once
        self._ready[self.text] = tomlkit.parse(self.text)
        return True

    def _text_after(self, changes: Changes) -> str:
        """Return the text as an edit would leave it. Some drafts add whatever must change along with it."""
        document = self._ready.pop(self.text, None) or tomlkit.parse(self.text)
        for place, value in changes.items():
            _put(document, place, value)
        return tomlkit.dumps(document)

    def set(self, place: Place, value: Any) -> None:
        """Change one value. None removes the key or item, and an index one past the end adds an item."""
        self.rewrite(self._text_after({place: value}))

    def enter(self, place: Place, value: Any) -> None:
        """Change a value for someone at a form."""
        if value == "" and getattr(self.as_read(place)[1], "min_length", 0):
            raise Refusal("That cannot be left blank.")
        outer, shape = self.as_read(place[:-1])
        if isinstance(shape, inspect.TupleType):  # it is written whole, since the file may have left it out
            value = [value if index == place[-1] else old for index, old in enumerate(outer)]
            place = place[:-1]
        self.enter_all({place: value})

    def enter_all(self, changes: Changes) -> None:
        """Make some changes as one edit. A mistake is the player's and not the file's, so no file is named."""
        try:
            self.rewrite(self._text_after(changes))
        except MistakeInAFile as mistake:
            if mistake.source != self.path:
                raise
            raise Refusal(sentence_case(mistake.detail)) from mistake

    def rewrite(self, text: str) -> None:
        """Change the whole text, as one edit."""
        self._show(whole := ended(text))
        self._texts.append(whole)

    def undo(self) -> None:
        self._texts.pop()
        self._show(self.text)

    def save_copy(self) -> None:
        """Go on in a new file beside the old one, which is left as it is."""
        self._file.go_on_in_a_copy(self.text.encode())
        self.saved = self.text

    def save(self) -> None:
        """Raise Overtaken if something else has changed the file since it was read or saved."""
        self._file.write(self.text.encode())
        self.saved = self.text
