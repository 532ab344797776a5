"""A folder for files that are only being looked at."""

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from game.errors import BadFile, using_file


@contextmanager
def scratch_folder(files: Mapping[str, bytes]) -> Iterator[Path]:
    """The files last until the block ends. Their names must be safe ones, and a refusal calls them by those alone."""
    with using_file(Path("The temporary folder")), tempfile.TemporaryDirectory(prefix="sideslip-") as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        try:
            yield Path(folder)
        except BadFile as trouble:
            raise BadFile(str(trouble).replace(folder + os.sep, "")) from trouble
