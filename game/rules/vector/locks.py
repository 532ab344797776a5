"""Lock-ons: gunners fire only at what the sensors hold."""

import re

from game.engine import events
from game.engine.board import Decision
from game.engine.checks import Check
from game.errors import IllegalOrder
from game.rules.vector.board import VectorBoard, VectorProcedure, VectorTable
from game.rules.vector.gunnery import sight_line
from game.rules.vector.sheet import SENSORS, VectorShip
from game.rules.vector.tasks import ROUTINE, read_points, task
from game.space.hexes import length

RANGE_STEPS = 4


def lock_check(board: VectorBoard, index: int, other: int, points: int = 0) -> Check:
    ship, target, fleet = board.ships[index], board.ships[other], board.fleet
    modifiers = {
        "sensor ops": ship.crew.sensor_ops,
        "sensors": ship.design.sensors.rating,
        "jamming": -target.design.sensors.jamming,
        "range": -(board.range(index, other) // ship.design.sensors.step),
        "dust and sand": -sight_line(board, fleet.position_of(index), fleet.position_of(other))[1],
    }
    return task(f"a lock on {target.name}", ROUTINE, ship, modifiers, points)


def sensor_range(ship: VectorShip) -> int:
    """How far the sensors hold a lock, or -1 if they hold none."""
    return (
        RANGE_STEPS * ship.design.sensors.step
        if ship.fighting and ship.works(SENSORS) and ship.manned("sensors")
        else -1
    )


def in_sight(board: VectorBoard, index: int) -> list[int]:
    """The enemies that a ship's sensors reach, nearest first."""
    places, limit = board.fleet.position.tolist(), sensor_range(board.ships[index])
    q, r = places[index]
    ranges = sorted((length(places[enemy][0] - q, places[enemy][1] - r), enemy) for enemy in board.enemies(index))
    near = [enemy for distance, enemy in ranges if distance <= limit]
    return (
        [each for each in near if not sight_line(board, (q, r), board.fleet.position_of(each))[0]]
        if board.terrain
        else near
    )


class LockOn(VectorProcedure, tag="lock-on"):
    """A ship has a try for each lock that it can hold, and one try at each enemy."""

    ship: int
    tried: list[int] = []

    def run(self, table: VectorTable) -> Decision | None:
        board, ship = table.board, table.board.ships[self.ship]
        if ship.surprised or not (ship.design.guns or ship.missiles):
            return None
        seen = in_sight(board, self.ship)
        if lost := [target for target in ship.locks if target not in seen]:
            ship.locks = [target for target in ship.locks if target in seen]
            names = ", ".join(board.ships[target].name for target in lost if board.ships[target].fighting)
            table.tell(events.Lock(f"{ship.name} loses its lock on {names}." if names else ""), self.ship)
        most = ship.design.sensors.locks
        if ship.standing.locks == "auto":
            for target in seen[:most]:
                if target not in ship.locks and target not in self.tried and len(self.tried) < most:
                    self._try(table, target, None, 0)
            return None
        wanted = [target for target in seen if target not in ship.locks and target not in self.tried]
        if not wanted or len(self.tried) >= most:
            return None
        options = ["pass", *(f"lock {target + 1}" for target in wanted)]
        return board.ask("lock", self.ship, f"{ship.name}: choose a target to lock on to.", options)

    def obey(self, table: VectorTable, order: str) -> None:
        board, ship = table.board, table.board.ships[self.ship]
        if order == "pass":
            return
        words, points = read_points(order, ship)
        if not (found := re.fullmatch(r"lock (?:on )?(.+?)(?: instead of (.+))?", words)):
            raise IllegalOrder("Say 'lock SHIP', 'lock SHIP instead of SHIP' or 'pass'.")
        target, given_up = board.find(found[1]), board.find(found[2]) if found[2] else None
        name = board.ships[target].name
        if target not in in_sight(board, self.ship):
            raise IllegalOrder(f"{name} is not an enemy in sight within {sensor_range(ship)} hexes.")
        if target in ship.locks or target in self.tried:
            raise IllegalOrder(f"{ship.name} already holds {name}, or has tried for it this turn.")
        if given_up is not None and given_up not in ship.locks:
            raise IllegalOrder(f"{ship.name} has no lock on {board.ships[given_up].name} to give up.")
        self._try(table, target, given_up, points)
        table.then(self)

    def _try(self, table: VectorTable, target: int, given_up: int | None, points: int) -> None:
        """Full sensors give up their farthest lock, but only for one that succeeds."""
        board, ship = table.board, table.board.ships[self.ship]
        self.tried.append(target)
        ship.tactics -= points
        roll = table.attempt(self.ship, lock_check(board, self.ship, target, points))
        if roll.success:
            if given_up is None and len(ship.locks) == ship.design.sensors.locks:
                given_up = max(ship.locks, key=lambda held: board.range(self.ship, held))
            ship.locks = [held for held in ship.locks if held != given_up] + [target]
        outcome = "locks" if roll.success else "fails to lock"
        table.tell(events.Lock(f"{ship.name} {outcome} on to {board.ships[target].name}.", roll), self.ship, target)
