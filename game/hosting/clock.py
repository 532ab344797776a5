"""How much of a turn each place has spent."""

import math
from collections import defaultdict

from game.hosting.places import Place

MOST_EXCUSED = 20  # seconds of a turn, so that a page that never catches up cannot stop the clock


def on_a_clock(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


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
