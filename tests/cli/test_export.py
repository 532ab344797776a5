import csv
import json
import random
import re
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image

import game
from game.cli import main
from game.content.catalogue import load_scenario
from tests.helpers import scenario_text, ship

NAME = "<b>=1+1 [red]"
FIXTURES = sorted((Path(__file__).parent.parent / "records").glob("*.battle"))


@pytest.fixture
def record(sideslip, tmp_path):
    sides = ship(NAME, (0, 0), velocity=(0, -2)), ship("=2+2", (0, -9), "S", kind="fighter")
    (tmp_path / "a.toml").write_text(scenario_text(*sides, turn_limit=3, title=NAME))
    assert f"{NAME} rolls initiative" in sideslip("run", "a.toml", "--seed", 1, "--record", "a.battle")
    (tmp_path / "a.toml").unlink()  # watching needs no other file
    return "a.battle"


def test_the_report_stands_alone_and_names_stay_text(sideslip, record, tmp_path):
    sideslip("export", record, "a.html")
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "&lt;b&gt;=1+1 [red] rolls initiative" in page
    assert "<b>" not in page
    assert {source[:15] for source in re.findall(r'(?:src|href)="([^"]*)', page)} == {"data:image/png;"}


def test_pictures(sideslip, record, tmp_path):
    sideslip("export", record, "a.GIF")
    sideslip("export", record, "a.png")
    with Image.open(tmp_path / "a.GIF") as gif, Image.open(tmp_path / "a.png") as png:
        assert gif.n_frames > 10
        assert {(0x56, 0xB4, 0xE9), (0xF0, 0x70, 0x3A)} & {colour for _, colour in png.getcolors(1 << 20)}
    assert "must end in" in sideslip("export", record, "a.battle", fails=True)


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_no_name_is_a_formula(sideslip, record, tmp_path):
    sideslip("export", record, "a.csv")
    assert {row["ship"] for row in table(tmp_path / "a.csv")} == {NAME, "'=2+2"}


def test_the_table_is_true_to_the_scale(sideslip, tmp_path):
    (tmp_path / "a.toml").write_text(scenario_text(ship("A", (0, 0), velocity=(0, -2)), hex_metres=360, turn_limit=2))
    battle = game.Battle(tmp_path / "a.toml", 1)
    battle.record(tmp_path / "a.battle")
    battle.act("burn 3")
    battle.act("coast")
    sideslip("export", "a.battle", "a.csv")
    keys = ("seconds", "position_r", "position_y_m", "velocity_y_m_s", "thrust_y_m_s2")
    rows = [[float(row[key]) for key in keys] for row in table(tmp_path / "a.csv")]
    assert rows == [[0, 0, 0, 120, 0], [6, -5, 1800, 300, 30], [12, -10, 3600, 300, 0]]


def test_an_export_keeps_a_secret_that_is_not_yet_revealed(sideslip, tmp_path):
    (tmp_path / "a.toml").write_text(scenario_text(ship("A", (0, 0)), ship("B", (9, 9)), secret_plotting=True))
    battle = game.Battle(tmp_path / "a.toml", 1)
    battle.record(tmp_path / "a.battle")
    battle.act("burn 5")
    sideslip("export", "a.battle", "a.html")
    assert "burn 5" not in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.name)
def test_a_record_of_an_earlier_release_opens_whole(sideslip, tmp_path, fixture):
    shutil.copy(fixture, tmp_path / "old.battle")
    assert sideslip("check", "old.battle", "--json")["turns"] == 3
    sideslip("export", "old.battle", "old.csv")
    assert table(tmp_path / "old.csv")[-1]["turn"] == "3"
    assert game.Battle.resume(tmp_path / "old.battle", ["captain", "captain"]).play()


def test_a_fight_aboard_exports(sideslip, tmp_path):
    battle = game.Battle(replace(load_scenario("hijack"), turn_limit=3), 1, players=["captain"] * 2)
    battle.record(tmp_path / "a.battle")
    battle.play()
    sideslip("export", "a.battle", "a.html")
    assert "Round 1 aboard Serenade." in (tmp_path / "a.html").read_text("utf-8")


def test_a_damaged_record_is_refused_or_read_but_never_crashes(record, tmp_path, capsys):
    lines, dice = (tmp_path / record).read_text("utf-8").splitlines(), random.Random(1)

    def spoil(value):
        key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if value[key] and isinstance(value[key], dict | list) and dice.random() < 0.8:
            spoil(value[key])
        else:
            value[key] = dice.choice([None, -1, 99, "x", [], {}])

    for _ in range(40):
        parsed = [json.loads(line) for line in lines]
        spoil(parsed[dice.randrange(len(lines))])
        (tmp_path / "bad.battle").write_text("".join(json.dumps(each) + "\n" for each in parsed))
        for command in (["check", "bad.battle"], ["export", "bad.battle", "bad.csv", "--overwrite"]):
            try:
                main(command)
            except SystemExit:
                assert "bad.battle" in capsys.readouterr().err
