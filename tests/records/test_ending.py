"""What a result says ended the battle."""

import pytest

import game
from game.records.ending import why_it_ended
from tests.helpers import scenario, ship


def ending(battle):
    battle.play()
    return why_it_ended(battle.board, battle.history.events)


@pytest.mark.parametrize(("kind", "fate"), [("planet", "destroyed"), ("asteroid", "disabled")])
def test_a_crash_is_named(kind, fate):
    """At speed 14 a rock does 1,680, and a frigate's hull bears 1,600."""
    sides = ship("Ada", (0, 0), velocity=(0, -14), kind="frigate"), ship("Bo", (60, 0))
    setting = scenario(*sides, terrain=[{"kind": kind, "position": [0, -6]}])
    said = ending(game.Battle(setting, 1, players=["coast"] * 2))
    assert said == f"Ada was {fate} by a crash into the {kind}, so Blue had nothing left to fight with."


def test_a_lost_ship_is_told_of_once_with_the_objective_that_it_failed():
    battle = game.Battle("rescue", 1, players=["coast", "coast"])
    battle.act("referee damage Samaritan hull 99999")
    objective = "“Dock Samaritan with Lifeboat by turn 12”"
    assert ending(battle) == f"Samaritan was destroyed, so Rescuers failed the objective {objective}."


def test_a_deadline_is_named():
    said = ending(game.Battle("slingshot", 1, players=["coast"]))
    assert said == "Time ran out, so Blue failed the objective “Take Tortoise through the gate by turn 10”."


def test_an_objective_that_did_not_decide_the_battle_does_not_hide_the_turn_limit():
    objectives = [{"kind": "survive", "ships": ["A"], "by_turn": 1}, {"kind": "destroy", "ships": ["B"]}]
    blue = {"name": "Blue", "ships": [ship("A", (0, 0))], "objectives": objectives}
    setting = scenario(sides=[blue, {"name": "Red", "ships": [ship("B", (60, 0))]}], turn_limit=2)
    assert ending(game.Battle(setting, 1, players=["coast"] * 2)) == "The most points at the turn limit."


def test_a_fleet_is_not_listed_ship_by_ship():
    battle = game.Battle(scenario([ship(name, (n, 0)) for n, name in enumerate("ABC")], ship("D", (60, 0))), 1)
    for name in "BA":
        battle.act(f"referee damage {name} hull 99999")
    while battle.decision.side:
        battle.act("coast")
    battle.act("surrender")
    assert ending(battle) == "C, the last ship of Blue, surrendered."
