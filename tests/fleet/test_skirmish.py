from itertools import product

import pytest

import game
from game.content.catalogue import built_in_classes
from game.fleet.encounter import roll_encounter
from game.fleet.points import ratings
from game.fleet.skirmish import CREWS, Force, Skirmish, objectives, terrains
from game.rules import RULE_SETS

RULES = pytest.mark.parametrize("rules", RULE_SETS)


@RULES
def test_every_choice_makes_a_battle_of_the_largest_fleets(rules):
    for terrain, objective, sides in product(terrains(rules), objectives(rules), (2, 3, 6)):
        scenario = Skirmish(rules, [Force([min(built_in_classes(rules))] * 12)] * sides, terrain, objective).scenario()
        assert len(game.Battle(scenario, begin=False).board.ships) == 12 * sides
        if rules == "vector":
            assert len({entry.position for _, entry in scenario.entries()}) == 12 * sides


@RULES
def test_every_armed_class_has_a_price_and_better_crews_cost_more(rules):
    rated, classes = ratings(rules), built_in_classes(rules)
    assert {name: price > 0 for name, price in rated.prices.items()} == {n: c.armed for n, c in classes.items()}
    costs = [rated.listed(Force(list(classes), crew)) for crew in CREWS]
    assert costs == sorted(set(costs))


@RULES
def test_encounters_repeat_with_their_seed_and_follow_two_dice(rules):
    assert roll_encounter(rules, 5) == roll_encounter(rules, 5)
    rolled = [roll_encounter(rules, seed) for seed in range(100)]
    assert sum("hostile" in each.briefing for each in rolled) == pytest.approx(100 * (2 + 3 + 4) / 36, abs=12)
    assert all((each.scenario().aggressor == "Red") == ("they attack" in each.briefing) for each in rolled[:20])
