"""An order that a computer works out on another thread, while a hosted table goes on."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

from game.captains import hire
from game.engine.orders import Order
from game.engine.view import ActingView
from game.errors import Refusal
from game.play.battle import Battle
from game.play.seats import STAND_IN

_thinker = ThreadPoolExecutor(1, "table")


class Thought:
    def __init__(self, battle: Battle, side: int) -> None:
        """It begins at once. If a person plays the side, a captain stands in for them."""
        self._battle = battle
        self._side = side
        self._stands_in = side in battle.people
        think: Callable[[], Order | str | None] = battle.computer_order
        if self._stands_in:
            captain = hire(STAND_IN, battle.rules.name)
            assert captain
            view = battle.view(side)
            assert isinstance(view, ActingView)
            think = partial(captain.decide, view)
        self._order = _thinker.submit(think)

    def is_ready(self) -> bool:
        """It waits for a moment, which is all that most orders need."""
        return bool(wait([self._order], 0.002).done)

    def obey(self) -> None:
        """Give the order. A user's own player that fails loses its side to a captain."""
        battle = self._battle
        try:
            order = self._order.result()
            assert order is not None
            if self._stands_in:
                battle.act(str(order), delegated=True)
            else:
                battle.act_for_computer(order)
        except Refusal as refusal:
            if self._stands_in:
                raise
            battle.seat([STAND_IN if side == self._side else seat for side, seat in enumerate(battle.seats)])
            battle.notices.append(f"{refusal} The captain takes over that side.")
