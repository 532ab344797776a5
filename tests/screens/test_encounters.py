"""A referee's own encounter, from the Hangar. The trial battles are made up."""

from types import SimpleNamespace

import pytest

from game.fleet.bouts import Tally
from game.fleet.hangar import new_ship
from tests.fleet.made_up import made_up_battles, wins


@pytest.fixture
def ui(window, monkeypatch):
    made_up_battles(monkeypatch, lambda blue, red, players: 0, seconds=0.3)
    new_ship("cepheus", "frontier-trader", "Marigold")
    ui = window()
    ui.click("Hangar", "Next battle")
    return ui


def test_an_empty_side_is_filled_and_named_and_its_points_are_its_ships(ui):
    ui.click("Empty side")
    assert ui.node("Start").barred == "Red has no ships yet."
    ui.click("Add a ship", "Raider (130)")
    ui.fill("Name 1", "Black Swan")
    ui.click("Add a ship", "Crew: Elite")
    assert ui.screen.builder.points == [34, 260]
    ui.fill("Name 2", "Cygnet")
    ui.click("Remove Ship 1", "Start")
    assert [ship.name for ship in ui.screen.battle.board.ships] == ["Marigold", "Cygnet"]


def test_a_fair_pirate_has_the_boarders_that_make_it_even(ui, monkeypatch):
    def bout(scenario, players, seeds):
        boarders = scenario.sides[1].ships[0].condition.people[0].count
        return SimpleNamespace(is_done=True, tally=lambda: Tally(wins(7 - boarders, seeds), len(seeds), 0.1))

    monkeypatch.setattr("game.fleet.builder.Bout", bout)
    ui.click("A fair pirate")
    while ui.screen.builder.evening:
        ui.settle()
    assert ui.node("Boarders").value == "7"
    ui.click("More Boarders", "Start")
    board = ui.screen.battle.board
    assert (len(board.ships[1].at_post("marine")), board.personal_boarding) == (8, True)
    assert [goal.objective.kind for goal in board.goals] == ["survive", "capture"]
