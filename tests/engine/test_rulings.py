"""The referee's word, and real dice for characters alone. Expected values are worked from the rulebooks."""

import re
from collections import Counter

import pytest

import game
from game.engine.rollers import THE_REST
from game.engine.view import Onlooker
from game.records.ending import why_it_ended
from game.records.library import look_at
from game.records.reading import read_record
from game.records.story import Story
from tests.helpers import scenario, ship, texts
from tests.people.test_characters import boarded

ADA = {"name": "Ada", "post": "gunner", "upp": "797777", "skills": {"turret weapons": 2, "gun combat": 1}}
BO = {"name": "Bo", "post": "pilot", "upp": "777977", "skills": {"piloting": 1, "tactics": 2}, "weapon": "rifle"}


@pytest.fixture
def trader():
    """Ada serves the first triple pulse laser, and a nameless gunner the second. Hawk cannot dodge."""
    sides = {"name": "Marigold", "class": "frontier-trader", "crew": [ADA, BO]}, {"name": "Hawk", "class": "yacht"}
    battle = game.Battle(scenario(*sides, rules="cepheus", range="short"), 1, players=["human", "coast"])
    battle.play()
    battle.record()
    battle.act("referee set Hawk m-drive 3")
    battle.real_dice = [0]
    return battle


def rolls(battle, kind):
    return [event.roll for event in battle.history.events if event.kind == kind and event.roll]


def holds(battle):
    return game.Battle.check(read_record(battle.recorder.path)) == (True, [])


def test_only_characters_are_asked_for_dice_until_the_rest_are_switched_on(trader):
    twin = trader.fork(1)
    trader.act("fire 1 2")
    assert trader.decision.character == "Ada"
    trader.act("2")
    assert (trader.dice_wanted, len(rolls(trader, "shot"))) == (None, 2)
    twin.real_dice = [0]
    twin.switch_dice((0, "Ada"), False)
    twin.switch_dice((0, THE_REST), True)
    twin.act("fire 1 2")
    assert "pulse laser 2" in twin.decision.prompt


def test_who_rolls_is_kept_with_the_record(trader):
    trader.switch_dice((0, "Ada"), False)
    again = game.Battle.resume(trader.recorder.path)
    assert [again.rollers.roll_for((0, name)) for name in ("Ada", "Bo", THE_REST)] == [False, True, False]


def test_an_attack_and_its_damage_are_given_at_once_and_taken_back_at_once(trader):
    trader.act("fire 1")
    with pytest.raises(game.IllegalOrder, match="Give 6 from 1 to 6"):
        trader.act("9 then 99")
    trader.act("9 then 7")
    assert [sum(rolls(trader, kind)[0].dice) for kind in ("shot", "harm")] == [9, 7]
    trader.act("referee take back")
    trader.act("3 then 30")
    assert (trader.dice_wanted, rolls(trader, "harm")) == (None, [])
    assert holds(trader)


def test_like_rolls_are_numbered():
    battle = game.Battle("band-duel", 1, players=["captain"] * 2, real_dice=[0])
    prompts = []
    while battle.decision and not any("a missile (2 of" in each for each in prompts):
        prompts += [battle.decision.prompt] if battle.dice_wanted else []
        battle.act("roll" if battle.dice_wanted else battle.computer_order())
    assert "a missile (1 of" in prompts[-2]


@pytest.mark.parametrize("while_it_is_wanted", [False, True])
def test_a_modifier_turns_a_miss_into_a_hit_once(trader, while_it_is_wanted):
    """Ada needs 7 on the dice."""
    orders = ['referee modifier 1 Ada +2 "a good idea"', "fire 1 2"]
    for order in reversed(orders) if while_it_is_wanted else orders:
        trader.act(order)
    assert "+2 a good idea. Needs 8, which is 5 on the dice" in trader.decision.prompt
    trader.act("5 then 6")
    first, second = rolls(trader, "shot")
    assert (first.total, first.success, "a good idea" in second.modifiers) == (8, True, False)
    assert holds(trader)


def test_a_modifier_counts_on_damage_that_is_being_waited_for(trader):
    trader.act("fire 1")
    trader.act("9")
    trader.act("referee modifier Marigold −3 glancing")
    trader.act("10")
    assert rolls(trader, "harm")[0].modifiers["glancing"] == -3


@pytest.mark.parametrize("name", ["duel", "band-duel", "lite-duel", "command-duel", "narrative-duel"])
def test_a_modifier_goes_to_the_next_check_of_that_ship_under_every_rule_set(name):
    battle = game.Battle(name, 2)
    battle.act('referee modifier 1 +2 "a good idea"')
    battle.seat(["captain"] * 2)
    while battle.board.modifiers:
        battle.act(battle.computer_order())
    helped = [each for each in battle.history.events if each.roll and "a good idea" in each.roll.modifiers]
    assert [(each.ships[0], each.roll.modifiers["a good idea"]) for each in helped] == [(0, 2)]


def test_an_improvised_check_takes_skill_characteristic_and_difficulty(trader):
    """Tactics 2, Int 9 for +1 and −2 make 7 on the dice into 8. An unknown skill is at −3."""
    trader.act('referee check Marigold Bo tactics Int -2 "spot the ambush"')
    trader.act("7")
    trader.act("referee check Marigold Bo Broker")
    trader.act("7")
    assert texts(trader.history.events, "referee")[-2:] == [
        "Bo: Spot the ambush succeeds, with Effect +0.",
        "Bo: A check of broker fails, with Effect −4.",
    ]
    assert holds(trader)


@pytest.mark.parametrize("amid_dice", [False, True])
def test_the_referee_ends_a_battle_and_goes_on_editing(trader, amid_dice):
    if amid_dice:
        trader.act("fire 1")
    trader.act('referee end Red "They take the cargo and leave."')
    assert (trader.decision, trader.result.winner) == (None, 1)
    trader.act("referee store Marigold cargo 0")
    trader.act("referee check 1 Ada athletics")
    trader.act("12")
    assert trader.condition(0)["stores"]["cargo"] == 0
    assert why_it_ended(trader.board, trader.history.events) == "They take the cargo and leave."
    assert look_at(trader.recorder.path).outcome == "Red wins: They take the cargo and leave."
    assert holds(trader)
    assert game.Battle.resume(trader.recorder.path).condition(0) == trader.condition(0)
    with pytest.raises(game.IllegalOrder, match="over"):
        trader.act("pass")


def test_an_ending_is_undone(trader):
    trader.act("referee end nobody")
    assert trader.result.winner is None
    trader.undo()
    assert trader.result is None


@pytest.mark.parametrize("name", ["duel", "band-duel", "lite-duel", "command-duel", "narrative-duel"])
def test_overruling_every_hit_leaves_a_ship_as_it_was_and_out_of_the_news(name):
    battle = game.Battle(name, 3, players=["captain"] * 2)
    battle.record()
    hurt = []
    while not hurt or battle.decision.kind == "losses":
        battle.act(battle.computer_order())
        hurt = [event for event in battle.history.events if event.kind == "damage"]
    index = hurt[0].ships[0]
    with pytest.raises(game.IllegalOrder, match="has taken no hit"):
        for _ in range(len(hurt) + 1):
            battle.act(f"referee overrule {index + 1}")
    account = battle.account(Onlooker.PUBLIC)
    news = Story(account).chapter(hurt[0].turn, len(account)).news.get(index)
    before = account.picture_at(battle.history.events.index(hurt[0]))
    assert round(battle.board.ships[index].health, 3) == before["ships"][index]["health"]
    assert not (news and news.is_harmed)
    assert holds(battle)


def test_one_of_two_hits_is_overruled():
    gun = {"name": "Laser", "mount": "turret", "damage": 100, "penetration": 500, "ranges": [9, 12, 16]}
    fort = {"title": "Fort", "acceleration": 1, "manoeuvre": 0, "hits": [900, 999], "size": 4, "guns": [gun, gun]}
    forts = ship("A", (0, 0), kind="fort"), ship("B", (0, -3), "S", kind="fort")
    battle = game.Battle(scenario(*forts, classes={"fort": fort}), 1, players=["captain", "coast"])
    while len(hits := [event for event in battle.history.events if event.kind == "damage"]) < 2:
        battle.act(battle.computer_order())
    battle.act("referee overrule B")
    account = battle.account(Onlooker.PUBLIC)
    news = Story(account).chapter(hits[0].turn, len(account)).news[1]
    assert (news.hit_by, news.amount, battle.condition(1)["damage"]["hull"]) == ([0], hits[0].amount, hits[0].amount)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("modifier 1 two", "with its sign"),
        ("modifier 1 +99", "from −12 to \\+12"),
        ("modifier 1 Adda +1", "Ada"),
        (f"modifier 1 +1 {'x' * 61}", "at most 60"),
        ("end Purple", "no side 'Purple'"),
        ("ask 1 'Gunner 2'", "one of the crew"),
        ("send 1 Ada hold", "no fight aboard"),
        ("check 1 Bo tactcs", "Did you mean 'tactics'"),
        ("check 1 Bo tactics 2", "with its sign"),
        ("overrule 1 hull=lots", "Name only the ship"),
    ],
)
def test_a_bad_ruling_names_its_cause_and_changes_nothing(trader, order, cause):
    steps = len(trader.history.steps)
    with pytest.raises(game.IllegalOrder, match=cause):
        trader.act(f"referee {order}")
    assert (len(trader.history.steps), trader.board.modifiers) == (steps, ())


def fight_it_out(battle, order="resolve"):
    """Return each decision of Blue's aboard, with the round that it came in."""
    asked = []
    while battle.decision and (inside := battle.board.ships[0].aboard):
        if battle.decision.side == 0:
            asked.append((inside.rounds, battle.decision))
        battle.act("roll" if battle.dice_wanted else order)
    return asked


def test_aboard_a_character_types_at_most_two_rolls_in_a_round_and_the_crew_none():
    battle = boarded(ADA, BO)
    battle.real_dice = [0]
    typed = Counter((each.character, round) for round, each in fight_it_out(battle) if each.kind == "dice")
    assert {name for name, _ in typed} == {"Ada", "Bo"}
    assert max(typed.values()) <= 2


def test_a_fight_that_is_left_to_the_game_asks_for_nothing_more():
    battle = boarded(ADA, BO)
    battle.real_dice = [0]
    battle.act("referee ask A Ada")
    assert len(fight_it_out(battle, "resolve all")) == 1


def at_bos_turn():
    battle = boarded(ADA, BO)
    battle.record()
    battle.act("referee ask A Bo")
    while battle.decision.character != "Bo":
        battle.act("hold")
    return battle


def test_a_character_is_given_an_order_when_their_turn_comes():
    battle = at_bos_turn()
    ada = next(number for number, each in enumerate(battle.board.ships[0].aboard.people, 1) if each.name == "Ada")
    with pytest.raises(game.IllegalOrder, match="not one of your able people"):
        battle.act(f"{ada} hold")
    battle = game.Battle.resume(battle.recorder.path)
    assert "Bo moves to the quarters." in texts(battle.act("withdraw quarters"))
    assert holds(battle)


def test_the_referee_moves_adds_and_removes_people_in_the_middle_of_a_round():
    battle = at_bos_turn()
    battle.act("referee wound A Ada 3")
    battle.act("referee bring A Red Stowaway room=Bridge upp=999777 skill=2 weapon=cutlass")
    battle.act("referee dismiss A Ada")
    battle.act("referee send A Bo hold")
    inside = battle.board.ships[0].aboard
    rooms = {each.name: inside.rooms[each.room].name for each in inside.people}
    assert (rooms["Stowaway"], rooms["Bo"], "Ada" in rooms, battle.decision.character) == (
        "bridge",
        "hold",
        False,
        "Bo",
    )
    fight_it_out(battle)
    assert next(each for each in battle.condition(0)["people"] if each["name"] == "Ada")["wounds"] == [0, 0, 3]
    assert holds(battle)


def test_the_log_gives_what_a_wound_leaves_and_says_when_armour_stops_a_hit():
    battle = boarded(ADA | {"armour": "combat armour"}, BO)
    fight_it_out(battle)
    told = " ".join(texts(battle.history.events))
    assert "'s armour stops the hit." in told
    wounds = re.findall(r"takes (\d+), and is wounded: Str 7, Dex 7, End (\d)", told)
    assert all(int(damage) + int(left) <= 7 for damage, left in wounds)
    assert re.search(r"takes \d+, and is [a-z ]+: Str \d, Dex \d, End 0", told)


def test_a_shot_is_overruled_whole_with_the_fuel_that_it_spilled(trader):
    whole = trader.condition(1), trader.condition(0)
    trader.act("fire 1")
    trader.act("9 then 20")
    trader.act("referee overrule Hawk")
    trader.act("referee damage Marigold fuel 3")
    trader.act("referee overrule Marigold")
    assert (trader.condition(1), trader.condition(0)) == whole


def test_a_part_is_mended_by_the_referee_while_its_repair_is_being_rolled(trader):
    trader.switch_dice((0, THE_REST), True)
    for order in ("referee damage Marigold sensors 1", "repair", "referee repair Marigold", "12"):
        trader.act(order)
    assert texts(trader.history.events, "repair") == ["Marigold finds nothing to repair."]


def test_an_ending_in_the_middle_of_a_roll_is_undone(trader):
    trader.act("fire 1")
    trader.act("referee end Red They don't fight")
    assert trader.result.reason == "They don't fight"
    trader.undo()
    assert (trader.result, trader.decision.character) == (None, "Ada")


def test_a_modifier_stays_with_the_roll_that_it_was_given_for(trader):
    for order in ("fire 1", "referee modifier 1 +2 idea", "referee check 1 Bo pilot Dexterity"):
        trader.act(order)
    assert "+1 piloting. Needs 8" in trader.decision.prompt
    trader.act("7")
    assert "+2 idea" in trader.decision.prompt
    for order in ("9", "referee modifier 1 +6 seam", "referee take back"):
        trader.act(order)
    assert ("+2 idea" in trader.decision.prompt, "seam" in trader.decision.prompt) == (True, False)


def test_someone_is_taken_out_while_a_psion_is_being_asked():
    battle = game.Battle("psion", 1)
    assert "Seer has" in battle.decision.prompt
    battle.act("referee dismiss 1 Pilot")
    assert "Seer has" in battle.decision.prompt
    battle.act("referee dismiss 1 Seer")
    assert "Blade has" in battle.decision.prompt
