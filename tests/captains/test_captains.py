import random
import tracemalloc
from itertools import product
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.captains.vector import autopilot
from game.captains.vector.duel import EVEN, Duel, encounter
from game.content.catalogue import built_in_classes, built_in_scenarios
from game.rules.vector.gunnery import aim
from game.rules.vector.movement import check_plot
from game.rules.vector.orders import PlotOrder
from game.rules.vector.preview import after_move, with_plot
from game.space.braking import stop
from game.space.hexes import length
from tests.helpers import scenario, ship, texts

CLASSES = [name for name, design in built_in_classes("vector").items() if design.acceleration > 1]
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
    forecast = stop(fleet.budgets(0), velocity, fleet.facing.item(0))
    while fleet.velocity_of(0) != (0, 0):
        battle.act(PlotOrder(autopilot.halt(fleet, 0)))
    assert (battle.board.turn - 1, fleet.position_of(0)) == forecast


@given(st.sampled_from(CLASSES), speeds, st.tuples(st.integers(-30, 30), st.integers(-30, 30)))
def test_the_autopilot_comes_to_rest_on_a_chosen_hex(kind, velocity, place):
    battle = game.Battle(scenario(ship("A", (0, 0), "N", velocity, kind), turn_limit=25), 1)
    fleet = battle.board.fleet
    while battle.decision:
        battle.act(PlotOrder(autopilot.go_to(fleet, 0, place)))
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
            battle.act(PlotOrder(plan(battle.board.fleet, 0, 1)) if flying else battle.decision.options[0])
        return battle.board

    assert after(autopilot.intercept, 20, (0, -2)).range(0, 1) <= MISS.get(kind, 0)
    assert after(autopilot.match_course, 8, (3, 1)).fleet.velocity_of(0) == (3, 1)
    assert after(autopilot.flee, 6, (0, 0)).range(0, 1) > 40


def wins_from_both_seats(setting, better, worse, each):
    first, second = (game.simulate(setting, each, players) for players in ([better, worse], [worse, better]))
    return first.wins(0) + second.wins(1)


@pytest.mark.parametrize(
    ("setting", "better", "worse", "each"),
    [("duel", "captain", "cadet", 10), ("fleet-action", "admiral", "captain", 3)],
)
def test_each_level_beats_the_one_below(setting, better, worse, each):
    assert wins_from_both_seats(setting, better, worse, each) > each


def test_the_captain_beats_a_player_who_only_takes_the_best_shaded_hex():
    assert wins_from_both_seats("duel", "captain", "tests.benchmarks.naive:ShadingAlone", 30) >= 33


def test_in_the_duel_a_ship_can_seldom_stop_dead_and_often_sideslips():
    stops, slips = [], []
    for seed in range(40):
        battle = game.Battle("duel", seed, players=["captain"] * 2, logged=False)
        while (order := battle.computer_order()) is not None:
            if isinstance(order, PlotOrder):
                q, r = battle.board.fleet.velocity_of(battle.decision.ship)
                stops.append(bool(battle.decision.options.rows_at((-q, -r))))
                slips.append("slip" in str(order))
            battle.act(order)
    assert fmean(stops) <= 0.35
    assert fmean(slips) >= 0.5


@pytest.mark.parametrize("seed", range(6))
def test_what_a_captain_foresees_of_an_answer_is_what_the_rules_give(seed):
    dice = random.Random(seed)
    kinds = dice.choices(["frigate", "corsair", "heavy-cruiser", "scout"], k=2)
    sides = ship("A", (0, 0), velocity=(1, -3), kind=kinds[0]), ship("B", (3, -9), "SW", (0, 2), kinds[1])
    battle = game.Battle(scenario(*sides), seed)
    first = battle.decision.ship
    at = encounter(battle.board, first, 1 - first)
    duel = Duel.between(battle.board.ships[first], battle.board.ships[1 - first])
    plots = duel.likely_plots(at, 12)
    answers = duel.answers(at, plots, 12, EVEN)
    for row, column in product(range(len(plots.rows)), range(0, answers.dealt.shape[1], 3)):
        board = battle.board
        for index, reach, chosen in (
            (first, at.ours, plots.rows[row]),
            (1 - first, at.theirs, answers.their_rows[row, column]),
        ):
            board = with_plot(board, check_plot(board, index, PlotOrder(reach.steps(chosen))))
        board = after_move(board)
        fire = [aim(board, each, 1 - each).average_of(board.ships[each].design.guns) for each in (first, 1 - first)]
        assert fire == pytest.approx([answers.dealt[row, column], answers.taken[row, column]])


def test_hints_in_the_prize_speak_only_of_what_is_there():
    reasons = set()
    for seed in range(2):
        battle = game.Battle("prize", seed, players=["captain", "captain"])
        while battle.decision:
            if battle.decision.side == 0:
                order, reason = battle.hint()
                reasons.add(reason)
                assert ("aimed shot" in reason) == ("aiming for" in order)
            battle.act(battle.computer_order())
    assert not any("missile" in reason for reason in reasons)
    assert all(any(words in reason for reason in reasons) for words in ("aimed shot", "marines can cross"))


@pytest.mark.parametrize("name", ["orbit", "slingshot", "race"])
@pytest.mark.parametrize("level", ["captain", "admiral"])
def test_captains_fly_the_courses(name, level):
    battle = game.Battle(name, 1, players=[level, "coast"][: 1 + (name == "race")])
    assert battle.play().winner == 0
    assert not texts(battle.history.events, "crash")


@pytest.mark.parametrize("level", ["cadet", "captain", "admiral"])
@pytest.mark.parametrize("kind", ["fighter", "corsair", "heavy-cruiser"])
def test_captains_steer_round_a_rock(level, kind):
    sides = ship("A", (0, 20), velocity=(0, -4), kind=kind), ship("B", (0, -20), kind="lifeboat")
    battle = game.Battle(
        scenario(*sides, terrain=[{"kind": "asteroid", "position": [0, 0], "radius": 3}]), 1, players=[level, "coast"]
    )
    assert battle.play().winner == 0
    assert not texts(battle.history.events, "crash")


def test_under_secrecy_a_captain_mixes_its_moves():
    close = scenario(ship("A", (0, 0)), ship("B", (0, -7), "S"), secret_plotting=True)
    for level in ("captain", "admiral"):
        assert len({game.Battle(close, seed, players=[level] * 2).computer_order() for seed in range(12)}) > 1


@pytest.mark.parametrize("name", built_in_scenarios())
def test_every_level_and_hint_gives_legal_orders(name):
    battle = game.Battle(name, 1)
    battle.seat(["cadet"] * len(battle.board.sides))
    while battle.decision and len(battle.history.steps) < (16 if battle.rules.name == "vector" else 8):
        order, reason = battle.hint()
        assert reason.endswith(".")
        battle.act(battle.computer_order() if battle.decision.side else order)


def test_a_fault_in_your_own_player_is_named_with_its_line():
    class Broken:
        def decide(self, view):
            return 1 / 0

    with pytest.raises(game.Refusal, match=r":Broken' failed at .*\.py:\d+: ZeroDivisionError"):
        game.Battle("duel", 1, players=[Broken(), "coast"]).play()


@pytest.mark.parametrize("name", ["lite-duel", "command-duel", "narrative-duel"])
def test_the_captain_beats_random_play_in_each_mirror_match(name):
    wins = sum(game.simulate(name, 20, ["captain", "random"][:: 1 - 2 * seat]).wins(seat) for seat in (0, 1))
    assert wins >= 30


def test_an_admiral_with_the_largest_reach_needs_little_memory():
    gun = {"name": "Gun", "mount": "turret", "damage": 20, "penetration": 50, "ranges": [50, 100, 200]}
    giant = {"title": "Giant", "acceleration": 20, "manoeuvre": 12, "sideslip": [4] * 5, "hits": [400, 900]}
    sides = ship("A", (0, 0), kind="giant"), ship("B", (0, -30), kind="giant")
    setting = scenario(*sides, classes={"giant": giant | {"guns": [gun] * 12}}, turn_limit=1)
    tracemalloc.start()
    try:
        game.Battle(setting, 1, players=["admiral", "admiral"]).play()
        assert tracemalloc.get_traced_memory()[1] < 150_000_000
    finally:
        tracemalloc.stop()
