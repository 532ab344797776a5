"""Locks between the programs that share the player's folder. The system frees those of a program that dies."""

import sys
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from game.folders import home

if TYPE_CHECKING:
    from filelock import BaseFileLock

PATIENCE = 2  # seconds to wait for another program's write


def _new_lock(path: Path) -> "BaseFileLock":
    from filelock import FileLock  # slow to load

    return FileLock(path)


@cache
def _writing_lock(folder: Path) -> "BaseFileLock":
    return _new_lock(folder / "locks" / "writing.lock")


def _take(lock: "BaseFileLock", seconds: float) -> ExitStack:
    held = ExitStack()
    try:
        held.enter_context(lock.acquire(seconds, poll_interval=0.002))
    except TimeoutError:
        raise
    except OSError:
        pass  # a home that cannot hold a lock must not stop a file from being saved elsewhere
    return held


def turn_to_write() -> ExitStack:
    """Wait until no other program is writing, or raise TimeoutError. Turns may be nested."""
    if sys.platform == "emscripten":  # each tab of the site has its own copy of the folder
        return ExitStack()
    lock = _writing_lock(home())
    return ExitStack() if lock.is_locked else _take(lock, PATIENCE)


def sole_use(name: str) -> ExitStack | None:
    """Take a lock until the result is closed. Return None if it is taken already."""
    with suppress(TimeoutError):
        return _take(_new_lock(home() / "locks" / f"{name}.lock"), 0)
    return None
