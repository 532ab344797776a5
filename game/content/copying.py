"""A built-in scenario, as a copy for the player's own folder."""

from pathlib import Path
from typing import Any

import tomlkit

from game.content.catalogue import name_of_built_in, own_folder
from game.content.reading import read_text


def text_of_a_copy(path: Path, rules: str) -> str:
    """It names the same classes as the original, whatever the player's own ships are called."""
    document: Any = tomlkit.parse(read_text(path))
    for side in document["sides"]:
        for ship in side.get("ships", ()):
            if ship["class"] not in document.get("classes", ()):
                ship["class"] = name_of_built_in(str(ship["class"]), rules, own_folder())
    return tomlkit.dumps(document)
