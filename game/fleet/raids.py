"""A pirate's raid on the player's fleet, and the search for the pirate that makes it a fair fight."""

import numpy as np

from game.content.pirates import pirates
from game.fleet.evening import A_BATTLE, SURE_ENOUGH, WORK, Evening, Finding, chance_of_fair
from game.fleet.skirmish import RAID, Force, Skirmish
from game.space.hexes import Floats

SURE = 0.93  # the chance of a fair match at which the search ends
USUAL_BAND = 4  # the number of the one that is tried first
BANDS_OUT = 5  # how many bands from that one the even match is apt to be
HOPELESS = 0.02  # the chance of a fair match, with the weakest or the strongest band, at which it gives up
SLOPES = np.array([0.2, 0.35, 0.5, 0.7, 1.0])  # what one step among the bands may be worth, in log-odds
UNEVENNESS = 0.3  # how far one band's log-odds are apt to lie from the line through them all


def pirate_bands(rules: str) -> list[Force]:
    """The weakest comes first."""
    return [Force([ship], crew, boarders) for ship, crew, boarders in pirates(rules).bands]


def raid_on(rules: str, ours: Force) -> Skirmish:
    briefing = (
        "A pirate lies in wait inside the jump limit, and means to dock and board. "
        f"A patrol will come after turn {pirates(rules).patrol_comes}."
    )
    forces = [ours, pirate_bands(rules)[USUAL_BAND]]
    return Skirmish(rules, forces, objective=RAID, title="Pirates", briefing=briefing, aggressor=1)


class PirateSearch(Evening):
    """It chooses among the pirates' bands. Blue's odds are taken to fall steadily from the weakest to the strongest."""

    WORK_FOR_STRANGERS = WORK  # a fight aboard takes longer than its work suggests

    def _go_on(self) -> None:
        bands = pirate_bands(self._skirmish.rules)
        leads, variances = self._leads_against(bands)
        if leads[0] < 0:  # even the weakest band is the stronger side
            best = 0
        elif leads[-1] > 0:
            best = len(bands) - 1
        else:
            best = int(abs(leads).argmin())
        chance = chance_of_fair(leads[best], variances[best])
        self.red = bands[best]
        is_tried = any(fleet == self.red for fleet, _ in self.tried)
        is_hopeless = is_tried and best in (0, len(bands) - 1) and chance < HOPELESS
        if is_hopeless or not self._battles_left or (is_tried and chance >= SURE):
            self.finding = Finding.EVEN if chance >= SURE_ENOUGH else Finding.NONE_IS_EVEN

    def _leads_against(self, bands: list[Force]) -> tuple[Floats, Floats]:
        """Return Blue's log-odds against each band, and their variance. Its own battles correct the line's figure."""
        leads, variances = self._line_through(bands)
        variances += UNEVENNESS**2
        for fleet, tally in self.tried:
            band = bands.index(fleet)
            seen = np.log((tally.won + 0.5) / (tally.fought - tally.won + 0.5))
            trust = variances[band] / (variances[band] + A_BATTLE / tally.fought)
            leads[band] += trust * (seen - leads[band])
            variances[band] *= 1 - trust
        return leads, variances

    def _line_through(self, bands: list[Force]) -> tuple[Floats, Floats]:
        """Return the mean and the variance of the log-odds, over every straight line that they might follow."""
        even_at = np.arange(-len(bands), 2 * len(bands), 0.25)[:, None]
        leads = SLOPES[:, None, None] * (even_at - np.arange(len(bands)))  # by slope, even match and band
        belief = np.tile(-0.5 * ((even_at.T - USUAL_BAND) / BANDS_OUT) ** 2, (len(SLOPES), 1))
        for fleet, tally in self.tried:
            lead = leads[:, :, bands.index(fleet)]
            belief -= tally.won * np.logaddexp(0, -lead) + (tally.fought - tally.won) * np.logaddexp(0, lead)
        weights = np.exp(belief - belief.max())[:, :, None]
        weights /= weights.sum()
        mean = (weights * leads).sum((0, 1))
        return mean, (weights * (leads - mean) ** 2).sum((0, 1))
