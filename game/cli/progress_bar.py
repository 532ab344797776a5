"""A bar on the terminal, for a command that keeps its user waiting."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from game.waiting import reported_to

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 0.3  # a shorter job shows nothing
REDRAW_SECONDS = 0.1


class _Bar(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self._due = time.monotonic() + QUIET_SECONDS

    @cached_property
    def _progress(self) -> "Progress":
        from rich.console import Console  # slow to load
        from rich.progress import Progress

        progress = Progress(console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False)
        progress.add_task("", total=1)
        return self.enter_context(progress)

    def show(self, doing: str, share: float) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + REDRAW_SECONDS
        label = f"{doing} (Ctrl-C stops)"
        self._progress.update(self._progress.task_ids[0], description=label, completed=share, refresh=True)


@contextmanager
def progress_bar() -> Iterator[None]:
    """Show the progress that is reported within the block, unless standard error goes to a file or a pipe."""
    with _Bar() as bar:
        if sys.stderr.isatty():
            bar.enter_context(reported_to(bar.show))
        yield
