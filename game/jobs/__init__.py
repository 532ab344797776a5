"""Work that takes long enough to drop a frame. This package alone starts threads and processes for the screens."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Generic, TypeVar

T = TypeVar("T")

_worker = ThreadPoolExecutor(1, "job")


class Job(Generic[T]):
    """Work on another thread, which takes one job at a time."""

    def __init__(self, work: Callable[[], T]) -> None:
        """It begins at once."""
        self._future = _worker.submit(work)

    def is_done(self, within: float = 0.002) -> bool:
        """Wait for up to so many seconds, which is all that most jobs need."""
        return bool(wait([self._future], max(0, within)).done)

    def result(self) -> T:
        """Return what the work returned, or raise what it raised."""
        return self._future.result()
