"""The orders of the lite rules."""

from enum import StrEnum

from game.engine.orders import Order
from game.rules.offers import Action


class Verb(StrEnum):
    ANALYSE = "analyse"
    FIRE = "fire"  # beams or missiles
    EVADE = "evade"
    CHASE = "chase"
    BOARD = "board"
    LAUNCH = "launch"  # a class of craft
    REROUTE = "reroute"  # a characteristic
    RECLAIM = "reclaim"  # a characteristic
    RANGE = "range"  # a band
    ESCAPE = "escape"


ANALYSE = Action(Verb.ANALYSE)
EVADE = Action(Verb.EVADE)
CHASE = Action(Verb.CHASE)
BOARD = Action(Verb.BOARD)
ESCAPE = Action(Verb.ESCAPE)


def launch_of(craft: str) -> Action:
    return Action(Verb.LAUNCH, " ".join(craft.lower().split()))


class Allocation(Order, frozen=True):
    """Put damage on a characteristic: all that it can take, or one point."""

    characteristic: str
    one_point: bool = False

    def __str__(self) -> str:
        return f"1 {self.characteristic}" if self.one_point else self.characteristic


class Suffer(Allocation, frozen=True):
    """On the chooser's own ship."""


class Inflict(Allocation, frozen=True):
    """On an enemy, after a decisive hit."""
