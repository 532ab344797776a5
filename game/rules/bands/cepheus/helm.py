"""The pilot's actions."""

from game.engine import events
from game.engine.checks import Check, Margin
from game.engine.harm import Cause, reasons_for_a_roll, what_stopped_it
from game.rules.bands.cepheus.board import CepheusBoard, CepheusTable
from game.rules.bands.cepheus.damage import Blow, land
from game.rules.bands.cepheus.orders import Verb
from game.rules.bands.cepheus.scenario import HAZARD_DMS
from game.rules.bands.cepheus.sheet import CepheusShip
from game.rules.bands.cepheus.tasks import (
    DIFFICULT,
    ActionRule,
    Opposed,
    Task,
    attempt,
    band_to,
    degree,
    foe,
    opposed,
    succeeds,
    task_check,
)
from game.rules.bands.cepheus.weapons import ADJACENT, CLOSE, SHORT

MOST_PURSUIT = 4  # the bonus to hit
OUTRUN = 7  # the lead in speed that ends a pursuit
TOP_SPEED = 100
HEADLONG = 5  # the speed from which a hazard is harder to avoid


def _helm_barred(board: CepheusBoard, task: Task) -> str | None:
    ship = board.ships[task.ship]
    if not ship.commanded:
        return "the bridge is out"
    if not ship.thrust:
        return "it has no Thrust"
    return None if ship.docked is None else "it is docked"


def _piloting(board: CepheusBoard, task: Task) -> Check:
    return task_check(board, task, "pilot", "piloting")


def _against(board: CepheusBoard, task: Task, other: int | None, dms: dict[str, int] | None = None) -> Opposed | Check:
    """A piloting roll against another ship. It is unopposed if that ship cannot fly."""
    if other is None or not board.ships[other].can_fly:
        return _piloting(board, task)
    return opposed(board, task, other, "pilot", "piloting", dms or {}, {})


def speeds(ship: CepheusShip) -> range:
    """The speeds that a ship can make this turn."""
    return range(max(0, ship.speed - ship.thrust), min(TOP_SPEED, ship.speed + ship.thrust) + 1)


def _speed_barred(board: CepheusBoard, task: Task) -> str | None:
    possible = speeds(board.ships[task.ship])
    if reason := _helm_barred(board, task):
        return reason
    return None if task.speed in possible else f"it can make {possible[0]} to {possible[-1]}"


def _set_speed(table: CepheusTable, task: Task) -> None:
    ship = table.board.ships[task.ship]
    assert task.speed is not None
    ship.speed = task.speed
    table.tell(events.Action(f"{ship.name} makes its speed {ship.speed}."), task.ship)


def _evade(table: CepheusTable, task: Task) -> None:
    ship = table.board.ships[task.ship]
    roll = attempt(table, task.ship, _piloting(table.board, task), margin=Margin.OF_A_SUCCESS)
    ship.evading = degree(roll)
    if not table.logged:
        return
    outcome = f"evades: −{ship.evading} on attacks against it" if roll.success else "fails to evade"
    table.tell(events.Action(f"{ship.name} {outcome}.", roll), task.ship)


def _line_up(table: CepheusTable, task: Task) -> None:
    ship = table.board.ships[task.ship]
    roll = attempt(table, task.ship, _piloting(table.board, task), margin=Margin.OF_A_SUCCESS)
    ship.lined_up = degree(roll)
    if not table.logged:
        return
    outcome = f"lines up its shots: +{ship.lined_up} to hit" if roll.success else "fails to line up its shots"
    table.tell(events.Action(f"{ship.name} {outcome}.", roll), task.ship)


def pursuit_holds(board: CepheusBoard, index: int, prey: int) -> bool:
    ship = board.ships[index]
    other = board.ships[prey]
    near = board.band(index, prey) <= SHORT
    return near and ship.can_fly and board.is_prize(index, prey) and other.speed - ship.speed < OUTRUN


def _pursue_barred(board: CepheusBoard, task: Task) -> str | None:
    ship = board.ships[task.ship]
    lead = foe(board, task).speed - board.ships[task.ship].speed
    if ship.pursuing is not None and ship.pursuing == task.target and pursuit_holds(board, task.ship, ship.pursuing):
        return _helm_barred(board, task)
    if band_to(board, task) not in (CLOSE, SHORT):
        return "it needs close or short range"
    return _helm_barred(board, task) or (f"it needs the target's speed, {foe(board, task).speed}" if lead else None)


def _pursue_odds(board: CepheusBoard, task: Task) -> Opposed | Check | None:
    return None if board.ships[task.ship].pursuing == task.target else _against(board, task, task.target)


def _pursue(table: CepheusTable, task: Task) -> None:
    ship = table.board.ships[task.ship]
    name = foe(table.board, task).name
    odds = _pursue_odds(table.board, task)
    if odds is None or succeeds(table, task, odds, f"pursue {name}"):
        ship.pursuing = task.target
        ship.pursuit_turns = 0 if odds else min(ship.pursuit_turns + 1, MOST_PURSUIT)
        table.tell(events.Action(f"{ship.name} is on {name}'s tail: +{ship.pursuit_turns} to hit."), task.ship)


def _pursuer(board: CepheusBoard, index: int) -> int | None:
    return next(iter(board.pursuers(index)), None)


def _break_barred(board: CepheusBoard, task: Task) -> str | None:
    return "it is not pursued" if _pursuer(board, task.ship) is None else _helm_barred(board, task)


def _break_odds(board: CepheusBoard, task: Task) -> Opposed | Check:
    return _against(board, task, _pursuer(board, task.ship))


def _break_pursuit(table: CepheusTable, task: Task) -> None:
    board = table.board
    pursuer = _pursuer(table.board, task.ship)
    if pursuer is not None and succeeds(table, task, _break_odds(board, task), "break the pursuit"):
        board.ships[pursuer].pursuing = None
        table.tell(
            events.Action(f"{board.ships[task.ship].name} shakes off {board.ships[pursuer].name}."), task.ship, pursuer
        )


def _ram_barred(board: CepheusBoard, task: Task) -> str | None:
    if band_to(board, task) > CLOSE:
        return "it needs close or adjacent range"
    faster = board.ships[task.ship].speed > foe(board, task).speed
    return _helm_barred(board, task) or (None if faster else f"it needs a speed above {foe(board, task).speed}")


def _ram_odds(board: CepheusBoard, task: Task) -> Opposed | Check:
    return _against(board, task, task.target)


def _ram(table: CepheusTable, task: Task) -> None:
    assert task.target is not None
    ship = table.board.ships[task.ship]
    enemy = foe(table.board, task)
    table.board.break_the_peace(task.ship, task.target)
    if succeeds(table, task, _ram_odds(table.board, task), f"ram {enemy.name}"):
        roll = table.roll(task.ship, ship.speed - enemy.speed, "the ramming damage")
        table.tell(events.Shot(f"{ship.name} rams {enemy.name}.", roll), task.ship, task.target)
        for index, other in ((task.target, ship), (task.ship, enemy)):
            struck = table.board.ships[index]
            reasons = f"rolled {roll.total}", *what_stopped_it(roll.total, {"armour": struck.armour})
            cause = Cause(f"a collision with {other.name}", reasons, max(0, roll.total - struck.armour), "through")
            text = cause.after(f"{cause.damage} damage gets through to {struck.name}")
            table.tell(events.Damage(text, cause=cause), index)
            land(table, Blow(task.ship, index, roll.total - struck.armour))


def _dock_barred(board: CepheusBoard, task: Task) -> str | None:
    if band_to(board, task) != ADJACENT:
        return "it needs adjacent range"
    return _helm_barred(board, task) or (None if foe(board, task).docked is None else "the target is docked")


def _dock_odds(board: CepheusBoard, task: Task) -> Opposed | Check:
    return _against(board, task, task.target, {"resisted": DIFFICULT})


def _dock(table: CepheusTable, task: Task) -> None:
    assert task.target is not None
    ship = table.board.ships[task.ship]
    enemy = foe(table.board, task)
    if succeeds(table, task, _dock_odds(table.board, task), f"dock with {enemy.name}"):
        ship.docked = task.target
        enemy.docked = task.ship
        table.tell(events.Action(f"{ship.name} docks with {enemy.name}.", callout="Docked"), task.ship, task.target)


def _undock_barred(board: CepheusBoard, task: Task) -> str | None:
    ship = board.ships[task.ship]
    if ship.docked is None:
        return "it is not docked"
    return None if ship.can_fly else "it cannot fly"


def _undock_odds(board: CepheusBoard, task: Task) -> Opposed | Check:
    return _against(board, task, board.ships[task.ship].docked)


def _undock(table: CepheusTable, task: Task) -> None:
    ship = table.board.ships[task.ship]
    if (other := ship.docked) is not None and succeeds(table, task, _undock_odds(table.board, task), "undock"):
        ship.docked = table.board.ships[other].docked = None
        table.tell(events.Action(f"{ship.name} breaks away."), task.ship, other)


def clear_space(board: CepheusBoard, task: Task) -> str | None:
    """Why the pilot need not avoid a collision."""
    at_risk = (
        board.hazard != "none"
        and board.ships[task.ship].speed
        and any(board.band(task.ship, enemy) in (CLOSE, SHORT) for enemy in board.enemies(task.ship))
    )
    return None if at_risk else "there is nothing to hit"


def _avoid_check(board: CepheusBoard, task: Task) -> Check | None:
    """The roll to avoid a hazard, or None if the ship cannot be steered."""
    ship = board.ships[task.ship]
    if not (ship.can_fly and task.hand):
        return None
    dms = {board.hazard: HAZARD_DMS[board.hazard], "speed": DIFFICULT if ship.speed >= HEADLONG else 0}
    return task_check(board, task, "pilot", "piloting", dms)


def _avoid(table: CepheusTable, task: Task) -> None:
    board = table.board
    ship = table.board.ships[task.ship]
    odds = _avoid_check(board, task)
    if odds is None:
        reason = _helm_barred(board, task) or "nobody is at the helm"
        table.tell(events.Action(f"{ship.name} cannot avoid the {board.hazard}: {reason}."), task.ship)
    elif succeeds(table, task, odds, f"avoid the {board.hazard}"):
        return
    roll = table.roll(task.ship, ship.speed, "the collision", {"armour": -ship.armour})
    cause = Cause(f"a crash into the {board.hazard}", reasons_for_a_roll(roll), max(0, roll.total), "through")
    text = cause.after(f"{ship.name} collides, and {cause.damage} damage gets through")
    table.tell(events.Damage(text, roll, callout="Collision", cause=cause), task.ship)
    land(table, Blow(task.ship, task.ship, roll.total))


SPEED = {Verb.SPEED: ActionRule(None, _speed_barred, _set_speed)}
PILOT = {
    Verb.AVOID_COLLISION: ActionRule("pilot", clear_space, _avoid, _avoid_check),
    Verb.EVADE: ActionRule("pilot", _helm_barred, _evade, _piloting, carries_over=True),
    Verb.LINE_UP: ActionRule("pilot", _helm_barred, _line_up, _piloting, carries_over=True),
    Verb.PURSUE: ActionRule("pilot", _pursue_barred, _pursue, _pursue_odds, targeted=True, carries_over=True),
    Verb.BREAK_PURSUIT: ActionRule("pilot", _break_barred, _break_pursuit, _break_odds, carries_over=True),
    Verb.RAM: ActionRule("pilot", _ram_barred, _ram, _ram_odds, targeted=True),
    Verb.DOCK: ActionRule("pilot", _dock_barred, _dock, _dock_odds, targeted=True, carries_over=True),
    Verb.UNDOCK: ActionRule("pilot", _undock_barred, _undock, _undock_odds, carries_over=True),
}
