"""The workers of a computer that has threads and processes."""

import atexit
import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cached_property
from multiprocessing.pool import Pool
from pathlib import Path
from typing import Generic, TypeVar

from game.jobs.errand import ProcessErrand
from game.jobs.processes import begin_work_apart, fresh_processes

T = TypeVar("T")


class LocalJob(Generic[T]):
    def __init__(self, future: Future[T]) -> None:
        self._future = future

    def is_done(self, within: float = 0.002) -> bool:
        return bool(wait([self._future], max(0, within)).done)

    def result(self) -> T:
        return self._future.result()


class LocalWorkers:
    at_once = max(1, min(4, (os.cpu_count() or 1) - 1))  # one core is left to the window

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "job")

    @cached_property
    def _pool(self) -> Pool:
        pool = fresh_processes().Pool(self.at_once, begin_work_apart)
        atexit.register(pool.terminate)
        return pool

    def job(self, work: Callable[[], T]) -> LocalJob[T]:
        return LocalJob(self._thread.submit(work))

    def in_the_background(self, work: Callable[[], T]) -> LocalJob[T]:
        future = Future[T]()
        self._pool.apply_async(work, callback=future.set_result, error_callback=future.set_exception)
        return LocalJob(future)

    def errand(self, make: Callable[[], bytes], reads: Path | None) -> ProcessErrand:
        return ProcessErrand(make)
