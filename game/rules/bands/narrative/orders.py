"""The orders of the narrative rules."""

from enum import StrEnum
from functools import cache

from game.rules.offers import Action


class Verb(StrEnum):
    # Manoeuvres
    ADVANCE = "advance"
    BREAK = "break"
    TURN_PORT = "turn port"
    TURN_STARBOARD = "turn starboard"
    STRAIN = "strain"

    # The helm
    EVADE = "evade"
    HARD_TURN = "hard turn"
    RAM = "ram"
    BOARD = "board"
    DISENGAGE = "disengage"
    RUN = "run"
    PURSUE = "pursue"
    FOLLOW = "follow"
    LET_IT_GO = "let it go"

    # The other stations
    FIRE = "fire"  # a weapon's number
    AIM = "aim"  # for a system
    BOOST_WEAPONS = "boost weapons"
    BOOST_DRIVE = "boost drive"
    REPAIR = "repair"
    VENT = "vent"
    DAMAGE_CONTROL = "damage control"
    RESET = "reset"  # a weapon's number
    LOCK = "lock"
    JAM = "jam"  # the target's navigation, or with banes the attacker's weapon
    PLOT_COURSE = "plot course"
    FOCUS = "focus"

    # Spending boons and banes
    DONE = "done"
    CRITICAL = "critical"
    PIERCE = "pierce"
    LINKED = "linked"
    COOL = "cool"
    HEAT = "heat"  # also an answer to an overload
    RATTLE = "rattle"

    # Answering an overload
    DAMAGE = "damage"
    SHUT_DOWN = "shut down"  # the screens or the drive
    HOLD = "hold"


@cache
def fire_order(weapon: int) -> Action:
    """For a weapon's index in its ship's list."""
    return Action(Verb.FIRE, weapon + 1)


def reset_order(weapon: int) -> Action:
    return Action(Verb.RESET, weapon + 1)
