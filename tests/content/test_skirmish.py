from itertools import product

import pytest

import game
from game.content.catalogue import built_in_classes
from game.content.encounter import roll_encounter
from game.content.points import points
from game.content.skirmish import CREWS, OBJECTIVES, TERRAINS, Force, Skirmish

RULES = pytest.mark.parametrize("rules", ["vector", "cepheus"])


@RULES
def test_every_choice_makes_a_battle_of_the_largest_fleets(rules):
    for terrain, objective, sides in product(TERRAINS[rules], OBJECTIVES, (2, 3, 6)):
        scenario = Skirmish(rules, [Force(["fighter"] * 12)] * sides, terrain, objective).scenario()
        assert len(game.Battle(scenario, begin=False).board.ships) == 12 * sides
        if rules == "vector":
            assert len({entry.position for _, entry in scenario.entries()}) == 12 * sides


@RULES
def test_every_built_in_class_is_rated_and_better_crews_cost_more(rules):
    assert all(points(rules, Force([name])) is not None for name in built_in_classes(rules))
    costs = [points(rules, Force(["destroyer"], crew)) for crew in CREWS]
    assert costs == sorted(set(costs))
    assert points(rules, Force(["my-own"])) is None


@RULES
def test_encounters_repeat_with_their_seed_and_follow_two_dice(rules):
    assert roll_encounter(rules, 5) == roll_encounter(rules, 5)
    hostile = sum("hostile" in roll_encounter(rules, seed).briefing for seed in range(400))
    assert hostile == pytest.approx(400 * (2 + 3 + 4) / 36, abs=30)
