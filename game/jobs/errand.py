"""A file that is made in a process of its own."""

import ctypes
from collections.abc import Callable
from multiprocessing.connection import Connection

from game.errors import Refusal
from game.jobs.processes import begin_work, fresh_processes
from game.waiting import reported_to


class _Progress(ctypes.Structure):
    """Memory that the two processes share."""

    _fields_ = (("doing", ctypes.c_wchar * 40), ("share", ctypes.c_double))

    def note(self, doing: str, share: float) -> None:
        self.doing = doing
        self.share = share


def _run(make: Callable[[], bytes], progress: _Progress, answer: Connection) -> None:
    begin_work()
    try:
        with reported_to(progress.note):
            answer.send(make())
    except Exception as trouble:
        answer.send(Refusal(str(trouble)))


class ProcessErrand:
    def __init__(self, make: Callable[[], bytes]) -> None:
        processes = fresh_processes()
        self._why_unfinished = "its process ended without a word."
        self._progress = processes.RawValue(_Progress, "Starting", 0)
        self._answer, sender = processes.Pipe(duplex=False)
        self._process = processes.Process(target=_run, args=(make, self._progress, sender))
        self._process.start()
        sender.close()

    @property
    def doing(self) -> str:
        return str(self._progress.doing)

    @property
    def share(self) -> float:
        return float(self._progress.share)

    def cancel(self) -> None:
        self._why_unfinished = "it was cancelled."
        self._process.kill()

    def is_done(self, within: float = 0.002) -> bool:
        try:
            return self._answer.poll(within)
        except OSError:  # the pipe of a dead process, on Windows
            return True

    def result(self) -> bytes:
        try:
            with self._answer:
                answer: bytes | Refusal = self._answer.recv()
        except (EOFError, OSError):
            answer = Refusal(self._why_unfinished)
        if isinstance(answer, Refusal):
            raise answer
        return answer
