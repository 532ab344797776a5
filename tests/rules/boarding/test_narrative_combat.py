"""Fights aboard under the narrative rules."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.stay import Stay
from game.people.character import Character
from game.people.injuries import Injury
from game.people.person import Person
from game.rules.bands.narrative.dice import FACES
from tests.helpers import faces_for, offer, scenario, scripted, texts
from tests.rules.boarding.fights import attacks, people

BOAT = {"title": "Boat", "deck": "scout", "scale": 3, "speed": 2, "hull": 9, "system": 9, "crew": [{"station": "helm"}]}
CREW = [
    {"name": "Senna", "upp": "7B7777", "skills": {"recon": 2}, "weapon": "sidearm", "armour": "flight suit"},
    {"name": "Davan", "upp": "7777B7", "skills": {"recon": 1}, "weapon": "sidearm", "armour": "none"},
    {
        "name": "Yessica",
        "upp": "7B7777",
        "skills": {"gun combat": 2, "recon": 1},
        "weapon": "sidearm",
        "armour": "flight suit",
    },
]
IN_THE_BAY = {"room": "hold", "armour": "none"}
HANDS = {"name": "Hand", "count": 2, "tier": "minion", "weapon": "sidearm"} | IN_THE_BAY
BREK = IN_THE_BAY | {
    "name": "Brek",
    "tier": "elite",
    "upp": "997777",
    "skills": {"gun combat": 2},
    "weapon": "carbine",
    "armour": "jack",
}


def result(successes, boons=0, **pool):
    return faces_for({kind: pool.get(kind, 0) for kind in FACES}, successes, boons)


def boarded(boarders, defenders, kind="boat"):
    """A leads with initiative 2 against 0, and has put its people aboard in round 1. Other dice are blank."""
    ships = {"name": "A", "class": "boat", "people": boarders}, {"name": "B", "class": kind, "people": defenders}
    battle = scripted(scenario(*ships, rules="narrative", range="engaged", classes={"boat": BOAT}), 2, 2, spare=1)
    battle.dice.faces += result(1, mastery=2, ability=1, trial=3)
    battle.act("board")
    while battle.decision.kind != "aboard":
        battle.act("end turn")
    return battle


def a_round(battle, blue, red, *results):
    told = len(battle.history.events)
    battle.dice.faces += [face for each in results for face in each]
    battle.act(blue)
    battle.act(red)
    while battle.decision and battle.decision.kind != "aboard":
        battle.act("end turn")
    return battle.history.events[told:]


def pools(events):
    return [dict(Counter(kind for kind, _ in roll.faces)) for roll in attacks(events, "")]


def wounds(battle):
    return {name: sum(each.wounds) for name, each in people(battle, 1).items() if each.hurt}


def test_the_cargo_container_clearance():
    battle = boarded(CREW, [HANDS, BREK])
    initiative = [result(1, ability=2), result(2, ability=2), result(2, mastery=2)] + [
        result(1, mastery=1, ability=1)
    ] * 2
    first = [{"ability": 4, "trial": 1, "bane": 1}, {"mastery": 2, "ability": 1, "trial": 1, "bane": 2}]
    first.append({"ability": 3, "trial": 1, "bane": 2})
    events = a_round(
        battle,
        "5 attack 1, 6 attack 3, 7 assist 6",
        "3 attack 5, hold",
        *initiative,
        result(2, 2, **first[0]),
        result(1, -1, **first[1]),
        result(1, **first[2]),
    )
    assert [text.split()[0] for text in texts(events, "melee")] == ["Senna", "Brek", "Yessica", "Davan"]
    assert pools(events) == first
    assert wounds(battle) == {"Hand 1": 2, "Hand 2": 2, "Brek": 3, "Senna": 5}
    assert [each.name for each in people(battle, 1).values() if not each.able] == ["Hand 1", "Hand 2"]

    second = {"ability": 4, "trial": 1, "bane": 1}
    events = a_round(battle, "5 charge, withdraw hold", "3 yield, hold", result(3, -1, **second))
    assert pools(events) == [second]
    assert wounds(battle) == {"Hand 1": 2, "Hand 2": 2, "Brek": 8, "Senna": 5}


def test_people_act_among_the_ships_by_their_initiative():
    battle = boarded([CREW[0], CREW[1]], [BREK])
    battle.dice.faces += [*result(1, ability=2), *result(3, mastery=2), *result(0, mastery=1, ability=1)]
    battle.act("hold")
    acted = []
    for order in ("hold", "end turn", "end turn"):
        acted += [text.split()[0] for text in texts(battle.act(order), "melee")]
        acted += [battle.board.ships[battle.decision.ship].name] if battle.decision.kind == "action" else []
    assert acted == ["Senna", "A", "Brek", "B", "Davan"]


@pytest.mark.parametrize(("order", "bane"), [("hold", 0), ("2 assault hold, hold", 1)])
def test_a_gunner_is_at_the_station_or_in_the_fight(order, bane):
    battle = boarded([CREW[1]], [], kind="light-freighter")
    battle.act("withdraw airlock")
    battle.act(order)
    battle.act("end turn")
    assert offer(battle, "fire 1").odds.banes["second station"] == bane


def test_a_rush_costs_two_strain_and_keeps_the_attack():
    swordsman = {"name": "Swordsman", "weapon": "cutlass"}
    for verb, strain, blows in (("assault", 0, 0), ("rush", 2, 1)):
        battle = boarded([swordsman], [BREK | {"room": "engineering"}])
        events = a_round(battle, f"{verb} engineering", "hold")
        assert (people(battle, 1)["Swordsman"].strain, len(attacks(events, "Swordsman"))) == (strain, blows)


def test_minions_attack_as_one_with_a_rank_for_each_beyond_the_first_and_cannot_rush():
    battle = boarded([HANDS | {"count": 3}], [BREK])
    assert not any(option.startswith("rush") for option in battle.decision.options)
    assert [pool["mastery"] for pool in pools(a_round(battle, "hold", "withdraw hold"))] == [2]


def test_a_deep_wound_bleeds_until_it_is_treated_and_wounds_alone_kill_nobody():
    medic = IN_THE_BAY | {"name": "Medic", "skills": {"medicine": 2}}
    battle = boarded([CREW[0]], [BREK, medic])
    initiative = [result(0, ability=2)] * 2 + [result(2, mastery=2)]
    hit = result(1, 3, ability=4, trial=1, bane=3)
    a_round(battle, "attack 1", "1 2 withdraw hold, hold", *initiative, hit, (8, 10))
    assert wounds(battle) == {"Brek": 3 + 2}
    a_round(battle, "withdraw hold", "2 aid", result(1, mastery=2, trial=2))
    a_round(battle, "withdraw hold", "1 2 withdraw hold")
    assert wounds(battle) == {"Brek": 3 + 2 + 2}
    a_round(battle, "attack 1", "1 2 withdraw hold, hold", result(8, ability=4, trial=1, bane=3))
    assert (wounds(battle), people(battle, 1)["Brek"].state) == ({"Brek": 14}, "unconscious")


def test_a_boarder_whose_ship_is_lost_stays_with_the_prize():
    battle = boarded([CREW[0]], [])
    battle.act("referee damage 1 hull 9")
    assert battle.condition(1)["people"][-1]["state"] == "surrendered"  # if it ended now
    a_round(battle, "hold", "yield")
    assert battle.board.ships[1].status == "captured"
    assert [(each["name"], each.get("state")) for each in battle.condition(1)["people"]][-1] == ("Senna", None)
    assert "Senna" not in [each["name"] for each in battle.condition(0)["people"]]
    assert (battle.board.ships[1].toll().casualties, battle.board.ships[1].toll().others_aboard) == (
        ["1 surrendered"],
        {0: []},
    )


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        ({"tier": "nemesis"}, 16),
        ({"upp": "554777"}, 12),
        ({"upp": "111777"}, 10),
        ({"upp": "B22777"}, 16),
        ({"tier": "minion"}, 2),
    ],
)
def test_wound_points_are_eight_and_twice_might_whatever_the_other_characteristics(keys, points):
    battle = boarded([CREW[0]], [{"name": "Guard"} | keys])
    battle.act(f"referee wound 2 guard {points - 1}")
    assert people(battle, 1)["Guard"].state == "able"
    battle.act("referee wound 2 guard 50")
    (kept,) = [each for each in battle.condition(1)["people"] if each["name"] == "Guard"]
    assert (kept["state"], sum(kept["wounds"]) + kept.get("further_wounds", 0)) == ("unconscious", points)


@given(st.tuples(*[st.integers(1, 15)] * 3), st.integers(0, 24), st.integers(0, 24))
def test_wounds_fell_nobody_by_their_characteristics_and_are_kept_and_healed(scores, taken, healed):
    victim = Person(name="P", scores=(*scores, 7, 7, 7))
    victim.wound_without_felling(taken)
    victim = Person(**next(Character.of(victim).sheets()))
    victim.heal(healed)
    assert (victim.able, victim.points_lost) == (True, max(0, taken - healed))


@pytest.mark.parametrize("order", ["assault hold", "charge", "attack 1"])
@pytest.mark.parametrize(("adrift", "blows"), [(False, 1), (True, 0)])
def test_any_move_with_no_gravity_costs_the_action(order, adrift, blows):
    battle = boarded([{"name": "Swordsman", "weapon": "cutlass"}], [BREK])
    battle.board.ships[1].aboard.weightless = adrift
    events = a_round(battle, order, "withdraw hold")
    assert "Swordsman closes in." in texts(events)
    assert len(attacks(events, "Swordsman")) == blows


def test_someone_who_is_flatlining_as_the_fight_ends_dies_if_nobody_is_left_to_help():
    battle = boarded([CREW[0]], [BREK | {"injuries": ["winded", "winded"]}])
    initiative = [result(1, ability=2), result(0, ability=2), result(0, mastery=2)]  # Brek acts before Senna
    hit = result(1, 3, ability=4, trial=1, bane=3)
    a_round(battle, "attack 1", "1 withdraw hold, yield", *initiative, hit, (10, 10))  # 100, and 20 for the two before
    brek = battle.condition(1)["people"][0]
    assert (brek["state"], brek["injuries"]) == ("dead", ["winded", "winded", "flatlining"])


@pytest.mark.parametrize(("successes", "state", "injury"), [(1, "unconscious", "bound up"), (0, "dead", "flatlining")])
def test_the_end_of_a_battle_leaves_one_try_to_save_the_dying(successes, state, injury):
    battle = boarded([CREW[0]], [{"name": "Medic", "post": "pilot", "skills": {"medicine": 2}}, BREK])
    brek = people(battle, 1)["Brek"]
    brek.state = "unconscious"
    brek.injuries = (Injury.FLATLINING,)
    battle.dice.faces += result(successes, mastery=2, trial=2)
    battle.act("hold")
    battle.act("surrender")
    kept = next(each for each in battle.condition(1)["people"] if each["name"] == "Brek")
    assert (kept["state"], kept["injuries"]) == (state, [injury])


def test_critical_injuries_last_into_the_next_fight_until_a_port_treats_them():
    battle = boarded([CREW[0] | {"injuries": ["hobbled", "shaken"]}], [BREK])
    assert not any(option.startswith("rush") for option in battle.decision.options)
    assert pools(a_round(battle, "attack 1", "withdraw hold"))[0]["bane"] == 3 + 1
    a_round(battle, "yield", "withdraw hold")
    left = []
    for in_port in (False, True, True):
        battle.rules.upkeep.pass_a_day(battle.board, 0, Stay(random.Random(0), in_port=in_port))
        left.append(battle.condition(0)["people"][0].get("injuries"))
    assert left == [["hobbled", "shaken"], ["hobbled"], None]
