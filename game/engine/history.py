"""What has happened in a battle, in a form that can be watched without any rules."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Raw, Struct

from game.engine.board import Picture
from game.engine.checks import Roll


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    """One line of the log, and what it changes in the picture of the board."""

    kind: str
    turn: int
    phase: str
    text: str = ""
    ships: tuple[int, ...] = ()
    roll: Roll | None = None
    secret_of: int | None = None  # the only side that may see it
    facts: dict[str, Any] = {}
    table_changes: Picture = {}
    ship_changes: dict[int, Picture] = {}

    def seen_by(self, side: int | None) -> bool:
        """Whether a side may see this. None is the referee, who sees all."""
        return self.secret_of is None or side is None or side == self.secret_of

    def change(self, picture: Picture) -> None:
        picture.update(self.table_changes)
        ships = picture["ships"]
        for index, changes in self.ship_changes.items():
            if index == len(ships):
                ships.append({})
            ships[index].update(changes)


class Snapshot(Struct):
    """All that is needed to go on from a decision. Secrets are on the stack, never on the board."""

    board: Picture
    stack: Raw
    thrown: int


class Step(Struct, omit_defaults=True, gc=False):
    """An order, with the dice and events that followed it up to the next decision."""

    side: int | None
    order: str
    dice: list[int] = []
    events: list[Event] = []
    snapshot: Raw = Raw()  # an encoded Snapshot, on the first and last steps and once a turn


class History:
    """The steps of a battle, and their events as one list that can be sought in."""

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.steps: list[Step] = []
        self.events: list[Event] = []
        self.ends: list[int] = []  # how many events there are at the end of each step
        self._snapshots: list[int] = []  # the steps that have one
        self._by_kind: dict[str, list[int]] = defaultdict(list)
        for step in steps:
            self.add(step)

    def add(self, step: Step) -> None:
        self.show_unfinished(step.events)
        if step.snapshot:
            self._snapshots.append(len(self.steps))
        self.steps.append(step)
        self.ends.append(len(self.events))

    def show_unfinished(self, events: list[Event]) -> None:
        """List the events of a step that still waits for dice."""
        kept = self.ends[-1] if self.ends else 0
        for event in self.events[kept:]:
            self._by_kind[event.kind].pop()
        self.events[kept:] = events
        for number, event in enumerate(events, kept):
            self._by_kind[event.kind].append(number)

    def latest(self, kind: str, count: int, before: int) -> list[Event]:
        """The last so many events of a kind among the first `before`, oldest first."""
        numbers = self._by_kind[kind]
        end = bisect_left(numbers, before)
        return [self.events[number] for number in numbers[max(0, end - count) : end]]

    def cut(self, steps: int) -> None:
        """Keep only the first so many steps."""
        del self.steps[steps:], self.ends[steps:], self._snapshots[bisect_right(self._snapshots, steps - 1) :]
        self.show_unfinished([])

    @property
    def last_snapshot(self) -> int:
        return self._snapshots[-1]

    def picture_at(self, count: int, side: int | None = None) -> Picture:
        """The board as a side sees it after the first `count` events."""
        found = bisect_right(self._snapshots, count, key=self.ends.__getitem__)
        step = self._snapshots[max(found - 1, 0)]
        picture = msgspec.json.decode(self.steps[step].snapshot, type=Snapshot).board
        for event in self.events[self.ends[step] : count]:
            if event.seen_by(side):
                event.change(picture)
        return picture
