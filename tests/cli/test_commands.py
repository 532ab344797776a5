import os
import signal
import subprocess
import sys

import pytest

from tests.helpers import scenario_text, ship


def test_run_reports_a_coasting_battle(sideslip, tmp_path):
    sides = ship("A", (0, 12), velocity=(0, -2)), ship("B", (90, 0), "S")
    (tmp_path / "a.toml").write_text(scenario_text(*sides, turn_limit=5))
    report = sideslip("run", "a.toml", "--players", "coast,coast", "--json")
    assert (report["winner"], report["turns"], report["reason"]) == (None, 5, "the turn limit is reached")
    flown = {"name": "A", "side": "Blue", "status": "fighting", "position": [0, 2], "velocity": [0, -2], "facing": "N"}
    assert report["ships"][0].pop("condition")["damage"] == {}
    assert report["ships"][0] == flown


def test_run_records_what_it_tells_and_overwrites_nothing(sideslip, tmp_path):
    told = sideslip("run", "duel", "--seed", 4, "--record", "a.battle")
    summary, before = sideslip("check", "a.battle", "--json"), (tmp_path / "a.battle").read_bytes()
    assert (summary["kind"], summary["turns"]) == ("record", sideslip("run", "duel", "--seed", 4, "--json")["turns"])
    assert summary["result"] in told
    assert "exists already" in sideslip("run", "duel", "--record", "a.battle", fails=True)
    assert (tmp_path / "a.battle").read_bytes() == before


def test_simulate_counts_the_battles_that_run_plays_whatever_the_jobs(sideslip):
    odds = sideslip("simulate", "duel", "--battles", 12, "--seed", 3, "--jobs", 1, "--json")
    runs = [sideslip("run", "duel", "--seed", seed, "--json") for seed in range(3, 15)]
    assert odds["wins"] == {side: sum(run["winner"] == side for run in runs) for side in ("Blue", "Red")}
    assert odds["ship_turns"] == 2 * sum(run["turns"] for run in runs)
    assert odds == sideslip("simulate", "duel", "--battles", 12, "--seed", 3, "--jobs", 2, "--json")
    assert "95% interval" in sideslip("simulate", "duel", "--battles", 3)


def test_list_and_check(sideslip, tmp_path):
    listed = sideslip("list", "--json")
    assert {"duel", "fleet-action"} <= {each["id"] for each in listed["scenarios"]}
    assert {"ships-boat", "scout", "free-trader", "patrol-cruiser"} <= {each["id"] for each in listed["ships"]}
    assert "fleet-action" in sideslip("list")
    (tmp_path / "tug.toml").write_text('title = "Tug"\nacceleration = 1\nmanoeuvre = 2\nhits = [50, 90]')
    assert sideslip("check", "tug.toml", "--json")["integrity"] == [200, 360]
    assert sideslip("check", "duel", "--json")["kind"] == "scenario"


def test_a_misspelt_silhouette_is_warned_of(sideslip, tmp_path):
    tug = 'title = "Tug"\nacceleration = 1\nmanoeuvre = 2\nhits = [50, 90]\nsilhouette = "tradr"'
    (tmp_path / "tug.toml").write_text(tug)
    (tmp_path / "a.toml").write_text(scenario_text(ship("A", (0, 0), kind="tug.toml")))
    (warning,) = sideslip("check", "a.toml", "--json")["warnings"]
    assert "no silhouette 'tradr'" in warning
    assert "Did you mean 'trader'?" in warning


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_long_job_shows_a_bar_on_a_terminal_and_stops_at_ctrl_c():
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "game", "simulate", "duel", "--battles", "100000", "--jobs", "1"]
    with subprocess.Popen(command, stderr=theirs, env=os.environ | {"TERM": "xterm"}) as job:
        os.close(theirs)
        shown = b""
        while b"Fighting (Ctrl-C stops)" not in shown:
            shown += os.read(ours, 4096)
        job.send_signal(signal.SIGINT)
        assert job.wait(20) == 130
    os.close(ours)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run dule", "Did you mean 'duel'?"),
        ("run nowhere.toml", "nowhere.toml: No such file"),
        ("run duel --players captain", "one player for each of the 2 sides"),
        ("run duel --players captian,coast", "Did you mean 'captain'?"),
        ("run duel --players human,coast", "sideslip play"),
        ("run duel --players nomodule:Bot,coast", "Cannot load the player"),
        ("run duel --seed x", "--seed"),
        ("simulate duel --battles 0", "1 to 1,000,000"),
        ("check .", "directory"),
    ],
)
def test_bad_input_exits_2_with_a_message(sideslip, arguments, message):
    assert message in sideslip(*arguments.split(), fails=True)


def test_a_terminal_battle_is_saved_and_resumes(sideslip, home):
    out = sideslip("play", "duel", "--text", "--seed", 1, typed="help\nburn 9\nburn 2\nquit\n")
    assert "needs 9 acceleration" in out
    (record,) = home.glob("battles/*.battle")
    assert "Red wins" in sideslip("play", record, "--text", typed="surrender\n")


def test_the_referee_is_heard_in_the_terminal_after_the_result(sideslip):
    typed = "referee end Red They take the cargo\nreferee damage 1 hull 1\nreferee repair 9\nundo\nundo\nquit\n"
    after = sideslip("play", "band-duel", "--text", typed=typed).partition("Red wins: They take the cargo.")[2]
    assert "Warden's Hull falls to 7." in after
    assert "There is no ship '9'" in after
    assert "Warden (Blue): long range to Sentinel; Hull 8 of 8 left" in after


def test_the_terminal_asks_about_a_shot_with_no_choice_only_on_request(sideslip, tmp_path):
    (tmp_path / "a.toml").write_text(scenario_text(ship("A", (0, 0)), ship("B", (0, -4), kind="free-trader")))
    play = "play", "a.toml", "--text", "--players", "human,coast", "--seed", 1
    unasked = sideslip(*play, typed="coast\nquit\n")
    assert "A fires at will." in unasked
    assert "hull 1,600 of 1,600 left" in unasked
    asked = sideslip(*play, typed="aim\ncoast\nquit\n")
    assert "A fires" not in asked
    assert "to knock it out: no burns until repaired" in asked


def test_a_plot_that_a_telepath_reads_is_told_in_the_terminal(sideslip, tmp_path):
    psion = {"name": "Psion", "psi": {"level": 6, "talents": ["telepathy"]}}
    sides = ship("A", (0, 0), people=[{"name": "Pilot", "station": "helm"}, psion]), ship("B", (0, -9))
    (tmp_path / "a.toml").write_text(scenario_text(*sides, secret_plotting=True))
    assert "B plots" not in sideslip("play", "a.toml", "--text", typed="rest\nquit\n")
    assert "B plots" in sideslip("play", "a.toml", "--text", typed="read 2\nquit\n")


def test_secret_plots_are_cleared_from_the_terminal(sideslip, tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    (tmp_path / "a.toml").write_text(scenario_text(ship("A", (0, 0)), ship("B", (90, 0)), secret_plotting=True))
    out = sideslip("play", "a.toml", "--text", "--players", "human,human", typed="\nburn 5\n\nships\nundo\nquit\n")
    after = out.split("\x1b[2J")[1]
    assert "B: plot your move" in after
    assert "burn 5" not in after
    assert "(0, -5)" not in after


def python(*arguments):
    env = {key: value for key, value in os.environ.items() if not key.endswith(("DISPLAY", "SDL_VIDEODRIVER"))}
    return subprocess.run([sys.executable, *arguments], env=env, capture_output=True, text=True, timeout=60)


def test_importing_the_game_loads_no_pygame_and_prints_nothing():
    done = python("-c", "import game, sys; sys.exit('pygame' in sys.modules)")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_points_to_the_terminal():
    done = python("-m", "game")
    assert done.returncode == 2
    assert "--text" in done.stderr
    assert "sideslip run" in done.stderr


def test_a_players_own_module_is_loaded_from_the_current_folder(sideslip, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "meek.py").write_text("class Meek:\n    def decide(self, view):\n        return 'surrender'\n")
    odds = sideslip("simulate", "duel", "--players", "meek:Meek,coast", "--battles", 20, "--jobs", 2, "--json")
    assert odds["wins"] == {"Blue": 0, "Red": 20}
