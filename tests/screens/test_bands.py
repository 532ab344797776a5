import pytest

import game
from game.engine.board import Status
from game.rules.bands.cepheus.orders import Part, Verb
from game.screens.stage.stations import id_of
from tests.helpers import scenario
from tests.rules.boarding import fights
from tests.rules.cepheus.fights import BEAMS, CREW, RACKS, fight


def orders(battle):
    return [step.order for step in battle.history.steps if step.side == 0]


def test_a_band_duel_takes_one_click_a_turn(window):
    ui = window()
    ui.click("Fight", "Band duel", "Start")
    screen = ui.screen
    while not screen.over:
        ui.click("Commit")
    assert screen.battle.result
    assert len(orders(screen.battle)) <= screen.battle.board.turn


def test_changed_orders_carry_over(window):
    ui = window(battle := game.Battle("band-duel", 1, players=["human", "coast"]))
    ui.click("Range", "range short", "Captain", "rally", "Gunners", "Mount 2", "Pilot", "More speed")
    ui.click("Commit", "Commit")
    first, second = (set(order.split(", ")) for order in orders(battle))
    assert {"range short", "rally", "fire 1 3 4", "speed 1"} <= first
    assert second == first - {"speed 1"}


def test_clicking_picks_a_target_and_the_crew_list_changes_a_post(window):
    ui = window(battle := game.Battle("band-three-way", 1, players=["human", "coast", "coast"]))
    ui.click_at(ui.screen.mode.track.cards[2].center)
    ui.click("Crew", "Person 4", "4 sensors", "Commit")
    assert (battle.board.ships[0].target, battle.board.ships[0].crew[3].post) == (2, "sensors")


def test_a_gun_button_shows_the_odds_of_the_whole_order(window):
    """A lone pilot of skill 1 needs 9 with two tasks, and 11 with three."""
    battle = fight({"crew": {"pilot": 1}, "mounts": BEAMS * 2})
    ui = window(battle)
    for order, chance in (("fire", "28%"), ("evade, fire", "8%")):
        ui.screen.prompt.adopt(order)
        ui.click("Gunners")
        assert [ui.node(f"Mount {n}").label for n in (1, 2)] == [f"Beam laser #{n}: {chance}" for n in (1, 2)]
        ui.click("Gunners")
        assert ui.node("Gunners").label.endswith(f", {chance}")


@pytest.mark.parametrize(("name", "seats"), [("band-three-way", "hcc"), ("lite-blockade", "ch")])
def test_the_target_is_chosen_by_a_button_or_a_key(window, name, seats):
    ui = window(battle := game.Battle(name, 1, players=["human" if seat == "h" else "coast" for seat in seats]))
    before = ui.node("Target").label
    ui.press("F3")
    assert ui.node("Target").label != before
    ui.click("Target", "target 2")
    assert ui.node("Target").label.startswith(f"Target: {battle.board.ships[1].name}, ")


@pytest.mark.parametrize("name", ["lite-boarding", "narrative-boarding", "command-duel"])
def test_every_offer_has_a_button_one_press_away(window, name):
    ui = window(battle := game.Battle(name, 1, players=["human", "coast"]))
    found = set(ui.buttons)
    for line in [node.id for node in ui.nodes if node.opened is False]:
        ui.click(line)
        found |= set(ui.buttons)
    assert set(map(id_of, battle.decision.options)) <= found


def test_the_arrows_open_the_station_of_the_offer_and_the_suggestion_comes_back(window):
    ui = window(game.Battle("command-duel", 1, players=["human", "coast"]))
    suggested = ui.screen.prompt.order()
    ui.press("→")
    assert ui.screen.prompt.order() != suggested
    assert ui.node(ui.screen.prompt.order()).chosen
    ui.click("Suggested")
    assert ui.screen.prompt.order() == suggested


def test_a_player_can_be_asked_about_reactions(window):
    ui = window(battle := game.Battle("band-duel", 1, players=["human", "captain"]))
    ui.click("Orders", "Reactions: Ask me", "Close")
    while battle.decision.kind != "react":
        ui.click("Commit")
    ui.click("dodge", "Commit")
    assert orders(battle)[-1] == "dodge"


@pytest.mark.parametrize("rules", ["Lite", "Command", "Narrative"])
def test_each_rule_set_is_played_from_the_menu_to_its_replay(window, rules):
    ui = window()
    ui.click("Fight", f"{rules} duel", "Start")
    screen = ui.screen
    assert screen.battle.rules.name == rules.lower()
    while not screen.over:
        ui.press("Enter")
    ui.click("Replay")
    ui.press("End")
    assert ui.screen.mode.board.result == screen.battle.result


def test_a_click_on_an_enemy_aims_and_only_commit_takes_an_action(window):
    battle = game.Battle("lite-blockade", 1, players=["coast", "human"])
    ui = window(battle)
    ui.click_at(ui.screen.mode.track.cards[2].center)
    ui.click("Attack", "analyse", "analyse")
    assert battle.history.steps[-1].order == "target 3"
    ui.click("Commit")
    assert battle.history.steps[-1].events[-1].text.startswith("Retainer analyses Whippet")


def test_symbol_dice_are_typed_in_by_their_faces(window):
    battle = game.Battle("narrative-duel", 1, players=["human", "coast"], real_dice={0})
    ui = window(battle)
    assert ui.node("4").spoken == "4, Mastery die: success and success"
    ui.click("4", "12", "Commit")  # two successes, and a breakthrough
    assert battle.board.ships[0].initiative == 3


def test_the_crew_can_be_left_to_finish_one_round(window):
    battle = game.Battle("command-duel", 1, players=["human", "coast"])
    ui = window(battle)
    ui.click("Leave it to the crew")
    assert (battle.board.turn, battle.decision.side) == (2, 0)
    assert len(orders(battle)) > 3


def test_a_rack_can_be_reloaded_while_the_target_cannot_be_fired_on(window):
    base = {"title": "Test", "tons": 300, "thrust": 2, "computer": 7, "crew": CREW}
    classes = {"armed": base | {"mounts": RACKS + BEAMS, "missiles": {"smart": 9}}, "unarmed": base}
    red = [{"name": name, "class": "unarmed"} for name in ("Bo", "Cy")]
    duel = scenario({"name": "Ada", "class": "armed"}, red, rules="cepheus", classes=classes, strict=True)
    battle = game.Battle(duel, 1, players=["human", "coast"])
    battle.board.ships[0].spent = [(0, "missile rack")]
    battle.board.ships[1].status = Status.DISABLED
    ui = window(battle)
    ui.click("Gunners")
    assert "reload" in ui.buttons
    ui.press("F3")
    assert ui.screen.prompt.draft.target == 1
    assert "reload" in ui.buttons


def test_the_sheet_counts_those_who_have_fallen_in_a_boarding(window):
    battle = fights.stormed([fights.person("Hand", "bridge", count=8)], [{"name": "Marine"}])
    for number in range(4):
        fights.people(battle, 1)[f"Hand {number + 1}"].state = "dead"
    fights.a_round(battle)
    battle.act("hold")
    assert "Crew | 4 of 8 able" in window(battle).words


def test_the_result_gives_each_sides_casualties(window):
    crew = [fights.person("Master", "bridge"), fights.person("Hand", "hold", count=4, state="dead")]
    battle = fights.fight(crew, [fights.person("Marine", "hold"), fights.person("Fallen", "hold", state="dead")])
    ui = window(battle)
    ui.screen.give("yield")
    while not ui.screen.over:
        ui.click("Commit")
    assert "Casualties of Red: 1 dead. Casualties of Blue: 4 dead, 1 surrendered" in ui.words


def test_orders_that_name_a_ship_carry_over_when_it_is_renamed_and_when_the_battle_is_resumed(window):
    battle = game.Battle("band-three-way", 1, players=["human", "coast", "coast"])
    path = battle.record().path
    battle.play()
    battle.act(f"range hold, evade, lock {battle.board.ships[2].name}")
    battle.play()
    kept = {Part(Verb.RANGE, "hold"), Part(Verb.EVADE), Part(Verb.LOCK, target=2)}
    assert set(battle.board.ships[0].orders) == kept
    assert '"orders":"range hold, evade, lock 3"' in path.read_text("utf-8")
    ui = window(resumed := game.Battle.resume(path))
    resumed.board.ships[2].name = "Evade, Lock"
    ui.click("Commit")
    assert kept <= set(resumed.board.ships[0].orders)
