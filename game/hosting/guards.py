"""The guards against a guest who guesses, or who sends too much."""

import secrets
import time
from collections.abc import Collection

from game.errors import Refusal
from game.hosting.stopwatch import Stopwatch

MOST_CONNECTIONS = 200  # with those that have yet to be let in
MOST_FROM_ONE = 50  # connections from one address that have yet to be let in
ALLOWANCE = 200  # that a connection may spend on messages in a second
MOST_SAVED_UP = 600


def new_key() -> str:
    """Return 128 random bits."""
    return secrets.token_urlsafe(16)


def is_same_key(known: str, shown: str) -> bool:
    """The time that this takes tells nothing of how near the key was."""
    return known.isascii() and shown.isascii() and secrets.compare_digest(known, shown)


def may_connect(peer: str, connected: Collection[str]) -> bool:
    """`connected` has the address of each open connection, or "" for one that has been let in."""
    return len(connected) < MOST_CONNECTIONS and sum(each == peer for each in connected) < MOST_FROM_ONE


class WrongTries:
    """It allows a few wrong tries, and after them one every so often."""

    def __init__(self, allowed: int, seconds: float) -> None:
        self.allowed = allowed
        self.seconds = seconds
        self._forgiven_at: dict[str, float] = {}  # for each guesser, when their last wrong try stops counting

    def check(self, who: str) -> None:
        wait = self._forgiven_at.get(who, 0) - time.monotonic() - (self.allowed - 1) * self.seconds
        if wait > 0:
            raise Refusal(f"Too many wrong tries. Wait {int(wait) + 1} s, and try again.")

    def note(self, who: str) -> None:
        now = time.monotonic()
        self._forgiven_at = {each: then for each, then in self._forgiven_at.items() if then > now}
        self._forgiven_at[who] = self._forgiven_at.get(who, now) + self.seconds


class Allowance:
    """What one connection may still spend on messages."""

    def __init__(self, stopwatch: Stopwatch) -> None:
        self._stopwatch = stopwatch
        self._then = stopwatch.look()
        self._left = float(MOST_SAVED_UP)

    def spend(self, cost: int) -> bool:
        """Return whether there was enough. Messages pile up during a stall, so its seconds earn with no cap."""
        now = self._stopwatch.look()
        earned = ALLOWANCE * (now.served - self._then.served)
        self._left = max(self._left, min(MOST_SAVED_UP, self._left + earned))
        self._left += ALLOWANCE * (now.stalled - self._then.stalled) - cost
        self._then = now
        return self._left >= 0
