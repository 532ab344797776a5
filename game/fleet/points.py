"""What fleets are worth. Each class has a list price, but a match turns on who meets whom.

So two fleets share out the sum of their list prices by the odds of their match: first as a fitted model foresees
them, then as simulated battles bear them out. The odds of a win are a power of the ratio of points.
"""

import math
from collections.abc import Collection, Sequence
from functools import cache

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
EVEN = 0.25  # the log-odds of 56%
NOISE = 4  # over the root of the battles fought, two standard errors in the log-odds of an even match
A_CHANGE = 0.15  # in log-odds, how much fairer a fleet must promise to be for each change to it
A_NEW_CLASS = 0.3  # and for each class that it did not have
_LOG_ODDS = np.arange(-400, 401) / 20

Scores = tuple[float, float]
"""The simulated battles that each of two fleets has won. A draw is half a win each."""


def circumstances(names: Sequence[str], ours: Force, theirs: Force) -> Floats:
    """All that a ship's worth depends on: both crews, the size of both fleets, and the classes in each."""
    both = ours, theirs
    crews = [each.crew == crew for each in both for crew in CREWS]
    counts = [each.ships.count(name) for each in both for name in names]
    return np.array([1, *crews, *(math.log(len(each.ships)) for each in both), *np.log1p(counts)])


class Ratings(Struct, frozen=True, omit_defaults=True):
    crews: dict[str, float]
    prices: dict[str, int]
    weights: dict[str, list[float]]  # for each armed class, what each circumstance adds to the log of its worth
    flying: list[str] = []  # the armed classes but for stations, from which the game chooses ships

    def listed(self, force: Force) -> float:
        return sum(self.prices.get(name, TYPICAL) for name in force.ships) * self.crews[force.crew]

    def _worth(self, ours: Force, theirs: Force) -> float:
        given = circumstances(list(self.weights), ours, theirs)
        return math.fsum(math.exp(given @ self.weights[name]) for name in ours.ships)

    def lead(self, ours: Force, theirs: Force) -> float:
        """The log-odds of a win, as the model foresees them."""
        if {*ours.ships, *theirs.ships} <= set(self.weights):
            return POWER * math.log(self._worth(ours, theirs) / self._worth(theirs, ours))
        return POWER * math.log((self.listed(ours) + 1) / (self.listed(theirs) + 1))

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

    def uneven(self, forces: Sequence[Force], scores: Scores, enough: int) -> bool:
        """Whether the battles so far show a match to be uneven. Too few, or like fleets, must show it plainly."""
        fought = sum(scores)
        if not fought:
            return False
        slack = 0 if fought >= enough and not alike(forces) else 3 / math.sqrt(fought)
        return abs(self.settled_lead(forces, scores)) > EVEN + slack

    def better_match(
        self, forces: Sequence[Force], scores: Scores, tried: Sequence[Force], one_of: Collection[str] = ()
    ) -> Force:
        """The small change to the second fleet that promises the most even battle, and keeps `one_of` these classes."""
        ours, theirs = forces
        error = self.settled_lead(forces, scores) - self.lead(ours, theirs)

        def unfairness(force: Force) -> float:
            lead = 0 if alike([ours, force]) else self.lead(ours, force) + error
            new_classes = {*force.ships} - {*theirs.ships}
            return abs(lead) + A_CHANGE * force.changes_from(theirs) + A_NEW_CLASS * len(new_classes)

        fleets = theirs.variations(self.flying)
        if {*ours.ships} <= {*theirs.ships} & {*self.flying}:  # a copy of the first fleet needs no new class
            fleets.append(ours.in_order())
        untried = (each for each in fleets if each not in tried)
        suited = (each for each in untried if not one_of or any(name in one_of for name in each.ships))
        return min(suited, key=unfairness, default=theirs)


@cache
def ratings(rules: str) -> Ratings:
    rated = msgspec.convert(asset(f"points/{rules}"), Ratings)
    classes = built_in_classes(rules)
    return replace(rated, flying=[name for name in rated.weights if classes[name].silhouette != "station"])
