"""The one rule for the files that commands make: none is replaced without --overwrite."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from game.errors import BadFile
from game.saving import create
from game.words import listed


def refuse_to_replace(paths: Iterable[Path]) -> None:
    if there := [str(path) for path in paths if os.path.lexists(path)]:
        exist = "the file exists" if len(there) == 1 else "the files exist"
        raise BadFile(f"{listed(there)}: {exist} already, so nothing was written. Add --overwrite to replace.")


def write_out(out: Path, make: Callable[[], bytes], overwrite: bool) -> None:
    """The name is checked first, as making the file may take a while."""
    if not overwrite:
        refuse_to_replace([out])
    create(out, make(), overwrite=overwrite)
