"""Secret plots that everyone makes at once. The battle asks for them one by one, so each side looks ahead on a fork."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from game.engine import events
from game.engine.board import Decision
from game.engine.events import Event
from game.engine.view import ActingView
from game.errors import IllegalOrder
from game.hosting.places import HeldOrder
from game.play.battle import Battle


class Prospect(NamedTuple):
    """How the plotting stands for one side."""

    wanted: list[Decision]  # that it has yet to answer
    events: list[Event]  # that its held orders, and those that would come before them, will cause
    void: list[HeldOrder]  # that the referee has since made illegal, or whose ships will not be asked


def _walk(battle: Battle, side: int, held: Sequence[HeldOrder], prospect: Prospect) -> Iterator[Battle]:
    """Give a side's held orders on a fork, and stop at each of its decisions that has none. Others do nothing.

    It goes as far as the hidden decisions follow one another with no dice between, and fills in the prospect.
    """
    twin: Battle = battle.view(side).fork(0, logged=True)
    turn = twin.board.turn
    orders = [each for each in held if each.side == side]
    while (decision := twin.decision) and decision.can_wait and twin.board.turn == turn:
        order = next((each for each in orders if each.ship == decision.ship and decision.side == side), None)
        if order:
            orders.remove(order)
        elif decision.side == side:
            prospect.wanted.append(decision)
            yield twin
        try:
            told = twin.act(order.order if order else decision.options[0])
        except IllegalOrder:
            assert order
            prospect.void.append(order)
            continue
        if any(isinstance(event, events.Reveal) for event in told):
            prospect.void.extend(orders)
            orders = []
        rolled = bool(twin.history.steps[-1].dice)
        before_the_reveal = takewhile(lambda event: not isinstance(event, events.Reveal), told)
        prospect.events.extend(
            event
            for event in before_the_reveal
            if (event.secret_of is None and not rolled) or (order and event.secret_of == side)
        )
        if rolled:
            return


def prospect_of(battle: Battle, side: int, held: Sequence[HeldOrder]) -> Prospect:
    prospect = Prospect([], [], [])
    for _ in _walk(battle, side, held, prospect):
        continue
    return prospect


def early_view(battle: Battle, decision: Decision, held: Sequence[HeldOrder]) -> ActingView[Any]:
    """Return the view that a side would have at one of the decisions that are wanted of it."""
    for twin in _walk(battle, decision.side, held, Prospect([], [], [])):
        if twin.decision and twin.decision.ship == decision.ship:
            view = twin.view(decision.side)
            assert isinstance(view, ActingView)
            view.step = battle.step
            view.dice = battle.view(decision.side).dice
            return view
    raise IllegalOrder("That ship has its orders already.")
