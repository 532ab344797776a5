"""Naming and writing a player's files, so that none is ever half written or overwritten by mistake."""

import os
import shutil
import unicodedata
import zlib
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path

from game.errors import BadFile, using_file

LONGEST_STEM = 40


def file_stem(title: str) -> str:
    """A title's letters and digits, in any script, with hyphens between the words."""
    kept = (letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in title.lower())
    return "-".join("".join(kept).split())[:LONGEST_STEM] or "untitled"


def unused_name(folder: Path, stem: str, suffix: str = ".toml") -> Path:
    paths = (folder / (f"{stem}{suffix}" if n == 1 else f"{stem}-{n}{suffix}") for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def dated_name(folder: Path, title: str, suffix: str) -> Path:
    """A file name made from the date and a title, that no file has yet."""
    return unused_name(folder, f"{datetime.now():%Y-%m-%d-%H%M}-{file_stem(title)}", suffix)


def write_whole(path: Path, content: bytes, private: bool = False) -> None:
    """Write all of a file or none of it. A link stays a link, and the file keeps its permissions.

    A new file that is `private` can be read by its owner alone.
    """
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{zlib.crc32(os.fsencode(path.name)):08x}.draft")  # the next save clears a killed one's
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def refuse_to_overwrite(path: Path) -> None:
    if os.path.lexists(path):
        raise BadFile(f"{path}: the file exists already. Choose another name.")


def save(path: Path, content: bytes, private: bool = False) -> None:
    """Write a file for a player, or say why not."""
    with using_file(path):
        write_whole(path, content, private)


def create(path: Path, content: bytes) -> None:
    refuse_to_overwrite(path)
    save(path, content)
