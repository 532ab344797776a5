import math
import time
import tomllib

import pygame
import pytest

from game.content.catalogue import built_in_scenarios, load_scenario, own_folder, scenario_from
from game.content.draft import Draft
from game.errors import BadFile
from game.fleet.skirmish import PRIZE, boarders
from game.play.simulation import Outcome
from game.rules import RULE_SETS

MINE = """# For Friday.
Title = "Mine"  # keep this short

[[sides]]
name = "Blue"

[[sides.ships]]  # the players
name = "Ada"
class = "scout"
Position = [0, 0]
"""


def test_an_edit_keeps_comments_and_spelling_and_a_bad_one_changes_nothing(tmp_path):
    draft = Draft(MINE, tmp_path / "mine.toml", scenario_from)
    draft.set(("sides", 0, "ships", 0, "position"), [3, 4])
    with pytest.raises(BadFile, match="turn_limit"):
        draft.set(("turn_limit",), 0)
    draft.save()
    assert draft.path.read_text() == MINE.replace("[0, 0]", "[3, 4]")


@pytest.mark.parametrize("name", built_in_scenarios())
def test_every_scenario_takes_a_new_ship_and_a_new_rule(name, tmp_path):
    draft = Draft(built_in_scenarios()[name].read_text("utf-8"), tmp_path / "a.toml", scenario_from)
    side, count = len(draft.value.sides) - 1, len(draft.value.entries())
    ships = draft.get(("sides", side, "ships"))
    draft.set(("sides", side, "ships", len(ships)), ships[0] | {"name": "Twin"})
    draft.set(("aggressor",), draft.value.side_names[side])
    assert (len(draft.value.entries()), draft.value.aggressor) == (count + 1, draft.value.side_names[side])


def test_a_scenario_is_made_saved_reopened_and_played(window):
    ui = window()
    ui.click("Fight", "Edit")
    camera = ui.screen.mode.chart.camera
    ui.drag(ui.spot("position 1").rect.center, camera.point((-9, 4)))
    ui.drag(ui.spot("velocity 1").rect.center, camera.point((-6, 4), 1))
    ui.click("More Facing", "Add a ship")
    ui.click_at(camera.point((-4, 7)))
    ui.click("Page: Terrain", "Asteroid")
    ui.click_at(camera.point((2, 2)))
    ui.click(
        "More Radius", "More Radius", "Undo", "Page: Objectives", "Add an objective", "More By turn", "More By turn"
    )
    ui.click("Page: Rules", "More Ramming", "Title")
    ui.type("Friday")
    ui.press("Enter")
    ui.click("Test play", "Commit", "Back to the editor", "Save", "Close")
    (path,) = own_folder().glob("*.toml")
    scenario = load_scenario(path)
    first, added = scenario.sides[0].ships
    assert (first.position, first.velocity, first.facing, added.position) == ((-9, 4), (3, 0), "SE", (-4, 7))
    assert (scenario.terrain[0].radius, scenario.ramming, scenario.sides[0].objectives[0].by_turn) == (1, True, 2)
    ui = window()
    ui.click("Fight", "Friday", "Start")
    screen = ui.screen
    while not screen.over:
        ui.click("Commit")
    assert screen.battle.report()["winner"] == "Blue"


@pytest.mark.parametrize(("menu", "key", "figure"), [("Vector", "Acceleration", 5), ("Cepheus", "Thrust", 7)])
def test_a_ship_is_made_from_another_and_takes_its_place(window, menu, key, figure):
    ui = window()
    ui.click(
        "Fight",
        menu,
        "Edit",
        "Make a ship from this class",
        f"More {key}",
        "Page: Guns",
        "Add a gun",
        "Page: Hull",
        "Close",
        "Cancel",
        "Save",
        "Close",
    )
    (path,) = own_folder().glob("*.toml")
    assert tomllib.loads(path.read_text())[key.lower()] == figure
    assert getattr(ui.screen.mode.board.ships[0].design, key.lower()) == figure


@pytest.mark.parametrize("rules", [name.capitalize() for name in RULE_SETS])
def test_a_skirmish_is_built_and_started(window, rules):
    ui = window()
    ui.click("Skirmish", "Rules", rules, "Surprise me", "Rules", rules, "More Objective")
    ui.click("More Side", "Add a ship", "More Crew", "Add a side", "Start")
    board = ui.screen.battle.board
    assert [ship.side for ship in board.ships[:5]] == [0, 1, 1, 2, 2]
    assert board.goals[0].objective.kind == "survive"


def test_an_encounter_comes_back_by_its_number(window, monkeypatch):
    monkeypatch.setattr("game.play.estimate.PATIENCE", math.inf)  # so the strangers stay as they were rolled
    ui = window()
    ui.click("Skirmish", "Surprise me")
    rolled = ui.screen.preview.scenario
    ui.click("Add a ship", "By number")
    ui.type(rolled.title.split()[-1])
    ui.press("Enter")
    assert ui.screen.preview.scenario == rolled


def test_rolled_strangers_are_evened_up_and_the_start_button_gives_the_odds(window, monkeypatch):
    monkeypatch.setattr("game.play.estimate.PATIENCE", math.inf)
    ui = window()
    ui.click("Skirmish", "Rules", "Cepheus")
    screen, before = ui.screen, ui.screen.preview.scenario

    def blue_loses_twenty_battles():
        screen.preview.estimate.odds.outcomes += [Outcome(1, 5, 10)] * 20
        news = iter([True])
        monkeypatch.setattr(screen.preview, "update", lambda _: next(news, False))
        ui.settle()

    ui.click("Surprise me", "Objective", PRIZE)
    rolled = screen.skirmish.forces[1]
    assert screen.start_label() == "Start: odds unknown"
    blue_loses_twenty_battles()
    assert screen.skirmish.forces[1] != rolled
    assert set(screen.skirmish.forces[1].ships) & set(boarders("cepheus"))
    ui.click("Stop")
    blue_loses_twenty_battles()
    assert screen.start_label() == "Start: Blue wins 0%"
    ui.click("Undo", "Undo")
    assert screen.preview.scenario == before


def test_even_it_up_changes_red_and_one_undo_takes_it_back(window):
    ui = window()
    ui.click("Skirmish", "Add a ship", "Add a ship")
    screen, before = ui.screen, ui.screen.preview.scenario
    ui.click("Even it up")
    deadline = time.monotonic() + 60
    while len(screen.skirmish.forces[1].ships) < 2 and time.monotonic() < deadline:
        ui.app.frame(0.1)
    assert len(screen.skirmish.forces[1].ships) >= 2
    ui.click("Undo")
    assert screen.preview.scenario == before


def test_even_it_up_shows_its_progress_until_it_is_stopped(window, monkeypatch):
    monkeypatch.setattr("game.play.estimate.PATIENCE", math.inf)  # so no battle is fought, and the picture is still
    ui = window()
    ui.click("Skirmish")

    def left_half():
        ui.hover((0, 0))
        return pygame.image.tobytes(ui.surface.subsurface(0, 0, 640, 720), "RGB")

    idle = left_half()
    ui.click("Even it up")
    assert left_half() != idle
    ui.click("Stop")
    assert left_half() == idle


def test_a_skirmish_is_kept_as_a_scenario(window):
    ui = window()
    ui.click("Skirmish", "More Terrain", "Edit", "Add a ship")
    ui.click_at((300, 200))
    ui.click("Save", "Close")
    scenario = load_scenario(own_folder() / "skirmish.toml")
    assert ui.screen.scenario == scenario
    assert (len(scenario.entries()), len(scenario.terrain)) == (3, 8)
