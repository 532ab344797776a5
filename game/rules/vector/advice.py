"""The odds behind each decision, for a player to read before choosing."""

from msgspec.structs import replace

from game.engine.board import Decision
from game.engine.checks import Check, signed
from game.engine.orders import Order
from game.rules.boarding import report
from game.rules.vector.attack import Volleys
from game.rules.vector.board import VectorBoard
from game.rules.vector.damage import repair_check
from game.rules.vector.gunnery import AIMED, aim
from game.rules.vector.locks import lock_check
from game.rules.vector.orders import FireOrder, LockOrder, Options, RepairOrder, SeizeOrder, part_in_words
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
            return replace(aim(board, index, order.target), part=order.part).check(ship.design.guns[gun], order.points)
    return None


def advise(board: VectorBoard, decision: Decision) -> list[str]:
    if isinstance(decision.options, Reach):
        return ["For example: coast | port, burn 2 | starboard 2, burn 1, slip fore-port"]
    if not isinstance(decision.options, Options):
        return report.advise(board, decision)
    checks = {str(order): check_behind(board, decision.ship, order) for order in decision.options.orders}
    lines = [f"{text}: {check.name}, {check.chance():.0%}" if check else text for text, check in checks.items()]
    if isinstance(decision.options, Volleys) and decision.options.volleys:
        costs = ", ".join(f"'aiming for {part_in_words(part)}' {signed(cost)}" for part, cost in AIMED.items())
        lines.append(f"For an aimed shot, add {costs}")
    return [*lines, f"Tactics points left: {board.ships[decision.ship].tactics}"]
