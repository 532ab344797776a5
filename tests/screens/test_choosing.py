"""Choosing a battle."""

from game.content.catalogue import built_in_scenarios, own_folder
from game.folders import SCENARIOS


def cards(ui):
    return [node.label for node in ui.nodes if node.id.endswith(".toml")]


def test_a_few_cards_of_each_kind_lead_to_every_scenario(window):
    ui = window()
    ui.click("Fight")
    assert len(cards(ui)) == 20
    assert not {"Print kit", "Blue: Real dice"} & set(ui.buttons)
    ui.click(*[name for name in ui.buttons if name.startswith("All: ")])
    assert len(cards(ui)) == len(built_in_scenarios())


def test_a_search_finds_battles_by_their_rules_and_their_words(window):
    ui = window()
    ui.click("Fight")
    ui.fill("Search", "CEPHEUS board")
    assert cards(ui) == ["Customs boarding"]
    ui.click("Customs boarding", "Smuggler: Admiral", "Customs: Real dice", "Start")
    battle = ui.screen.battle
    assert (battle.player_names, list(battle.real_dice)) == (["human", "admiral"], [0])


def test_the_lite_rules_offer_no_admiral_and_one_who_was_chosen_gives_way_to_the_captain(window):
    ui = window()
    ui.click("Skirmish", "Fleet Red", "Seat 2", "Red: Admiral", "Rules: Lite", "Seat 2")
    assert "Red: Captain" in ui.buttons
    assert "Red: Admiral" not in ui.buttons
    ui.click("Start")
    assert ui.screen.battle.player_names == ["human", "captain"]


def test_enter_in_the_search_chooses_the_first_battle_found_and_a_second_starts_it(window):
    ui = window()
    ui.click("Fight")
    choosing = ui.screen
    ui.fill("Search", "convoy?")
    ui.press("Enter", "Enter", "Backspace")
    first = cards(ui)[0]
    ui.press("Enter")
    assert (ui.screen, choosing.scenario.title) == (choosing, first)
    ui.press("Enter")
    assert ui.screen.battle.scenario.title == first


def test_enter_starts_a_battle_that_was_clicked_after_a_search(window):
    ui = window()
    ui.click("Fight")
    ui.fill("Search", "convoy")
    ui.click(second := cards(ui)[1])
    ui.press("Enter")
    assert ui.screen.battle.scenario.title == second


def test_two_people_are_offered_secret_plotting_at_once(window):
    ui = window()
    ui.click("Fight")
    assert "Secret plotting: On" not in ui.buttons
    ui.click("Red: Person")
    assert "Secret plotting: On" in ui.buttons


def test_a_players_own_scenario_with_a_mistake_says_what_it_is(window):
    own_folder().mkdir(parents=True, exist_ok=True)
    duel = (SCENARIOS / "duel.toml").read_text("utf-8")
    (own_folder() / "good.toml").write_text(duel.replace('"Duel"', '"Friday"'), "utf-8")
    (own_folder() / "bad.toml").write_text(duel.replace("turn_limit = 30", 'turn_limit = "soon"'), "utf-8")
    ui = window()
    ui.click("Fight", "Friday", "bad.toml")
    assert "turn_limit" in ui.app.notice
    ui.click("Start")
    assert ui.screen.battle.scenario.title == "Friday"
