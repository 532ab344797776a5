"""Names for files that every system accepts."""

import os
import unicodedata
from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import count
from pathlib import Path

LONGEST_STEM = 50  # characters, which leaves room for a date and an ending in any script


def safe_stem(name: str) -> str:
    """A name as it was typed, but for what some system would refuse, hide or take for a device."""
    from pathvalidate import sanitize_filename  # slow to load

    return sanitize_filename(name[:LONGEST_STEM].strip(". "), replacement_text="_") or "untitled"


def file_stem(title: str) -> str:
    """A title's letters and digits, in any script, with hyphens between the words."""
    kept = (letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in title.lower())
    return safe_stem("-".join("".join(kept).split()))


def dated_stem(title: str) -> str:
    return f"{datetime.now():%Y-%m-%d-%H%M}-{file_stem(title)}"


def numbered_names(stem: str, suffix: str) -> Iterator[str]:
    return (f"{stem}{suffix}" if n == 1 else f"{stem}-{n}{suffix}" for n in count(1))


def unused_name(folder: Path, stem: str, suffix: str = ".toml", reserved: Collection[Path] = ()) -> Path:
    """A path in the folder that no file has yet. A number is added to the stem if it must be."""
    paths = (folder / name for name in numbered_names(stem, suffix))
    return next(path for path in paths if not os.path.lexists(path) and path not in reserved)


def dated_name(folder: Path, title: str, suffix: str) -> Path:
    return unused_name(folder, dated_stem(title), suffix)
