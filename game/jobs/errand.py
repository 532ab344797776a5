"""Work that is done in a process of its own. It shows its progress, can be cancelled, and outlasts the window."""

import ctypes
from collections.abc import Callable
from multiprocessing.connection import Connection

from game.errors import Refusal
from game.jobs.workers import begin_work, fresh_processes
from game.waiting import reported_to


class _Progress(ctypes.Structure):
    """Memory that the two processes share."""

    _fields_ = (("doing", ctypes.c_wchar * 40), ("share", ctypes.c_double))

    def note(self, doing: str, share: float) -> None:
        self.doing = doing
        self.share = share


def _run(work: Callable[[], object], progress: _Progress, answer: Connection) -> None:
    begin_work()
    try:
        with reported_to(progress.note):
            answer.send(str(work()))
    except Exception as trouble:
        answer.send(Refusal(str(trouble)))


class Errand:
    def __init__(self, work: Callable[[], object]) -> None:
        """It begins at once. `work` is sent to the other process, so it must be a plain function or a partial."""
        processes = fresh_processes()
        self._why_unfinished = "its process ended without a word."
        self.progress = processes.RawValue(_Progress, "Starting", 0)
        self._answer, sender = processes.Pipe(duplex=False)
        self.process = processes.Process(target=_run, args=(work, self.progress, sender))
        self.process.start()
        sender.close()

    def cancel(self) -> None:
        self._why_unfinished = "it was cancelled."
        self.process.kill()

    def result(self) -> str | None:
        """Return what the work gave, as text, or None while it goes on. Raise a Refusal if it has failed."""
        try:
            if not self._answer.poll():
                return None
            answer = self._answer.recv()
        except (EOFError, OSError):  # a dead process's pipe gives the first on POSIX, and the second on Windows
            answer = Refusal(self._why_unfinished)
        self._answer.close()
        if isinstance(answer, Refusal):
            raise answer
        return str(answer)
