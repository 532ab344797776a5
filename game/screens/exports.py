"""Files that are made in another process, so that the window stays live. Each shows its progress until it is saved."""

import ctypes
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

from game.content.catalogue import AnyScenario
from game.export import exported_kit
from game.folders import home
from game.play.workers import begin_work, fresh_processes
from game.saving import create_unused, dated_stem
from game.ui.nodes import Node
from game.ui.watch import Watch
from game.ui.widgets import button, column, meter, row, text
from game.waiting import reported_to

Maker = Callable[[], bytes]


class _Progress(ctypes.Structure):
    """Memory that the two processes share."""

    _fields_ = (("doing", ctypes.c_wchar * 40), ("share", ctypes.c_double))

    def note(self, doing: str, share: float) -> None:
        self.doing = doing
        self.share = share


def _work(make: Maker, wanted: Path, progress: _Progress, answer: Connection) -> None:
    begin_work()
    try:
        with reported_to(progress.note):
            path = create_unused(wanted.parent, wanted.stem, wanted.suffix, make())
    except Exception as trouble:
        answer.send(f"{wanted.name} was not made: {trouble}")
    else:
        answer.send(f"Saved {path}")


class _Job:
    def __init__(self, make: Maker, path: Path) -> None:
        processes = fresh_processes()
        self.path = path
        self._why_unfinished = "was not made: its process ended without a word"
        self.progress = processes.RawValue(_Progress, "Starting", 0)
        self._answer, sender = processes.Pipe(duplex=False)
        self.process = processes.Process(target=_work, args=(make, path, self.progress, sender))
        self.process.start()
        sender.close()

    def cancel(self) -> None:
        self._why_unfinished = "was cancelled"
        self.process.kill()

    def outcome(self) -> str | None:
        """Return None while it is still at work."""
        try:
            if not self._answer.poll():
                return None
            outcome = str(self._answer.recv())
        except (EOFError, OSError):  # a dead process's pipe gives the first on POSIX, and the second on Windows
            outcome = f"{self.path.name} {self._why_unfinished}."
        self._answer.close()
        return outcome


class Exports:
    def __init__(self, notify: Callable[[str], None]) -> None:
        self.notify = notify
        self.jobs: dict[Path, _Job] = {}
        self._shares = Watch(lambda: [job.progress.share for job in self.jobs.values()])

    def start(self, title: str, suffix: str, make: Maker) -> None:
        """`make` is sent to the other process, which saves what it returns under a name that is free."""
        path = home() / "exports" / f"{dated_stem(title)}{suffix}"
        if path not in self.jobs:
            self.jobs[path] = _Job(make, path)

    def update(self) -> bool:
        """Tell of any that have ended, and return whether there is anything new to draw."""
        for job in list(self.jobs.values()):
            if outcome := job.outcome():
                del self.jobs[job.path]
                self.notify(outcome)
        return self._shares.changed()


def progress_of(exports: Exports) -> list[Node]:
    return [
        row(
            column(
                text(f"{job.progress.doing}, for the {job.path.suffix} file"),
                meter(job.progress.share, "thrust"),
                gap=4,
                grow=1,
            ),
            button(f"Cancel {job.path.suffix}", "Cancel", job.cancel),
            gap=12,
            pad=8,
            fill="raised",
            edge="thrust",
        )
        for job in exports.jobs.values()
    ]


def print_kit_button(exports: Exports, scenario: AnyScenario) -> Node:
    press = partial(exports.start, scenario.title, ".pdf", partial(exported_kit, scenario))
    return button("Print kit", "Print kit", press, tip="A PDF of counters, the board, record sheets and station cards.")
