import random
from itertools import product

import pytest

import game
from game.content.catalogue import built_in_classes
from game.fleet.encounter import roll_encounter
from game.fleet.evening import Evening, Finding
from game.fleet.points import ratings
from game.fleet.skirmish import CREWS, HOLD_OUT, Force, Skirmish, boarders, objectives, terrains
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


def test_luck_does_not_make_a_match_of_like_fleets_uneven():
    twins = [Force(["destroyer"])] * 2
    assert not ratings("vector").uneven(twins, (60, 40), enough=100)
    assert ratings("vector").uneven(twins, (85, 15), enough=100)  # as an objective can make it


def test_an_uneven_match_is_answered_with_a_stronger_fleet():
    rated, forces = ratings("vector"), [Force(["destroyer"] * 2), Force(["corsair"])]
    assert rated.uneven(forces, (8, 0), enough=100)
    assert not rated.uneven([forces[0]] * 2, (5, 3), enough=100)
    assert rated.listed(rated.better_match(forces, (8, 0), forces[1:])) > rated.listed(forces[1])


def test_evening_up_ends_only_when_all_the_battles_bear_it_out():
    evening = Evening(ratings("vector"), [Force(["destroyer"]), Force(["corsair"] * 2)], 100)
    assert evening.judge([1] * 12) is Finding.TRY_ANOTHER
    assert evening.judge([1, 0] * 49) is Finding.TOO_SOON
    assert evening.judge([1, 0] * 50) is Finding.EVEN


def test_evening_up_goes_the_same_way_however_many_battles_have_come_in():
    results = [1] * 12 + [0] * 40
    early, late = (Evening(ratings("vector"), [Force(["destroyer"]), Force(["corsair"] * 2)], 100) for _ in "ab")
    assert early.judge(results[:13]) is late.judge(results) is Finding.TRY_ANOTHER
    assert early.red == late.red


def test_pirates_keep_their_marines_and_the_nearest_match_is_kept_if_none_is_even():
    marines = boarders("cepheus")
    evening = Evening(ratings("cepheus"), [Force(["frontier-trader"]), Force(["raider"])], 100, marines)
    two_in_five = [1, 0, 0, 1, 0] * 20  # against the third fleet alone
    while (finding := evening.judge(two_in_five if len(evening.rejected) == 2 else [0] * 100)) is Finding.TRY_ANOTHER:
        assert set(evening.red.ships) & set(marines)
    assert finding is Finding.NONE_IS_EVEN
    assert evening.red == evening.rejected[2]


@RULES
def test_encounters_repeat_with_their_seed_and_follow_two_dice(rules):
    assert roll_encounter(rules, 5) == roll_encounter(rules, 5)
    rolled = [roll_encounter(rules, seed) for seed in range(100)]
    assert sum("hostile" in each.briefing for each in rolled) == pytest.approx(100 * (2 + 3 + 4) / 36, abs=12)
    assert all((each.scenario().aggressor == "Red") == ("they attack" in each.briefing) for each in rolled[:20])
