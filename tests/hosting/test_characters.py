"""A guest who is given one character."""

import pytest

import game
from tests.engine.test_rulings import ADA, BO
from tests.people.test_characters import boarded


def test_a_guest_gives_one_characters_orders_and_rolls_and_nothing_else(table):
    battle = boarded(ADA, BO)
    battle.seat(["guest", "captain"])
    host = table(battle)
    referee = host.join("referee")
    referee.click("Menu", "Lobby", "Seat Blue", "Give a character", "Bo")
    blue, bo = host.join("Blue"), host.join("Bo")
    assert "Waiting for Blue" in bo.words
    blue.press("Enter")
    host.until(lambda: battle.dice_wanted)
    host.settle()
    assert "Bo rolls 2d6 for initiative" in bo.words
    assert "Waiting for Bo" in blue.words
    bo.press("9", "Enter")
    host.until(lambda: battle.decision.kind == "aboard")
    host.settle()
    assert "It is Bo's turn." in bo.words
    screen = bo.app.screens[0]
    for order in ("surrender", "resolve all"):
        with pytest.raises(game.IllegalOrder, match="only Bo's own orders"):
            screen.give(order)
    bo.click("Hold", "Commit")
    assert "hold" in [step.order for step in battle.history.steps[-3:]]
    host.table.rematch()
    assert (host.battle.board.asked_in_turn, host.battle.rollers.roll_for((0, "Ada"))) == (((0, "Bo"),), False)
