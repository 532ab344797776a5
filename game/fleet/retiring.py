"""Taking a ship out of the Hangar, and bringing it back."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from game.content.catalogue import file_called, find, own_folder, toml_files
from game.content.reading import look_up, read_toml
from game.errors import BadFile
from game.fleet.keeping import RETIRED
from game.saving import move
from game.words import plain


def retire(path: Path) -> Path:
    """Move a ship's file out of the hangar, and return where it now is."""
    return move(path, path.parent / RETIRED, path.stem)


def retired_files() -> list[Path]:
    return list(toml_files(own_folder() / RETIRED).values())


def bring_back(path: Path) -> Path:
    return move(path, own_folder(), path.stem)


def _classes_in(data: object, key: str = "") -> Iterator[str]:
    """Yield each class that a scenario, a lesson, a campaign or a carrier names. An objective names only ships."""
    match data:
        case str() if key in ("class", "ships"):
            yield data
        case dict() if key == "craft":
            yield from data
        case dict() if key != "objectives":
            for inner, value in data.items():
                yield from _classes_in(value, plain(inner))
        case list():
            for each in data:
                yield from _classes_in(each, key)


def needing(ship: Path) -> list[str]:
    """Return the titles of the files beside a ship's that take a class from it."""
    files = toml_files(ship.parent)
    titles = []
    for path in files.values():
        with suppress(BadFile):
            data = read_toml(path)
            own = look_up(data, "classes")
            names = (name for name in set(_classes_in(data)) if not (isinstance(own, dict) and find(name, own)))
            if path != ship and any(file_called(name, files) == ship for name in names):
                titles.append(str(look_up(data, "title", path.name)))
    return titles
