"""Shares a turn's tasks among the crew and the software."""

from collections.abc import Callable

from game.people.skills import SKILL_AT, Post
from game.rules.bands.cepheus import helm, navigation
from game.rules.bands.cepheus.actions import ACTIONS, as_it_will_be, in_order_of_play
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.orders import Verb
from game.rules.bands.cepheus.sheet import CepheusShip
from game.rules.bands.cepheus.tasks import COMPUTER, Hand, Job, Task, assign, gunnery_skill

_SOFTWARE = Hand(COMPUTER)
_NEEDS_NOBODY: dict[Verb, Callable[[CepheusBoard, Task], object]] = {
    Verb.AVOID_COLLISION: lambda board, task: not board.ships[task.ship].can_fly,
    Verb.RANGE: lambda board, task: not navigation.way_wanted(board, task) or navigation.held(board, task),
}
"""A ship that cannot be steered does not occupy its pilot, and keeping a range costs the navigator nothing."""


def _job(ship: CepheusShip, task: Task, post: Post) -> Job:
    if task.mount is not None:
        return Job(post, gunnery_skill(ship, task.mount) if task.action is Verb.FIRE else None, task.mount)
    return Job(post, "engineering" if task.action is Verb.JUMP else SKILL_AT[post])


def _drones(ship: CepheusShip, index: int, tasks: list[Task]) -> list[Task]:
    """Auto-Repair makes repairs of its own, or by standing order adds them to the crew's first as aid."""
    count = ship.design.software.auto_repair
    if not count:
        return []
    repairs = [task for task in tasks if task.action is Verb.REPAIR]
    if repairs and ship.standing.drones == "aid":
        repairs[0].aid = count
        return []
    return [Task(Verb.REPAIR, index, hand=Hand(COMPUTER, computer_skill=1), automatic=True) for _ in range(count)]


def staff(board: CepheusBoard, index: int, tasks: list[Task]) -> list[Task]:
    """Add what is compulsory or automatic, and give each task to someone. A task that nobody can do is left out."""
    board = as_it_will_be(board, tasks)
    ship = board.ships[index]
    avoid = Task(Verb.AVOID_COLLISION, index, automatic=True)
    if not helm.clear_space(board, avoid):
        tasks = in_order_of_play([*(task for task in tasks if task.action is not avoid.action), avoid])
    manned = []
    jobs = []
    for task in tasks:
        post = ACTIONS[task.action].post
        if post and not (task.action in _NEEDS_NOBODY and _NEEDS_NOBODY[task.action](board, task)):
            manned.append(task)
            jobs.append(_job(ship, task, post))
    to_come: dict[Post, int] = {}
    for task, job, hand in reversed(list(zip(manned, jobs, assign(ship, jobs), strict=True))):
        task.hand = hand
        task.sharing = to_come[job.post] = to_come.get(job.post, 0) + 1
    if undone := [task for task in manned if not (task.hand or task.automatic)]:
        tasks = [task for task in tasks if task not in undone]
    return tasks + _drones(ship, index, tasks)


def take_up(ship: CepheusShip, tasks: list[Task]) -> None:
    """End what the staffed tasks do not keep up, and set aside the Fire Control that no unmanned mount needs."""
    if ship.pursuing is not None and all((task.action, task.target) != (Verb.PURSUE, ship.pursuing) for task in tasks):
        ship.pursuing = None
    if Verb.RANGE not in [task.action for task in tasks]:
        ship.wanted_range = None
    ship.fire_control = ship.design.software.fire_control
    if ship.fire_control:
        ship.fire_control -= sum(task.hand == _SOFTWARE and task.action is Verb.FIRE for task in tasks)
