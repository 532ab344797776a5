import subprocess
import sys
from pathlib import Path

import pytest

from tests.screens.places import PLACES
from tests.stress import meddled_battle, monkey, random_battle, scenarios


@pytest.mark.parametrize("seed", range(len(scenarios())))
def test_random_and_meddled_battles_go_through(seed):
    assert random_battle(seed)
    assert meddled_battle(seed) > 1


@pytest.mark.parametrize("place", PLACES)
def test_random_input_meets_no_crash_or_dead_end(place):
    assert monkey(place, 0, 120 if place == "battle" else 40)


def test_every_screen_is_built_with_no_pygame_or_pymunk():
    command = [sys.executable, "-m", "tests.screens.without_pygame", "8", "0"]
    ended = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parent.parent)
    assert ended.returncode == 0, ended.stderr
    assert len(ended.stdout.split()) >= len(PLACES)
