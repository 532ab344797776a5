"""Hits on the record sheet, and damage control."""

from typing import ClassVar

from game.engine import events
from game.engine.board import Decision
from game.engine.checks import Check, Roll
from game.engine.harm import Cause
from game.engine.orders import Order, Pass
from game.rules.boarding.cepheus import blast
from game.rules.boarding.combat import Site
from game.rules.vector.aboard import count_casualties
from game.rules.vector.board import VectorProcedure, VectorTable
from game.rules.vector.orders import Options, RepairOrder, parse_repair
from game.rules.vector.sheet import (
    BRIDGE,
    CREW,
    DRIVE,
    FIRST_MOUNT,
    HOLD,
    HULL,
    POWER,
    SENSORS,
    THRUSTERS,
    VectorShip,
)
from game.rules.vector.tasks import ROUTINE, check_points, task
from game.rules.vector.wrecks import check_hull
from game.words import sentence_case

LOCATIONS = {
    2: BRIDGE,
    3: POWER,
    4: SENSORS,
    5: THRUSTERS,
    6: FIRST_MOUNT,
    7: HOLD,
    8: DRIVE,
    9: FIRST_MOUNT,
    10: CREW,
    11: POWER,
    12: BRIDGE,
}
AIMED_HULL_SHARE = 4  # the hull takes one part in this many of an aimed hit


def _roll_location(table: VectorTable, shooter: int, target: int) -> tuple[int, Roll]:
    roll = table.roll(shooter, 2, "the hit's location")
    component = LOCATIONS[roll.total]
    mounts = len(table.board.ships[target].design.guns)
    if component == FIRST_MOUNT and not mounts:
        component = HOLD
    elif component == FIRST_MOUNT and mounts > 1:
        pick = table.roll(shooter, 1, "which mount is hit", sides=mounts)
        table.tell(events.Location(f"A die picks which of {mounts} mounts is hit.", pick), target)
        component += pick.total - 1
    return component, roll


def take_hit(
    table: VectorTable, shooter: int, target: int, damage: int, cause: Cause | None, aimed_for: int | None = None
) -> None:
    """A hit harms the hull and a rolled location. An aimed one harms its part, and the hull much less."""
    ship = table.board.ships[target]
    component, roll = _roll_location(table, shooter, target) if aimed_for is None else (aimed_for, None)
    before = ship.condition(component)
    to_the_hull = damage if aimed_for is None else damage // AIMED_HULL_SHARE
    ship.add_damage(HULL, to_the_hull)
    ship.add_damage(component, damage)
    table.board.refit(target)
    name = ship.components[component].name
    if table.logged:
        condition = ship.condition(component)
        outcome = "no ill effect yet" if condition == "sound" else f"now {condition}"
        callout = "" if condition == before else sentence_case(ship.state_of(component))
        text = f"{ship.name} is hit in the {name}: {outcome}."
        hit = events.Damage(text, roll, callout=callout, cause=cause, amount=to_the_hull, part=name, minor=not callout)
        table.tell(hit, target)
    if ship.aboard:
        blast(Site(table, target), "mount" if component >= FIRST_MOUNT else name, min(6, max(1, damage // 100)))
    check_hull(table, target)
    count_casualties(table, target)


def by_urgency(ship: VectorShip) -> tuple[int, ...]:
    """Every component but the hull."""
    return POWER, BRIDGE, SENSORS, DRIVE, THRUSTERS, *range(FIRST_MOUNT, len(ship.components)), CREW, HOLD


def repairable(ship: VectorShip) -> list[int]:
    """What damage control could mend, most urgent first."""
    if not any(ship.damage):
        return []
    harmed = [each for each in by_urgency(ship) if ship.damage[each] and each != HOLD]
    stopped = [each for each in harmed if ship.condition(each) == "inoperative"]
    return stopped + [each for each in harmed if each in (DRIVE, THRUSTERS) and ship.condition(each) == "damaged"]


def repair_check(ship: VectorShip, points: int = 0) -> Check:
    return task("damage control", ROUTINE, ship, {"engineering": ship.crew.engineering}, points, "engineering")


class DamageControl(VectorProcedure, tag="damage-control"):
    """One try a turn. Success makes an inoperative component damaged, or a damaged one sound."""

    ANSWERS: ClassVar[tuple[type[Order], ...]] = (
        RepairOrder,
        Pass,
    )

    ship: int

    def run(self, table: VectorTable) -> Decision | None:
        ship = table.board.ships[self.ship]
        if not (ship.fighting and ship.manned("engineering") and (jobs := repairable(ship))):
            return None
        if ship.standing.repairs == "auto":
            self._repair(table, jobs[0], ship.tactics)
            return None
        options = Options([Pass(), *(RepairOrder(ship.components[job].name) for job in jobs)])
        return table.board.ask("repair", self.ship, f"{ship.name}: choose what damage control works on.", options)

    def _jobs(self, table: VectorTable) -> dict[str, int]:
        ship = table.board.ships[self.ship]
        return {ship.components[job].name: job for job in repairable(ship)}

    def read(self, table: VectorTable, text: str) -> RepairOrder | Pass:
        return parse_repair(self._jobs(table), text)

    def obey(self, table: VectorTable, order: RepairOrder | Pass) -> None:
        if isinstance(order, RepairOrder):
            check_points(table.board.ships[self.ship], order.points)
            self._repair(table, self._jobs(table)[order.component], order.points)

    def _repair(self, table: VectorTable, job: int, points: int) -> None:
        ship = table.board.ships[self.ship]
        component = ship.components[job]
        ship.tactics -= points
        roll = table.attempt(self.ship, repair_check(ship, points))
        if roll.success:
            ship.set_damage(job, component.inoperative // (4 if ship.works(job) else 2))
            table.board.refit(self.ship)
        outcome = f"repairs its {component.name}: now {ship.condition(job)}"
        text = f"{ship.name} {outcome if roll.success else f'fails to repair its {component.name}'}."
        done = "repaired" if ship.condition(job) == "sound" else "patched up"
        callout = f"{sentence_case(component.name)} {done}" if roll.success else ""
        table.tell(events.Repair(text, roll, callout=callout, part=component.name, outcome=done), self.ship)
