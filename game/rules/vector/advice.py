"""The odds behind each decision, for a player to read before choosing."""

from game.engine.board import Decision
from game.engine.checks import Check
from game.rules.vector.attack import Volleys
from game.rules.vector.board import VectorBoard
from game.rules.vector.damage import repair_check
from game.rules.vector.locks import lock_check
from game.rules.vector.seizing import seize_check


def check_behind(board: VectorBoard, decision: Decision, option: str, points: int = 0) -> Check | None:
    """The roll that an option leads to, if it leads to just one."""
    ship = board.ships[decision.ship]
    match option.split():
        case ["seize", *_]:
            return seize_check(ship, points)
        case ["repair", *_]:
            return repair_check(ship, points)
        case ["lock", number]:
            return lock_check(board, decision.ship, int(number) - 1, points)
        case ["fire", gun, "at", number] if isinstance(decision.options, Volleys):
            volley = next(each for each in decision.options.volleys if each.target == int(number) - 1)
            return volley.aim.check(ship.design.guns[int(gun) - 1], points)
    return None


def advise(board: VectorBoard, decision: Decision) -> list[str]:
    if decision.kind == "plot":
        return ["For example: coast | port, burn 2 | starboard 2, burn 1, slip fore-port"]
    if decision.kind == "aboard" and (inside := board.ships[decision.ship].aboard):
        return inside.roll_call()
    if decision.kind == "dice":
        return []
    checks = {option: check_behind(board, decision, option) for option in decision.options}
    lines = [f"{option}: {check.name}, {check.chance():.0%}" if check else option for option, check in checks.items()]
    return [*lines, f"Tactics points left: {board.ships[decision.ship].tactics}"]
