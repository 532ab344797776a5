"""A scenario or ship that is being edited. It stays a TOML document, so the author's comments and layout are kept."""

import tomllib
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any, Generic

import tomlkit

from game.content.reading import Place, T, plain
from game.saving import save


def _written(table: Any, part: str | int) -> str | int:
    """A key as the author spelled it."""
    return part if isinstance(part, int) else next((key for key in table if plain(key) == plain(part)), part)


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update(value)
    return table


class Draft(Generic[T]):
    """`read` checks the data. An edit that it refuses changes nothing."""

    def __init__(self, text: str, path: Path, read: Callable[[dict[str, Any], Path], T]) -> None:
        self.path, self._read, self._texts = path, read, [text]
        self.saved: str | None = text if path.exists() else None
        self._show(text)

    def _show(self, text: str) -> None:
        data = tomllib.loads(text)
        self.value, self._data = self._read(data, self.path), data

    @property
    def text(self) -> str:
        return self._texts[-1]

    @property
    def edited(self) -> bool:
        return len(self._texts) > 1

    def get(self, place: Place, default: Any = None) -> Any:
        value: Any = self._data
        try:
            for part in place:
                value = value[_written(value, part)]
        except LookupError:
            return default
        return value

    def set(self, place: Place, value: Any) -> None:
        """None removes the key or the item. An index one past the end adds an item."""
        document = tomlkit.parse(self.text)
        parent: Any = document
        for part, following in pairwise(place):
            if isinstance(key := _written(parent, part), str) and key not in parent:
                parent[key] = tomlkit.array() if isinstance(following, int) else tomlkit.inline_table()
            parent = parent[key]
        key = _written(parent, place[-1])
        if value is None:
            parent.pop(key) if isinstance(key, int) else parent.pop(key, None)
        elif isinstance(key, int) and key == len(parent):
            parent.append(_inline(value) if isinstance(parent, tomlkit.items.Array) else value)
        else:
            parent[key] = _inline(value)
        self._show(text := tomlkit.dumps(document))
        self._texts.append(text)

    def undo(self) -> None:
        self._texts.pop()
        self._show(self.text)

    def save(self) -> None:
        save(self.path, self.text.encode())
        self.saved = self.text
