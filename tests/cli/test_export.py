import base64
import csv
import io
import json
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

import game
from game.cli import main
from game.content.catalogue import load_scenario
from game.engine.view import Account
from game.export.bitmaps.pictures import as_png
from game.export.studio import CAPTION_HEIGHT, Studio
from tests.helpers import scenario, scenario_text, ship

NAME = "<b>=1+1 [red]"
FIXTURES = sorted((Path(__file__).parent.parent / "records").glob("*.battle"))
STORED = Path(__file__).parent.parent / "stored"
WITHOUT_PYGAME = """
import sys
sys.modules["pygame"] = sys.modules["PIL"] = None
from pathlib import Path
from game.content.catalogue import load_scenario
from game.export import exported, exported_kit, exported_worksheet
from game.export.summaries import summaries
from game.school.classes import SchoolClass

record, run = map(Path, sys.argv[1:])
files = [exported(record, ".html"), exported(run, ".html"), summaries(SchoolClass.called("9B Physics"))]
files.append(exported(record, ".csv"))
del sys.modules["PIL"]  # ReportLab imports it
files += [exported_kit(load_scenario("orbit")), exported_worksheet("orbit")]
print(*(file[:8].decode("utf-8-sig")[:4] for file in files))
"""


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
    assert "<b>=1+1" not in page
    links = set(re.findall(r'(?:src="|href="|url\()([^")]*)', page))
    definitions = [f"#{name}" for name in re.findall(r' id="([^"]*)', page)]
    assert sorted(link for link in links if not link.startswith("data:")) == sorted(definitions)
    pngs = re.findall('data:image/png;base64,([^"]*)', page)
    assert len(pngs) == len(set(pngs)) > 0
    assert all(Image.open(io.BytesIO(base64.b64decode(png))).tobytes() for png in pngs)


@pytest.mark.parametrize(
    ("players", "reviewed"), [(["captain", "human", "guest"], ["Red", "Green"]), (["captain"] * 3, ["Blue"])]
)
def test_the_report_reviews_each_persons_side(sideslip, tmp_path, players, reviewed):
    sides = [ship(name, (9 * number, 0)) for number, name in enumerate("ABC")]
    battle = game.Battle(scenario(*sides, turn_limit=1), 1, players=players)
    battle.record(tmp_path / "a.battle")
    while battle.decision:
        battle.act(battle.decision.options[0])
    sideslip("export", "a.battle", "a.html")
    assert re.findall("Review, for <bdi>(.*?)<", (tmp_path / "a.html").read_text("utf-8")) == reviewed


def test_only_png_and_gif_need_pygame(record, tmp_path, home):
    shutil.copytree(STORED / "class-1", home / "classes")
    command = [sys.executable, "-c", WITHOUT_PYGAME, tmp_path / record, STORED / "run-1" / "kestrel.run"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=STORED.parent.parent)
    assert done.stdout.split() == ["<!do", "<!do", "<!do", '"tur', "%PDF", "%PDF"], done.stderr


def test_pictures(sideslip, record, tmp_path):
    sideslip("export", record, "a.GIF")
    sideslip("export", record, "a.png")
    with Image.open(tmp_path / "a.GIF") as gif, Image.open(tmp_path / "a.png") as png:
        assert gif.n_frames > 10
        assert {(0x56, 0xB4, 0xE9), (0xF0, 0x70, 0x3A)} & {colour for _, colour in png.getcolors(1 << 20)}
    assert "must end in" in sideslip("export", record, "a.battle", fails=True)


def test_a_gif_ends_on_the_last_board_with_no_trace_of_the_earlier_ones(sideslip, tmp_path):
    battle = game.Battle(scenario(ship("A", (0, 0), velocity=(3, -2)), turn_limit=2), 1, players=["coast"])
    path = battle.record().path
    battle.play()
    sideslip("export", path, "a.gif")
    studio = Studio(battle.rules, Account(battle.history), "")
    studio.scene.overview(whole_tracks=False)
    studio.playback.seek(len(studio.playback.account))
    with Image.open(tmp_path / "a.gif") as gif:
        gif.seek(gif.n_frames - 1)
        last = Image.open(io.BytesIO(as_png(studio.picture(gif.size, ""))))
        errors = np.abs(np.array(gif.convert("RGB"), int) - last)[:-CAPTION_HEIGHT].max(axis=2)
        assert gif.info["duration"] >= 2500
    assert errors.max() < 32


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
