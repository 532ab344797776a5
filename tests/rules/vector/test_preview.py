"""What is forecast for a plot is what the rules then do."""

import random

import pytest

import game
from game.captains.vector import autopilot
from game.play.drafting.forecast import Forecast
from game.rules.vector.foresight import exchange
from game.rules.vector.motion import motion_in_words
from game.rules.vector.movement import check_plot
from game.rules.vector.orders import PlotOrder
from game.rules.vector.preview import after_move, shots_from, with_plot
from game.space.hexes import FACINGS
from tests.helpers import scenario, ship

GUN = {"name": "Laser", "mount": "fixed", "damage": 10, "penetration": 100, "ranges": [4, 8, 16]}
CLASSES = {
    "gunship": {"title": "Gunship", "acceleration": 3, "manoeuvre": 2, "hits": [4000, 9000], "guns": [GUN]},
    "barge": {"title": "Barge", "acceleration": 1, "manoeuvre": 1, "hits": [4000, 9000]},
    "hulk": {"title": "Hulk", "acceleration": 0, "manoeuvre": 0, "hits": [4000, 9000]},
}
QUIET = {"tactics": 0}


class Sixes:
    """Every task succeeds if any roll could. Single dice, which break ties, vary."""

    def throw(self, first, count, sides, purpose):
        return [sides] * count if count > 1 else [1 + first % sides]


def battle_of(*sides, **options):
    return game.Battle(scenario(*sides, **({"classes": CLASSES} | options)), 0, dice=Sixes())


def forecast_of(battle, order, target=None):
    return Forecast(battle.board, check_plot(battle.board, 0, PlotOrder.parse(battle.board, order)), target)


def coast_until_our_plot(battle):
    while battle.decision and (battle.decision.kind, battle.decision.ship) != ("plot", 0):
        battle.act(battle.decision.options[0])


def fire_offered(battle, order):
    """Plot, let the others answer as is forecast, and return the volleys that the ship is then offered."""
    turn = battle.board.turn
    answers = forecast_of(battle, order).gunfire.fire.answers
    battle.act(order)
    while battle.decision and battle.decision.kind == "plot" and battle.board.turn == turn:
        battle.act(answers.get(battle.decision.ship, "coast"))
    fires = battle.decision and battle.decision.kind == "fire"
    return {volley.target: volley.aim for volley in battle.decision.options.volleys} if fires else {}


def test_the_one_lock_goes_to_the_ship_ahead_and_not_the_nearer_one_astern():
    barges = [ship(name, (0, r), kind="hulk") for name, r in (("Astern", 1), ("Ahead", -4), ("Beyond", -7))]
    battle = battle_of(ship("Ada", (0, 0), kind="gunship", crew=QUIET), barges)
    coast_until_our_plot(battle)
    gunfire = forecast_of(battle, "coast", 3).gunfire
    assert gunfire.chances == {2: pytest.approx(30 / 36)}  # 7, +2 gunnery
    assert gunfire.guns_in_words(3) == [("Laser: the locks go to other targets", False)]
    assert list(fire_offered(battle, "coast")) == [2]


def crowded_space(dice):
    def pair(most):
        return dice.randint(-most, most), dice.randint(-most, most)

    places = dice.sample([(q, r) for q in range(-5, 6) for r in range(-5, 6)], 7)
    sensors = {"step": dice.choice([1, 2, 12]), "locks": dice.randint(1, 2), "rating": dice.choice([0, -5])}
    gun = GUN | {"mount": dice.choice(["turret", "broadside"])}
    classes = CLASSES | {"gunship": CLASSES["gunship"] | {"sensors": sensors, "guns": [gun]}}
    ada = ship("Ada", places[0], dice.choice(FACINGS), pair(2), "gunship", crew=QUIET, sand=2, fuel=9)
    barges = [ship(f"B{n}", places[n], dice.choice(FACINGS), pair(2), "barge", crew=QUIET) for n in (1, 2, 3)]
    terrain = [
        {"kind": "planet", "position": places[4]},
        {"kind": "asteroid", "position": places[5], "velocity": pair(1)},
        {"kind": "dust", "position": places[6], "radius": 1, "lasts_until": 1},
    ]
    return battle_of(ada, barges, classes=classes, terrain=terrain, boundary=12, turn_limit=3)


def test_the_shots_and_odds_that_are_previewed_are_those_that_are_offered():
    compared = 0
    for seed in range(60):
        dice = random.Random(seed)
        battle = crowded_space(dice)
        coast_until_our_plot(battle)
        while battle.decision and battle.board.ships[0].fighting:
            board, reach = battle.board, battle.decision.options
            order = dice.choice(reach) + (", sand" if board.ships[0].sand and dice.random() < 0.3 else "")
            promised = forecast_of(battle, order).gunfire.chances
            gun = board.ships[0].design.guns[0]
            offered = {enemy: sight.check(gun).chance() for enemy, sight in fire_offered(battle, order).items()}
            assert offered == promised, (seed, order)
            compared += len(offered)
            coast_until_our_plot(battle)
    assert compared > 30


def test_a_captains_tables_agree_with_the_preview_of_each_plot():
    lit = 0
    for seed in range(25):
        battle = crowded_space(random.Random(seed))
        coast_until_our_plot(battle)
        battle.act("standing locks ask")
        board, reach = battle.board, battle.decision.options
        for enemy in board.enemies(0):
            board.ships[enemy].plotted = True
        dealt = exchange(board, 0, 1, reach).dealt
        for row in range(0, len(reach), 3):
            draft = with_plot(board, check_plot(board, 0, PlotOrder.parse(board, reach[row])))
            shot = shots_from(after_move(draft), 0, [1])[1]
            if forecast_of(battle, reach[row]).tracks[0][0].struck or "out of the fight" in (shot.barred or ""):
                continue
            guns = draft.ships[0].working_guns().values()
            assert dealt[row] == pytest.approx(0 if shot.barred else shot.aim.average_of(guns)), (seed, row)
            lit += dealt[row] > 0
    assert lit > 100


@pytest.mark.parametrize(
    ("fuel", "order", "words"),
    [(1, "coast", "cannot stop"), (4, "coast", "2 turns to stop"), (4, "port 2, burn 1", "cannot stop")],
)
def test_stopping_needs_fuel(fuel, order, words):
    battle = battle_of(ship("Ada", (0, 0), "N", (0, 4), "gunship", fuel=fuel))
    forecast = forecast_of(battle, order)
    assert motion_in_words(forecast.board, 0).endswith(words)
    assert (forecast.rest is None) == (words == "cannot stop")


def test_the_stop_square_is_where_the_autopilot_stops():
    stopped = 0
    for seed in range(60):
        dice = random.Random(seed)
        velocity = dice.randint(-3, 3), dice.randint(-4, -1)
        ada = ship("Ada", (0, 4), dice.choice(FACINGS), velocity, "gunship", fuel=dice.randint(0, 14))
        battle = battle_of(ada, terrain=[{"kind": "planet", "position": [dice.randint(-2, 2), -1]}], turn_limit=20)
        order = dice.choice(battle.decision.options)
        forecast, fleet = forecast_of(battle, order), battle.board.fleet
        battle.act(order)
        while battle.decision and fleet.velocity_of(0) != (0, 0):
            battle.act(PlotOrder(autopilot.halt(fleet, 0)))
        if battle.board.ships[0].fighting and fleet.velocity_of(0) == (0, 0):
            assert (forecast.rest, forecast.halt.turns) == (fleet.position_of(0), battle.board.turn - 2), seed
            stopped += 1
        else:
            assert forecast.rest is None, seed
    assert 10 < stopped < 55
