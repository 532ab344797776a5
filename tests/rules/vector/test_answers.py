"""The enemy's best answer, and the fire after it, are held to battles that are played on with every plot of his."""

import random
from itertools import product

import pytest

import game
from game.play.drafting.forecast import Forecast
from game.play.drafting.outlook import Outlook
from game.rules.vector.gunnery import aim
from game.rules.vector.locks import in_sight, lock_check
from game.rules.vector.movement import check_plot
from game.rules.vector.orders import PlotOrder
from game.space.hexes import FACINGS
from tests.helpers import scenario, ship
from tests.rules.vector.test_preview import Sixes

GUNS = [
    {"name": "Laser", "mount": "fixed", "damage": 300, "penetration": 90, "ranges": [3, 6, 12]},
    {"name": "Turret", "mount": "turret", "damage": 160, "penetration": 50, "ranges": [2, 4, 8]},
]
CUTTER = {
    "title": "Cutter",
    "acceleration": 2,
    "manoeuvre": 1,
    "hits": [400, 900],
    "armour": {"fore": 60, "side": 35, "aft": 20},
    "sensors": {"step": 4},
    "crew": {"tactics": 2, "gunnery": 2},
    "guns": GUNS,
}
ROLLS = [list(pair) for pair in product(range(1, 7), repeat=2)]


def two_cutters(seed, **options):
    """Return a battle at its first plot. Every ship is asked for its locks, so it stops before any shot."""
    dice = random.Random(seed)

    def pair(most):
        return dice.randint(-most, most), dice.randint(-most, most)

    places = dice.sample([(q, r) for q in range(-4, 5) for r in range(-4, 5)], 5)
    ships = [ship(name, places[n], dice.choice(FACINGS), pair(2), "cutter") for n, name in enumerate(("Ada", "Bo"))]
    terrain = [
        {"kind": "planet", "position": places[2]},
        {"kind": "asteroid", "position": places[3], "velocity": pair(1)},
        {"kind": "dust", "position": places[4], "radius": 1},
    ]
    setting = scenario(*ships, classes={"cutter": CUTTER}, terrain=terrain[: seed % 4], boundary=9, **options)
    battle = game.Battle(setting, seed, dice=Sixes())
    for each in battle.board.ships:
        each.standing = type(each.standing)(seize="never", locks="ask")
    return battle


def average_damage(board, shooter, target):
    """Count through every roll of the dice, for the lock and for each gun."""
    if target not in in_sight(board, shooter):
        return 0
    sight = aim(board, shooter, target)
    points = sight.shooter.tactics
    total = 0
    for number, gun in enumerate(sight.shooter.design.guns):
        if not sight.barred(number):
            rolls = [sight.check(gun, points).resolve(dice) for dice in ROLLS]
            total += sum(sight.harm(gun, roll.margin) for roll in rolls if roll.success) / 36
            points = 0
    return total * sum(lock_check(board, shooter, target).resolve(dice).success for dice in ROLLS) / 36


def forecast_of(battle, order):
    board = battle.board
    index = battle.decision.ship
    return Forecast(board, check_plot(board, index, PlotOrder.parse(board, order)), 1 - index)


def test_no_plot_of_the_enemys_gains_him_more_than_the_answer_that_is_shown():
    fought = 0
    for seed in range(24):
        battle = two_cutters(seed)
        us = battle.decision.ship
        order = random.Random(seed).choice(battle.decision.options)
        forecast = forecast_of(battle, order)
        if forecast.warnings or 1 - us not in forecast.gunfire.fire.answers:
            continue
        battle.act(order)
        trades = {}
        for answer in battle.decision.options:
            twin = battle.fork(seed)
            twin.act(answer)
            if twin.board.turn == 1 and all(each.fighting and each.health == 1 for each in twin.board.ships):
                trades[answer] = average_damage(twin.board, us, 1 - us), average_damage(twin.board, 1 - us, us)
        fire = forecast.gunfire.fire
        answer = str(fire.answers[1 - us])
        assert (fire.dealt, fire.taken) == pytest.approx(trades.get(answer, (0, 0))), seed
        assert all(fire.gain <= dealt - taken + 1e-9 for dealt, taken in trades.values()), seed
        fought += fire.taken > 0
    assert fought >= 10


def test_a_hexs_shade_is_that_of_the_figures_for_its_plot():
    seen = set()
    for seed in range(12):
        battle = two_cutters(seed)
        outlook = Outlook(battle.board, battle.decision.ship, 1 - battle.decision.ship)
        for (shift, row), shade in zip(outlook.rows.items(), outlook.shades, strict=True):
            if shift not in outlook.crossed_out:
                fire = forecast_of(battle, outlook.reach[row]).gunfire.fire
                steps = sum(fire.taken >= least for least in (200, 400, 640))  # of a hull of 1,600
                assert shade == (steps, fire.dealt > 0), (seed, shift)
                seen.add(shade.danger)
    assert seen == {0, 1, 2, 3}


def test_a_secret_plot_does_not_change_the_forecast():
    for seed in range(6):
        forecasts = []
        for secret in ("coast", "port, burn 2"):
            battle = two_cutters(seed, secret_plotting=True)
            battle.act(secret)
            view = battle.view(battle.decision.side)
            forecasts.append(forecast_of(view, "burn 1").gunfire.fire)
        assert forecasts[0] == forecasts[1]
