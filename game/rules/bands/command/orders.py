"""The orders of the command rules, and what each costs."""

from enum import StrEnum
from typing import NamedTuple

from game.engine.orders import Order

SUPPORT_SAVES = 2  # command points


class Verb(StrEnum):
    SUPPORT = "support"  # a department
    INTO_THE_FIRE = "into the fire"
    DUTY = "duty"  # a department
    STABILISE = "stabilise"  # a department
    ESCAPE = "escape"
    CHASE = "chase"
    EVADE = "evade"
    FIRE = "fire"  # a kind of weapon
    FIRE_ALL = "fire all"
    DEFENSIVE_FIRE = "defensive fire"
    AIM = "aim"  # the bridge or gunnery
    ECM = "ecm"
    REARRANGE = "rearrange"  # a Loss
    BOOST = "boost"
    GO_DOWN = "go down"  # all that is left when no Loss can be taken


class Terms(NamedTuple):
    cost: int  # in command points; below 0, a gain
    effect: str
    counts_sp: bool = False  # whether the effect grows with SP, which is what a success is worth


TERMS = {
    Verb.SUPPORT: Terms(0, f"That department's next move costs {SUPPORT_SAVES} less."),
    Verb.INTO_THE_FIRE: Terms(0, "Gain the captain's ability and focus in points, for a collateral Loss."),
    Verb.DUTY: Terms(-1, "Gain a point. The department does nothing else this round."),
    Verb.STABILISE: Terms(0, "Gain SP points, or lose one on a failure.", counts_sp=True),
    Verb.ESCAPE: Terms(
        3, "Open the range by a band from SP enemies; any others follow. Two bands past long is away.", counts_sp=True
    ),
    Verb.CHASE: Terms(2, "Close the range to the target by a band."),
    Verb.EVADE: Terms(
        2, "+SP Defence this round, and −SP accuracy to torpedoes in their first two rounds.", counts_sp=True
    ),
    Verb.FIRE: Terms(2, "One attack. A torpedo's accuracy is the drama die, and any stunt points."),
    Verb.FIRE_ALL: Terms(3, "An attack with each weapon that can reach the target."),
    Verb.DEFENSIVE_FIRE: Terms(1, "The cannon take SP accuracy from every torpedo at close range.", counts_sp=True),
    Verb.AIM: Terms(2, "+SP on the next attack.", counts_sp=True),
    Verb.ECM: Terms(2, "−SP accuracy to every torpedo at close or medium range.", counts_sp=True),
    Verb.REARRANGE: Terms(1, "Mend one step of this Loss, or bring the system back online."),
    Verb.BOOST: Terms(1, "+SP damage on the next cannon or railgun hit.", counts_sp=True),
}


class TakeLoss(Order, frozen=True):
    loss: str

    def __str__(self) -> str:
        return self.loss
