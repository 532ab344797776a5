"""The battles that correct two fleets' points. They depend on neither the seats nor the order of the ships."""

from game.fleet.points import Scores
from game.fleet.skirmish import Skirmish
from game.play.estimate import BATTLES, Estimate
from game.play.simulation import Odds

FROM_EACH_SEAT = BATTLES // 2


class Trial:
    """Captains fight it out on the skirmish's terrain, with no objective, and then change seats."""

    def __init__(self, skirmish: Skirmish) -> None:
        self._seatings = [Estimate(each.scenario(), ["captain"] * 2) for each in skirmish.trials()]

    @property
    def _unfinished(self) -> list[Estimate]:
        return [each for each in self._seatings if len(each.odds.outcomes) < FROM_EACH_SEAT]

    def update(self, seconds: float) -> bool:
        """Return whether the trial has just ended."""
        if not self._unfinished:
            return False
        self._unfinished[0].update(seconds)
        return not self._unfinished

    @property
    def scores(self) -> Scores:
        """The two fleets' wins, counted only once each has played from both seats."""
        if self._unfinished or not self._seatings:
            return 0, 0
        seated, swapped = (Odds(each.odds.sides, each.odds.outcomes[:FROM_EACH_SEAT]).scores for each in self._seatings)
        return seated[0] + swapped[1], seated[1] + swapped[0]
