"""Nothing that the game saves is lost to a second program, or to a write that fails at any point."""

import errno
import os
import subprocess
import sys
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from game import saving
from game.errors import BadFile
from tests.saving.kinds import KINDS, SchoolLogs

EVERY_KIND = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)


@EVERY_KIND
def test_two_programs_that_save_in_turn_lose_nothing(kind):
    kind.begin()
    programs = kind(), kind()
    for number in range(4):
        programs[number % 2].work(number)
        assert kind.on_disk() == set(range(number + 1))


@contextmanager
def disk_that_fails_from(call, error):
    """The first so many calls that change the disk work. The list says whether any has failed."""
    calls = count()
    failures = []

    def failing(real):
        def call_or_fail(*arguments, **keywords):
            if next(calls) >= call:
                failures.append(real)
                raise error
            return real(*arguments, **keywords)

        return call_or_fail

    def open_or_fail(path, mode="r", *arguments, real=Path.open, **keywords):
        return (failing(real) if "+" in mode else real)(path, mode, *arguments, **keywords)

    with pytest.MonkeyPatch.context() as patch:
        for name in ("open", "mkdir", "chmod", "fsync", "replace"):
            patch.setattr(os, name, failing(getattr(os, name)))
        patch.setattr(Path, "open", open_or_fail)
        yield failures


@contextmanager
def files_limited_to(size):
    """As `ulimit -f` does, which stops a write part of the way through."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def survives(kind, failing_disk):
    """Do one piece of work on a sound disk and one on a failing disk, and then mend the disk."""
    kind.begin()
    program = kind()
    program.work(0)
    refused = False
    with failing_disk as failures:
        try:
            program.work(1)
        except BadFile:
            refused = True
        told = saving.Bulletin(at_home=True).news()
        saved = kind.on_disk()
    assert {0} <= saved <= {0, 1}
    assert 1 in saved or told or refused
    assert not (refused and kind.is_autosaved)
    saving.catch_up()
    if refused:
        program.work(1)
    assert (kind.on_disk(), saving.unsaved()) == ({0, 1}, [])
    return failures


@EVERY_KIND
def test_a_write_that_fails_at_any_point_loses_nothing_and_catches_up(kind, tmp_path, monkeypatch):
    for call in count():
        monkeypatch.setenv("SIDESLIP_HOME", str(tmp_path / str(call) / "home"))
        if not survives(kind, disk_that_fails_from(call, OSError(errno.ENOSPC, "No space left on device"))):
            break
    assert call > 1


@EVERY_KIND
@pytest.mark.parametrize("spare", [-60, 20])
def test_a_write_that_stops_halfway_loses_nothing_and_catches_up(kind, spare, tmp_path, monkeypatch, capsys):
    kind.begin()
    kind().work(0)
    largest = max(path.stat().st_size for path in (tmp_path / "home").rglob("*") if path.is_file())
    monkeypatch.setenv("SIDESLIP_HOME", str(tmp_path / "again" / "home"))
    survives(kind, files_limited_to(max(1, largest + spare)))


@EVERY_KIND
def test_a_refusal_that_lasts_a_moment_is_not_noticed(kind, monkeypatch):
    kind.begin()
    program = kind()
    replace = os.replace
    calls = count()

    def scanned(*paths):
        if next(calls) % 2 == 0:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    monkeypatch.setattr(os, "replace", scanned)
    program.work(0)
    assert (kind.on_disk(), saving.unsaved()) == ({0}, [])


BUSY_PROGRAM = """
import sys
from game.folders import home
from game.school.entries import Entry
from game.school.logbook import Logbook

logbook = Logbook(home())
print(flush=True)
input()
for number in range(int(sys.argv[1]), 200, 2):
    logbook.note(Entry(learner=f"Work {number}", lesson="A", kind="vote", outcome="right", turn=1))
    logbook.forget("Someone else")
"""


def test_two_programs_that_save_at_the_same_moment_lose_nothing():
    root = Path(__file__).parents[2]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    programs = [subprocess.Popen([sys.executable, "-c", BUSY_PROGRAM, first], cwd=root, **pipes) for first in "01"]
    for program in programs:
        program.stdout.readline()
    for program in programs:
        program.stdin.write(b"\n")
        program.stdin.flush()
    for program in programs:
        program.communicate(timeout=60)
    assert SchoolLogs.on_disk() == set(range(200))
