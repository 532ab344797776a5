"""The rolls for surprise and for Tactics that open a Cepheus battle, and a fight aboard."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from game.engine import events
from game.engine.checks import Check
from game.engine.table import Table

AMBUSH = 12  # the initiative of a side with surprise, before its Dexterity
MARGIN = 3


class Lookout(NamedTuple):
    side: int
    ship: int  # that the roll is logged against
    modifiers: dict[str, int]


def roll_for_surprise(table: Table[Any], lookouts: Iterable[Lookout]) -> int | None:
    """Each side rolls 1D6. Return the one that beats all the rest by the margin, if one does."""
    totals = {}
    for side, ship, modifiers in lookouts:
        roll = table.roll(ship, 1, "surprise", modifiers, side=side)
        totals[side] = roll.total
        table.tell(
            events.Initiative(f"{table.board.sides[side]} rolls {roll.total} for surprise.", roll, side=side), ship
        )
    ranked = sorted(totals, key=totals.__getitem__, reverse=True)
    return ranked[0] if len(ranked) > 1 and totals[ranked[0]] - totals[ranked[1]] >= MARGIN else None


def is_worth_a_tactics_check(check: Check) -> bool:
    """The check is optional and a bad Effect counts too, so a leader makes it only if it loses nothing on average."""
    return check.bonus >= 1
