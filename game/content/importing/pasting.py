"""What is typed, pasted or dropped to be imported, which may be a ship or some characters."""

from pathlib import Path

from game.content.importing import LARGEST_EXPORT, LONGEST_TEXT, Reading, read_ship
from game.content.importing.characters import (
    PartyReading,
    is_a_party_file,
    names_characters,
    opens_with_a_character,
    read_party,
)
from game.content.importing.exports import actors_in, is_an_export
from game.content.importing.travellers import is_a_traveller, text_form
from game.content.importing.twodsix import stat_block
from game.content.reading import read_text
from game.errors import BadFile, Refusal

_TOO_LONG = f"text to import is at most {LONGEST_TEXT:,} characters."


def as_text(pasted: str, source: object) -> str:
    """The text to read and correct: what was pasted, or a twodsix export in words."""
    if is_an_export(pasted):
        actors = actors_in(pasted, source)
        if all(map(is_a_traveller, actors)):
            pasted = "".join(f"{text_form(actor, source)}\n\n" for actor in actors)
        else:
            pasted = stat_block(actors, source)
    if len(pasted) > LONGEST_TEXT:
        raise BadFile(f"{source}: the {_TOO_LONG}")
    return pasted


def text_in(path: Path) -> str:
    return as_text(read_text(path, LARGEST_EXPORT), path)


def read_import(text: str) -> Reading | PartyReading:
    """A text with a UPP in it is of characters, unless it is a ship's that goes on to list her crew."""
    if is_a_party_file(text) or opens_with_a_character(text):
        return read_party(text)
    ship = read_ship(text)
    return read_party(text) if "tons" not in ship.ship and names_characters(text) else ship


def text_to_import(path: Path) -> str:
    """Return the text of a file that is of no other kind, or refuse it if it has no ship and no character."""
    text = text_in(path)
    reading = read_import(text)
    if isinstance(reading, Reading) and len(reading.understood) <= 1:  # any first line passes for a name
        raise BadFile(
            f"{path}: this is not a record, a .toml file, or a ship or character to import: {reading.trouble}"
        )
    return text


def can_be_joined(*texts: str) -> bool:
    """Whether the texts are all characters in the text form, and so make one party when they are put together."""
    return all(isinstance(read_import(text), PartyReading) and not is_a_party_file(text) for text in texts)


def _shared_start(one: str, other: str) -> str:
    differences = (place for place, (ours, theirs) in enumerate(zip(one, other, strict=False)) if ours != theirs)
    return one[: next(differences, len(other))]


def edited_text(old: str, new: str) -> str:
    """Return the new text, with words in place of any twodsix export that has just been put into it."""
    before = _shared_start(old, new)
    after = _shared_start(old.removeprefix(before)[::-1], new.removeprefix(before)[::-1])[::-1]
    try:
        text = before + as_text(new.removeprefix(before).removesuffix(after), "What was pasted") + after
    except BadFile as mistake:  # no file is at fault, so a browser may be told why
        raise Refusal(str(mistake)) from mistake
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"The {_TOO_LONG}")
    return text
