"""The command that imports a ship."""

from pathlib import Path

from game.cli.output import say, warn
from game.errors import BadFile
from game.saving import create


def import_ship(file: Path, out: Path, /) -> None:
    """Make a ship file from a Cepheus paragraph, a stat block, a table or a twodsix export.

    Args:
        file: A text or JSON file that describes one ship.
        out: A new .toml file.
    """
    from game.content.importing import read_ship, text_in

    reading = read_ship(text_in(file))
    if reading.design is None:
        raise BadFile(f"{file}: {reading.trouble}")
    create(out, reading.file.encode())
    for passage in reading.passages:
        if passage.gave:
            say(f"{passage.text}\n  -> {'; '.join(passage.gave)}")
    for passage in reading.passed_over:
        say(f"{passage.text}\n  -> no bearing on a fight")
    warn(reading.doubts)
    say(f"Wrote {reading.design.title} to {out}.")
