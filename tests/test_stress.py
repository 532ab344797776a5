import pytest

from tests.stress import meddled_battle, monkey, random_battle, scenarios


@pytest.mark.parametrize("seed", range(len(scenarios())))
def test_random_and_meddled_battles_go_through(seed):
    assert random_battle(seed)
    assert meddled_battle(seed) > 1


@pytest.mark.parametrize("seed", range(6))
def test_random_input_meets_no_crash_or_dead_end(seed):
    assert monkey(seed * 7, 120)
