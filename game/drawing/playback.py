"""The board as it is shown: a place in a battle's events, as one side may see them."""

from collections.abc import Sequence
from typing import Generic

from game.engine import events
from game.engine.board import B
from game.engine.bookmark import Bookmark
from game.engine.events import Event
from game.engine.history import E
from game.engine.view import Account
from game.records.story import Chapter, Story, leads

SECONDS: dict[type[Event], float] = {
    events.Move: 1.1,
    events.Shot: 0.6,
    events.Out: 1.0,
    events.Plot: 0.25,
    events.Seize: 0.2,
    events.Lock: 0.1,
    events.Action: 0.3,
    events.Range: 0.5,
    events.Missile: 0.5,
    events.Crash: 0.6,
    events.Melee: 0.35,
    events.Capture: 0.8,
}
CALLOUT_SECONDS = 0.3
FOLDED = 0.4  # the share of its time that an attack or a move aboard gets, if the log folds it away


class Playback(Generic[B]):
    def __init__(self, account: Account, kind: type[B], shown: int = 0) -> None:
        self.account = account
        self.story = Story(account)
        self._kind = kind
        self.seek(shown)

    def seek(self, shown: int) -> None:
        self._place = Bookmark(self.account, self._kind, max(0, min(shown, len(self.account))))
        self.playing: Event | None = None
        self.progress = 1.0  # of the event that is playing
        self._supposing = False

    def suppose(self, early: Sequence[Event]) -> None:
        """Show the board as events that are yet to happen would leave it, until the next real one comes.

        Everyone is acting at once meanwhile, so no ship has the token.
        """
        self.seek(self.shown)
        for event in early:
            if event.changes:
                event.changes.apply(self._place.picture)
        self._place.picture["token"] = None
        self._supposing = True

    def show(self, account: Account) -> None:
        """Go on from the same place, as another viewer knows it."""
        if account.viewer != self.account.viewer:
            self.account = account
            self.story = Story(account)
            self.seek(self.shown)

    @property
    def board(self) -> B:
        """The board as shown so far. It is a new object whenever anything has changed."""
        return self._place.board

    @property
    def shown(self) -> int:
        """How many events have begun."""
        return self._place.count

    @property
    def caught_up(self) -> bool:
        return self.playing is None and self.shown == len(self.account)

    def seconds_for(self, event: Event) -> float:
        """Return how long an event is shown for. In a large battle, each gets less time."""
        crowd = 1 if isinstance(event, events.Move) else max(1, len(self._place.picture["ships"]) / 4)
        seconds = SECONDS.get(type(event), CALLOUT_SECONDS if event.callout else 0)
        if isinstance(event, events.Missile | events.Melee) and not leads(event):
            seconds *= FOLDED
        return seconds / crowd if event.text else 0

    def advance(self, seconds: float) -> list[Event]:
        """Play on, and return the events that began."""
        begun: list[Event] = []
        while True:
            if self.playing:
                length = self.seconds_for(self.playing)
                self.progress += seconds / length
                if self.progress < 1:
                    return begun
                seconds = (self.progress - 1) * length
                self.playing = None
                self.progress = 1.0
            if self.shown == len(self.account):
                return begun
            begun.append(self._begin_next())

    def _begin_next(self) -> Event:
        if self._supposing:
            self.seek(self.shown)
        event = self._place.pass_one()
        if self.seconds_for(event):
            self.playing = event
            self.progress = 0.0
        return event

    @property
    def news(self) -> Chapter:
        """Of this turn as shown so far, or of the last if this has none yet."""
        return self.story.latest_news(self.shown)

    def recent(self, kind: type[E], count: int) -> list[E]:
        """Return the last so many events of a kind that have been shown, oldest first."""
        return self.account.latest(kind, count, self.shown)
