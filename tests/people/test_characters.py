"""One sheet, at a station and in a fight aboard."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.engine.stay import Stay
from game.people.person import Person
from tests.helpers import scenario, ship

ADA = {"name": "Ada", "upp": "7C7777", "skills": {"turret weapons": 3, "gun combat": 2}, "weapon": "gauss rifle"}


def boarded(*crew, **options):
    """Red's marines have crossed to A, whose side is to give its first orders aboard."""
    sides = {"name": "A", "class": "frontier-trader", "crew": list(crew)}, {"name": "B", "class": "raider"}
    battle = game.Battle(scenario(*sides, rules="cepheus", range="adjacent", boarding="personal"), 3, **options)
    battle.act("referee store A sand 0")
    while (battle.decision.kind, battle.decision.side) != ("aboard", 0):
        quiet = "standing point defence off" if battle.board.ships[0].standing.point_defence == "on" else "pass"
        battle.act(
            {"aboard": "resolve", "dice": "roll"}.get(battle.decision.kind, "board" if battle.decision.side else quiet)
        )
    return battle


def test_cepheus_crew_meet_boarders_with_their_own_skill_and_arms():
    battle = boarded(ADA | {"post": "gunner", "armour": "combat armour"})
    ada = next(each for each in battle.board.ships[0].aboard.people if each.name == "Ada")
    assert (ada.weapon, ada.armour, ada.level("gun combat"), ada.level("melee combat")) == (
        "gauss rifle",
        "combat armour",
        2,
        0,
    )


@pytest.mark.parametrize("place", [{"post": "gunner"}, {"station": "guns"}])
@pytest.mark.parametrize("skills", [{"turret weapons": 3}, {"combat": 3}, {"combat": 3, "turret weapons": 1}])
def test_one_sheet_serves_a_gun_under_both_rule_sets(place, skills):
    ada = {"name": "Ada", "skills": skills} | place
    vector = game.Battle(scenario(ship("A", (0, 0), people=[ada]), ship("B", (0, -5))), 1)
    assert vector.board.ships[0].crew.gunnery == 3
    sides = {"name": "A", "class": "frontier-trader", "crew": [ada]}, {"name": "B", "class": "raider"}
    cepheus = game.Battle(scenario(*sides, rules="cepheus", range="short"), 1, players=["human", "coast"])
    cepheus.play()
    shot = next(event for event in cepheus.act("fire 1") + cepheus.history.events if event.kind == "shot")
    assert (shot.roll.by, shot.roll.modifiers["turret weapons"]) == ("Ada", 3)
    assert shot.text.startswith("Ada: A's ")


def test_a_wound_cannot_be_greater_than_its_characteristic():
    with pytest.raises(game.Refusal, match="Ada's Dex is 12, and cannot have a wound of 13"):
        scenario(ship("A", (0, 0), people=[ADA | {"wounds": [0, 13, 0]}]), ship("B", (0, -5)))


@given(st.tuples(*[st.integers(1, 15)] * 3), st.integers(0, 50), st.integers(0, 50))
def test_healing_gives_back_what_wounds_took(scores, damage, points):
    person = Person(name="Ada", scores=(*scores, 7, 7, 7))
    person.wound(damage)
    person.heal(points)
    assert sum(person.wounds) == max(0, min(damage, sum(scores)) - points)
    assert person.able == (sum(wound == score for wound, score in zip(person.wounds, scores, strict=True)) < 2)


@pytest.mark.parametrize(("rads", "state"), [(999, None), (1000, "unconscious")])
@pytest.mark.parametrize("stated", [{}, {"state": "able"}])
def test_rest_raises_nobody_whose_endurance_radiation_has_taken_below_zero(rads, state, stated):
    ada = ADA | {"post": "gunner", "rads": rads, "wounds": [0, 0, 1]} | stated
    sides = {"name": "A", "class": "frontier-trader", "crew": [ada]}, {"name": "B", "class": "raider"}
    battle = game.Battle(scenario(*sides, rules="cepheus"), 1)
    battle.rules.upkeep.pass_a_day(battle.board, 0, Stay(random.Random(0), in_port=True))
    assert next(each.get("state") for each in battle.condition(0)["people"] if each["name"] == "Ada") == state
