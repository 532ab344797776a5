"""Long jobs that are shared among processes, with a progress bar."""

import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, nullcontext

from game.errors import Refusal
from game.play.seats import is_built_in
from game.play.workers import workers


@contextmanager
def batch(
    total: int, jobs: int, players: Sequence[str], rules: str
) -> Iterator[tuple[Executor | None, Callable[[int], None]]]:
    """Gives the workers, if any are needed, and a function to be told how much is done.

    A user's own player always works in another process, so that even its death can be reported.
    """
    from rich.console import Console
    from rich.progress import Progress

    if not 1 <= jobs <= 256:
        raise Refusal("--jobs is 1 to 256.")
    visitors = [f"'{name}'" for name in dict.fromkeys(players) if not is_built_in(name, rules)]
    bar = Progress(console=Console(stderr=True), auto_refresh=False, transient=True, disable=not sys.stderr.isatty())
    try:
        with workers(jobs) if jobs > 1 or visitors else nullcontext() as pool, bar:
            job = bar.add_task("Fighting", total=total)
            yield pool, lambda done: bar.update(job, completed=done, refresh=True)
    except BrokenProcessPool as error:
        suspects = f", while playing {' and '.join(visitors)}" if visitors else ""
        raise Refusal(f"A worker process ended without a word{suspects}.") from error
