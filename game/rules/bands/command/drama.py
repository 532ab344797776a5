"""Tests on 3d6. The third die is the drama die."""

from functools import cache

from game.engine.checks import Check, CheckRules, Roll
from game.rules.bands.command.classes import Department
from game.rules.bands.command.sheet import CommandShip

UNOPPOSED = 11
FOCUS = 2
_THREE_DICE = CheckRules(dice=3, by_faces=True)
HAMPERED_BY: dict[Department, str] = {
    "captain": "collateral",
    "pilot": "manoeuvrability",
    "bridge": "sensors",
    "gunnery": "weapons",
    "engineering": "collateral",
}


def _talent(ability: int, focused: bool) -> dict[str, int]:
    return {"ability": ability, "focus": FOCUS if focused else 0}


def talent(ship: CommandShip, department: Department) -> dict[str, int]:
    return _talent(ship.skill, department in ship.design.focuses)


def department_test(
    ship: CommandShip, department: Department, what: str, needs: int = UNOPPOSED, aim: int = 0
) -> Check:
    loss = HAMPERED_BY[department]
    return _test(what, needs, ship.skill, department in ship.design.focuses, loss, ship.taken(loss), aim)


@cache
def _test(what: str, needs: int, ability: int, focused: bool, loss: str, steps: int, aim: int) -> Check:
    modifiers = _talent(ability, focused) | {f"{loss} Loss": -steps, "aim": aim}
    return Check(f"{what}, with the drama die last", needs, modifiers, _THREE_DICE)


def drama_die(roll: Roll) -> int:
    return roll.dice[-1]


def stunt_points(roll: Roll) -> int:
    """A success with any two dice alike earns the drama die."""
    has_a_pair = len(set(roll.dice)) < len(roll.dice)
    return drama_die(roll) if roll.success and has_a_pair else 0


def worth(roll: Roll) -> int:
    """A test's SP: one for a success, plus its stunt points."""
    return 1 + stunt_points(roll) if roll.success else 0
