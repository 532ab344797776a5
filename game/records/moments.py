"""The moments at which a replay can stop, and where its hits and losses fall among them."""

from bisect import bisect_left, bisect_right
from typing import Literal

from game.engine import events
from game.engine.view import Account
from game.words import listed, plural

Unit = Literal["turn", "phase", "event"]
MOST_LOSSES_TOLD = 12


class Moments:
    """A moment is a count of events. There is a notch for each line of the log, and one for each end."""

    def __init__(self, account: Account) -> None:
        """The account must be of a viewer who knows every event."""
        self._stops: dict[Unit, list[int]] = {"event": [0], "phase": [0], "turn": [0]}
        self.turns: dict[int, int] = {}  # the notch at which each begins
        self.hits: list[int] = []  # notches
        self.losses: list[int] = []
        self.notches = notches = self._stops["event"]
        phase = None
        for count, event in enumerate(account, 1):
            if not event.text:
                continue
            if phase != (event.turn, event.phase):
                phase = (event.turn, event.phase)
                self._stops["phase"].append(count)
            if isinstance(event, events.Turn):
                self._stops["turn"].append(count)
                self.turns[event.turn] = len(notches)
            elif isinstance(event, events.Out):
                self.losses.append(len(notches))
            elif isinstance(event, events.Attack) and event.roll and event.roll.success:
                self.hits.append(len(notches))
            notches.append(count)
        for stops in self._stops.values():
            if stops[-1] < len(account):
                stops.append(len(account))
        self.last_turn = max(self.turns, default=0)
        self.words = self._in_words(account)

    def _in_words(self, account: Account) -> str:
        words = f"{plural(len(self.hits), 'hit')} in {plural(self.last_turn, 'turn')}."
        turns = sorted({account[self.notches[notch] - 1].turn for notch in self.losses})
        if not turns:
            return words
        when = listed([f"turn {turn}" for turn in turns], MOST_LOSSES_TOLD)
        return f"{words} {plural(len(self.losses), 'ship')} went out of the fight, in {when}."

    def next_stop(self, account: Account, shown: int, unit: Unit, way: int) -> int:
        """Return the moment one step on, or back. A step by event passes over the secrets of other sides."""
        stops = self._stops[unit]
        place = bisect_right(stops, shown) if way > 0 else bisect_left(stops, shown) - 1
        while unit == "event" and 0 < place < len(stops) - 1 and not account[stops[place] - 1].text:
            place += way
        return stops[max(0, min(place, len(stops) - 1))]

    def notch_at(self, shown: int) -> int:
        return bisect_right(self.notches, shown) - 1

    def latest_line(self, account: Account, shown: int) -> str:
        """Return the last line of the log that a viewer has been shown, if there is one."""
        lines = (account[self.notches[notch] - 1].text for notch in range(self.notch_at(shown), 0, -1))
        return next(filter(None, lines), "")
