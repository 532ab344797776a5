import pytest

from tests.screens.driver import Driver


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
