"""The site's workers. A page has no threads or processes, but a Web Worker can start another."""

import pickle
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

import js
from pyodide.ffi import create_proxy, to_js

from game.errors import Refusal
from game.folders import home
from game.platforms.site.second_worker import Answer, Progress, Request

T = TypeVar("T")
MOST_IDLE = 60  # seconds, after which a second worker gives its memory back


class SiteJob(Generic[T]):
    def __init__(self, work: Callable[[], T], reads: Path | None = None) -> None:
        self.work = work
        self.reads = reads
        self.doing = "Starting"
        self.share = 0.0
        self.answer: Answer | None = None
        self.cancel: Callable[[], None] = lambda: None

    def is_done(self, within: float = 0) -> bool:
        return self.answer is not None

    def result(self) -> T:
        assert self.answer
        value: T = self.answer.unwrapped()
        return value


def _files_in(reads: Path | None) -> dict[Path, bytes]:
    """Every worker has the game's own files already."""
    if reads is None or not reads.is_relative_to(home()):
        return {}
    return {path: path.read_bytes() for path in (reads.rglob("*") if reads.is_dir() else [reads]) if path.is_file()}


class _SecondWorker:
    """It has a Python of its own, and takes its jobs in turn."""

    def __init__(self, on_news: Callable[[], None]) -> None:
        self.jobs = deque[SiteJob[Any]]()
        self.has_ended = False
        self._on_news = on_news
        self.busy_at = time.monotonic()
        self._is_ready = False
        self._listener = create_proxy(self._hear)
        self._worker = js.Worker.new("worker.js", type="module", name="second")
        self._worker.onmessage = self._worker.onerror = self._listener

    def take(self, job: SiteJob[Any]) -> None:
        self.jobs.append(job)
        if self._is_ready and len(self.jobs) == 1:
            self._send_the_next()

    def _send_the_next(self) -> None:
        if self.jobs:
            job = self.jobs[0]
            self._worker.postMessage(to_js(pickle.dumps(Request(job.work, _files_in(job.reads)))))

    def _hear(self, event: Any) -> None:
        if event.type == "error" or hasattr(event.data, "failed"):
            self.end("Part of the game could not be started. Reload the page, and try again.")
        elif hasattr(event.data, "ready"):
            self._is_ready = True
            self._send_the_next()
        elif hasattr(event.data, "byteLength"):
            self._take_news(pickle.loads(event.data.to_bytes()))

    def _take_news(self, news: Answer | Progress) -> None:
        if isinstance(news, Progress):
            self.jobs[0].doing, self.jobs[0].share = news
        else:
            self.jobs.popleft().answer = news
            self.busy_at = time.monotonic()
            self._send_the_next()
        self._on_news()

    def end(self, why: str = "") -> None:
        """Its unfinished jobs are refused, for this reason."""
        self._worker.onmessage = self._worker.onerror = None
        self._worker.terminate()
        self._listener.destroy()
        self.has_ended = True
        while self.jobs:
            self.jobs.popleft().answer = Answer(error=Refusal(why))
        self._on_news()


class WebWorkers:
    at_once = 1

    def __init__(self, on_news: Callable[[], None]) -> None:
        self.waiting = deque[SiteJob[Any]]()  # to be done between frames
        self._on_news = on_news
        self._background: _SecondWorker | None = None
        self._on_errands: list[_SecondWorker] = []

    def job(self, work: Callable[[], T]) -> SiteJob[T]:
        self.waiting.append(job := SiteJob(work))
        return job

    def work_between_frames(self) -> None:
        while self.waiting:
            job = self.waiting.popleft()
            job.answer = Answer.of(job.work)
        for worker in [worker for worker in self._on_errands if not worker.jobs]:
            self._on_errands.remove(worker)
            if self._background is None:
                self._background = worker
            elif not worker.has_ended:
                worker.end()
        spare = self._background
        if spare and not (spare.jobs or spare.has_ended) and time.monotonic() - spare.busy_at > MOST_IDLE:
            spare.end()

    def _running(self) -> _SecondWorker:
        if self._background is None or self._background.has_ended:
            self._background = _SecondWorker(self._on_news)
        return self._background

    def in_the_background(self, work: Callable[[], T]) -> SiteJob[T]:
        self._running().take(job := SiteJob(work))
        return job

    def errand(self, make: Callable[[], bytes], reads: Path | None) -> SiteJob[bytes]:
        """A worker takes seconds to start, so it has the background's if that is free."""
        if self._background and self._background.jobs:
            worker = _SecondWorker(self._on_news)
        else:
            worker = self._running()
            self._background = None
        self._on_errands.append(worker)
        worker.take(job := SiteJob(make, reads))
        job.cancel = lambda: None if worker.has_ended else worker.end("it was cancelled.")
        return job
