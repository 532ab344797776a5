"""What fleets are worth. Each class has a price, and a fleet's points are the sum of its ships' prices.

A match also turns on the crews and on who meets whom, so a fitted model foresees its odds, for evening it up.
"""

from collections.abc import Sequence
from functools import cache
from itertools import compress

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from game.content.catalogue import built_in_classes
from game.fleet.skirmish import CREWS, Force
from game.folders import asset
from game.space.hexes import Floats

TYPICAL = 100  # the list price of a middling ship, and of any that is not rated
DOUBT = 2.0  # how far the model's log-odds are apt to be out
POWER = 8  # so 8% more points wins 65% of battles


def counts(names: Sequence[str], fleets: Sequence[Force]) -> Floats:
    """How many ships each fleet has of each of these classes."""
    places = {name: place for place, name in enumerate(names)}
    found = np.zeros((len(fleets), len(names) + 1))  # the last column is for any other class
    rows = [row for row, fleet in enumerate(fleets) for _ in fleet.ships]
    np.add.at(found, (rows, [places.get(name, -1) for fleet in fleets for name in fleet.ships]), 1)
    return found[:, :-1]


def circumstances(names: Sequence[str], ours: Sequence[Force], theirs: Sequence[Force]) -> Floats:
    """All that a ship's worth depends on, in each match: both crews, the size of both fleets, and their classes."""
    both = ours, theirs
    crews = [np.eye(len(CREWS))[[CREWS.index(fleet.crew) for fleet in each]] for each in both]
    sizes = [np.log([len(fleet.ships) for fleet in each]) for each in both]
    return np.column_stack([np.ones(len(ours)), *crews, *sizes, *(np.log1p(counts(names, each)) for each in both)])


class Ratings(Struct, frozen=True, omit_defaults=True):
    crews: dict[str, float]
    prices: dict[str, int]
    weights: dict[str, list[float]]  # for each armed class, what each circumstance adds to the log of its worth
    flying: list[str] = []  # the armed classes but for stations, from which the game chooses ships

    def points(self, force: Force) -> int:
        """They depend on its ships alone."""
        return sum(self.prices.get(name, TYPICAL) for name in force.ships)

    def listed(self, force: Force) -> float:
        """Its points, weighed by its crew."""
        return self.points(force) * self.crews[force.crew]

    def _worth(self, ours: Sequence[Force], theirs: Sequence[Force]) -> Floats:
        names = list(self.weights)
        each_ship = np.exp(circumstances(names, ours, theirs) @ np.array(list(self.weights.values())).T)
        worth: Floats = (counts(names, ours) * each_ship).sum(1)
        return worth

    def leads(self, ours: Force, fleets: Sequence[Force]) -> Floats:
        """The log-odds of a win against each fleet, as the model foresees them. Unrated classes go by their prices."""
        is_rated = np.array([self.weights.keys() >= {*ours.ships, *fleet.ships} for fleet in fleets], bool)
        rated = list(compress(fleets, is_rated))
        ratios = np.ones(len(fleets))
        ratios[is_rated] = self._worth([ours] * len(rated), rated) / self._worth(rated, [ours] * len(rated))
        ratios[~is_rated] = [(self.listed(ours) + 1) / (self.listed(each) + 1) for each in compress(fleets, ~is_rated)]
        return POWER * np.log(ratios)

    def lead(self, ours: Force, theirs: Force) -> float:
        return float(self.leads(ours, [theirs])[0])


@cache
def ratings(rules: str) -> Ratings:
    rated = msgspec.convert(asset(f"points/{rules}"), Ratings)
    classes = built_in_classes(rules)
    return replace(rated, flying=[name for name in rated.weights if classes[name].silhouette != "station"])
