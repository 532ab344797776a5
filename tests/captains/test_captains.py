import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.captains import autopilot
from game.content.catalogue import built_in_classes
from game.space.hexes import length
from tests.helpers import scenario, ship

CLASSES = list(built_in_classes("vector"))
MISS = {"heavy-cruiser": 1}  # it cannot burn and stop again within one hex
speeds = st.tuples(st.integers(-7, 7), st.integers(-7, 7))


def test_there_are_eight_classes_and_each_flies_differently():
    flying = {(each.acceleration, each.manoeuvre, each.sideslip) for each in built_in_classes("vector").values()}
    assert len(flying) >= 8


@pytest.mark.parametrize("opponent", ["random", "coast"])
def test_the_captain_beats_the_simple_players_from_either_seat(opponent):
    assert game.simulate("duel", 20, ["captain", opponent]).wins(0) >= 19
    assert game.simulate("duel", 20, [opponent, "captain"]).wins(1) >= 19


def test_a_players_own_captain_is_one_method():
    class Quitter:
        def decide(self, view):
            return "surrender"

    assert game.Battle("duel", 1, players=[Quitter(), "coast"]).play().winner == 1


@given(st.sampled_from(CLASSES), speeds, st.sampled_from(["N", "SE", "SW"]))
def test_the_autopilot_stops_where_and_when_it_said(kind, velocity, facing):
    battle = game.Battle(scenario(ship("A", (0, 0), facing, velocity, kind), turn_limit=60), 1)
    fleet = battle.board.fleet
    forecast = autopilot.stop(fleet.budgets(0), velocity, fleet.facing.item(0))
    while fleet.velocity_of(0) != (0, 0):
        battle.act(autopilot.halt(fleet, 0))
    assert (battle.board.turn - 1, fleet.position_of(0)) == forecast


@given(st.sampled_from(CLASSES), speeds, st.tuples(st.integers(-30, 30), st.integers(-30, 30)))
def test_the_autopilot_comes_to_rest_on_a_chosen_hex(kind, velocity, place):
    battle = game.Battle(scenario(ship("A", (0, 0), "N", velocity, kind), turn_limit=25), 1)
    fleet = battle.board.fleet
    while battle.decision:
        battle.act(autopilot.go_to(fleet, 0, place))
    assert fleet.velocity_of(0) == (0, 0)
    assert length(*(fleet.position[0] - place)) <= MISS.get(kind, 0)


@pytest.mark.parametrize("kind", CLASSES)
def test_intercept_match_and_flee(kind):
    def after(plan, turns, velocity):
        barge = {"title": "Barge", "acceleration": 0, "manoeuvre": 0, "hits": [9999, 9999]}
        sides = ship("A", (0, 0), kind=kind), ship("B", (20, 5), velocity=velocity, kind="barge")
        battle = game.Battle(scenario(*sides, classes={"barge": barge}, turn_limit=99), 1)
        while battle.board.turn <= turns:
            flying = (battle.decision.kind, battle.decision.ship) == ("plot", 0)
            battle.act(plan(battle.board.fleet, 0, 1) if flying else battle.decision.options[0])
        return battle.board

    assert after(autopilot.intercept, 20, (0, -2)).range(0, 1) <= MISS.get(kind, 0)
    assert after(autopilot.match_course, 8, (3, 1)).fleet.velocity_of(0) == (3, 1)
    assert after(autopilot.flee, 6, (0, 0)).range(0, 1) > 40
