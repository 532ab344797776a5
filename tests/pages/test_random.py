"""Random presses, drags, keys and resizes in a browser, from each way into the game."""

import os
import random

import pytest

from tests.pages.audit import faults_of_access, faults_of_layout
from tests.pages.fitting import SIZES
from tests.screens.places import PLACES, SLOW_OR_FINAL

INPUTS = int(os.environ.get("SIDESLIP_INPUTS", 12))
KEYS = ("Tab", "Tab", "Enter", "Escape", "Space", "ArrowUp", "ArrowLeft", "Backspace", "1", "F2")
TEXTS = ("7", "Zoë", "<b>=1+1", "-3", "99999")


def _one_input(visitor, dice):
    nodes = visitor.ask(lambda: list(visitor.app.shown.nodes.values()))
    buttons = [each.id for each in nodes if each.role == "button" and each.id not in SLOW_OR_FINAL]
    fields = [each.id for each in nodes if each.role == "field"]
    boards = [each.id for each in nodes if each.role == "board"]
    assert buttons, f"a dead end on {visitor.screen}"
    kind = dice.random()
    if kind < 0.15 and fields:
        visitor.fill(dice.choice(fields), dice.choice(TEXTS))
    elif kind < 0.25 and boards:
        board = dice.choice(boards)
        start, end = (visitor.on_the_page((dice.randrange(150), dice.randrange(40)), board) for _ in range(2))
        visitor.tab.drag(start, end, touch=visitor.touch)
        visitor.settle()
    elif kind < 0.35:
        visitor.resize(dice.choice(SIZES))
    elif kind < 0.45:
        visitor.keys(dice.choice(KEYS))
    else:
        visitor.press(dice.choice(buttons))


@pytest.mark.parametrize("place", PLACES)
def test_random_input_meets_no_crash_or_dead_end_and_nothing_is_cut_off(visits, home, place):
    dice = random.Random(f"{place} {os.environ.get('SIDESLIP_SEED', 0)}")
    visitor = visits.at_home()
    visitor.ask(lambda: PLACES[place](visitor.app, dice))
    visitor.settle()
    audited = set()
    for _ in range(INPUTS):
        _one_input(visitor, dice)
        screen = type(visitor.screen).__name__
        assert not faults_of_layout(visitor.tab, touch=True), screen
        assert screen in audited or not faults_of_access(visitor.tab), screen
        audited.add(screen)
    assert not (home / "errors.log").exists(), (home / "errors.log").read_text("utf-8")
