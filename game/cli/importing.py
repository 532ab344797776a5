"""The command that imports a ship."""

from pathlib import Path

from game.cli.options import Flag
from game.cli.out_files import write_out
from game.cli.output import say, warn
from game.errors import BadFile


def import_ship(file: Path, out: Path, /, *, overwrite: Flag = False) -> None:
    """Turn a Cepheus ship's paragraph, stat block, table or twodsix export into a ship file.

    Args:
        file: A text or JSON file that holds one ship.
        out: A .toml file.
        overwrite: Replace a file that is there already.
    """
    from game.content.importing import read_ship, ship_text_in

    reading = read_ship(ship_text_in(file))
    if reading.design is None:
        warn(reading.unread)
        raise BadFile(f"{file}: {reading.trouble}")
    write_out(out, reading.as_toml().encode, overwrite)
    say("Understood:")
    for passage in reading.understood:
        say(f"  {passage}\n    -> {'; '.join(passage.gave)}")
    if reading.of_no_bearing:
        say("No bearing on a fight:")
    for passage in reading.of_no_bearing:
        say(f"  {passage}")
    warn(reading.unread + reading.notes)
    say(f"Wrote {reading.design.title} to {out}.")
