"""What has happened in a battle, in a form that can be watched without any rules."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar, cast

import msgspec
from msgspec import Raw, Struct

from game.engine.board import Picture
from game.engine.events import AnyEvent, Event
from game.engine.orders import RefereeEdit, read_common

E = TypeVar("E", bound=Event)


class Snapshot(Struct):
    """All that is needed to go on from a decision. Secrets are on the stack, never on the board."""

    board: Picture
    stack: Raw
    thrown: int


class Interruption(Struct, frozen=True, omit_defaults=True):
    """What the referee did while a step waited for dice: an edit, or the taking back of dice."""

    after: int  # so many of the step's dice
    edit: str = ""
    taken_back: tuple[int, ...] = ()


class Step(Struct, omit_defaults=True, gc=False, tag_field="line", tag="step"):
    """An order, with the dice and events that followed it up to the next decision."""

    number: int  # from 1, so that a missing line shows
    side: int | None
    order: str
    dice: list[int] = []
    hidden: bool = False  # the order is kept from the other sides until it is revealed
    overheard: bool = False  # but a telepath has read it, so it cannot be sealed
    sealed: bool = False  # the order is a hash, and the secret events are never written down
    unattended: bool = False  # the game gave the order on behalf of a person
    delegated: bool = False  # a person had handed the ship to its captain
    interruptions: tuple[Interruption, ...] = ()
    events: list[AnyEvent] = []
    snapshot: Raw = Raw()  # an encoded Snapshot, on the first and last steps and once a turn

    @property
    def is_the_referees(self) -> bool:
        return isinstance(read_common(self.order), RefereeEdit)

    @property
    def follows_the_result(self) -> bool:
        """Whether it is a referee's order, given when no side had anything left to decide."""
        return self.side is None and self.is_the_referees


class History:
    """The steps of a battle, and their events as one list. It holds every secret: show an `Account` of it."""

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.steps: list[Step] = []
        self.events: list[Event] = []
        self.ends: list[int] = []  # how many events there are at the end of each step
        self._snapshots: list[int] = []  # the steps that have one
        self._by_kind: dict[type[Event], list[int]] = defaultdict(list)  # the public events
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
            if event.secret_of is None:
                self._by_kind[type(event)].pop()
        self.events[kept:] = events
        for number, event in enumerate(events, kept):
            if event.secret_of is None:
                self._by_kind[type(event)].append(number)

    def latest(self, kind: type[E], count: int, before: int) -> list[E]:
        """The last so many public events of a kind among the first `before`, oldest first."""
        numbers = self._by_kind[kind]
        end = bisect_left(numbers, before)
        return [cast(E, self.events[number]) for number in numbers[max(0, end - count) : end]]

    def places_of(self, kind: type[Event]) -> Sequence[int]:
        """Where the public events of a kind are in the list."""
        return self._by_kind[kind]

    def cut(self, steps: int) -> None:
        """Keep only the first so many steps."""
        del self.steps[steps:]
        del self.ends[steps:]
        del self._snapshots[bisect_right(self._snapshots, steps - 1) :]
        self.show_unfinished([])

    @property
    def last_snapshot(self) -> int:
        return self._snapshots[-1]

    def snapshot_before(self, count: int) -> tuple[Picture, int]:
        """The board of the last snapshot within the first `count` events, and how many events came before it."""
        found = bisect_right(self._snapshots, count, key=self.ends.__getitem__)
        step = self._snapshots[max(found - 1, 0)]
        return msgspec.json.decode(self.steps[step].snapshot, type=Snapshot).board, self.ends[step]
