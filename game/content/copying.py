"""Copies of scenarios and ships that mean in another folder what they meant in their own."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit

from game.content.catalogue import classes_in_use, find, load_scenario, name_of_built_in, not_built_in, own_folder
from game.content.draft import ended
from game.content.reading import look_up, read_text
from game.engine.condition import as_in_a_file
from game.engine.scenario import ShipClass
from game.words import plain


def retitled(text: str) -> str:
    """Return a file's text with a title that tells the copy from the original."""
    document = tomlkit.parse(text)
    key = next(key for key in document if plain(key) == "title")
    document[key] = f"My {str(document[key]).lower()}"[:60]
    return tomlkit.dumps(document)


def text_of_a_copy(path: Path, rules: str) -> str:
    """It names the same classes as the original, whatever the player's own ships are called."""
    document: Any = tomlkit.parse(retitled(read_text(path)))
    for side in document["sides"]:
        for ship in side.get("ships", ()):
            if ship["class"] not in document.get("classes", ()):
                ship["class"] = name_of_built_in(str(ship["class"]), rules, own_folder())
    return tomlkit.dumps(document)


def with_classes(text: str, classes: Mapping[str, ShipClass]) -> str:
    """Return a scenario, a lesson or a campaign with those of the classes that it lacks written into it."""
    document = tomlkit.parse(ended(text))
    key = next((key for key in document if plain(key) == "classes"), "classes")
    for name, design in classes.items():
        if find(name, document.get(key, {})) is None:
            document.setdefault(key, {})[name] = as_in_a_file(design)
    return tomlkit.dumps(document)


def standing_alone(path: Path) -> str:
    """Return the text of a scenario or a lesson, with any classes that it takes from the files beside it."""
    scenario = load_scenario(path)
    document = tomlkit.parse(ended(read_text(path)))
    written = [ship for side in look_up(document, "sides", []) for ship in look_up(side, "ships", [])]
    classes = not_built_in(classes_in_use(scenario))
    for ship, (_, entry) in zip(written, scenario.entries(), strict=True):
        if entry.ship_class in classes:  # a second ship from one ship's file has a class of its own
            ship[next(key for key in ship if plain(key) == "class")] = entry.ship_class
    return with_classes(tomlkit.dumps(document), classes)


def with_craft_renamed(text: str, names: Mapping[str, str]) -> str:
    """Return a ship's file in which some craft have new names. Its condition counts them among its stores."""
    document = tomlkit.parse(ended(text))
    for table in look_up(document, "craft", {}), look_up(look_up(document, "condition", {}), "stores", {}):
        counts = {new: table.pop(old) for old in list(table) if (new := find(old, names))}
        table.update(counts)
    return tomlkit.dumps(document)
