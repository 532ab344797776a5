"""Who has typed in dice at a table, so that a guest can take back their own and undo nobody else's choice."""

from typing import NamedTuple

from game.hosting.places import Place


class _Deed(NamedTuple):
    place: Place | None  # None if the table rolled for somebody
    step: int  # its number
    is_a_roll: bool


class Rolls:
    def __init__(self) -> None:
        self._deeds: list[_Deed] = []  # the rolls, and the orders that people chose between them

    def note_roll(self, place: Place | None, step: int) -> None:
        self._deeds.append(_Deed(place, step, is_a_roll=True))

    def note_order(self, place: Place, step: int) -> None:
        self._deeds.append(_Deed(place, step, is_a_roll=False))

    def forget_orders_after(self, step: int) -> None:
        """Call this when orders have been undone."""
        self._deeds = [each for each in self._deeds if each.step <= step]

    def _since_the_last_roll(self) -> list[_Deed]:
        """Return the roll itself and what followed, or nothing if there has been none."""
        rolls = [number for number, each in enumerate(self._deeds) if each.is_a_roll]
        return self._deeds[rolls[-1] :] if rolls else []

    def take_back(self) -> None:
        del self._deeds[len(self._deeds) - len(self._since_the_last_roll()) :]

    def last_belongs_to(self, place: Place, with_own_orders: bool) -> bool:
        """Return whether the last roll is the place's, with no order since but, if they are allowed, its own."""
        deeds = self._since_the_last_roll()
        return bool(deeds) and all(each.place is place and (each.is_a_roll or with_own_orders) for each in deeds)
