"""Who is at a hosted table."""

from collections import Counter
from collections.abc import Callable

from game.hosting.places import Place, Role


class Attendance:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self.present = Counter[Place]()  # the pages that are open on each
        self.has_come: set[Place] = set()
        self.catching_up: set[Place] = set()  # whose screens are still playing out what has happened

    def come(self, place: Place) -> None:
        self.present[place] += 1
        self.has_come.add(place)
        self._on_change()

    def go(self, place: Place) -> None:
        self.present[place] -= 1
        self._on_change()

    def presence_of(self, place: Place) -> str:
        """Say whether anyone is at a place."""
        if place.role is Role.HOST:
            return "at the host's screen"
        if place.role is Role.WATCHER:
            return f"{self.present[place] or 'nobody'} watching"
        if self.present[place]:
            return "here"
        return "away" if place in self.has_come else "not here yet"
