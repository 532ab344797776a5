import errno
import time
from types import SimpleNamespace

import pytest

from game.hosting import stopwatch
from game.platforms.server import browser
from game.saving import autosave, disk
from tests.hosting.guests import ClassHost, TableHost


@pytest.fixture
def hosts(monkeypatch, home):
    """The hosts of a test, which are closed after it. No guest's screen may have met an error."""
    monkeypatch.setattr(browser, "FRAME_SECONDS", 0.002)
    monkeypatch.setattr(browser, "REST", 0)
    opened = []
    yield opened
    for each in opened:
        each.close()
    assert not (home / "errors.log").exists(), (home / "errors.log").read_text("utf-8")


@pytest.fixture
def table(hosts):
    def host(*arguments, **details):
        hosts.append(TableHost(*arguments, **details))
        return hosts[-1]

    return host


@pytest.fixture
def stall(monkeypatch):
    """Gives a function that makes hosts find that so many seconds have gone by at a stroke."""
    gaps = []
    monkeypatch.setattr(stopwatch, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + sum(gaps)))
    return gaps.append


@pytest.fixture
def the_disk(monkeypatch):
    """No write works while its `full` is set."""
    state = SimpleNamespace(full=False)

    def check(path):
        if state.full:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(disk, "_check_writable", check)
    monkeypatch.setattr(autosave, "RETRY_SECONDS", 0)
    return state


@pytest.fixture
def school(hosts):
    def host(*arguments):
        hosts.append(ClassHost(*arguments))
        return hosts[-1]

    return host
