"""The command in a real process: strangers' files, users' own players, signals and odd streams."""

import json
import os
import signal
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name

import pytest

from game.cli.commands import COMMANDS
from tests.helpers import scenario_text, ship

BOTS = """
import os, pathlib, time
print("loading")

class Talker:
    def decide(self, view):
        import neighbour
        print("hmm")
        return view.decision.options[0]

class Crasher:
    def decide(self, view):
        os._exit(3)

class Sleeper:
    def decide(self, view):
        pathlib.Path(f"{os.getpid()}.worker").touch()
        time.sleep(60)
"""
COMMAND = [sys.executable, "-m", "game"]
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and /dev")


@pytest.fixture
def shell(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    (tmp_path / "neighbour.py").touch()

    def run(*arguments, env=None, **streams):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        done = subprocess.run([*COMMAND, *arguments], cwd=tmp_path, env=os.environ | (env or {}), timeout=50, **streams)
        assert b"Traceback" not in done.stderr
        return done

    return run


@pytest.mark.parametrize("command", [["run"], ["simulate", "--battles", "2", "--jobs", "2"]])
def test_only_the_named_module_runs_and_its_chatter_leaves_the_json_whole(shell, tmp_path, command):
    for name in ("random", "numpy", "icepool", "pickle", "threading", "_winapi", "simplejson"):
        (tmp_path / f"{name}.py").write_text("open('ran', 'w')")
    done = shell(*command, "duel", "--json", "--players", "mine:Talker,cadet")
    assert json.loads(done.stdout)
    assert b"hmm" in done.stderr
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_player_that_ends_its_process_is_named(shell, jobs):
    done = shell("simulate", "duel", "--jobs", jobs, "--players", "mine:Crasher,cadet")
    assert done.returncode == 2
    assert b"'mine:Crasher'" in done.stderr


def is_running(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and stat.read_text().rpartition(")")[2].split()[0] != "Z"


@pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_stopping_a_simulation_stops_its_workers(shell, tmp_path, stop):
    arguments = ["simulate", "duel", "--jobs", "2", "--players", "mine:Sleeper,cadet"]
    process = subprocess.Popen(
        [*COMMAND, *arguments],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while len(list(tmp_path.glob("*.worker"))) < 2 and process.poll() is None:
        time.sleep(0.02)
    process.send_signal(getattr(signal, stop))
    assert b"Traceback" not in process.communicate(timeout=30)[1]  # the pipe stays open while any worker lives
    time.sleep(0.1)
    assert [is_running(each.stem) for each in tmp_path.glob("*.worker")] == [False, False]


def test_signs_survive_an_encoding_that_lacks_them(shell):
    told = shell("run", "duel", "--seed", "1", env={"PYTHONIOENCODING": "cp1252"}).stdout
    assert b", -1 " in told
    assert b"?" not in told


@on_posix
def test_full_closed_and_garbled_streams(shell):
    with Path("/dev/full").open("wb") as full:
        done = shell("run", "duel", stdout=full)
    assert (done.returncode, b"No space" in done.stderr) == (2, True)
    assert shell("play", "duel", "--text", preexec_fn=lambda: (os.close(0), os.close(1))).returncode == 0
    assert b"is not a step" in shell("play", "duel", "--text", input=b"burn \xff\n").stdout


@pytest.mark.parametrize("arguments", ["run {}", "check {}.battle", "run duel --record {}.battle", "{}", "{}.toml"])
def test_a_name_that_is_too_long(sideslip, arguments):
    assert "xxx" in sideslip(*arguments.format("x" * 300).split(), fails=True)


def test_a_tilde_is_the_home_folder(sideslip, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "me"))
    sideslip("run", "duel", "--record=~/a.battle")
    sideslip("export", "~/a.battle", "~/a.csv")
    assert sorted(each.name for each in (tmp_path / "me").iterdir()) == ["a.battle", "a.csv"]


def test_a_file_alone_opens_the_window_on_it(sideslip, monkeypatch):
    opened = []
    monkeypatch.setattr(
        "game.platforms.desktop.app.Desktop.run", lambda app: opened.append(type(app.screens[-1]).__name__)
    )
    sideslip("run", "duel", "--record", "a.battle")
    sideslip("a.battle")
    assert opened == ["Replay"]
    assert "Did you mean 'simulate'?" in sideslip("simulat", fails=True)


@pytest.mark.parametrize(("line", "cause"), [("title = “Mine”", "curly quotes"), ("turn_limit = −3", "plain hyphen")])
def test_lookalike_marks_are_named(sideslip, tmp_path, line, cause):
    (tmp_path / "a.toml").write_text(f'briefing = "It’s fine here"\n{line}\n', "utf-8")
    assert cause in sideslip("check", "a.toml", fails=True)


def test_a_long_chain_of_carried_craft(sideslip, tmp_path):
    figures = {"title": "Doll", "acceleration": 1, "manoeuvre": 1, "hits": [5, 9]}
    classes = {f"c{n}": figures | {"craft": {f"c{(n + 1) % 1200}": 1}} for n in range(1200)}
    (tmp_path / "a.toml").write_text(scenario_text(ship("A", (0, 0), kind="c0"), turn_limit=2, classes=classes))
    assert sideslip("run", "a.toml", "--json")["turns"] == 2


def test_simulate_tells_endings_and_fates_apart(sideslip):
    odds = sideslip("simulate", "band-customs", "--battles", 8, "--json")
    runs = [sideslip("run", "band-customs", "--seed", seed, "--json") for seed in range(8)]
    for ending in odds["endings"]:
        alike = [run for run in runs if (run["winner"], run["reason"]) == (ending["winner"], ending["reason"])]
        assert ending["battles"] == len(alike)
    for number, each in enumerate(odds["ships"]):
        statuses = [run["ships"][number]["status"] for run in runs]
        assert each["fates"] == {status: statuses.count(status) for status in statuses}


def test_a_table_needs_no_pygame(sideslip, tmp_path):
    sideslip("run", "band-duel", "--record", "a.battle")
    script = "import sys, game.cli; game.cli.main(['export', 'a.battle', 'a.csv']); assert 'pygame' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
    assert (tmp_path / "a.csv").read_text("utf-8-sig").startswith('"turn","number"')


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        (["--help"], {"numpy", "game.engine"}),
        (["simulate", "duel", "--battles", "1", "--json"], {"rich", "game.rules.bands", "game.campaign"}),
    ],
)
def test_a_command_loads_only_what_it_uses(words, unwanted):
    if words == ["--help"] and version("cyclopts").startswith("4."):
        pytest.skip("This cyclopts imports every command to list it.")
    script = f"import sys, game.cli; game.cli.main({words}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout.split()
    assert "game.cli" in loaded
    assert not unwanted.intersection(loaded)


def test_the_list_of_commands_says_what_their_own_help_says():
    for function, purpose in COMMANDS.values():
        assert resolve_name(f"game.cli.{function}").__doc__.splitlines()[0] == purpose
