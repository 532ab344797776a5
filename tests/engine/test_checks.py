from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.checks import Check, CheckRules


@given(st.integers(2, 20), st.integers(-12, 12), st.sampled_from([CheckRules(), CheckRules(2, 8, 2), CheckRules(3)]))
def test_the_odds_are_the_share_of_rolls_that_succeed(target, modifier, rules):
    check = Check("test", target, {"skill": modifier}, rules)
    rolls = [check.resolve(list(dice)) for dice in product(range(1, 7), repeat=rules.dice)]
    assert check.chance() == pytest.approx(sum(roll.success for roll in rolls) / len(rolls))


def test_a_natural_two_fails_and_modifiers_are_capped():
    check = Check("test", 3, {"skill": 6, "luck": 6}, CheckRules(cap=8, fumble=2))
    assert check.chance() == pytest.approx(35 / 36)
    assert not check.resolve([1, 1]).success
    assert check.resolve([1, 2]).total == 11


def test_the_log_line_names_every_die_and_modifier():
    roll = Check("test", 7, {"gunnery": 2, "size": 0, "evasion": -1}).resolve([3, 4])
    assert str(roll) == "3+4, +2 gunnery, −1 evasion = 8, needs 7 (72%)"
