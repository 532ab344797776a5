"""Doors, cover and splitting up."""

import random

import pytest

import game
from tests.helpers import as_json, texts
from tests.rules.boarding.fights import TOUGH, a_round, attacks, fight, forecast, people, person

GUARD = person("Guard", "bridge", **TOUGH)


def squad(count, room="quarters"):
    return [person("Marine", room, count=count, armour="battle dress")]


def test_a_sealed_door_stops_fire_and_each_try_at_it_is_easier_and_a_forced_one_stays_open():
    battle = fight([GUARD], squad(1))
    assert not attacks(a_round(battle, "seal", "hold", 6, 6, 1, 1), "Marine")
    tries = [each.roll for _ in range(3) for each in a_round(battle, "hold", "assault bridge") if "door" in each.text]
    assert [(roll.total, roll.success) for roll in tries] == [(6, False), (7, False), (8, True)]
    assert "seal" not in battle.decision.options
    assert attacks(a_round(battle, "hold", "assault bridge"), "Marine")


def test_a_side_passes_its_own_door_and_an_enemy_goes_round_it():
    battle = fight([person("Guard", "engineering", **TOUGH)], squad(1, "bridge"))
    a_round(battle, "seal", "hold")
    a_round(battle, "hold", "withdraw hold")
    assert battle.board.ships[0].aboard.rooms[people(battle)["Marine"].room].name == "gun deck"
    assert "Guard moves to the quarters." in texts(a_round(battle, "withdraw quarters", "aim"))


def test_only_two_attack_through_a_door():
    assert len(attacks(a_round(fight([GUARD], squad(5))), "Marine")) == 2


@pytest.mark.parametrize(("order", "has_cover"), [("hold", True), ("2 assault bridge, hold", False)])
def test_fire_from_two_compartments_takes_away_cover(order, has_cover):
    rolls = attacks(a_round(fight([GUARD], squad(2)), "hold", order), "Marine")
    assert ["cover" in roll.modifiers for roll in rolls] == [has_cover] * 2


def test_an_order_that_someone_cannot_carry_out_is_refused_by_number_and_skipped_by_the_rest():
    battle = fight([GUARD], [*squad(1), person("Grenadier", "quarters", grenades=1)])
    battle.act("hold")
    with pytest.raises(game.IllegalOrder, match="Number 2 cannot throw bridge"):
        battle.act("2 throw bridge")
    battle.act("throw bridge")
    assert [str(each.order) for each in people(battle).values()] == ["hold", "hold", "throw bridge"]


@pytest.mark.parametrize("name", ["prize", "psion", "lite-boarding", "narrative-boarding"])
def test_a_forecast_of_any_order_changes_nothing_and_a_hint_is_legal(name):
    dice = random.Random(1)
    battle = game.Battle(name, 3, players=["captain"] * 2, logged=False)
    fights = 0
    while battle.decision:
        if battle.decision.kind != "aboard":
            battle.act(battle.computer_order())
            continue
        before = as_json(battle.board.picture())
        for order in dice.sample(battle.decision.options[3:], 4):
            foreseen = forecast(battle, order)
            assert all(0 <= foreseen.danger_to(number) <= 1 for number in foreseen.prospects)
        hinted, _ = battle.hint()
        assert as_json(battle.board.picture()) == before
        battle.act(hinted)
        fights += 1
    assert fights > 2


@pytest.mark.parametrize("order", ["charge", "attack 1", "attack guard"])
def test_a_charge_or_an_attack_goes_after_an_enemy_who_is_out_of_sight(order):
    battle = fight([GUARD], squad(1, "engineering"))
    assert any(text.startswith("Marine moves") for text in texts(a_round(battle, "hold", order)))
