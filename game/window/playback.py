"""The board as it is shown: a place in a battle's events, as one side may see them."""

from typing import Any, Generic

from game.engine.board import B
from game.engine.history import Event, History

NOBODY = -1
SECONDS = {
    "move": 1.1,
    "shot": 0.55,
    "out": 0.7,
    "plot": 0.25,
    "seize": 0.3,
    "lock": 0.15,
    "action": 0.3,
    "range": 0.5,
    "missile": 0.3,
    "crash": 0.6,
    "melee": 0.2,
    "capture": 0.8,
}


class Playback(Generic[B]):
    def __init__(self, history: History, kind: type[B], shown: int = 0, viewer: int | None = NOBODY) -> None:
        self.history, self._kind, self.viewer = history, kind, viewer
        self.seek(shown)

    def seek(self, shown: int) -> None:
        self.shown = max(0, min(shown, len(self.history.events)))
        self._picture = self.history.picture_at(self.shown, self.viewer)
        self._board: B | None = None
        self._unchanged: dict[int, Any] = {}
        self.playing: Event | None = None
        self.progress = 1.0  # of the event that is playing

    def show_to(self, viewer: int | None) -> None:
        if viewer != self.viewer:
            self.viewer = viewer
            self.seek(self.shown)

    @property
    def board(self) -> B:
        """A new object whenever anything has changed."""
        if self._board is None:
            self._board = self._kind.from_picture(self._picture, self._unchanged)
            self._unchanged = dict(enumerate(self._board.ships))
        return self._board

    @property
    def caught_up(self) -> bool:
        return self.playing is None and self.shown == len(self.history.events)

    def seconds_for(self, event: Event) -> float:
        """Many ships share out the time that a few would take."""
        crowd = 1 if event.kind == "move" else max(1, len(self._picture["ships"]) / 4)
        return SECONDS.get(event.kind, 0) / crowd if event.text else 0

    def advance(self, seconds: float) -> list[Event]:
        """Play on, and return the events that began."""
        begun: list[Event] = []
        while True:
            if self.playing:
                length = self.seconds_for(self.playing)
                self.progress += seconds / length
                if self.progress < 1:
                    return begun
                seconds, self.playing, self.progress = (self.progress - 1) * length, None, 1.0
            if self.shown == len(self.history.events):
                return begun
            event = self.history.events[self.shown]
            self.shown += 1
            if event.seen_by(self.viewer):
                event.change(self._picture)
                self._board = None
                for index in event.ship_changes:
                    self._unchanged.pop(index, None)
                begun.append(event)
                if self.seconds_for(event):
                    self.playing, self.progress = event, 0.0

    def recent(self, kind: str, count: int) -> list[Event]:
        """The last so many events of a kind that have been shown, oldest first."""
        return self.history.latest(kind, count, self.shown)
