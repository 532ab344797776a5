"""The odds behind each decision, for a player to read before choosing."""

from game.engine.board import Decision
from game.engine.checks import Check
from game.engine.orders import Order
from game.rules.vector.board import VectorBoard
from game.rules.vector.damage import repair_check
from game.rules.vector.gunnery import aim
from game.rules.vector.locks import lock_check
from game.rules.vector.orders import FireOrder, LockOrder, Options, RepairOrder, SeizeOrder
from game.rules.vector.seizing import seize_check
from game.space.reach import Reach


def check_behind(board: VectorBoard, index: int, order: Order) -> Check | None:
    """The roll that an order leads to, if it leads to just one."""
    ship = board.ships[index]
    match order:
        case SeizeOrder():
            return seize_check(ship, order.points)
        case RepairOrder():
            return repair_check(ship, order.points)
        case LockOrder():
            return lock_check(board, index, order.target, order.points)
        case FireOrder(gun=int(gun)):
            return aim(board, index, order.target).check(ship.design.guns[gun], order.points)
    return None


def advise(board: VectorBoard, decision: Decision) -> list[str]:
    if isinstance(decision.options, Reach):
        return ["For example: coast | port, burn 2 | starboard 2, burn 1, slip fore-port"]
    if decision.kind == "aboard" and (inside := board.ships[decision.ship].aboard):
        return inside.roll_call()
    if not isinstance(decision.options, Options):
        return []
    checks = {str(order): check_behind(board, decision.ship, order) for order in decision.options.orders}
    lines = [f"{text}: {check.name}, {check.chance():.0%}" if check else text for text, check in checks.items()]
    return [*lines, f"Tactics points left: {board.ships[decision.ship].tactics}"]
