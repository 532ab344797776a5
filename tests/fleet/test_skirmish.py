import random
from itertools import product

import pytest

import game
from game.content.catalogue import built_in_classes
from game.fleet.encounter import roll_encounter
from game.fleet.points import ratings
from game.fleet.skirmish import CREWS, HOLD_OUT, Force, Skirmish, objectives, terrains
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
def test_like_fleets_in_any_order_have_equal_points_however_their_battles_fall(rules):
    rated, dice = ratings(rules), random.Random(1)
    for _ in range(40):
        ships, crew = dice.choices([*rated.prices, "my-own"], k=dice.randint(1, 12)), dice.choice(CREWS)
        twins, won = [Force(ships, crew), Force(dice.sample(ships, len(ships)), crew)], dice.randint(0, 100)
        assert rated.points(twins, (won, 100 - won)) == rated.points(twins) == [round(rated.listed(twins[0]))] * 2
        assert Skirmish(rules, twins).trials() == []


@RULES
def test_swapping_the_sides_swaps_the_points_and_the_trials(rules):
    rated, dice = ratings(rules), random.Random(2)
    for _ in range(100):
        forces = [Force(dice.choices(list(rated.prices), k=dice.randint(1, 6)), dice.choice(CREWS)) for _ in "ab"]
        swapped, won = [Force(each.ships[::-1], each.crew) for each in reversed(forces)], dice.randint(0, 100)
        for scores in ((0, 0), (won, 100 - won)):
            assert rated.points(forces, scores) == rated.points(swapped, scores[::-1])[::-1]
        assert Skirmish(rules, forces, objective=HOLD_OUT).trials() == Skirmish(rules, swapped).trials()[::-1]


@RULES
def test_points_differ_only_when_the_battles_differ_by_more_than_luck(rules):
    rated, forces = ratings(rules), [Force(["mine"] * 9), Force(["yours"] * 9)]
    for scores in ((2, 0), (7, 3), (56, 44), (42, 58)):
        assert len(set(rated.points(forces, scores))) == 1
    blue, red = rated.points(forces, (750, 250))
    assert (blue / red) ** 8 == pytest.approx(3, rel=0.25)


@RULES
def test_encounters_repeat_with_their_seed_and_follow_two_dice(rules):
    assert roll_encounter(rules, 5) == roll_encounter(rules, 5)
    rolled = [roll_encounter(rules, seed) for seed in range(100)]
    assert sum("hostile" in each.briefing for each in rolled) == pytest.approx(100 * (2 + 3 + 4) / 36, abs=12)
    assert all((each.scenario().aggressor == "Red") == ("they attack" in each.briefing) for each in rolled[:20])
