"""The player's own folder of records."""

from pathlib import Path

from game.records.reading import SUFFIX
from game.records.writing import battles_folder


def recorded() -> list[Path]:
    """The newest first."""
    return sorted(
        (path for path in battles_folder().glob(f"*{SUFFIX}") if path.is_file()),
        key=lambda path: -path.stat().st_mtime_ns,
    )


def latest_unfinished() -> Path | None:
    for path in recorded()[:1]:
        if b'"kind":"result"' not in path.read_bytes().splitlines()[-1]:
            return path
    return None
