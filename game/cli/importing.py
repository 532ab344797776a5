"""The command that imports a ship, or characters."""

from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.options import Flag
from game.cli.out_files import write_out
from game.cli.output import say, warn
from game.errors import BadFile
from game.words import listed

if TYPE_CHECKING:
    from game.content.importing import Reading
    from game.content.importing.characters import PartyReading


def import_file(file: Path, out: Path, /, *, overwrite: Flag = False) -> None:
    """Turn a Cepheus ship, a character or a party into a .toml file, from its text or a twodsix export.

    Args:
        file: A text or JSON file that holds one ship, or any number of characters.
        out: A .toml file.
        overwrite: Replace a file that is there already.
    """
    from game.content.importing import Reading
    from game.content.importing.pasting import read_import, text_in

    reading = read_import(text_in(file))
    if isinstance(reading, Reading):
        _write_ship(reading, file, out, overwrite)
    else:
        _write_party(reading, file, out, overwrite)


def _write_ship(reading: "Reading", file: Path, out: Path, overwrite: bool) -> None:
    if reading.design is None:
        warn(reading.unread)
        raise BadFile(f"{file}: {reading.trouble}")
    write_out(out, reading.as_toml().encode, overwrite)
    say("Understood:")
    for passage in reading.understood:
        say(f"  {passage}\n    -> {'; '.join(passage.gave)}")
    _say_what_has_no_bearing(list(map(str, reading.of_no_bearing)))
    warn(reading.unread + reading.notes)
    say(f"Wrote {reading.design.title} to {out}.")


def _write_party(reading: "PartyReading", file: Path, out: Path, overwrite: bool) -> None:
    if reading.trouble:
        raise BadFile(f"{file}: {reading.trouble}")
    write_out(out, reading.as_toml().encode, overwrite)
    say("Understood:")
    for person in (each.as_a_person() for each in reading.characters):
        say("  " + "\n    ".join([person.name, *person.sheet_in_lines()]))
    _say_what_has_no_bearing(reading.of_no_bearing)
    warn(reading.notes)
    say(f"Wrote {listed([each.name for each in reading.characters])} to {out}.")


def _say_what_has_no_bearing(lines: list[str]) -> None:
    if lines:
        say("No bearing on a fight:")
    for line in lines:
        say(f"  {line}")
