"""What a computer player is, and the two that need no rules."""

from typing import Any, Protocol

from game.engine.orders import Order
from game.engine.view import ActingView


class Player(Protocol):
    def decide(self, view: ActingView[Any]) -> Order | str:
        """An order that answers the view's decision."""


class Coast:
    """Does nothing."""

    def decide(self, view: ActingView[Any]) -> str:
        return view.decision.options[0]


class Random:
    def decide(self, view: ActingView[Any]) -> str:
        return view.pick(view.decision.options)
