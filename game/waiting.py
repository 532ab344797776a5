"""How far a long job has got. The job reports it, and whoever is waiting shows it."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Listener = Callable[[str, float], None]  # is told what is being done, and the share of it that is finished

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def reported_to(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report_progress(doing: str, done: float, total: float) -> None:
    if listener := _listener.get():
        listener(doing, min(1, done / total) if total else 1)


def with_progress(doing: str, items: Collection[T]) -> Iterator[T]:
    """The items, each reported as it is taken."""
    for done, item in enumerate(items):
        report_progress(doing, done, len(items))
        yield item
