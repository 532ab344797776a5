"""Work that takes long enough to drop a frame. The screens ask for it here, and need not know who does it."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

T = TypeVar("T")
Result = TypeVar("Result", covariant=True)


class Job(Protocol[Result]):
    def is_done(self, within: float = 0.002) -> bool:
        """It may wait for up to so many seconds, which is all that most jobs need."""

    def result(self) -> Result:
        """Return what the work returned, or raise what it raised."""


class Errand(Job[bytes], Protocol):
    """The making of a file, which shows its progress. Its result is a Refusal if it fails or is cancelled."""

    @property
    def doing(self) -> str: ...

    @property
    def share(self) -> float: ...

    def cancel(self) -> None: ...


class Workers(Protocol):
    """Work that goes elsewhere is sent there, so it must be a plain function or a partial."""

    at_once: int  # how many jobs can go on in the background

    def job(self, work: Callable[[], T]) -> Job[T]:
        """Begin work that shares the caller's objects. Such jobs are taken one at a time."""

    def in_the_background(self, work: Callable[[], T]) -> Job[T]:
        """Begin work elsewhere, such as whatever is worked out while a player reads."""

    def errand(self, make: Callable[[], bytes], reads: Path | None) -> Errand:
        """Begin a file elsewhere. `reads` is the player's file or folder that it is made from."""


_employed: Workers | None = None


def employ(workers: Workers) -> None:
    """A platform that has no threads or processes calls this before it shows a screen."""
    global _employed
    _employed = workers


def workers() -> Workers:
    global _employed
    if _employed is None:
        from game.jobs.local import LocalWorkers

        _employed = LocalWorkers()
    return _employed
