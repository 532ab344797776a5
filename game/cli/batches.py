"""Long jobs that are shared among processes."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, nullcontext

from game.cli.progress_bar import progress_bar
from game.errors import Refusal
from game.jobs.processes import pool_of
from game.play.seats import is_built_in


@contextmanager
def batch(jobs: int, players: Sequence[str], rules: str) -> Iterator[Executor | None]:
    """Gives the workers, if any are needed, and shows their progress.

    A user's own player always works in another process, so that even its death can be reported.
    """
    if not 1 <= jobs <= 256:
        raise Refusal("--jobs is 1 to 256.")
    visitors = [f"'{name}'" for name in dict.fromkeys(players) if not is_built_in(name, rules)]
    try:
        with pool_of(jobs) if jobs > 1 or visitors else nullcontext() as pool, progress_bar():
            yield pool
    except BrokenProcessPool as error:
        suspects = f", while playing {' and '.join(visitors)}" if visitors else ""
        raise Refusal(f"A worker process ended without a word{suspects}.") from error
