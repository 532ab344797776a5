"""Time at a host: how much of it counts, and how much of a turn each place has left."""

import time
from collections import defaultdict
from typing import NamedTuple

from game.hosting.places import Place

STALL = 1.0  # seconds. A host that is running looks at its stopwatch several times as often
MOST_EXCUSED = 20  # seconds of a turn, so that a page that never catches up cannot stop the clock


class Elapsed(NamedTuple):
    served: float  # seconds
    stalled: float


class Stopwatch:
    """It tells the time in which the host was serving from the time in which it had stalled or slept."""

    def __init__(self) -> None:
        self._served = 0.0
        self._stalled = 0.0
        self._looked_at = time.monotonic()

    def look(self) -> Elapsed:
        now = time.monotonic()
        gap = now - self._looked_at
        self._looked_at = now
        if gap > STALL:
            self._stalled += gap
        else:
            self._served += gap
        return Elapsed(self._served, self._stalled)


class TurnClock:
    """It counts the seconds that each place has spent in one turn."""

    def __init__(self) -> None:
        self._spent = defaultdict[Place, float](float)
        self._excused = defaultdict[Place, float](float)

    def spent_by(self, place: Place) -> float:
        return self._spent[place]

    def run(self, place: Place, seconds: float, catching_up: bool) -> None:
        """The first seconds of watching the last turn play out are free."""
        if catching_up and self._excused[place] < MOST_EXCUSED:
            self._excused[place] += seconds
        else:
            self._spent[place] += seconds
