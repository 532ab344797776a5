"""What is saved as play goes. A write that fails never stops play: it is told, and tried again until it works."""

import time
from typing import ClassVar, TypeVar

from game.saving.disk import CannotSave

RETRY_SECONDS = 1.0
SAVED_AGAIN = "Everything is saved again."


class Autosaved:
    """A subclass says how it is written, and calls `save` after each change."""

    what: ClassVar[str]  # such as "The battle"
    failure: CannotSave | None = None  # of the last try

    def _write(self) -> None:
        """Bring the disk up to date, or raise CannotSave."""
        raise NotImplementedError

    def save(self) -> None:
        try:
            self._write()
        except CannotSave as failure:
            self.failure = failure
            _backlog.waiting[id(self)] = self
        else:
            self.failure = None
            _backlog.waiting.pop(id(self), None)

    @property
    def trouble(self) -> str | None:
        """Why it is not saved, in words for whoever is at this computer."""
        return f"{self.what} cannot be saved in {self.failure}" if self.failure else None


A = TypeVar("A", bound=Autosaved)


class _Backlog:
    """It holds on to what is not saved yet, so that leaving a screen loses nothing."""

    def __init__(self) -> None:
        self.waiting: dict[int, Autosaved] = {}
        self.tried_at = 0.0
        self.announcements: list[str] = []


_backlog = _Backlog()


def unsaved() -> list[Autosaved]:
    """All that this program has failed to save, the oldest first."""
    return list(_backlog.waiting.values())


def catch_up() -> None:
    """Try again to save it all."""
    _backlog.tried_at = time.monotonic()
    for waiting in unsaved():
        waiting.save()


def still_unsaved(kind: type[A]) -> list[A]:
    """Catch up, and return those of a kind that are still newer than their files. Call it before you read one."""
    catch_up()
    return [each for each in unsaved() if isinstance(each, kind)]


def announce(news: str) -> None:
    """Tell whoever is at this computer about their files."""
    _backlog.announcements.append(news)


class Bulletin:
    """Keeps one reader told of how saving is going. A reader who is not at this computer is given no path."""

    def __init__(self, at_home: bool) -> None:
        self._at_home = at_home
        self._heard = len(_backlog.announcements)
        self.trouble = ""  # as it stood at the last call for news

    def news(self) -> list[str]:
        """Try again now and then, and return what the reader has yet to be told."""
        if time.monotonic() - _backlog.tried_at >= RETRY_SECONDS:
            catch_up()
        news = _backlog.announcements[self._heard :] if self._at_home else []
        self._heard = len(_backlog.announcements)
        if (trouble := self._trouble_now()) != self.trouble:
            self.trouble = trouble
            news.append(trouble or SAVED_AGAIN)
        return news

    def _trouble_now(self) -> str:
        for waiting in unsaved():
            if waiting.failure:
                on_the_host = f"{waiting.what} cannot be saved on the host's computer: {waiting.failure.cause}."
                trouble = waiting.trouble if self._at_home else on_the_host
                return f"{trouble} Play goes on, and it will be saved as soon as it can be."
        return ""
