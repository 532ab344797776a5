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
    ui.click("text")
    ui.type("Thrust: 3")
    assert importer.unsaved
    ui.click("Save and edit")
    assert isinstance(ui.screen, ShipEditor)
    assert importer not in ui.app.screens
    assert (own_folder() / "dotterel.toml").read_text() == "# mine"
    assert tomllib.loads((own_folder() / "dotterel 2.toml").read_text("utf-8"))["thrust"] == 3


@pytest.mark.parametrize("by_button", [True, False])
def test_a_pasted_export_becomes_text_to_correct(window, by_button):
    ui = window()
    ui.click("Import a ship")
    ui.type("Armour: 3\n")
    stats = {"mass": {"max": 100}, "drives": {"mDrive": {"rating": 4}}}
    export = json.dumps({"name": "Tern", "type": "ship", "img": "x" * 30_000, "system": {"shipStats": stats}})
    if by_button:
        pygame.scrap.put_text(export)
        ui.click("Paste")
    else:
        ui.type(export)
    design = ui.screen.reading.design
    assert "{" not in ui.node("text").value
    assert (design.title, design.thrust, design.armour) == ("Tern", 4, 3)


@pytest.mark.parametrize("pasted", ['{"name": "Te', "x" * 20_000], ids=["broken", "long"])
def test_a_paste_that_cannot_be_taken_leaves_the_text_as_it_was(window, pasted):
    ui = window()
    ui.click("Import a ship")
    ui.type("Dotterel")
    pygame.scrap.put_text(pasted)
    ui.click("Paste")
    assert ui.app.notice
    assert ui.node("text").value == "Dotterel"


@pytest.mark.parametrize(("name", "text"), [("list.txt", "Eggs\nMilk"), ("ship.toml", "title = 1"), ("a.json", '{"a')])
def test_a_bad_file_is_refused_before_a_window_opens(tmp_path, monkeypatch, name, text):
    monkeypatch.delattr("game.platforms.desktop.launch.App")
    (path := tmp_path / name).write_text(text)
    with pytest.raises(BadFile, match=name):
        open_file(path)
