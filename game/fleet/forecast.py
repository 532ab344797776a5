"""How one fleet would fare against any other, going by the ratings and by its battles against a few.

The ratings are out by much the same for fleets that are much alike. So a battle against one fleet also tells of its
neighbours, and a fleet that is one ship different need not be tried from scratch. The errors are a Gaussian process.
"""

from collections.abc import Sequence

import numpy as np

from game.fleet.bouts import Tally
from game.fleet.points import Ratings, counts
from game.fleet.skirmish import CREWS, Force
from game.space.hexes import Floats

ERROR = 1.1  # how far the ratings' log-odds are apt to be out, in a plain fight
OTHER_SHIPS = 1.5  # how fast two fleets' errors part, with the share of their price that is in other ships
OTHER_CREW = 0.15  # and with each step between their crews
_NEWTON_STEPS = 20


class Forecast:
    def __init__(self, rated: Ratings, ours: Force, tried: Sequence[tuple[Force, Tally]], bias: float) -> None:
        """`bias` is how far all the ratings may be out together, for what they do not know, such as an objective."""
        self._rated = rated
        self._ours = ours
        self._bias = bias
        self._tried = [fleet for fleet, _ in tried]
        won = np.array([tally.won for _, tally in tried])
        fought = np.array([tally.fought for _, tally in tried])
        shared = self._shared_error(self._tried)
        leads = foreseen = rated.leads(ours, self._tried)
        for _ in range(_NEWTON_STEPS):  # toward the likeliest leads
            chance = 1 / (1 + np.exp(-leads.clip(-8, 8)))
            noise = 1 / (fought * chance * (1 - chance))
            self._weights = np.linalg.inv(shared + np.diag(noise))
            self._pull = self._weights @ (leads + (won - fought * chance) * noise - foreseen)
            leads = leads + (foreseen + shared @ self._pull - leads).clip(-1, 1)

    def _shared_error(self, fleets: Sequence[Force]) -> Floats:
        """The covariance of each fleet's error with that of each that has been tried."""
        names = list(self._rated.prices)
        prices = 1 + np.array(list(self._rated.prices.values()))
        these = (prices * counts(names, fleets))[:, None]
        tried = prices * counts(names, self._tried)
        other_ships = abs(these - tried).sum(2) / (these + tried).sum(2)
        crews = [[CREWS.index(fleet.crew) for fleet in each] for each in (fleets, self._tried)]
        likeness: Floats = np.exp(-OTHER_SHIPS * other_ships - OTHER_CREW * abs(np.subtract.outer(*crews)))
        return self._bias**2 + ERROR**2 * likeness

    def against(self, fleets: Sequence[Force]) -> tuple[Floats, Floats]:
        """The log-odds of a win against each fleet, and their variance."""
        shared = self._shared_error(fleets)
        leads = self._rated.leads(self._ours, fleets) + shared @ self._pull
        return leads, self._bias**2 + ERROR**2 - (shared @ self._weights * shared).sum(1)
