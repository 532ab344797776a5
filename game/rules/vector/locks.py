"""Lock-ons: gunners fire only at what the sensors hold."""

from typing import Any, ClassVar

import numpy as np

from game.engine import events
from game.engine.board import Decision
from game.engine.checks import Check
from game.engine.orders import Order, Pass
from game.errors import IllegalOrder
from game.rules.vector.board import VectorBoard, VectorProcedure, VectorTable
from game.rules.vector.gunnery import FAIR_SHOT, MOST_HAZE, aim, sight_line
from game.rules.vector.orders import LockOrder, Options, parse_lock
from game.rules.vector.sheet import RANGE_STEPS, VectorShip
from game.rules.vector.tasks import ROUTINE, TASKS, check_points, task
from game.space.hexes import Floats, Ints, length
from game.space.numbers import at_most, look_up

BEST_ROLL = 12
MOST_WEIGHED = 8  # targets that automatic locks choose among, nearest first


def _haze_between(board: VectorBoard, index: int, other: int) -> int:
    if not board.terrain:
        return 0
    return sight_line(board, board.fleet.position_of(index), board.fleet.position_of(other))[1]


def lock_check(board: VectorBoard, index: int, other: int, points: int = 0) -> Check:
    ship = board.ships[index]
    target = board.ships[other]
    modifiers = {
        "sensor ops": ship.crew.sensor_ops,
        "sensors": ship.design.sensors.rating,
        "jamming": -target.design.sensors.jamming,
        "range": -(board.range(index, other) // ship.design.sensors.step),
        "dust and sand": -_haze_between(board, index, other),
    }
    return task(f"a lock on {target.name}", ROUTINE, ship, modifiers, points, "sensors")


def sensor_range(ship: VectorShip) -> int:
    """How far the sensors hold a lock, or -1 if they hold none."""
    return ship.abilities.sensor_range if ship.fighting else -1


def in_sight(board: VectorBoard, index: int) -> dict[int, int]:
    """The range of each enemy that a ship's sensors reach, nearest first."""
    places = board.fleet.positions
    limit = sensor_range(board.ships[index])
    q, r = places[index]
    ranges = sorted([(length(places[enemy][0] - q, places[enemy][1] - r), enemy) for enemy in board.enemies(index)])
    return {
        enemy: distance
        for distance, enemy in ranges
        if distance <= limit and not (board.terrain and sight_line(board, (q, r), board.fleet.position_of(enemy))[0])
    }


def _lock_bonus(ship: VectorShip, target: VectorShip) -> int:
    """Return the modifiers that do not depend on where the ships are."""
    return ship.abilities.lock_bonus - target.design.sensors.jamming


def lock_chances(board: VectorBoard, index: int, other: int, ranges: Ints, haze: Any) -> Floats:
    """Return the chance that a ship would hold an enemy at each of many ranges, if it has a lock to spare."""
    ship = board.ships[index]
    is_in_range = ranges <= sensor_range(ship)
    if other in ship.locks:
        return is_in_range.astype(float)
    bonus = _lock_bonus(ship, board.ships[other])
    by_penalty = np.array([TASKS.chance(ROUTINE, bonus - penalty) for penalty in range(RANGE_STEPS + MOST_HAZE + 1)])
    return np.where(is_in_range, look_up(by_penalty, ranges // ship.design.sensors.step + haze), 0.0)


def lock_range(board: VectorBoard, index: int, other: int, haze: Any = 0) -> Any:
    """The farthest that a lock on an enemy could be kept or won. `haze` is a number or an array."""
    ship = board.ships[index]
    sensors = ship.design.sensors
    if other in ship.locks:
        return sensor_range(ship)
    bonus = _lock_bonus(ship, board.ships[other])
    if ship.standing.locks == "ask":
        bonus += ship.tactics
    steps_to_spare = BEST_ROLL + bonus - haze - ROUTINE
    return at_most((steps_to_spare + 1) * sensors.step - 1, sensor_range(ship))


def lock_targets(board: VectorBoard, index: int, seen: dict[int, int]) -> list[int]:
    """Of the enemies `seen`, those that a ship will hold if its tries succeed, or may if it is asked.

    Automatic locks go to the enemies that the guns would harm most, and then to the nearest.
    An enemy on which the side concentrates its fire comes first, or with no fair shot at it, before the nearest.
    """
    ship = board.ships[index]
    most = ship.design.sensors.locks

    def can_lock(enemy: int) -> bool:
        return enemy in ship.locks or seen[enemy] <= lock_range(board, index, enemy, _haze_between(board, index, enemy))

    if ship.standing.locks == "ask" or len(seen) <= most:
        return list(filter(can_lock, seen))
    guns = ship.abilities.guns
    longest = ship.abilities.gun_range
    harms: dict[int, float] = {}
    others: list[int] = []
    for target in filter(can_lock, seen):
        in_range = seen[target] <= longest
        if in_range and (harm := aim(board, index, target).average_of(guns)):
            harms[target] = harm
        else:
            others.append(target)
        if len(harms) == MOST_WEIGHED or (not in_range and len(harms) + len(others) >= most):
            break
    wanted = [*sorted(harms, key=harms.__getitem__, reverse=True), *others]
    named = board.concentrated_on(ship.side)
    if named is not None and named in seen and can_lock(named):
        wanted = [enemy for enemy in wanted if enemy != named]
        is_fair = aim(board, index, named).average_of(guns) >= FAIR_SHOT * max(harms.values(), default=0)
        wanted.insert(0 if is_fair else len(harms), named)
    return wanted[:most]


class LockOn(VectorProcedure, tag="lock-on"):
    """A ship has a try for each lock that it can hold, and one try at each enemy."""

    ANSWERS: ClassVar[tuple[type[Order], ...]] = (
        LockOrder,
        Pass,
    )

    ship: int
    tried: list[int] = []

    def run(self, table: VectorTable) -> Decision | None:
        board = table.board
        ship = board.ships[self.ship]
        if ship.surprised or not (ship.design.guns or ship.missiles):
            return None
        seen = in_sight(board, self.ship)
        if lost := [target for target in ship.locks if target not in seen]:
            ship.locks = [target for target in ship.locks if target in seen]
            names = ", ".join(board.ships[target].name for target in lost if board.ships[target].fighting)
            table.tell(events.Lock(f"{ship.name} loses its lock on {names}." if names else ""), self.ship)
        most = ship.design.sensors.locks
        if ship.standing.locks == "auto":
            self._lock_unasked(table, lock_targets(board, self.ship, seen))
            return None
        wanted = [target for target in seen if target not in ship.locks and target not in self.tried]
        if not wanted or len(self.tried) >= most:
            return None
        options = Options([Pass(), *map(LockOrder, wanted)])
        return board.ask("lock", self.ship, f"{ship.name}: choose a target to lock on to.", options)

    def _lock_unasked(self, table: VectorTable, wanted: list[int]) -> None:
        ship = table.board.ships[self.ship]
        most = ship.design.sensors.locks
        for target in wanted:
            if target not in ship.locks and target not in self.tried and len(self.tried) < most:
                spare = [held for held in ship.locks if held not in wanted]
                self._try(table, target, spare[0] if len(ship.locks) == most else None, 0)

    def read(self, table: VectorTable, text: str) -> LockOrder | Pass:
        return parse_lock(table.board, text)

    def obey(self, table: VectorTable, order: LockOrder | Pass) -> None:
        if isinstance(order, Pass):
            return
        board = table.board
        ship = board.ships[self.ship]
        target = order.target
        given_up = order.instead_of
        check_points(ship, order.points)
        name = board.ships[target].name
        if target not in in_sight(board, self.ship):
            raise IllegalOrder(f"{name} is not an enemy in sight within {sensor_range(ship)} hexes.")
        if target in ship.locks or target in self.tried:
            raise IllegalOrder(f"{ship.name} already holds {name}, or has tried for it this turn.")
        if given_up is not None and given_up not in ship.locks:
            raise IllegalOrder(f"{ship.name} has no lock on {board.ships[given_up].name} to give up.")
        self._try(table, target, given_up, order.points)
        table.then(self)

    def _try(self, table: VectorTable, target: int, given_up: int | None, points: int) -> None:
        """Full sensors give up their farthest lock, but only for one that succeeds."""
        board = table.board
        ship = board.ships[self.ship]
        self.tried.append(target)
        ship.tactics -= points
        roll = table.attempt(self.ship, lock_check(board, self.ship, target, points))
        if roll.success:
            if given_up is None and len(ship.locks) == ship.design.sensors.locks:
                given_up = max(ship.locks, key=lambda held: board.range(self.ship, held))
            ship.locks = [held for held in ship.locks if held != given_up] + [target]
        if table.logged:
            outcome = "locks" if roll.success else "fails to lock"
            table.tell(events.Lock(f"{ship.name} {outcome} on to {board.ships[target].name}.", roll), self.ship, target)
