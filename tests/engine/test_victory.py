import pytest

import game
from tests.helpers import scenario


def yacht(name, **more):
    return {"name": name, "class": "yacht"} | more


def staged(blue, objectives, points_to_win=None, **options):
    side = {"name": "Blue", "ships": blue, "objectives": objectives} | (
        {"points_to_win": points_to_win} if points_to_win else {}
    )
    sides = [side, {"name": "Red", "ships": [yacht("X", position=9), yacht("Y", position=9)]}]
    return game.Battle(scenario(rules="cepheus", sides=sides, turn_limit=5, **options), 1)


def play(battle, **orders):
    while battle.decision:
        battle.act(orders.get(battle.board.ships[battle.decision.ship].name, "pass"))
    return battle.report()["winner"], battle.board.turn


def test_enough_ships_escaping_wins():
    battle = staged([yacht("A"), yacht("B"), yacht("C")], [{"kind": "escape", "count": 2}])
    assert str(battle.board.goals[0]) == "Get 2 of 3 ships away (0 of 2)"
    for ship in battle.board.ships[3:]:
        ship.hits["m-drive"] = 3
    assert play(battle, A="range escape", B="range escape", C="surrender")[0] == "Blue"


def test_an_objective_that_can_no_longer_be_met_loses():
    assert play(staged([yacht("A"), yacht("B")], [{"kind": "escort", "ships": ["a"]}]), A="surrender") == ("Red", 1)
    assert play(staged([yacht("A")], [{"kind": "destroy", "by_turn": 3}])) == ("Red", 3)


def test_surviving_until_a_turn():
    assert play(staged([yacht("A")], [{"kind": "survive", "by_turn": 4}])) == ("Blue", 4)


@pytest.mark.parametrize(("needed", "turn"), [(2, 1), (3, 5)])
def test_points(needed, turn):
    objectives = [{"kind": "disable", "ships": ["X"], "points": 2}, {"kind": "disable", "ships": ["Y"]}]
    assert play(staged([yacht("A")], objectives, needed), X="surrender") == ("Blue", turn)


def test_a_side_with_reinforcements_to_come_fights_on():
    battle = staged([yacht("A"), yacht("B", arrives=3)], [])
    assert play(battle, A="surrender", B="surrender") == ("Red", 3)
