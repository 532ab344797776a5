"""The odds behind each decision, for a player to read before choosing."""

from msgspec.structs import replace

from game.engine.board import Decision
from game.engine.checks import Check
from game.engine.orders import Order
from game.rules.boarding import report
from game.rules.vector.attack import Volleys
from game.rules.vector.board import VectorBoard
from game.rules.vector.damage import repair_check
from game.rules.vector.gunnery import aim
from game.rules.vector.locks import lock_check
from game.rules.vector.orders import FireOrder, LockOrder, Options, RepairOrder, SeizeOrder
from game.rules.vector.prospects import aimable_parts, prospect, repair_in_hand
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
    if isinstance(decision.options, Volleys):
        lines = _about_the_shots(board, decision.ship, decision.options)
    else:
        lines = [_with_its_chance(board, decision.ship, order) for order in decision.options.orders]
    return [*lines, f"Tactics points left: {board.ships[decision.ship].tactics}"]


def _with_its_chance(board: VectorBoard, index: int, order: Order) -> str:
    check = check_behind(board, index, order)
    return f"{order}: {check.name}, {check.chance():.0%}" if check else str(order)


def _about_the_shots(board: VectorBoard, index: int, options: Volleys) -> list[str]:
    """Each volley with and without the tactics points, each aimed shot with them, and then the other orders."""
    ship = board.ships[index]
    lines = []
    for volley in options.volleys:
        for points in sorted({0, ship.tactics}):
            lines.append(f"{FireOrder(volley.target, points=points)}: {prospect(volley, points)}")
        for part in aimable_parts(volley):
            aimed = FireOrder(volley.target, part=part, points=ship.tactics)
            lines.append(f"{aimed}: {prospect(volley.aimed_for(part), ship.tactics)}")
    others = (order for order in options.orders if not isinstance(order, FireOrder) or order.gun is not None)
    lines += [_with_its_chance(board, index, order) for order in others]
    if options.volleys and (job := repair_in_hand(ship)) is not None:
        spent, kept = (repair_check(ship, points).chance() for points in (0, ship.tactics))
        lines.append(f"Repairing the {ship.components[job].name} is {spent:.0%}, or {kept:.0%} if you keep the points")
    return lines
