"""A guest who is given one character."""

import pytest

import game
from tests.engine.test_rulings import ADA, BO
from tests.helpers import scenario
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


def test_guests_orders_for_their_own_stations_go_into_the_ships(table):
    ships = {"name": "A", "class": "frontier-trader", "crew": [ADA, BO]}, {"name": "B", "class": "yacht"}
    battle = game.Battle(scenario(*ships, rules="cepheus", range="short"), 1, players=["guest", "coast"])
    battle.play()
    host = table(battle)
    for name in ("Ada", "Bo"):
        host.table.give_character(0, name)
    blue, ada, bo = map(host.join, ("Blue", "Ada", "Bo"))
    assert "Mount 2" not in ada.buttons
    ada.click("Mount 1", "Commit")
    bo.click("evade", "Commit")
    assert "Your order is sent. Waiting for Blue." in bo.words
    assert "Bo: order sent" in blue.words
    blue.click("Commit")
    order = (battle.unfinished or [step for step in battle.history.steps if step.side == 0][-1]).order
    assert ("line up" in order, "evade" in order, "fire 2" in order, "fire 1" in order) == (False, True, True, False)
