"""Sealed orders, for battles whose record is sent between the players.

A hidden order is given as a salted hash. Its procedure waits until all are in, and then asks for the order itself.
"""

import hashlib
import secrets
from typing import Any, ClassVar

from msgspec.structs import replace

from game.engine import events
from game.engine.board import Decision
from game.engine.dice import ScriptedDice
from game.engine.events import Event
from game.engine.orders import Order, Sealed, Unsealed
from game.engine.table import Procedure, Table
from game.errors import IllegalOrder


def salted(order: str) -> Unsealed:
    return Unsealed(secrets.token_hex(16), order)


def digest_of(opened: Unsealed) -> str:
    return hashlib.sha256(f"{opened.salt} {opened.order}".encode()).hexdigest()


def rehearse(table: Table[Any], order: str) -> list[Event]:
    """Try a hidden order on a copy of the table. Raises IllegalOrder, or returns what its own side would be told."""
    trial = table.copy(ScriptedDice([]))
    trial.run()
    trial.answer(order)
    return trial.events


def seal(table: Table[Any], order: Sealed) -> None:
    """Put off the top procedure until the reveal. The last to be sealed is opened first, as its player has the file."""
    if not (table.decision and table.decision.can_wait) or isinstance(table.stack[-1], Unseal):
        raise IllegalOrder("This order cannot be sealed.")
    asking = table.stack.pop()
    place = 1 + max(n for n, each in enumerate(table.stack) if each.REVEALS or isinstance(each, Unseal))
    table.stack[place:place] = [asking, Unseal(order.digest)]


class Unseal(Procedure[Any], tag="unseal"):
    """Asks again for the procedure beneath it. With any answer but the sealed one, the ship does nothing."""

    ANSWERS: ClassVar[tuple[type[Order], ...]] = (Order,)

    digest: str | None

    def run(self, table: Table[Any]) -> Decision | None:
        asking = table.stack.pop()
        decision = asking.run(table)
        if decision is None:
            return None
        table.stack.append(asking)
        if self.digest is None:
            return decision
        name = table.board.ships[decision.ship].name
        prompt = f"{name}'s sealed plot is not on this computer. Open the file where it was made, or let it coast."
        return replace(decision, prompt=prompt)

    def read(self, table: Table[Any], text: str) -> str:
        return text

    def obey(self, table: Table[Any], order: Order | str) -> None:
        assert table.decision
        if self.digest is None and not isinstance(order, Unsealed):
            table.answer(order)
        elif not isinstance(order, Unsealed):
            ship = table.decision.ship
            table.answer(table.decision.options[0])
            table.tell(events.LostSeal(f"{table.board.ships[ship].name}'s sealed plot is lost, so it coasts."), ship)
        elif digest_of(order) == self.digest:
            told = len(table.events)
            table.answer(order.order)
            table.events[told:] = [each for each in table.events[told:] if each.secret_of is None]  # told when sealed
        else:
            raise IllegalOrder("That is not the order that was sealed.")
