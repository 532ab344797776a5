"""The file of a character, or of a party. A party's file lists its `people`, as a ship's condition does."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import tomlkit
from msgspec import Meta, Struct

from game.content.draft import inline
from game.content.reading import look_up, read_toml, typed
from game.engine.condition import as_in_a_file
from game.people.character import Character
from game.people.names import Names

MOST_IN_A_PARTY = 100


class Party(Struct):
    people: Annotated[list[Character], Meta(max_length=MOST_IN_A_PARTY)]

    def __post_init__(self) -> None:
        names = Names()
        for character in self.people:
            if character.name in names:
                raise ValueError(f"two of the party are called '{character.name}'; give each a name of their own")
            names.claim(character.name)


def party_from(data: dict[str, Any], source: object) -> list[Character]:
    if look_up(data, "people") is None:
        return [typed(data, Character, source)]
    return typed(data, Party, source).people


def load_party(path: Path) -> list[Character]:
    return party_from(read_toml(path), path)


def party_text(characters: Sequence[Character]) -> str:
    """One character's keys are the whole file. Several are tables in a list."""
    sheets = [
        {key: inline(value) for key, value in ({"name": each.name, "upp": each.upp} | as_in_a_file(each)).items()}
        for each in characters
    ]
    if len(sheets) == 1:
        return tomlkit.dumps(sheets[0])
    return "\n".join(f"[[people]]\n{tomlkit.dumps(sheet)}" for sheet in sheets) or "people = []\n"
