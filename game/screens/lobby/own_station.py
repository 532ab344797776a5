"""Orders that characters give for their own stations, on their way from a guest's screen to that of the ship's seat."""

from contextlib import suppress
from functools import partial
from typing import Any

from game.engine.view import ActingView
from game.errors import IllegalOrder
from game.hosting.sitting import TableSitting
from game.screens.stage.mode import Mode, Prompt


class StationDrafts:
    def __init__(self, sitting: TableSitting, mode: Mode[Any]) -> None:
        self.sitting = sitting
        self.table = sitting.table
        self.mode = mode
        self.prompt: Prompt | None = None  # of a guest who plays one character
        self._step: int | None = None  # that it was made at
        self._taken: tuple[Prompt | None, dict[str, str]] = None, {}  # a ship's prompt, and the orders put into it

    @property
    def has_sent(self) -> bool:
        """Whether the order that this guest has drafted is the one that they have sent."""
        place = self.sitting.place
        sent = self.table.station_orders.by_character.get(place.character) if place else None
        return self.prompt is not None and sent == self.prompt.order()

    def follow(self, is_free: bool) -> bool:
        """Open the prompt while the ship's orders are awaited of another. Return whether it has changed."""
        step = self.sitting.battle.step if is_free and self.sitting.plays_one_character else None
        if step == self._step:
            return False
        self._step = step
        self.prompt = None if step is None else self._new_prompt()
        return True

    def _new_prompt(self) -> Prompt | None:
        place = self.sitting.place
        assert place and place.side is not None
        view = self.sitting.battle.view(place.side)
        if not isinstance(view, ActingView):
            return None
        return self.mode.station_prompt(view, place.character, partial(self.table.give_station_order, place, view=view))

    def put_into(self, prompt: Prompt) -> None:
        """Each order goes into the ship's draft once, so that its seat can still change it."""
        orders = self.table.station_orders.by_character
        earlier, taken = self._taken
        for character, order in orders.items():
            if earlier is not prompt or taken.get(character) != order:
                with suppress(IllegalOrder):  # the referee has changed the ship since
                    prompt.take_station_order(character, order)
        self._taken = prompt, orders
