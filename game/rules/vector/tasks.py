"""Tasks, and the tactics points that help them."""

from game.engine.checks import Check, CheckRules
from game.errors import IllegalOrder
from game.people.skills import Station
from game.rules.vector.sheet import VectorShip

ROUTINE = 7
DIFFICULT = 11
EXCEPTIONAL = 2
TASKS = CheckRules(dice=2, cap=8, fumble=2)


def with_the_crew(ship: VectorShip, modifiers: dict[str, int], points: int) -> dict[str, int]:
    """Add what counts on every task: casualties, and `points` from the tactics pool."""
    modifiers["casualties"] = ship.abilities.casualties
    modifiers["tactics"] = points
    return modifiers


def task(
    name: str, target: int, ship: VectorShip, modifiers: dict[str, int], points: int = 0, station: Station | None = None
) -> Check:
    return Check(name, target, with_the_crew(ship, modifiers, points), TASKS, ship.at(station) if station else None)


def check_points(ship: VectorShip, points: int) -> None:
    if points > ship.tactics:
        raise IllegalOrder(f"That needs {points} tactics points, and {ship.name} has {ship.tactics} left.")
