import random
import secrets

import pytest

from tests.screens.driver import Driver


@pytest.fixture(autouse=True)
def the_same_luck(monkeypatch):
    """The encounters and the battles' seeds that the window picks are the same in every run."""
    random.seed(1)
    monkeypatch.setattr(secrets, "randbelow", random.Random(1).randrange)


@pytest.fixture
def window():
    """Opens windows, at the main menu or on a battle."""
    opened = []

    def open_window(battle=None, size=(1280, 720)):
        opened.append(Driver(size, battle))
        return opened[-1]

    yield open_window
    for driver in opened:
        driver.close()
