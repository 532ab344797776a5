"""What a side may know. Every player, screen and export gets its knowledge of a battle from here."""

import random
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic, TypeVar

import msgspec

from game.engine import events
from game.engine.board import B, Decision, Picture
from game.engine.events import AnyEvent, Event
from game.engine.history import E, History

T = TypeVar("T")


class Onlooker(Enum):
    """Someone who plays no side."""

    PUBLIC = "sees no secret"
    REFEREE = "sees every secret"


Viewer = int | Onlooker


def first_unrevealed(history: History) -> int:
    """How many steps come before the first hidden order that has yet to be revealed: all of them, if none has."""
    first = len(history.steps)
    for number in reversed(range(len(history.steps))):
        step = history.steps[number]
        if any(isinstance(event, events.Reveal | events.Result) for event in step.events):
            break
        if step.hidden:
            first = number
    return first


def revealed(history: History) -> History:
    """As much of a battle as a replay or an export may show, whoever is looking."""
    steps = first_unrevealed(history)
    return history if steps == len(history.steps) else History(history.steps[:steps])


class Account:
    """The events as one viewer knows them. Others' secrets are blanks, so all viewers count events alike."""

    def __init__(self, history: History, viewer: Viewer = Onlooker.PUBLIC) -> None:
        self._history = history
        self.viewer = viewer

    def _sees(self, event: Event) -> bool:
        return event.secret_of is None or self.viewer in (event.secret_of, Onlooker.REFEREE)

    def __len__(self) -> int:
        return len(self._history.events)

    def __getitem__(self, number: int) -> Event:
        event = self._history.events[number]
        return event if self._sees(event) else events.Change(turn=event.turn, phase=event.phase)

    def __iter__(self) -> Iterator[Event]:
        return iter(self.between(0))

    def between(self, start: int, stop: int | None = None) -> list[Event]:
        """The events from one count up to another, without the blanks."""
        return [event for event in self._history.events[start:stop] if self._sees(event)]

    def latest(self, kind: type[E], count: int, before: int) -> list[E]:
        return self._history.latest(kind, count, before)

    @property
    def turn_starts(self) -> Sequence[int]:
        """Where the event that begins each turn is, from turn 1."""
        return self._history.places_of(events.Turn)

    def picture_at(self, count: int) -> Picture:
        """The board after the first `count` events."""
        picture, start = self._history.snapshot_before(count)
        for event in self.between(start, count):
            if event.changes:
                event.changes.apply(picture)
        return picture


@dataclass(slots=True)
class View(Generic[B]):
    """All that a side may know at one step of a battle."""

    side: int
    board: B
    decision: Decision | None  # None unless it is this side's
    step: int
    events: Sequence[Event]
    dice: random.Random  # the side's own, for choosing at random
    fork: Callable[..., Any]  # from a seed: a battle that goes on from here, and knows no other side's secret

    def pick(self, choices: Sequence[T]) -> T:
        """One of the choices at random, the same on every Python."""
        return choices[int(self.dice.random() * len(choices))]


@dataclass(slots=True)
class ActingView(View[B]):
    """The view of the side that must act."""

    decision: Decision


_event_reader = msgspec.msgpack.Decoder(list[AnyEvent])


class Belongings:
    """A side's own copies of what never changes: ships' classes, the scenario and past events.

    They are made once, so that its views are quick and yet share nothing with the battle.
    """

    def __init__(self, account: Account) -> None:
        self._account = account
        self._frozen: dict[int, Any] = {}
        self._events: list[Event] = []
        self._counted = 0

    def own(self, frozen: T) -> T:
        return deepcopy(frozen, self._frozen)

    def events(self) -> tuple[Event, ...]:
        self._events += _event_reader.decode(msgspec.msgpack.encode(self._account.between(self._counted)))
        self._counted = len(self._account)
        return tuple(self._events)

    def start_again(self) -> None:
        """Events have been taken back."""
        self._events = []
        self._counted = 0
