"""Writes the survivors of a battle as ship files, each with its class and its condition."""

from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from msgspec.structs import replace

from game.content.catalogue import built_in_classes, find, own_ships, toml_files
from game.content.draft import ended, inline
from game.content.reading import read_text
from game.engine.board import Board, Status
from game.engine.condition import Condition, as_in_a_file
from game.engine.ruleset import RuleSet
from game.engine.scenario import ShipClass
from game.saving import create, safe_stem
from game.words import plain


class ShipFile(NamedTuple):
    path: Path
    text: str

    def write(self) -> None:
        create(self.path, self.text.encode(), overwrite=True)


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


def unused_stem(name: str, taken: Iterable[str]) -> str:
    """A file's name for a ship, which no system refuses and which names no other class."""
    stem = safe_stem(name)
    known = set(map(plain, taken))
    stems = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    return next(each for each in stems if plain(each) and plain(each) not in known)


class Keeping:
    """The files that would keep some ships of a battle in a folder. Nothing is written until a file is told to."""

    def __init__(self, rules: RuleSet[Any], board: Board[Any], classes: Mapping[str, ShipClass], folder: Path) -> None:
        self.rules = rules
        self.board = board
        self.classes = classes
        self.folder = folder
        self.there = toml_files(folder)
        designs = own_ships(folder, rules.name).items()
        self._kept = {design.condition.id: path for path, design in designs if design.condition}
        self._homes: dict[Path, int] = {}  # the first ship of the battle that came from each file
        for index, ship in enumerate(board.ships):
            if ship.identity in self._kept:
                self._homes.setdefault(self._kept[ship.identity], index)

    def home_of(self, index: int) -> Path | None:
        """The file in the folder that a ship came from."""
        return next((path for path, each in self._homes.items() if each == index), None)

    def files(self, ships: Iterable[int], *, beside_others: bool) -> dict[int, ShipFile]:
        """A ship goes back to its own file. `beside_others`, a new one gets a name that no file there has."""
        taken = [
            *built_in_classes(self.rules.name),
            *(self.there if beside_others else (path.stem for path in self._homes)),
        ]
        files = {}
        for index in ships:
            ship = self.board.ships[index]
            self.rules.upkeep.refit(self.board, index)
            condition = self.rules.upkeep.condition(self.board, index)
            if home := self.home_of(index):
                files[index] = ShipFile(home, with_condition(read_text(home), condition))
                continue
            taken.append(stem := unused_stem(ship.name, taken))
            if not ship.identity or ship.identity in self._kept:
                condition = replace(condition, id=stem)
            path = find(stem, self.there) or self.folder / f"{stem}.toml"
            files[index] = ShipFile(path, with_condition(class_text(ship.design), condition))
        return files

    def craft_files(self, ships: Iterable[int]) -> list[ShipFile]:
        """Of the classes that the ships carry, and that could not otherwise be found from the folder."""
        wanted = [name for index in ships for name in self.board.ships[index].design.craft]
        files = {}
        for name in wanted:
            design = self.classes[name]
            if (
                name not in files
                and not find(name, self.there)
                and find(name, built_in_classes(self.rules.name)) != design
            ):
                files[name] = ShipFile(self.folder / f"{safe_stem(name)}.toml", class_text(design))
                wanted += design.craft
        return list(files.values())
