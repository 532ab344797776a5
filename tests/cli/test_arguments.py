"""Files and paths as arguments."""

import pytest

from game.folders import ASSETS, SCENARIOS
from game.platforms.desktop.app import Desktop

COMMANDS = [
    "{}",
    "play {} --text",
    "learn {}",
    "run {}",
    "simulate {}",
    "replay {}",
    "check {}",
    "export {} out.csv",
    "print {} out.pdf",
    "import {} out.toml",
    "crew {}",
    "run duel --players {},coast",
    "run duel --players {}:Bot,coast",
]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("stem", ["n" * 300, "a\0b", "caf\udce9", "folder"], ids=["long", "NUL", "byte", "folder"])
def test_a_name_that_is_no_file_gets_a_message(sideslip, tmp_path, command, stem):
    for suffix in ("", ".toml", ".battle"):
        (tmp_path / f"folder{suffix}").mkdir()
        assert sideslip(*command.format(stem + suffix).split(), fails=True).startswith("sideslip: ")


@pytest.mark.parametrize("command", ["run duel --record {}.battle", "export a.battle {}.csv"])
def test_a_name_too_long_to_write_gets_a_message(sideslip, command):
    sideslip("run", "duel", "--record", "a.battle")
    assert "n" * 300 in sideslip(*command.format("n" * 300).split(), fails=True)


def test_a_tilde_is_the_home_folder(sideslip, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "me"))
    sideslip("run", "duel", "--record=~/a.battle")
    sideslip("export", "~/a.battle", "~/a.csv")
    assert sideslip("check", "~/a.battle", "--json")["kind"] == "record"
    assert (tmp_path / "me" / "a.csv").is_file()
    assert not (tmp_path / "~").exists()


@pytest.mark.parametrize(
    ("file", "screen"),
    [
        ("a.battle", "Replay"),
        (SCENARIOS / "convoy.toml", "SetUp"),
        (ASSETS / "ships" / "vector" / "tug.toml", "ShipEditor"),
        (ASSETS / "lessons" / "02-burning.toml", "LessonScreen"),
    ],
)
def test_a_file_alone_opens_in_the_window(sideslip, monkeypatch, file, screen):
    shown = []
    monkeypatch.setattr(Desktop, "run", lambda app: shown.append(type(app.screens[-1]).__name__))
    sideslip("run", "duel", "--record", "a.battle")
    sideslip(file)
    assert shown == [screen]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("simluate duel --json", "Did you mean 'simulate'?"),
        ("duel", "sideslip play duel"),
        ("lost.battle", "lost.battle: No such file"),
    ],
)
def test_a_mistyped_command_gets_help(sideslip, arguments, message):
    assert message in sideslip(*arguments.split(), fails=True)
