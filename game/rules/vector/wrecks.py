"""When a ship is out of the fight, and what small arms do to it from inside."""

from game.engine import events
from game.engine.board import Status
from game.engine.harm import Cause
from game.rules.vector.board import VectorTable
from game.rules.vector.classes import INTEGRITY_PER_HIT
from game.rules.vector.sheet import DRIVE, FIRST_MOUNT, POWER, SENSORS, VectorShip
from game.words import sentence_case


def check_hull(table: VectorTable, index: int) -> None:
    """A ship is out of the fight once its hull is inoperative or its power plant is gone."""
    ship = table.board.ships[index]
    fitness = ship.fitness
    if fitness is Status.DESTROYED and ship.status is not Status.DESTROYED:
        table.put_out(index, Status.DESTROYED, "is destroyed")
    elif fitness is Status.DISABLED and ship.fighting:
        table.put_out(index, Status.DISABLED, "is disabled, and drifts out of the fight")


def _component_for(ship: VectorShip, part: str) -> int | None:
    """Of the guns, the first that still works."""
    if part == "guns":
        return min(range(FIRST_MOUNT, len(ship.components)), key=lambda each: not ship.works(each), default=None)
    return {"power": POWER, "drive": DRIVE, "sensors": SENSORS}[part]


def count_wreckage(table: VectorTable, index: int) -> None:
    """People and ships share one scale, on which a point of damage is one Hit."""
    ship = table.board.ships[index]
    assert ship.aboard
    wreckage = ship.aboard.wreckage
    ship.aboard.wreckage = {}
    for part, hits in wreckage.items():
        if (component := _component_for(ship, part)) is None:
            continue
        before = ship.condition(component)
        damage = INTEGRITY_PER_HIT * hits
        ship.add_damage(component, damage)
        table.board.refit(index)
        name = ship.components[component].name
        text = f"Small arms do {damage:,} damage to {ship.name}'s {name}, which is {ship.condition(component)}."
        callout = "" if ship.condition(component) == before else sentence_case(ship.state_of(component))
        cause = Cause("small arms aboard", ("small arms",), damage, f"to the {name}")
        table.tell(events.Damage(text, callout=callout, cause=cause, part=name), index)
    check_hull(table, index)
