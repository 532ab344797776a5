"""Tasks, and the tactics points that help them."""

import re

from game.engine.checks import Check, TaskRules
from game.errors import IllegalOrder
from game.rules.vector.sheet import VectorShip

ROUTINE, DIFFICULT = 7, 11
EXCEPTIONAL = 2
TASKS = TaskRules(dice=2, cap=8, fumble=2)


def task(name: str, target: int, ship: VectorShip, modifiers: dict[str, int], points: int = 0) -> Check:
    """A task for a ship's crew, helped by `points` from its tactics pool."""
    return Check(name, target, modifiers | {"casualties": ship.casualties, "tactics": points}, TASKS)


def read_points(order: str, ship: VectorShip, reserved: int = 0) -> tuple[str, int]:
    """Split the '+N' off the end of an order, refusing more points than the ship can spare."""
    found = re.fullmatch(r"(.*?) ?\+ ?([0-9]{1,3})", order)
    words, points = (found[1], int(found[2])) if found else (order, 0)
    if points + reserved > ship.tactics:
        raise IllegalOrder(f"That needs {points + reserved} tactics points, and {ship.name} has {ship.tactics} left.")
    return words, points
