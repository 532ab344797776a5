"""`check` names the text that the fonts cannot draw."""

import re
import subprocess
import sys

import pytest

from game.folders import ASSETS

SCENARIO = """
title = "はやぶさ and الصقر"
turn_limit = 2
[[sides]]
name = "독도"
ships = [{ name = "Owl 🦉", class = "scout", position = [0, 4] }]
[[sides]]
name = "נשר"
ships = [{ name = "Заря", class = "scout", position = [0, -4] }]
"""
WARNING = '"Owl 🦉" will show boxes, as the game\'s fonts have no glyph for 🦉 (U+1F989).'


@pytest.fixture
def scenario(tmp_path):
    file = tmp_path / "owl.toml"
    file.write_text(SCENARIO, encoding="utf-8")
    return file


def warnings_of(sideslip, file):
    return sideslip("check", str(file), "--json")["warnings"]


def test_a_scenario_and_its_record_name_the_text_once(sideslip, scenario, tmp_path):
    assert WARNING in sideslip("check", str(scenario))
    assert warnings_of(sideslip, scenario) == [WARNING]
    sideslip("run", str(scenario), "--record", "owl.battle")
    assert warnings_of(sideslip, tmp_path / "owl.battle") == [WARNING]


@pytest.mark.parametrize("source", ["ships/vector/scout.toml", "lessons/01-coasting.toml"])
def test_ships_and_lessons_are_checked(sideslip, tmp_path, source):
    assert warnings_of(sideslip, ASSETS / source) == []
    text = (ASSETS / source).read_text(encoding="utf-8")
    file = tmp_path / "owl.toml"
    file.write_text(re.sub(r"(?m)^(title|name) = .*", r'\1 = "Owl 🦉"', text, count=1), encoding="utf-8")
    assert warnings_of(sideslip, file) == [WARNING]


def test_checking_loads_no_pygame(scenario):
    program = "import sys; from game.cli.checking import check; check(sys.argv[1], json=True); print(*sys.modules)"
    command = [sys.executable, "-c", program, str(scenario)]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True, cwd=ASSETS.parent).stdout.split()
    assert "game.drawing.fonts" in loaded
    assert "pygame" not in loaded
