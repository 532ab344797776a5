"""Whole numbers as people write them, in each kind of file."""

import re

import pytest

import game
from game.content.catalogue import load_scenario, ship_from
from game.content.draft import Draft
from game.folders import ASSETS
from game.school.lesson import Lesson

SCENARIO = """title = "Crossing"
rules = "cepheus"
turn_limit = 20
sides = [{ name = "Blue", ships = [{ name = "Ada", class = "barge", condition = { damage = { hull = 1 } } }] }]
classes.barge = { title = "Barge", tons = 400, thrust = 1, fuel = 30 }
"""


def load(folder, old, new):
    (folder / "mine.toml").write_text(SCENARIO.replace(old, new), "utf-8")
    return load_scenario(folder / "mine.toml")


@pytest.mark.parametrize("written", ["4000", "4_000", "4000.0", '"4000"', "4e3"])
def test_a_number_with_one_meaning_is_read(written, tmp_path):
    assert load(tmp_path, "400", written).classes["barge"].tons == 4000


@pytest.mark.parametrize("written", ["4.000", '"4.000"', "4,000", '"4,000"', "4 000", '"4 000"', "4'000"])
def test_a_mark_between_thousands_is_refused_with_what_to_write(written, tmp_path):
    with pytest.raises(game.BadFile, match=re.escape(f"If {written.strip(chr(34))} means 4000, write it so")):
        load(tmp_path, "turn_limit = 20", f"turn_limit = {written}")


@pytest.mark.parametrize(("old", "key"), [("400", "tons"), ("30", "fuel"), ("hull = 1", "hull")])
def test_it_is_refused_however_deep_it_lies(old, key, tmp_path):
    with pytest.raises(game.BadFile, match=rf"{key}: 2\.000 could be read two ways"):
        load(tmp_path, old, re.sub(r"\d+", "2.000", old))


def test_decimals_are_still_decimals(tmp_path):
    assert load(tmp_path, "30", "39.667").classes["barge"].fuel == 39.667
    assert load(tmp_path, '"Blue"', '"Blue", flees_at = 1.000').sides[0].flees_at == 1


def test_a_lesson_and_a_ship_in_its_editor_are_read_the_same_way(tmp_path):
    lesson = (ASSETS / "lessons" / "05-corner.toml").read_text("utf-8")
    (tmp_path / "lesson.toml").write_text(lesson.replace("[100, 200]", "[100, 2.000]"), "utf-8")
    with pytest.raises(game.BadFile, match=r"hits 2: 2\.000 could be read two ways"):
        Lesson(tmp_path / "lesson.toml")
    with pytest.raises(game.BadFile, match=r"tons: 1\.000 could be read two ways"):
        Draft('title = "Barge"\nrules = "cepheus"\ntons = 1.000\nthrust = 1\n', tmp_path / "barge.toml", ship_from)
