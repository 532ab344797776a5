import time

from game.fleet.skirmish import Force, Skirmish
from game.fleet.trial import Trial


def scores(*forces):
    trial = Trial(Skirmish("lite", list(forces)))
    assert trial.scores == (0, 0)
    while not trial.update(1):
        time.sleep(0.005)
    return trial.scores


def test_a_trial_gives_each_fleet_the_same_score_from_either_seat():
    ours, theirs = scores(Force(["scout", "cutter"]), Force(["free-trader"]))
    assert ours + theirs == 100
    assert scores(Force(["free-trader"]), Force(["cutter", "scout"])) == (theirs, ours)
