"""The captain's and the sensor operator's actions."""

from game.engine import events
from game.engine.checks import Check, Margin
from game.people.person import EDU
from game.people.skills import Post
from game.rules.bands.cepheus.board import CepheusBoard, CepheusTable, Salvo
from game.rules.bands.cepheus.classes import ELECTRONICS
from game.rules.bands.cepheus.orders import Verb
from game.rules.bands.cepheus.tasks import (
    DIFFICULT,
    EASY,
    ROUTINE,
    ActionRule,
    Opposed,
    Task,
    attempt,
    check,
    contest,
    degree,
    foe,
    hand_for,
    opposed,
    succeeds,
    task_check,
)

STEALTH = -4
STATIONS: dict[str, Post] = {post: post for post in ("gunner", "pilot", "navigator", "sensors", "engineer", "security")}


def _leadership(board: CepheusBoard, task: Task) -> Check:
    return task_check(board, task, "captain", "leadership")


def station_called(word: str) -> Post | None:
    """The post that a word names, in the singular or the plural."""
    return next((post for post in STATIONS.values() if post.removesuffix("s") == word.removesuffix("s")), None)


def _coordinate_barred(board: CepheusBoard, task: Task) -> str | None:
    if task.detail and task.detail not in STATIONS:
        return f"the points can go to one of {', '.join(STATIONS)}"
    return None if len(board.ships[task.ship].crew) > 1 else "there is no crew to coordinate"


def _coordinate(table: CepheusTable, task: Task) -> None:
    ship = table.board.ships[task.ship]
    roll = attempt(table, task.ship, _leadership(table.board, task), margin=Margin.OF_A_SUCCESS)
    ship.pool = max(1, roll.margin)
    ship.pool_for = STATIONS[task.detail or "gunner"]
    if not table.logged:
        return
    text = f"{ship.name}'s captain coordinates the crew: +{ship.pool} for the {ship.pool_for} post"
    text += "." if roll.success else ", which even a failure gives."
    table.tell(events.Action(text, roll), task.ship)


def _rally(table: CepheusTable, task: Task) -> None:
    ship = table.board.ships[task.ship]
    roll = attempt(table, task.ship, _leadership(table.board, task), margin=Margin.OF_A_SUCCESS)
    ship.rallied = max(0, roll.margin)
    table.tell(
        events.Action(f"{ship.name}'s captain rallies the crew: +{ship.rallied} initiative next turn.", roll), task.ship
    )


def _sensors_barred(board: CepheusBoard, task: Task) -> str | None:
    ship = board.ships[task.ship]
    if not ship.commanded:
        return "the bridge is out"
    return None if ship.can_sense else "the sensors are out"


def _comms(board: CepheusBoard, task: Task, dms: dict[str, int], leans_on: int | None = None) -> Check:
    return task_check(board, task, "sensors", "comms", board.ships[task.ship].sensor_dms | dms, leans_on)


def _lock_barred(board: CepheusBoard, task: Task) -> str | None:
    return _sensors_barred(board, task) or (
        "the ship is jammed" if board.ships[task.ship].jammed_by is not None else None
    )


def _lock_check(board: CepheusBoard, task: Task) -> Check:
    design = foe(board, task).design
    dms = {
        "their electronics": -max(0, ELECTRONICS[design.electronics]),
        "stealth": STEALTH if "stealth" in design.fittings else 0,
    }
    return _comms(board, task, dms, EDU)


def _lock(table: CepheusTable, task: Task) -> None:
    assert task.target is not None
    ship = table.board.ships[task.ship]
    roll = attempt(table, task.ship, _lock_check(table.board, task), margin=Margin.OF_A_SUCCESS)
    ship.locks = [*ship.locks, (task.target, degree(roll))]
    if not table.logged:
        return
    name = foe(table.board, task).name
    outcome = f"locks on to {name}: +{degree(roll)} to hit" if roll.success else f"fails to lock on to {name}"
    table.tell(events.Action(f"{ship.name} {outcome}.", roll), task.ship)


def _jammers_barred(board: CepheusBoard, task: Task) -> str | None:
    fitted = ELECTRONICS[board.ships[task.ship].design.electronics] >= 0
    return _sensors_barred(board, task) if fitted else "it has no jammers"


def _jamming(board: CepheusBoard, task: Task, other: int, dms: dict[str, int]) -> Opposed:
    return opposed(
        board, task, other, "sensors", "comms", board.ships[task.ship].sensor_dms | dms, board.ships[other].sensor_dms
    )


def _jam_odds(board: CepheusBoard, task: Task) -> Opposed | Check:
    """The roll to jam. It is unopposed if the target cannot use its sensors."""
    assert task.target is not None
    return _jamming(board, task, task.target, {}) if foe(board, task).can_sense else _comms(board, task, {})


def _jam(table: CepheusTable, task: Task) -> None:
    assert task.target is not None
    enemy = foe(table.board, task)
    if succeeds(table, task, _jam_odds(table.board, task), f"jam {enemy.name}"):
        enemy.jammed_by = task.ship
        enemy.locks = []
        table.tell(events.Action(f"{enemy.name} is jammed.", callout="Jammed"), task.target)


def _smart_salvos(board: CepheusBoard, index: int) -> list[Salvo]:
    return sorted(
        (each for each in board.salvos if each.target == index and each.kind == "smart"), key=lambda each: each.arrives
    )


def _decoy_barred(board: CepheusBoard, task: Task) -> str | None:
    return _jammers_barred(board, task) or (None if _smart_salvos(board, task.ship) else "no smart missile is coming")


def _decoy_check(board: CepheusBoard, task: Task, stopped: int = 0) -> Check:
    return _comms(board, task, {"difficult": DIFFICULT, "further missiles": -stopped})


def _decoy(table: CepheusTable, task: Task) -> None:
    board = table.board
    stopped = 0
    while salvos := _smart_salvos(board, task.ship):
        roll = attempt(table, task.ship, _decoy_check(board, task, stopped))
        if roll.success:
            stopped += 1
            salvos[0].count -= 1
        board.salvos = [salvo for salvo in board.salvos if salvo.count]
        text = f"{board.ships[task.ship].name} {'jams' if roll.success else 'fails to jam'} a smart missile."
        table.tell(events.Action(text, roll, callout="Missile jammed" if roll.success else ""), task.ship)
        if not roll.success:
            return


def _intercept_barred(board: CepheusBoard, task: Task) -> str | None:
    talking = sum(ship.fighting and ship.side == foe(board, task).side for ship in board.ships) > 1
    return _sensors_barred(board, task) or (None if talking else "the target has nobody to talk to")


def _intercept_check(board: CepheusBoard, task: Task) -> Check:
    return _comms(board, task, {"difficult": DIFFICULT})


def _intercept(table: CepheusTable, task: Task) -> None:
    ship = table.board.ships[task.ship]
    name = foe(table.board, task).name
    roll = attempt(table, task.ship, _intercept_check(table.board, task))
    table.tell(
        events.Action(f"{ship.name} {'reads' if roll.success else 'fails to read'} {name}'s comms.", roll), task.ship
    )
    if roll.success:
        captain = hand_for(ship, "captain", "tactics")
        roll = table.attempt(task.ship, check(ship, captain, "tactics", "tactics", {"easy": EASY}))
        ship.insight = task.target if roll.success else ship.insight
        outcome = f"gains +4 on the next attack on {name}" if roll.success else "makes nothing of them"
        table.tell(events.Action(f"{ship.name}'s captain {outcome}.", roll), task.ship)


def _restore_barred(board: CepheusBoard, task: Task) -> str | None:
    return _sensors_barred(board, task) or (
        "the ship is not jammed" if board.ships[task.ship].jammed_by is None else None
    )


def _restore_odds(board: CepheusBoard, task: Task) -> Opposed:
    return _jamming(board, task, board.ships[task.ship].jammed_by or 0, {"routine": ROUTINE})


def _restore(table: CepheusTable, task: Task) -> None:
    ship = table.board.ships[task.ship]
    won, _ = contest(table, task.ship, _restore_odds(table.board, task), "restore its comms")
    ship.jammed_by = None if won else ship.jammed_by
    table.tell(events.Action(f"{ship.name} {'breaks through the jamming' if won else 'stays jammed'}."), task.ship)


CAPTAIN = {
    Verb.COORDINATE: ActionRule("captain", _coordinate_barred, _coordinate, _leadership, carries_over=True),
    Verb.RALLY: ActionRule("captain", lambda board, task: None, _rally, _leadership, carries_over=True),
}
SENSORS = {
    Verb.RESTORE_COMMS: ActionRule("sensors", _restore_barred, _restore, _restore_odds),
    Verb.LOCK: ActionRule("sensors", _lock_barred, _lock, _lock_check, targeted=True, carries_over=True),
    Verb.JAM_MISSILES: ActionRule("sensors", _decoy_barred, _decoy, _decoy_check, carries_over=True),
    Verb.JAM: ActionRule("sensors", _jammers_barred, _jam, _jam_odds, targeted=True, carries_over=True),
    Verb.INTERCEPT: ActionRule(
        "sensors", _intercept_barred, _intercept, _intercept_check, targeted=True, carries_over=True
    ),
}
