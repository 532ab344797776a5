"""How much of the time that passes at a host counts."""

import time
from typing import NamedTuple

STALL = 1.0  # seconds. A host that is running looks at its stopwatch several times as often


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
