"""Tests on 3d6. The third die is the drama die."""

from game.engine.checks import Check, Roll, TaskRules
from game.rules.bands.command.sheet import FOCUS, CommandShip, Department

UNOPPOSED = 11
_THREE_DICE = TaskRules(dice=3)
HAMPERED_BY: dict[Department, str] = {
    "captain": "collateral",
    "pilot": "manoeuvrability",
    "bridge": "sensors",
    "gunnery": "weapons",
    "engineering": "collateral",
}


def talent(ship: CommandShip, department: Department) -> dict[str, int]:
    return {"ability": ship.skill, "focus": FOCUS * (department in ship.design.focuses)}


def task(ship: CommandShip, department: Department, what: str, needs: int = UNOPPOSED, **more: int) -> Check:
    loss = HAMPERED_BY[department]
    modifiers = talent(ship, department) | {f"{loss} Loss": -ship.taken(loss)} | more
    return Check(f"{what}, with the drama die last", needs, modifiers, _THREE_DICE)


def drama_die(roll: Roll) -> int:
    return roll.dice[-1]


def stunt_points(roll: Roll) -> int:
    return drama_die(roll) if roll.success and len(set(roll.dice)) < len(roll.dice) else 0


def worth(roll: Roll) -> int:
    """A success is worth one point, and its stunt points."""
    return roll.success + stunt_points(roll)
