"""The search for an even match, and the battles that it goes by."""

import math
import time

import pytest

import game
from game.fleet.bouts import Bout, Tally
from game.fleet.evening import WORK, Evening, Finding
from game.fleet.forecast import Forecast
from game.fleet.points import Ratings
from game.fleet.skirmish import CREWS, HOLD_OUT, Force, Skirmish
from tests.fleet.made_up import wins

CAPTAINS = ["captain"] * 2
FAIR = math.log(65 / 35)
PRICES = {"picket": 30, "corsair": 100, "destroyer": 190, "monitor": 250}
SKILL = dict(zip(CREWS, (0.9, 1, 1.1, 1.2), strict=True))
OTHER_CIRCUMSTANCES = [0] * (len(CREWS) + 2 + 2 * len(PRICES))
WEIGHTS = {name: [*map(math.log, (price, *SKILL.values())), *OTHER_CIRCUMSTANCES] for name, price in PRICES.items()}
RATED = Ratings(SKILL, PRICES, WEIGHTS, list(PRICES))  # by which a fleet is worth its list price
BLUE = Force(["destroyer"] * 3)
RED = Force(["corsair"] * 2)


def evened(skirmish, lead, seconds=0.02):
    evening = Evening(skirmish, RATED, CAPTAINS)
    while not evening.finding:
        seeds = evening.seeds
        evening.take(Tally(wins(lead(evening.red), seeds), len(seeds), seconds * len(seeds)))
    return evening


@pytest.mark.parametrize("error", [-2, 0, 2])
def test_the_match_comes_out_fair_even_if_the_ratings_are_wrong(error):
    def lead(red):
        return RATED.lead(BLUE, red) + error * (1 - red.ships.count("destroyer") / len(red.ships))

    evening = evened(Skirmish("vector", [BLUE, RED]), lead)
    assert evening.finding is Finding.EVEN
    assert "corsair" in evening.red.ships
    assert abs(lead(evening.red)) < FAIR


def test_an_objective_that_favours_one_of_two_like_fleets_is_made_up_for():
    def lead(red):
        return RATED.lead(BLUE, red) + 4

    evening = evened(Skirmish("vector", [BLUE, BLUE], objective=HOLD_OUT), lead)
    assert evening.finding is Finding.EVEN
    assert abs(lead(evening.red)) < FAIR


def test_a_match_that_is_even_already_is_left_as_it_is():
    red = Force(["monitor", *["corsair"] * 2, *["picket"] * 4])  # of the same price
    evening = evened(Skirmish("vector", [BLUE, red]), lambda red: 0)
    assert (evening.finding, evening.red) == (Finding.EVEN, red)


@pytest.mark.parametrize("seconds", [0.02, 0.7])
def test_a_search_that_finds_nothing_stops_when_its_work_is_spent(seconds):
    evening = evened(Skirmish("vector", [BLUE, RED], objective=HOLD_OUT), lambda red: 9, seconds)
    assert evening.finding is Finding.NONE_IS_EVEN
    assert evening.spent.work < WORK + 0.05


def test_battles_against_one_fleet_tell_most_of_those_that_are_most_like_it():
    fleets = [Force(["corsair"] * 5), Force(["corsair"] * 6), BLUE]
    blue = Force(["monitor"] * 2)
    leads, variance = Forecast(RATED, blue, [(fleets[0], Tally(won=800, fought=1000))], bias=0).against(fleets)
    assert leads[0] == pytest.approx(math.log(800 / 200), abs=0.02)
    assert variance[0] == pytest.approx(1 / 800 + 1 / 200, rel=0.05)
    assert variance[0] < variance[1] < variance[2]
    corrections = leads - RATED.leads(blue, fleets)
    assert corrections[0] > corrections[1] > corrections[2] > 0


def test_a_bout_has_the_results_of_a_simulation_with_its_seeds():
    scenario = Skirmish("lite", [Force(["cutter"]), Force(["scout"])]).scenario()
    bout = Bout(scenario, CAPTAINS, range(20, 32))
    while not bout.is_done:
        time.sleep(0.005)
    won, fought, work = bout.tally()
    assert (won, fought) == (game.simulate(scenario, 12, seed=20).scores[0], 12)
    assert work > 0
