"""Other processes, for work that would hold up a command or the window."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.context import SpawnContext

MOST_WORKERS = 61  # all that Windows can wait for


def _keep_out_the_current_folder() -> None:
    """A new Python looks there for its modules first, and so would run whatever lay there under their names."""
    os.environ["PYTHONSAFEPATH"] = "1"


def fresh_processes() -> SpawnContext:
    """For the window, whose threads make it unsafe to fork."""
    _keep_out_the_current_folder()
    return multiprocessing.get_context("spawn")


def _end_with_the_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def begin_work() -> None:
    """A worker leaves Ctrl-C and standard output to its parent, and ends when that does, however it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    if sys.__stdout__ and sys.__stderr__:  # for what libraries and other programs write
        os.dup2(sys.__stderr__.fileno(), sys.__stdout__.fileno())
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def begin_work_apart() -> None:
    """A worker of a `Pool` leaves its parent's process group. If a signal to that killed it, the pool would hang."""
    if sys.platform != "win32":
        os.setpgrp()
    begin_work()


@contextmanager
def pool_of(count: int) -> Iterator[Executor]:
    """They are stopped on the way out, whatever they are doing."""
    _keep_out_the_current_folder()
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(min(count, MOST_WORKERS), initializer=begin_work) as pool:
        try:
            yield pool
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise
