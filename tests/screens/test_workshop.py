import math
import tomllib

import pytest

from game.content.catalogue import built_in_scenarios, load_scenario, load_ship, own_folder, scenario_from
from game.content.draft import Draft
from game.content.scenario_draft import ScenarioDraft
from game.errors import BadFile, Refusal
from game.fleet.hangar import new_ship
from game.play.simulation import Outcome
from game.rules import RULE_SETS
from game.screens.choosing.setup import SetUp
from game.screens.workshop.scenario import ScenarioEditor
from tests.fleet.made_up import made_up_battles
from tests.helpers import priced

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
    ui.click("Facing: SE", "Add a ship")
    ui.click_at(camera.point((-4, 7)))
    ui.click("Page: Terrain", "Add asteroid")
    ui.click_at(camera.point((2, 2)))
    ui.click("More Radius", "More Radius", "Undo", "Page: Objectives", "Add an objective")
    ui.fill("By turn", "2")
    ui.click("Page: Rules", "Ramming: On")
    ui.fill("Title", "Friday")
    ui.click("Test play", "Commit", "Back to the editor", "Save", "Close")
    (path,) = own_folder().glob("*.toml")
    scenario = load_scenario(path)
    first, added = scenario.sides[0].ships
    assert (first.position, first.velocity, first.facing, added.position) == ((-9, 4), (3, 0), "SE", (-4, 7))
    assert (scenario.terrain[0].position, scenario.terrain[0].radius) == ((2, 2), 1)
    assert (scenario.ramming, scenario.sides[0].objectives[0].by_turn) == (True, 2)
    ui = window()
    ui.click("Fight", "Friday", "Start")
    screen = ui.screen
    while not screen.over:
        ui.click("Commit")
    assert screen.battle.report()["winner"] == "Blue"


def editing(window, path):
    path.write_text(MINE)
    ui = window()
    ui.app.open(ScenarioEditor(ui.app, MINE, path))
    ui.settle()
    return ui


def test_all_that_is_placed_on_the_map_can_be_placed_by_the_form(window, tmp_path):
    ui = editing(window, path := tmp_path / "mine.toml")
    ui.click("Add a ship", "Add a side", "More Speed, to S", "Page: Terrain", "Add planet")
    ui.fill("Place, to SE", "-20")
    ui.click("Page: Objectives", "Side: Blue", "Add an objective", "Add a place")
    ui.fill("Place, to S", "30")
    ui.fill("By turn", "5")
    ui.fill("By turn", "")
    ui.click("Save")
    scenario = load_scenario(path)
    assert len({entry.position for _, entry in scenario.entries()}) == 3
    assert (scenario.sides[1].ships[0].velocity, scenario.terrain[0].position[0]) == ((0, 1), -20)
    (objective,) = scenario.sides[0].objectives
    assert (objective.places[0][1], objective.by_turn) == (30, None)


def test_a_mistake_in_the_form_is_explained_and_a_name_is_saved_as_soon_as_it_is_typed(window, tmp_path):
    ui = editing(window, path := tmp_path / "mine.toml")
    ui.fill("Arrives on turn", "0")
    assert ui.app.notice == "Arrives on turn is from 1 to 2,000."
    ui.fill("Name", "")
    assert ui.app.notice == "That cannot be left blank."
    ui.click("Add a side")
    ui.fill("Side", "Blue")
    assert ui.app.notice == "Two sides have the same name."
    ui.click("Undo", "Name")
    ui.press("End")
    ui.type(" Byron")
    ui.click("Save")
    assert path.read_text() == MINE.replace("Ada", "Ada Byron")


@pytest.mark.parametrize(("menu", "key", "figure"), [("Duel", "Acceleration", 5), ("Band duel", "Thrust", 7)])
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
    design = ui.screen.mode.board.ships[0].design
    assert getattr(design, key.lower()) == figure
    assert design.title in ui.app.notice
    assert ui.node("Class").label == design.title


def test_a_ship_of_an_objective_is_renamed_and_the_objective_is_made_again(window):
    ui = window()
    ui.click("Fight", "Rescue", "Edit")
    assert (ui.screen.title, "Undo" in ui.buttons) == ("My rescue", False)
    ui.fill("Name", "Mercy")
    ui.click("Remove ship")
    assert "Dock Mercy with Lifeboat" in ui.app.notice
    ui.click("Page: Objectives", "Remove objective", "Add an objective", "Kind", "Dock")
    ui.click("Which ships", "Guardian", "Target: Mercy")
    assert [goal.text for goal in ui.screen.draft.value.goals()] == ["Dock Guardian with Mercy"]


def draft_of(name, folder):
    return ScenarioDraft(built_in_scenarios()[name].read_text("utf-8"), folder / "a.toml")


def test_a_new_name_is_carried_to_whatever_had_the_old_one(tmp_path):
    draft = draft_of("mutiny", tmp_path)
    draft.enter(("sides", draft.value.side_called("Mutineers"), "name"), "Rebels")
    assert draft.value.stows_away(draft.value.side_called("Rebels"))
    draft = draft_of("rescue", tmp_path)
    draft.enter(("aggressor",), "Raider")
    draft.enter(("sides", 1, "name"), "Pirates")
    draft.enter(("sides", 0, "ships", 1, "name"), "Raft")
    assert (draft.value.aggressor, draft.value.goals()[0].objective.target) == ("Pirates", "Raft")
    draft.remove_ship(3)
    assert (draft.value.aggressor, draft.value.side_names) == (None, ["Rescuers"])
    draft.enter(("terrain", 0, "name"), "Veil")
    draft.enter(("sides", 0, "objectives", 0, "target"), "Veil")
    draft.enter(("terrain", 0, "name"), "Shroud")
    with pytest.raises(Refusal, match="Dock Samaritan with Shroud"):
        draft.enter(("terrain", 0), None)


def test_a_cepheus_class_takes_the_ordinary_changes(window):
    path = new_ship("cepheus", "merchant-trader", "Beowulf")
    ui = window()
    ui.click("Hangar", "Edit class", "Page: Hull", "More Tons", "Stealth: On", "Page: Stores", "More Missiles, nuclear")
    ui.fill("Cargo", "60.5")
    ui.click("Less Fuel", "Carry a craft", "Fighter", "Page: Guns", "Add a gun", "Size: Double")
    ui.click("Add a gun", "Kind: Bay", "Save")
    design = load_ship(path)
    assert (design.tons, design.fittings, design.missiles) == (250, ("stealth",), {"nuclear": 12})
    assert (design.cargo, design.fuel, design.craft) == (60.5, 23, {"fighter": 1})
    assert [(mount.kind, len(mount.weapons)) for mount in design.mounts] == [("turret", 2), ("bay", 1)]


@pytest.mark.parametrize("rules", [name.capitalize() for name in RULE_SETS])
def test_a_skirmish_is_built_and_started(window, rules):
    ui = window()
    ui.click("Skirmish", "Surprise me", "Undo", f"Rules: {rules}", "Objective", "Blue holds out")
    ui.click("Fleet Red", "Add a ship", "Crew: Veteran", "Add a side", "Add a ship", "Remove Ship 1", "Start")
    board = ui.screen.battle.board
    assert [ship.side for ship in board.ships[:5]] == [0, 1, 1, 2, 2]
    assert board.goals[0].objective.kind == "survive"


def test_an_encounter_comes_back_by_its_number(window, monkeypatch):
    made_up_battles(monkeypatch, lambda blue, red, players: 0).held = True  # so the strangers stay as they were rolled
    ui = window()
    ui.click("Skirmish", "Surprise me")
    rolled = ui.screen.preview.scenario
    ui.click("Add a ship")
    ui.fill("Encounter number", rolled.title.split()[-1])
    assert ui.screen.preview.scenario == rolled


def test_evening_up_shows_its_progress_and_can_be_stopped_or_kept_going(window, monkeypatch):
    battles = made_up_battles(monkeypatch, lambda blue, red, players: 0, seconds=0.5)
    battles.held = True
    ui = window()
    ui.click("Skirmish", "Ship 1", priced("Scout"), "Even it up")
    assert "Evening it up: 0 fleets tried, in 0 battles" in ui.words
    ui.click("Stop")
    battles.held = False
    ui.settle()
    assert "Evening it up" not in ui.words
    assert "Red 1, a Frigate, of Red." in ui.words
    ui.click("Even it up")
    assert "Red 1, a Scout, of Red." in ui.words
    ui.click("Keep looking")
    assert ui.app.notice.startswith("The match is even.")


def test_the_start_button_gives_the_odds(window, monkeypatch):
    monkeypatch.setattr("game.play.estimate.PATIENCE", math.inf)  # so that the only battles are those given here
    ui = window()
    ui.click("Skirmish")
    assert ui.node("Start").label == "Start: odds unknown"
    ui.screen.preview.estimate.odds.outcomes += [Outcome(0, 5, 10)] * 15 + [Outcome(1, 5, 10)] * 5
    ui.click("Fleet Red")
    assert ui.node("Start").label == "Start: Blue wins 75%"


def test_a_skirmish_is_kept_as_a_scenario(window):
    ui = window()
    ui.click("Skirmish", "Terrain: Asteroids", "Edit", "Add a ship")
    ui.click_at((300, 200))
    ui.click("Save", "Close")
    scenario = load_scenario(own_folder() / "skirmish.toml")
    assert ui.screen.scenario == scenario
    assert (len(scenario.entries()), len(scenario.terrain)) == (3, 8)


def test_the_editors_map_has_room_in_a_narrow_window(window):
    ui = window(size=(900, 1000))
    ui.app.change("ui_scale", 1.5)
    ui.app.open(SetUp(ui.app, built_in_scenarios()["duel"]))
    ui.settle()
    ui.click("Referee's options", "Edit")
    assert ui.app.shown.easels["board"].area.h >= 200


def test_a_refused_edit_leaves_no_trace_in_what_was_read_ahead(tmp_path):
    draft = Draft(MINE, tmp_path / "mine.toml", scenario_from)
    assert [draft.read_ahead(), draft.read_ahead()] == [True, False]
    with pytest.raises(BadFile, match="turn_limit"):
        draft.set(("turn_limit",), 0)
    assert draft.read_ahead()
    draft.set(("title",), "Ours")
    assert draft.text == MINE.replace('"Mine"', '"Ours"')
