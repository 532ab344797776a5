"""A referee's evening in the window: a ship, its characters, a battle with real dice, and the days after."""

import pytest

import game
from game.content.catalogue import load_scenario, own_folder
from game.fleet.hangar import ShipDraft, new_ship
from game.fleet.skirmish import PRIZE, Force
from game.fleet.vessel import Vessel
from game.people.character import Character
from game.people.injuries import Injury
from game.rules import RULE_SETS
from tests.helpers import texts


def answer(ui, text):
    ui.type(text)
    ui.press("Enter")


def in_the_hangar(window, rules="cepheus", kind="frontier-trader"):
    path = new_ship(rules, kind, "Marigold")
    ui = window()
    ui.click("Hangar")
    return ui, path


def add_a_character(ui, post, name):
    ui.click("Add a character")
    ui.type(name)
    ui.click("Their post", post, "Sign on")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_new_ship_gets_a_character_and_keeps_its_crew_for_a_battle(window, rules):
    design = game.Battle(RULE_SETS[rules].duel).board.ships[0].design
    ui = window()
    ui.click("Hangar", "New ship")
    ui.type("Zoë's Pride")
    ui.click(f"Rules: {rules.capitalize()}", "Launch")
    assert design.title in ui.words
    ui.click("Edit ship and crew")
    add_a_character(ui, "Gunner", "Ada")
    ui.click("Roll a career", "Weapon", "Dagger", "Page: Body")
    ui.fill("UPP", "c77777")
    ui.click("Less End left, of 7", "Page: Skills")
    ui.fill("Add by name", "Gun Combat-1")
    ui.click("More Gun combat", "Save", "Close")
    ui.click("Next battle", "Start")
    condition = ui.screen.battle.condition(0)
    ada = next(each for each in condition["people"] if each["name"] == "Ada")
    assert (ada["upp"][0], ada["wounds"], ada["skills"]["gun combat"]) == ("C", [0, 0, 1], 2)
    assert ada["weapon"] == "dagger"
    assert (condition["name"], ui.screen.battle.board.ships[0].fighting) == ("Zoë's Pride", True)


def test_a_ship_is_fought_with_real_dice_kept_and_repaired(window):
    ui, path = in_the_hangar(window)
    ui.click("Edit ship and crew")
    add_a_character(ui, "Pilot", "Ada")
    ui.click("Save", "Close", "Next battle")
    ui.fill("Encounter number", "1")
    ui.click("Objective", "Blue holds out", "Blue: Real dice", "Start")
    battle = ui.screen.battle
    ui.click(
        "Referee",
        "Sheet and crew",
        f"Person {next(n for n, each in enumerate(battle.board.ships[0].crew, 1) if each.named)}",
    )
    answer(ui, "5")
    hull = f"Less Hull left, of {battle.board.ships[0].design.hull}"
    ui.click("Tab: Damage", hull, hull, "Tab: Stores")
    ui.fill(next(node.id for node in ui.nodes if node.id.startswith("Sand")), "3")
    ui.click("Close", "Characters", "Real dice: 1 the rest of Blue", "Close", "Commit")
    while not battle.dice_wanted:
        ui.click("Commit")
    assert len(texts(battle.history.events, "referee")) == 4
    while battle.dice_wanted:
        ui.click("Roll for me")
    ui.click("Menu", "Surrender Marigold", "Surrender")
    ended = battle.condition(0)
    before = path.read_bytes()
    ui.click("Keep these ships")
    assert path.read_bytes() == before
    ui.click("Keep")
    assert [each.name for each in own_folder().iterdir()] == ["Marigold.toml"]
    assert ShipDraft(path).vessel.condition == battle.rules.upkeep.condition(battle.board, 0)
    assert ended["damage"]["hull"] >= 2
    ui.fill("Days", "30")
    ui.click("Where: In port", "Repair and heal", "Close", "Restock")
    assert ShipDraft(path).vessel.ship().health == 1
    ui.click("Undo", "Undo")
    assert ShipDraft(path).vessel.ship().hull == 6 - ended["damage"]["hull"]


def test_a_total_is_clicked_and_taken_back(window):
    ui = window(battle := game.Battle("duel", 1, players=["human", "human"], real_dice=[0, 1]))
    ui.click("Total 9", "Commit", "Undo", "Total 4", "Commit")
    rolls = [event.roll for event in battle.history.events if event.kind == "initiative"]
    assert [sum(roll.dice) for roll in rolls] == [4]


def test_a_change_that_is_refused_says_why_and_loses_nothing(window):
    ui, path = in_the_hangar(window)
    before = path.read_bytes()
    ui.click("Edit ship and crew", "Page: Damage")
    ui.fill("Structure left, of 6", "0")
    assert "so much damage would destroy it" in ui.app._notice
    assert not ui.screen.draft.edited
    assert path.read_bytes() == before


def test_retiring_tells_what_needs_the_ship_and_it_can_be_brought_back(window):
    ui, path = in_the_hangar(window)
    for title, kind in (("Friday", "marigold"), ("Sunday", "courier")):
        sides = f'[{{ name = "Blue", ships = [{{ name = "Marigold", class = "{kind}" }}] }}]'
        (own_folder() / f"{title}.toml").write_text(f'title = "{title}"\nrules = "cepheus"\nsides = {sides}')
    ui.click("Retire")
    assert ("Friday" in ui.words, "Sunday" in ui.words) == (True, False)
    ui.click("Retire")
    assert (path.exists(), (own_folder() / "retired" / "Marigold.toml").exists()) == (False, True)
    assert "Next battle" not in ui.buttons
    assert new_ship("cepheus", "courier", "Marigold") != path
    ui.click("Retired ships", "Marigold")
    assert load_scenario(own_folder() / "Friday.toml").classes["marigold"].title == "Frontier trader"


def test_ships_are_listed_by_name_and_a_character_is_copied_from_one_to_another(window):
    draft = ShipDraft(new_ship("cepheus", "courier", "Zoë"))
    draft.edit(Vessel.sign_on, Character(name="Ada", post="pilot"))
    draft.save()
    path = new_ship("lite", "scout", "aster")
    ui = window()
    ui.click("Hangar", "Edit ship and crew", "Copy one…", "Ada, of Zoë", "Save", "Close")
    assert [each.name for each in ShipDraft(path).vessel.people() if each.named] == ["Ada"]
    assert [each for each in ui.buttons if each.startswith("Ship ")] == ["Ship aster", "Ship Zoë"]
    ui.fill("Search", "zoe")
    assert [each for each in ui.buttons if each.startswith("Ship ")] == ["Ship Zoë"]
    ui.press("Enter")
    assert ui.node("Ship Zoë").chosen


def test_my_own_ship_starts_from_the_price_of_its_class(window):
    ui, _ = in_the_hangar(window, kind="dreadnought")
    ui.click("Next battle")
    mine, stock = (ui.screen.builder.rated.listed(Force([name])) for name in ("Marigold", "dreadnought"))
    assert mine == stock > 4 * ui.screen.builder.rated.listed(Force(["frontier-trader"]))


@pytest.mark.parametrize(
    ("keys", "total"),
    [("7", 7), ("3", 3), ("34", 7), ("66", 12), ("10", 10), ("11←", 2), ("11→", 11), ("12→", 12), ("98", 8)],
)
def test_two_dice_are_typed_as_faces_or_as_a_total(window, keys, total):
    ui = window(battle := game.Battle("duel", 1, players=["human", "human"], real_dice=[0, 1]))
    ui.press(*keys, "Enter")
    assert [sum(event.roll.dice) for event in battle.history.events if event.kind == "initiative"] == [total]


def test_an_eleven_that_may_be_two_ones_is_asked_about(window):
    ui = window(battle := game.Battle("duel", 1, players=["human", "human"], real_dice=[0, 1]))
    ui.press("1", "1", "Enter")
    assert not texts(battle.history.events, "initiative")
    assert ui.screen.prompt.detail() == "Is that a total of 2 (press ←), or of 11 (press →)?"


def test_undo_takes_back_an_edit_made_amid_rolls_and_leaves_the_dice(window):
    ui = window(battle := game.Battle("duel", 1, players=["human", "human"], real_dice=[0, 1]))
    ui.press("9", "Enter")
    ui.click("Referee", "Damage")
    assert battle.board.ships[ui.screen.mode.selected].health < 1
    ui.click("Undo")
    assert "Undo" not in ui.buttons
    assert [ship.health for ship in (*battle.board.ships, *ui.screen.mode.board.ships)] == [1] * 4
    assert [event.kind for event in ui.screen.playback.account if event.kind in ("initiative", "referee")] == [
        "initiative"
    ]


def test_strangers_who_come_to_board_have_marines(window):
    ui, _ = in_the_hangar(window)
    ui.click("Next battle", "Objective", PRIZE, "Start")
    posts = {person.post for ship in ui.screen.battle.board.ships[1:] for person in ship.crew}
    assert posts & {"marine", "security"}


def test_editing_someone_who_died_of_an_injury_does_not_raise_them(window):
    own = ShipDraft(path := new_ship("narrative", "escort", "Marigold"))
    own.edit(Vessel.set_people, [Character(name="Kay", injuries=(Injury.FLATLINING,), state="dead")])
    own.save()
    ui = window()
    ui.click("Hangar", "Edit ship and crew", "Page: Body")
    ui.fill("UPP", "777787")
    ui.click("Less Str left, of 7", "Save")
    assert [(each.state, each.injuries) for each in ShipDraft(path).vessel.people()] == [("dead", (Injury.FLATLINING,))]
    ui.click("Treat the injuries", "Save")
    assert ShipDraft(path).vessel.people()[0].injuries == ()


def test_a_ship_that_the_menu_has_read_is_read_again_once_it_changes(window):
    path = new_ship("vector", "scout", "Marigold")
    path.with_stem("broken").write_text("title = ")
    ui = window()
    while ui.app.read_ahead():
        pass
    path.write_text(path.read_text("utf-8").replace('name = "Marigold"', 'name = "Primrose"'), "utf-8")
    ui.click("Hangar")
    assert [node.label for node in ui.nodes if node.id.startswith("Ship ")] == ["Primrose", "broken.toml"]
