"""What fleets are worth. Each class has a list price, but a match turns on who meets whom.

So two fleets share out the sum of their list prices by the odds of their match: first as a fitted model foresees
them, then as simulated battles bear them out. The odds of a win are a power of the ratio of points.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import compress

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from game.content.catalogue import built_in_classes
from game.fleet.skirmish import CREWS, Force, alike
from game.folders import asset
from game.space.hexes import Floats

TYPICAL = 100  # the list price of a middling ship, and of any that is not rated
DOUBT = 2.0  # how far the model's log-odds are apt to be out
POWER = 8  # so 8% more points wins 65% of battles
NOISE = 4  # over the root of the battles fought, two standard errors in the log-odds of an even match
_LOG_ODDS = np.arange(-400, 401) / 20

Scores = tuple[float, float]
"""The simulated battles that each of two fleets has won. A draw is half a win each."""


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

    def listed(self, force: Force) -> float:
        return sum(self.prices.get(name, TYPICAL) for name in force.ships) * self.crews[force.crew]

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

    def settled_lead(self, forces: Sequence[Force], scores: Scores) -> float:
        """The likeliest log-odds of the first of two fleets, given the model and the battles fought so far."""
        belief = -0.5 * ((_LOG_ODDS - self.lead(*forces)) / DOUBT) ** 2
        belief -= scores[0] * np.logaddexp(0, -_LOG_ODDS) + scores[1] * np.logaddexp(0, _LOG_ODDS)
        return float(_LOG_ODDS[belief.argmax()])

    def _proven_lead(self, forces: Sequence[Force], scores: Scores) -> float:
        """Like fleets have none, and nor have fleets whose battles differ by no more than luck."""
        lead = self.settled_lead(forces, scores)
        fought = sum(scores)
        if alike(forces) or (fought and abs(lead) <= NOISE / math.sqrt(fought)):
            return 0
        return lead

    def points(self, forces: Sequence[Force], scores: Scores = (0, 0)) -> list[int]:
        """Each fleet's points. With more than two fleets, they are the ships' listed prices."""
        listed = [self.listed(force) for force in forces]
        if len(forces) == 2 and all(listed):
            lead = self._proven_lead(forces, scores)
            listed = [sum(listed) / (1 + math.exp(-ahead / POWER)) for ahead in (lead, -lead)]
        return [round(each) for each in listed]


@cache
def ratings(rules: str) -> Ratings:
    rated = msgspec.convert(asset(f"points/{rules}"), Ratings)
    classes = built_in_classes(rules)
    return replace(rated, flying=[name for name in rated.weights if classes[name].silhouette != "station"])
