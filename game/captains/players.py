"""What a computer player is, and the two that need no rules."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from game.engine.board import B, Decision

T = TypeVar("T")


@dataclass(slots=True, frozen=True)
class View(Generic[B]):
    """All that a player gets: the public board, its decision, and dice of its own."""

    board: B
    decision: Decision
    dice: random.Random

    def pick(self, choices: Sequence[T]) -> T:
        """One of the choices at random, the same on every Python."""
        return choices[int(self.dice.random() * len(choices))]


class Player(Protocol):
    def decide(self, view: View[Any]) -> str:
        """An order that answers the view's decision."""


class Coast:
    """Does nothing."""

    def decide(self, view: View[Any]) -> str:
        return view.decision.options[0]


class Random:
    def decide(self, view: View[Any]) -> str:
        return view.pick(view.decision.options)
