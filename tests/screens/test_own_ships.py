"""A ship is known by its file: it is never taken for its sister or for a built-in class, and Keep can be undone."""

import shutil

import pytest

import game
from game.content.catalogue import built_in_classes, load_scenario, load_ship, own_folder
from game.fleet.encounter import roll_encounter
from game.fleet.hangar import ShipDraft, new_ship
from game.fleet.retiring import retire
from game.fleet.vessel import Vessel
from game.folders import ASSETS, SCENARIOS
from game.people.character import Character
from tests.helpers import scenario_text, ship

STORED = ASSETS.parent / "tests" / "stored" / "version-2" / "home"


def sign_on(path, name):
    own = ShipDraft(path)
    own.edit(Vessel.sign_on, Character(name=name, post="pilot"))
    own.save()


def named_aboard(path):
    return [each.name for each in load_ship(path).condition.people if each.named]


def files():
    return {path.name: path.read_bytes() for path in own_folder().glob("*.toml")}


def write_scenario(*sides):
    path = own_folder() / "meeting.toml"
    path.write_text(scenario_text(*sides), "utf-8")
    return path


def begun_with(name):
    """The record of a battle in which a ship of the hangar has lost 100 Integrity."""
    path = write_scenario(ship(name, (0, 0), kind=name), ship("Foe", (0, -40)))
    battle = game.Battle(path, 1, players=["human", "coast"])
    path.unlink()
    battle.act("referee damage 1 hull 100")
    return battle.record().path


def about_to_keep(window, record):
    battle = game.Battle.resume(record)
    while battle.decision:
        battle.act("surrender")
    ui = window(battle)
    ui.click("Keep these ships")
    return ui


@pytest.fixture
def marigold():
    return new_ship("vector", "patrol-cruiser", "Marigold")


def test_keeping_a_copy_of_a_ship_changes_only_the_copy(window, marigold):
    daisy = marigold.with_name("Daisy.toml")
    daisy.write_text(marigold.read_text("utf-8").replace('name = "Marigold"', 'name = "Daisy"'), "utf-8")
    sign_on(marigold, "Mara")
    sign_on(daisy, "Dee")
    before = files()
    about_to_keep(window, begun_with("Daisy")).click("Keep")
    assert [name for name, content in files().items() if content != before.get(name)] == ["Daisy.toml"]
    assert (load_ship(daisy).condition.damage, named_aboard(daisy)) == ({"hull": 100}, ["Dee"])


def test_a_stored_battle_of_a_sister_that_shares_an_id_goes_back_to_her_own_file(window, home):
    shutil.copytree(STORED, home, dirs_exist_ok=True)
    before = files()
    about_to_keep(window, home / "battles" / "sisters-in-turn-3.battle").click("Keep")
    assert [name for name, content in before.items() if content != files()[name]] == ["Daisy.toml"]
    assert named_aboard(own_folder() / "Daisy.toml") == ["Zoë Brandt"]


def test_what_was_done_in_the_hangar_during_a_battle_is_not_lost(window, marigold):
    record = begun_with("Marigold")
    sign_on(marigold, "Ada")
    about_to_keep(window, record).click("Keep")
    assert named_aboard(marigold) == ["Ada"]
    assert load_ship(marigold.with_name("Marigold 2.toml")).condition.damage == {"hull": 100}


def test_keep_replaces_a_changed_ship_if_asked_to_and_can_be_undone(window, marigold):
    record = begun_with("Marigold")
    sign_on(marigold, "Ada")
    before = files()
    ui = about_to_keep(window, record)
    ui.click("Ship 1: Replace", "Keep 2", "Keep")
    assert (named_aboard(marigold), sorted(files())) == ([], ["Foe.toml", "Marigold.toml"])
    ui.click("Repair and heal", "Close", "Undo", "Undo")
    assert files() == before


def test_keep_is_not_undone_over_newer_work(window, marigold):
    ui = about_to_keep(window, begun_with("Marigold"))
    ui.click("Keep")
    sign_on(marigold, "Ada")
    ui.click("Undo")
    assert named_aboard(marigold) == ["Ada"]


def test_another_ship_of_the_same_name_is_left_alone(window, marigold):
    record = begun_with("Marigold")
    retire(marigold).unlink()
    assert new_ship("cepheus", "dreadnought", "Marigold") == marigold
    before = marigold.read_bytes()
    about_to_keep(window, record).click("Keep")
    assert marigold.read_bytes() == before
    assert load_ship(marigold.with_name("Marigold 2.toml")).title == "Patrol cruiser"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text.replace("acceleration", "aceleration"), "Did you mean 'acceleration'"),
        (lambda text: "", "'title' is missing"),
        (lambda text: text[:40], "not valid TOML"),
    ],
)
def test_a_ship_that_cannot_be_read_is_listed_with_the_cause(window, marigold, spoil, cause):
    whole = marigold.read_text("utf-8")
    marigold.write_text(spoil(whole), "utf-8")
    (own_folder() / "a scenario.toml").write_text('[[sides]]\nname = "Bl', "utf-8")
    ui = window()
    ui.click("Hangar", "Ship Marigold")
    assert list(ui.screen.ships.broken) == [marigold]
    assert cause in ui.screen.ships.broken[marigold]
    marigold.write_text(whole, "utf-8")
    ui.click("Look again")
    assert "Next battle" in ui.buttons


def own_class(stem, rules, like):
    own_folder().mkdir(parents=True, exist_ok=True)
    rest = (ASSETS / "ships" / rules / f"{like}.toml").read_text("utf-8").partition("\n")[2]
    (own_folder() / f"{stem}.toml").write_text(f'title = "Mine"\n{rest}', "utf-8")


def test_a_ship_under_a_stock_name_fights_for_its_owner_and_the_stock_class_stays(window):
    own_class("frontier-trader", "cepheus", "frontier-trader")
    ui = window()
    ui.click("Hangar", "Next battle")
    builder = ui.screen.builder
    builder.choose_class(1, 0, "frontier-trader")
    ships = game.Battle(builder.scenario).board.ships[:2]
    assert [each.design.title for each in ships] == ["Mine", "Frontier trader"]
    assert builder.classes["frontier-trader"].title == "Frontier trader"


@pytest.mark.parametrize(("rules", "like"), [("cepheus", "courier"), ("vector", "tug")])
def test_no_file_reaches_an_encounter_a_carriers_craft_or_a_copy_of_the_duel(window, rules, like):
    for name in built_in_classes("vector"):
        own_class(name, rules, like)
    for number in range(8):
        ships = game.Battle(roll_encounter("vector", number).scenario()).board.ships
        assert "Mine" not in [each.design.title for each in ships]
    for kind in ("built-in carrier", new_ship("vector", "carrier", "Ark").stem):
        assert load_scenario(write_scenario(ship("A", (0, 0), kind=kind))).classes["fighter"].title == "Fighter"
    ui = window()
    ui.click("Fight", "Edit", "Save", "Close", "Start")
    assert ui.screen.battle.scenario.title.startswith("My ")
    assert ui.screen.battle.board.ships[0].design == game.Battle("duel").board.ships[0].design


def test_a_scenario_that_names_its_authors_file_still_gets_it_and_other_rules_do_not(home):
    shutil.copytree(STORED, home, dirs_exist_ok=True)
    assert game.Battle(own_folder() / "sisters.toml").board.ships[1].design.title == "Home-made frigate"
    own_class("frigate", "cepheus", "corvette")
    assert game.Battle(shutil.copy(SCENARIOS / "duel.toml", own_folder())).board.ships[0].design.title == "Frigate"


def test_the_builders_seats_and_real_dice_outlast_editing(window):
    ui = window()
    ui.click("Skirmish", "Blue: Real dice", "Fleet Red", "Seat 2", "Red: Admiral", "Edit", "Save", "Close", "Start")
    battle = ui.screen.battle
    assert (battle.player_names, set(battle.real_dice)) == (["human", "admiral"], {0})


def test_ships_that_are_handed_to_their_captains_stay_so_when_the_battle_is_resumed(window):
    battle = game.Battle("fleet-action", 1, players=["human", "coast"])
    ui = window(battle)
    ui.click("Helm 5", "Helm 6", "Helm 5")
    resumed = game.Battle.resume(battle.recorder.path)
    assert [index for index in range(6) if resumed.delegation.has(index)] == [5]
