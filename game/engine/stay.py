"""Time that a ship spends between fights: where it is, the dice, and the account of what is done."""

import random
from collections.abc import Callable
from typing import NamedTuple

from game.engine.checks import Check, Roll
from game.engine.money import Charge
from game.engine.table import DiceWanted, Terms
from game.people.person import Person


class Deed(NamedTuple):
    day: int  # from 1, or 0 for what takes no days
    text: str
    roll: Roll | None


class Stay:
    """`real_dice` gives the faces of a roll that was made on the table, or None to leave it to `luck`.

    An `abridged` stay is a campaign's. It uses up no repair supplies, and heals by the plainest of its rules.
    """

    def __init__(
        self,
        luck: random.Random,
        *,
        in_port: bool,
        abridged: bool = False,
        real_dice: Callable[[DiceWanted], list[int] | None] = lambda wanted: None,
    ) -> None:
        self.in_port = in_port
        self.abridged = abridged
        self.day = 0
        self.deeds: list[Deed] = []
        self.bill: list[Charge] = []
        self._luck = luck
        self._real_dice = real_dice

    def _throw(self, count: int, reason: str, terms: Terms) -> list[int]:
        wanted = DiceWanted(0, 0, count, 6, reason, "", terms)
        return self._real_dice(wanted) or [self._luck.randint(1, 6) for _ in range(count)]

    def roll(self, count: int, reason: str, modifiers: dict[str, int], who: Person | None) -> Roll:
        """Make a roll that has no target."""
        named = {name: amount for name, amount in modifiers.items() if amount}
        dice = self._throw(count, reason, Terms(who, named, by_faces=False))
        return Roll(dice, sum(dice) + sum(named.values()), named)

    def attempt(self, check: Check) -> Roll:
        terms = Terms(check.who, check.modifiers, check.rules.by_faces, check)
        return check.resolve(self._throw(check.rules.dice, check.name, terms))

    def tell(self, text: str, roll: Roll | None = None) -> None:
        self.deeds.append(Deed(self.day, text, roll))

    def charge(self, charge: Charge) -> None:
        """Charges for the same thing share a line."""
        for number, earlier in enumerate(self.bill):
            if earlier.what == charge.what:
                self.bill[number] = earlier._replace(amount=earlier.amount + charge.amount)
                return
        self.bill.append(charge)


class Treatment(NamedTuple):
    """Medical help that the referee can call for, and that takes no days."""

    name: str
    about: str
    give: Callable[[Stay], None]
    is_first_aid: bool = False  # which is given only once, and before any day has passed
