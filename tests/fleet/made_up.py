"""Trial battles whose results follow a made-up law, so that evening up can be tested with no fighting."""

import math

from game.fleet.bouts import Tally


def wins(lead, seeds):
    """Blue's wins at these log-odds, spread evenly over the seeds."""
    chance = 1 / (1 + math.exp(-lead))
    return round(chance * seeds.stop) - round(chance * seeds.start)


def made_up_battles(monkeypatch, lead, seconds=0.02):
    """`lead` is given the classes of Blue's ships and of Red's, and the players. While `held`, no bout ends."""

    class MadeUpBout:
        held = False

        def __init__(self, scenario, players, seeds):
            blue, red = ([entry.ship_class for entry in side.ships] for side in scenario.sides)
            self._tally = Tally(wins(lead(blue, red, players), seeds), len(seeds), seconds * len(seeds))

        @property
        def is_done(self):
            return not self.held

        def tally(self):
            return self._tally

    monkeypatch.setattr("game.fleet.builder.Bout", MadeUpBout)
    return MadeUpBout
