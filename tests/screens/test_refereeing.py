"""The referee's tools and dialogs, and fleet orders."""

import pytest

import game
from tests.engine.test_rulings import ADA, BO, rolls
from tests.helpers import scenario, ship
from tests.people.test_characters import boarded


@pytest.mark.parametrize("name", ["band-duel", "lite-duel", "narrative-duel", "command-duel"])
def test_a_ship_on_the_track_is_moved_and_added_without_the_board(window, name):
    ui = window(battle := game.Battle(name, 1, players=["human", "human"]))
    ui.click("Referee", f"Ship to edit: 2. {battle.board.ships[1].name}")
    space = battle.board.ships[1].space
    ui.click("Move by figures", "Position: Right", "Move it", "Add a ship", "Position: Left", "Add")
    assert [each.space for each in battle.board.ships[1:]] == [space + 1, space]


def test_figures_are_read_as_people_type_them_and_a_fault_is_named(window):
    ui = window(battle := game.Battle("duel", 1, players=["human", "coast"]))
    ui.click("Referee", "Move by figures")
    for typed in ("3", "3, x", "1.5, 2", ""):
        ui.fill("Position", typed)
        assert "The position is two whole numbers" in ui.words
    ui.fill("Position", "99999999, 0")
    ui.click("Move it")
    assert ui.node("Position").value == "99999999, 0"  # it was refused, and can be corrected
    ui.fill("Position", " (3 −4)")
    ui.click("Facing: SW", "Move it")
    assert battle.history.steps[-1].order == "referee move 1 position=3,-4 facing=SW"


def test_the_chosen_part_takes_the_chosen_damage(window):
    ui = window(battle := game.Battle("duel", 1, players=["human", "coast"]))
    ui.click("Referee", "Part", "Drive", "Amount: 50", "Damage")
    assert battle.condition(0)["damage"] == {"drive": 50}
    ui.click("Real dice: Red")
    assert battle.real_dice == {1}


def test_one_of_a_great_crew_is_found_and_wounded_and_figures_are_typed(window):
    ships = {"name": "A", "class": "dreadnought"}, {"name": "B", "class": "dreadnought"}
    ui = window(battle := game.Battle(scenario(*ships, rules="cepheus"), 1, players=["human", "human"]))
    ui.click("Referee", "Sheet and crew")
    index = ui.screen.index
    people = battle.rules.upkeep.people(battle.board, index)
    assert len(people) >= 223
    assert len(ui.nodes) < 400
    ui.fill("Search", people[-1].name.upper())
    ui.press("Enter")
    ui.type("2")
    ui.press("Enter")
    assert battle.rules.upkeep.people(battle.board, index)[-1].points_lost == 2
    ui.click("Heal fully", "Tab: Damage")
    assert len(ui.nodes) < 400
    full = battle.board.ships[index].design.hull
    hull = f"Hull left, of {full}"
    ui.fill(hull, "many")
    assert ui.app.notice.startswith(hull)
    ui.fill(hull, f" {full - 29}")
    ui.click(f"Less {hull}")
    assert battle.condition(index)["damage"] == {"hull": 30}
    assert battle.rules.upkeep.people(battle.board, index)[-1].points_lost == 0


def test_fleet_orders_go_to_the_chosen_ships_with_the_chosen_leader(window):
    fleet = [ship(f"A{n}", (n, 0)) for n in range(4)]
    ui = window(game.Battle(scenario(fleet, ship("B", (0, 40))), 1, players=["human", "coast"]))
    delegation = ui.screen.sitting.delegation
    ui.click("Blue: Fleet orders", "Leader", "Option 2", "Tick 2", "Keep station")
    assert delegation.leaders == {0: 2, 3: 2}


def trader():
    sides = {"name": "Marigold", "class": "frontier-trader", "crew": [ADA, BO]}, {"name": "Hawk", "class": "yacht"}
    battle = game.Battle(scenario(*sides, rules="cepheus", range="short"), 1, players=["human", "coast"])
    battle.play()
    battle.act("referee set Hawk m-drive 3")
    battle.real_dice = [0]
    battle.act("fire 1")
    return battle


def test_a_roll_is_modified_typed_with_its_damage_and_its_hit_overruled(window):
    ui = window(battle := trader())
    ui.click("Modifier")
    ui.type("a good idea")
    ui.click("Modifier: +2", "Give it")
    ui.press("2", "3")
    assert "A roll of 5 hits. Now give the 6d6 of damage." in ui.words
    ui.press("7", "Enter")
    assert [sum(rolls(battle, kind)[0].dice) for kind in ("shot", "harm")] == [5, 7]
    assert "Hawk: hit by Marigold" in ui.words
    ui.click("Referee")
    while set(battle.condition(1)["damage"]) != {"m-drive"}:
        ui.click("Overrule", "Option 0")
    assert "hit by Marigold" not in ui.words


def test_a_check_is_called_for_and_the_battle_is_ended_and_edited_afterwards(window):
    ui = window(battle := trader())
    ui.press("2", "Enter")
    ui.click("Referee", "Check")
    ui.type("bluff them")
    ui.click("Skill: Piloting", "Characteristic: Int", "Roll it")
    ui.press("9", "Enter")
    assert battle.history.events[-1].text == "Bo: Bluff them succeeds, with Effect +3."
    ui.click("Referee", "End the battle", "End it", "Undo")
    assert battle.result is None
    ui.click("Referee", "End the battle")
    ui.type("They take the cargo and leave")
    ui.click("Who wins: Red", "End it")
    assert "Red wins" in ui.words
    assert "They take the cargo and leave." in ui.words
    ui.click("Referee", "Sheet and crew", "Ada")
    ui.type("30")
    ui.click("Wound", "Close", "Commit")
    assert "Dead, of Blue: Ada." in ui.words


def test_a_boarding_shows_its_round_and_takes_a_characters_order_in_turn(window):
    battle = boarded(ADA, BO)
    battle.seat(["human", "captain"])
    ui = window(battle)
    assert "Round 1" in ui.words
    ui.click("More orders", "Characters", "Own turn: 1 Bo", "Close", "Commit")
    assert "It is Bo's turn." in ui.words
    assert "Bo | acts now." in ui.words
    ui.click("Referee", "People aboard", "Bo", "Move to: Hold", "Add a person", "Add", "Close", "Commit")
    inside = battle.board.ships[0].aboard
    assert [inside.rooms[each.room].name for each in inside.people if each.name == "Bo"] == ["hold"]
    assert inside.people[-1].name == "Guard"
