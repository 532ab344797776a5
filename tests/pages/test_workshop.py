"""The skirmish builder, the editors and the importer, on a page."""

import json
import math
from functools import partial

import pytest

from game.content.catalogue import built_in_scenarios, load_scenario, own_folder
from game.folders import ASSETS
from game.screens.choosing.skirmish import SkirmishBuilder
from game.screens.workshop.importer import Importer
from game.screens.workshop.scenario import ScenarioEditor
from game.screens.workshop.ship import ShipEditor
from tests.helpers import priced
from tests.pages.fitting import check_fit

PASTE = "(value) => Object.assign(document.querySelector('textarea'), { value }).dispatchEvent(new Event('input'))"


@pytest.fixture(autouse=True)
def no_odds(monkeypatch):
    monkeypatch.setattr("game.play.estimate.PATIENCE", math.inf)


def check_every_page(visitor, name):
    for tab in [id for id in visitor.buttons if id.startswith("Page: ")]:
        visitor.press(tab)
        check_fit(visitor, f"{name}-{tab.removeprefix('Page: ')}")


def test_a_skirmish_is_built_edited_and_saved_by_touch(visits):
    visitor = visits.at_home(SkirmishBuilder)
    visitor.press("Add a ship", "Ship 2", priced("Scout"), "Even it up")
    check_fit(visitor, "skirmish")
    visitor.press("Edit", "Add a ship")
    visitor.press_board(visitor.ask(lambda: visitor.screen.mode.point_of((3, -2))))
    visitor.fill("Side", "Red")
    assert "Two sides have the same name." in visitor.words
    visitor.fill("Name", "Zoë")
    visitor.press("Page: Terrain", "Add dust", "Page: Objectives", "Add an objective", "Add a place", "Save")
    blue = load_scenario(own_folder() / "skirmish.toml").sides[0].ships
    assert [entry.ship_class for entry in blue] == ["frigate", "scout", "frigate"]
    assert (blue[2].name, blue[2].position) == ("Zoë", (3, -2))
    check_every_page(visitor, "scenario")


def test_the_scenario_editor_fits_with_a_range_track(visits, tmp_path):
    text = built_in_scenarios()["band-duel"].read_text("utf-8")
    check_every_page(visits.at_home(partial(ScenarioEditor, text=text, path=tmp_path / "mine.toml")), "track")


@pytest.mark.parametrize("ship", ["vector/destroyer", "cepheus/system-defense-boat", "narrative/raider"])
def test_the_ship_editor_fits(visits, tmp_path, ship):
    text = (ASSETS / "ships" / f"{ship}.toml").read_text("utf-8")
    visitor = visits.at_home(partial(ShipEditor, text=text, path=tmp_path / "mine.toml"))
    check_every_page(visitor, ship.replace("/", "-"))


def test_an_export_that_is_put_in_the_importer_becomes_text(visits):
    visitor = visits.at_home(Importer)
    assert "Paste" not in visitor.buttons
    stats = {"mass": {"max": 100}, "drives": {"mDrive": {"rating": 4}}}
    visitor.tab.run(PASTE, json.dumps({"name": "Tern", "type": "ship", "system": {"shipStats": stats}}))
    visitor.settle()
    assert visitor.tab.run("() => document.querySelector('textarea').value").startswith("Name: Tern")
    check_fit(visitor, "importer")
    visitor.press("Save and edit")
    assert visitor.screen.draft.value.thrust == 4
