"""A built-in scenario or class, as a copy for the player's own folder."""

from pathlib import Path
from typing import Any

import tomlkit

from game.content.catalogue import name_of_built_in, own_folder
from game.content.reading import read_text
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
