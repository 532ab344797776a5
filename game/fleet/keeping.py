"""Writes the survivors of a battle as ship files, each with its class and its condition."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from msgspec.structs import replace

from game.content.catalogue import AnyScenario, built_in_classes, file_called, find, load_ship, toml_files
from game.content.draft import ended, inline
from game.content.reading import read_text
from game.engine.board import Board, Status
from game.engine.condition import Condition, as_in_a_file
from game.engine.scenario import ShipClass
from game.errors import BadFile
from game.rules import RULE_SETS
from game.saving import Batch, SavedFile, safe_stem
from game.words import plain

RETIRED = "retired"  # the folder for ships that have left the one above it


class ShipFile(NamedTuple):
    file: SavedFile
    text: str

    @property
    def path(self) -> Path:
        return self.file.path


class Home(NamedTuple):
    """The file that a ship came from."""

    file: SavedFile
    has_changed: bool  # since the battle began


def survivors(board: Board[Any]) -> list[int]:
    """All but those that were destroyed, or that the referee took away."""
    return [
        index
        for index, ship in enumerate(board.ships)
        if ship.status is not Status.DESTROYED and (ship.status is not Status.REMOVED or ship.departure)
    ]


def with_condition(text: str, condition: Condition) -> str:
    """A ship file with another condition, and all else as its author left it. Each person has a line."""
    document = tomlkit.parse(ended(text))
    for key in [key for key in document if plain(key) == "condition"]:
        del document[key]
    data = as_in_a_file(condition)
    people = data.pop("people", [])
    table = tomlkit.table()
    table.update({key: inline(value) for key, value in data.items()})
    if people:
        table["people"] = lines = tomlkit.array().multiline(True)
        lines.extend(map(inline, people))
    document["condition"] = table
    return tomlkit.dumps(document)


def class_text(design: ShipClass) -> str:
    return tomlkit.dumps({"title": design.title, "rules": design.rules} | as_in_a_file(design))


def stems_in_use(folder: Path) -> list[str]:
    """A retired ship keeps its file's name, so that no other takes its place in the scenarios that name it."""
    return [*toml_files(folder), *toml_files(folder / RETIRED)]


def unused_stem(name: str, rules: str, taken: Iterable[str]) -> str:
    """A file's name for a ship, which no system refuses and which names no other class."""
    stem = safe_stem(name)
    known = set(map(plain, [*taken, *built_in_classes(rules)]))
    stems = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    return next(each for each in stems if plain(each) and plain(each) not in known)


def _home_in(path: Path, set_out: ShipClass) -> Home | None:
    """None if the file holds another ship by now: one of another class, or none that can be read."""
    with suppress(BadFile):
        file = SavedFile(path)
        now = load_ship(path, set_out.rules)
        if now.condition and replace(now, condition=None) == replace(set_out, condition=None):
            return Home(file, now.condition != set_out.condition)
    return None


class Keeping:
    """The files that would keep some ships of a battle in a folder. Nothing is written until `write` is called."""

    def __init__(self, scenario: AnyScenario, board: Board[Any], folder: Path) -> None:
        self.rules = RULE_SETS[scenario.rules]
        self.board = board
        self.classes = scenario.classes
        self.folder = folder
        self.there = toml_files(folder)
        self.homes: dict[int, Home] = {}  # of the first ship of the battle that came from each file
        met = set()
        for index, (_, entry) in enumerate(scenario.entries()):
            set_out = self.classes[entry.ship_class]
            path = file_called(entry.ship_class, self.there)
            if set_out.condition and path and path not in met and (home := _home_in(path, set_out)):
                self.homes[index] = home
                met.add(path)

    def files(self, ships: Collection[int], going_home: Collection[int], *, beside_others: bool) -> list[ShipFile]:
        """Those that are `going_home` go back to their own files, and the rest get new ones.

        `beside_others`, a new file gets a name that no file there has. The files of any craft come last.
        """
        taken = stems_in_use(self.folder) if beside_others else [home.file.path.stem for home in self.homes.values()]
        files = []
        for index in ships:
            ship = self.board.ships[index]
            self.rules.upkeep.refit(self.board, index)
            condition = self.rules.upkeep.condition(self.board, index)
            if index in going_home:
                file = self.homes[index].file
                files.append(ShipFile(file, with_condition(read_text(file.path), condition)))
                continue
            taken.append(stem := unused_stem(ship.name, self.rules.name, taken))
            if not ship.identity or file_called(ship.identity, self.there):
                condition = replace(condition, id=stem)
            file = SavedFile(find(stem, self.there) or self.folder / f"{stem}.toml")
            files.append(ShipFile(file, with_condition(class_text(ship.design), condition)))
        return files + self._craft_files(ships)

    def _craft_files(self, ships: Iterable[int]) -> list[ShipFile]:
        """Of the classes that the ships carry, and that could not otherwise be found from the folder."""
        wanted = [name for index in ships for name in self.board.ships[index].design.craft]
        built_in = built_in_classes(self.rules.name)
        files = {}
        for name in wanted:
            design = self.classes[name]
            if name not in files and not file_called(name, self.there) and find(name, built_in) != design:
                stem = safe_stem(name.removesuffix(".toml"))
                files[name] = ShipFile(SavedFile(self.folder / f"{stem}.toml"), class_text(design))
                wanted += design.craft
        return list(files.values())


def write(files: Iterable[ShipFile]) -> Batch:
    """Write all of the files or none. The result can undo it."""
    return Batch({each.file: each.text.encode() for each in files})
