"""Parts of the game that are imported only when they are wanted, so that a command starts quickly."""

from collections.abc import Iterator, Mapping
from functools import cache
from pkgutil import resolve_name
from typing import TypeVar

T = TypeVar("T")

_imported = cache(resolve_name)


class OnDemand(Mapping[str, T]):
    """Things by name, each given as "module:attribute". Listing the names imports nothing."""

    def __init__(self, **places: str) -> None:
        self._places = places

    def __getitem__(self, name: str) -> T:
        thing: T = _imported(self._places[name])
        return thing

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
