"""What a second Web Worker does: the jobs that the first one sends it."""

import pickle
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Self

import js
from pyodide.ffi import create_proxy, to_js
from pyodide.http import pyfetch

from game.folders import home
from game.waiting import reported_to

PROGRESS_SECONDS = 0.1


class Request(NamedTuple):
    work: Callable[[], object]
    files: dict[Path, bytes]  # of the player's, that it reads


class Progress(NamedTuple):
    doing: str
    share: float


class Answer(NamedTuple):
    value: Any = None
    error: Exception | None = None

    @classmethod
    def of(cls, work: Callable[[], object]) -> Self:
        try:
            return cls(work())
        except Exception as error:
            return cls(error=error)

    def unwrapped(self) -> Any:
        if self.error:
            raise self.error
        return self.value


def _tell(news: Answer | Progress) -> None:
    js.postMessage(to_js(pickle.dumps(news)))


def _do(event: Any) -> None:
    told_at = 0.0

    def tell_progress(doing: str, share: float) -> None:
        nonlocal told_at
        if time.monotonic() - told_at > PROGRESS_SECONDS:
            told_at = time.monotonic()
            _tell(Progress(doing, share))

    request: Request = pickle.loads(event.data.to_bytes())
    shutil.rmtree(home(), ignore_errors=True)
    for path, content in request.files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    with reported_to(tell_progress):
        _tell(Answer.of(request.work))


async def start() -> None:
    """Only this worker has the library that makes PDF files."""
    paper = Path("/paper.zip")
    paper.write_bytes(await (await pyfetch(paper.name)).bytes())
    sys.path.append(str(paper))
    js.self.onmessage = create_proxy(_do)
