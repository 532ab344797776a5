"""The rule for each action, and the tasks that a turn's orders come to."""

from functools import reduce

from msgspec.structs import replace

from game.errors import IllegalOrder
from game.rules.bands.cepheus import boarding, command, engineering, gunnery, helm, navigation
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.orders import FIRE, CrewOrders, Part, Verb
from game.rules.bands.cepheus.sheet import CepheusShip
from game.rules.bands.cepheus.tasks import ActionRule, Task

ACTIONS: dict[Verb, ActionRule] = (
    command.CAPTAIN | command.SENSORS | navigation.NAVIGATOR | navigation.JUMP | helm.SPEED | helm.PILOT
    | gunnery.GUNNERS | engineering.CHANGE_POST | engineering.REPAIR | engineering.HANGAR | boarding.SECURITY
)  # fmt: skip
MOST_POST_CHANGES = 20  # in a turn
_PLACE = {verb: number for number, verb in enumerate(Verb)}


def in_order_of_play(tasks: list[Task]) -> list[Task]:
    return sorted(tasks, key=lambda task: _PLACE[task.action]) if len(tasks) > 1 else tasks


def _enemy(board: CepheusBoard, index: int, target: int) -> int:
    if not board.is_prize(index, target):
        raise IllegalOrder(f"{board.ships[target].name} is not an enemy in the fight.")
    return target


def target_under(board: CepheusBoard, index: int, orders: CrewOrders) -> int | None:
    return board.target_of(index) if orders.target is None else _enemy(board, index, orders.target)


def _mounts_for(ship: CepheusShip, part: Part) -> list[int]:
    """The mounts that a part names, or else all that can do it."""
    firing = part.verb is Verb.FIRE
    mounts = list(part.mounts) or [each for each in ship.working_mounts() if firing or ship.to_reload(each)]
    if not mounts:
        raise IllegalOrder(f"{ship.name} has nothing to {'fire with' if firing else 'reload'}.")
    return mounts


def tasks_of_part(board: CepheusBoard, index: int, part: Part, target: int | None) -> list[Task]:
    """One task, or one for each mount."""
    ship = board.ships[index]
    rule = ACTIONS[part.verb]
    if not rule.targeted:
        target = None
    elif part.target is not None:
        target = _enemy(board, index, part.target)
    if rule.targeted and target is None and part.verb is not Verb.RANGE:
        raise IllegalOrder(f"{ship.name} has nothing to {part.verb}.")
    if rule.post == "gunner":
        return [Task(part.verb, index, target, mount) for mount in _mounts_for(ship, part)]
    return [Task(part.verb, index, target, detail=part.detail, speed=part.speed, person=part.person, craft=part.craft)]


def tasks_of(board: CepheusBoard, index: int, orders: CrewOrders) -> list[Task]:
    """The tasks that orders come to, in the order of play.

    Raises IllegalOrder if they lack a target or a mount. `check_tasks` finds any other fault.
    """
    target = target_under(board, index, orders)
    tasks: list[Task] = []
    for part in orders.parts:
        if part != FIRE:
            tasks += tasks_of_part(board, index, part, target)
    if FIRE in orders.parts:  # a bare 'fire' is for the mounts that are left
        busy = {task.mount for task in tasks}
        tasks += [task for task in tasks_of_part(board, index, FIRE, target) if task.mount not in busy]
    return in_order_of_play(tasks)


def why_not(board: CepheusBoard, index: int, orders: CrewOrders) -> str | None:
    try:
        check_tasks(board, index, tasks_of(board, index, orders))
    except IllegalOrder as refusal:
        return str(refusal)
    return None


def may_order(board: CepheusBoard, index: int, part: Part, target: int | None) -> bool:
    """Whether one part is legal by itself, against a target that is."""
    try:
        return not any(ACTIONS[part.verb].barred(board, task) for task in tasks_of_part(board, index, part, target))
    except IllegalOrder:
        return False


def check_tasks(board: CepheusBoard, index: int, tasks: list[Task]) -> None:
    """Raise IllegalOrder if any is barred, or is ordered too often."""
    seen: dict[object, int] = {}
    for task in tasks:
        key = (task.action, task.target) if task.mount is None else task.mount
        times = seen[key] = seen.get(key, 0) + 1
        if times > 1 and times > _most_in_a_turn(board.ships[index], task.action):
            raise IllegalOrder(
                "Each mount and each action may be ordered once a turn, and a repair once for each engineer."
            )
        if reason := ACTIONS[task.action].barred(board, task):
            raise IllegalOrder(f"{board.ships[index].name} cannot {task.action}: {reason}.")
        board = _after(board, task)


def _most_in_a_turn(ship: CepheusShip, verb: Verb) -> int:
    if verb is Verb.REPAIR:
        return len(ship.at_post("engineer"))
    return MOST_POST_CHANGES if verb is Verb.POST else 1


def as_it_will_be(board: CepheusBoard, tasks: list[Task]) -> CepheusBoard:
    """The board after legal changes of post and speed, which need no roll. The one given is left as it is."""
    return reduce(_after, [task for task in tasks if task.person is not None or task.speed is not None], board)


def _after(board: CepheusBoard, task: Task) -> CepheusBoard:
    if task.person is not None:
        ship = board.ships[task.ship]
        return board.with_ship(task.ship, replace(ship, crew=engineering.crew_after(ship, task)))
    if task.speed is not None:
        return board.with_ship(task.ship, replace(board.ships[task.ship], speed=task.speed))
    return board
