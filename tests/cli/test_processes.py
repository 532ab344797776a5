"""The command as a process of its own: its workers, signals and streams, and what it imports."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from game.folders import ASSETS
from tests.helpers import scenario_text, ship

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a shell")
LAUNCH = (
    "import multiprocessing, sys; from game.cli import main; multiprocessing.set_start_method({!r}); sys.exit(main())"
)
PLAYERS = """
import atexit, os, sys, time

print("loading")
atexit.register(print, "farewell")

class Gossip:
    def decide(self, view):
        print("hmm")
        os.write(1, b"aha")
        return "surrender"

class Crasher:
    def decide(self, view):
        os._exit(0)

class Quitter:
    def decide(self, view):
        sys.exit(0)

class Unborn:
    def __init__(self):
        sys.exit("no model")

class Faulty:
    def __init__(self):
        raise KeyError("weights")

class Sleeper:
    def decide(self, view):
        os.write(2, b"asleep\\n")
        time.sleep(100)
"""


@pytest.fixture
def start(tmp_path):
    """Starts Python in a folder with players in it. Its pipes stay open until its last worker has ended."""
    (tmp_path / "mine.py").write_text(PLAYERS)
    started = []

    def start(*words, method=None, python=None, shell='exec "$@"', **variables):
        command = [sys.executable, *(python or ["-P", "-c", LAUNCH.format(method)]), *words]
        if sys.platform != "win32":
            command = ["sh", "-c", shell, "sh", *command]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        env = os.environ | {"PYTHONPATH": str(ASSETS.parent)} | variables
        env.pop("PYTHONSAFEPATH", None)
        started.append(subprocess.Popen(command, cwd=tmp_path, env=env, start_new_session=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        if sys.platform != "win32" and not process.stderr.closed:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def finish(process, typed=b""):
    out, err = (each.decode(errors="replace") for each in process.communicate(typed, timeout=30))
    assert "Traceback" not in err
    assert "Exception ignored" not in err
    return process.returncode, out, err


def plant(folder, *modules):
    for name in modules:
        (folder / f"{name}.py").write_text(f"open('{name}.ran', 'w').close()")


@pytest.mark.parametrize("method", ["spawn", pytest.param("forkserver", marks=posix)])
def test_workers_run_nothing_in_the_current_folder(start, tmp_path, method):
    plant(tmp_path, "game", "multiprocessing", "signal", "pickle", "numpy", "msvcrt", "_winapi")
    words = "simulate", "duel", "--battles", "2", "--jobs", "2", "--players", "mine:Gossip,coast", "--json"
    code, out, _ = finish(start(*words, method=method))
    assert (code, json.loads(out)["wins"]) == (0, {"Blue": 0, "Red": 2})
    assert not list(tmp_path.glob("*.ran"))


def test_python_dash_m_drops_the_current_folder(start, tmp_path):
    plant(tmp_path, "cyclopts", "rich")
    assert finish(start("simulate", "duel", "--battles", "1", python=["-m", "game"]))[0] == 0
    assert not list(tmp_path.glob("*.ran"))


@pytest.mark.parametrize("command", ["run duel", "simulate duel --battles 2 --jobs 1"])
def test_what_a_player_prints_goes_to_standard_error(start, command):
    code, out, err = finish(start(*command.split(), "--players", "mine:Gossip,coast", "--json"))
    assert code == 0
    assert json.loads(out)
    assert all(word in err for word in ("loading", "hmm", "aha"))


@pytest.mark.parametrize(
    ("player", "command"),
    [
        ("Crasher", "simulate duel --jobs 1"),
        ("Crasher", "simulate duel --jobs 2"),
        ("Quitter", "simulate duel --jobs 2"),
        ("Quitter", "run duel"),
        ("Quitter", "play duel --text"),
        ("Unborn", "run duel"),
        ("Faulty", "simulate duel --jobs 2"),
    ],
)
def test_a_player_that_ends_or_cannot_be_made_is_named(start, player, command):
    code, _, err = finish(start(*command.split(), "--players", f"mine:{player},coast"))
    assert code == 2
    assert f"'mine:{player}'" in err


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signal_ends_a_simulation_and_its_workers(start, name):
    process = start("simulate", "duel", "--jobs", "2", "--players", "mine:Sleeper,coast")
    assert any(b"asleep" in line for line in process.stderr)
    if name == "SIGINT":
        os.killpg(process.pid, signal.SIGINT)  # as a terminal sends it
        assert finish(process)[0] == 130
    else:
        process.send_signal(signal.Signals[name])
        assert finish(process)[0] == -signal.Signals[name]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full device")  # noqa: PTH110
@pytest.mark.parametrize(
    ("command", "redirection", "expected"),
    [
        ("run duel --json", ">/dev/full", 2),
        ("--help", ">/dev/full", 2),
        ("run nowhere", "2>/dev/full", 2),
        ("simulate duel --battles 2 --jobs 2", "<&- >&- 2>&-", 0),
        ("play duel --text", "<&-", 0),
    ],
)
def test_full_and_closed_streams(start, command, redirection, expected):
    assert finish(start(*command.split(), shell=f'exec "$@" {redirection}'))[0] == expected


def test_a_narrow_encoding_gets_plain_symbols_and_a_stray_byte_is_a_bad_order(start, tmp_path):
    text = scenario_text(ship("A", (0, 0)), ship("B", (9, 0)), briefing="At −2 – or so…")
    (tmp_path / "a.toml").write_text(text, encoding="utf-8")
    process = start("play", "a.toml", "--text", PYTHONIOENCODING="ascii")
    code, out, _ = finish(process, b"burn \xff\nsurrender\n")
    assert code == 0
    assert "At -2 - or so..." in out
    assert "Red wins" in out
