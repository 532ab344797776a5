"""The command that imports a ship."""

from pathlib import Path

from game.cli.output import printable, say, warn
from game.content.reading import read_text, typed
from game.rules import RULE_SETS
from game.saving import create


def import_ship(file: Path, out: Path, /) -> None:
    """Turn a pasted Cepheus ship paragraph into a ship file.

    Args:
        file: A text file that holds the paragraph.
        out: A new .toml file.
    """
    import tomlkit

    from game.content.paragraph import Paragraph

    paragraph = Paragraph(read_text(file), file)
    design = typed(paragraph.ship, RULE_SETS["cepheus"].ship_class, file)
    notes = [f"Could not read {what}." for what in paragraph.unread]
    create(out, ("".join(f"# {printable(note)}\n" for note in notes) + tomlkit.dumps(paragraph.ship)).encode())
    warn(notes)
    say(f"Wrote {design.title} to {out}.")
