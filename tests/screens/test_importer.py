import json
import tomllib

import pygame
import pytest

from game.content.catalogue import own_folder
from game.errors import BadFile
from game.platforms.desktop.launch import open_file
from game.screens.workshop.ship import ShipEditor


def test_a_dropped_ship_is_corrected_and_saved_without_overwriting(window, tmp_path):
    own_folder().mkdir(parents=True)
    (own_folder() / "dotterel.toml").write_text("# mine")
    (path := tmp_path / "dotterel.txt").write_text("Dotterel\nTons: 200\nArmour: 2\n")
    ui = window()
    ui.post(pygame.DROPFILE, file=str(path))
    ui.settle()
    importer = ui.screen
    assert "Save and edit" not in ui.buttons
    ui.press("↓", "↓", "↓")
    ui.type("Thrust: 3")
    assert importer.unsaved
    ui.click("Save and edit")
    assert isinstance(ui.screen, ShipEditor)
    assert not importer.unsaved
    assert (own_folder() / "dotterel.toml").read_text() == "# mine"
    assert tomllib.loads((own_folder() / "dotterel 2.toml").read_text("utf-8"))["thrust"] == 3


def test_a_pasted_export_becomes_text_to_correct(window):
    ui = window()
    ui.click("Import a ship")
    stats = {"mass": {"max": 100}, "drives": {"mDrive": {"rating": 4}}}
    pygame.scrap.put_text(json.dumps({"name": "Tern", "type": "ship", "system": {"shipStats": stats}}))
    ui.click("Paste")
    assert "{" not in ui.screen.box.text
    assert (ui.screen.reading.design.title, ui.screen.reading.design.thrust) == ("Tern", 4)


@pytest.mark.parametrize(("name", "text"), [("list.txt", "Eggs\nMilk"), ("ship.toml", "title = 1"), ("a.json", '{"a')])
def test_a_bad_file_is_refused_before_a_window_opens(tmp_path, monkeypatch, name, text):
    monkeypatch.delattr("game.platforms.desktop.launch.App")
    (path := tmp_path / name).write_text(text)
    with pytest.raises(BadFile, match=name):
        open_file(path)
