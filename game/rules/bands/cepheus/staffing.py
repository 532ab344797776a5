"""Shares a turn's tasks among the crew and the software."""

from game.people.skills import SKILL_AT, Post
from game.rules.bands.cepheus import helm, navigation
from game.rules.bands.cepheus.actions import ACTIONS, in_order_of_play
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.orders import Verb
from game.rules.bands.cepheus.sheet import CepheusShip
from game.rules.bands.cepheus.tasks import COMPUTER, Hand, Job, Task, assign, gunnery_skill


def _post_taken_up(board: CepheusBoard, task: Task) -> Post | None:
    """Keeping a range costs the navigator nothing, and a ship that cannot be steered does not occupy its pilot."""
    if task.action is Verb.AVOID_COLLISION and not board.ships[task.ship].can_fly:
        return None
    if task.action is Verb.RANGE and (not navigation.way_wanted(board, task) or navigation.held(board, task)):
        return None
    return ACTIONS[task.action].post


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
    """Add what is compulsory or automatic, and give each task to someone. A task that nobody can do is left out.

    The board is as it will be after the order's changes of post and speed.
    """
    ship = board.ships[index]
    avoid = Task(Verb.AVOID_COLLISION, index, automatic=True)
    if not helm.clear_space(board, avoid):
        tasks = in_order_of_play([*(task for task in tasks if task.action is not avoid.action), avoid])
    needs = [(task, _post_taken_up(board, task)) for task in tasks]
    manned = [(task, post) for task, post in needs if post]
    posts = [post for _, post in manned]
    hands = assign(ship, [_job(ship, task, post) for task, post in manned])
    for place, (task, post) in enumerate(manned):
        task.hand = hands[place]
        task.sharing = posts[place:].count(post)
    tasks = [task for task, post in needs if task.hand or task.automatic or not post]
    return tasks + _drones(ship, index, tasks)


def take_up(ship: CepheusShip, tasks: list[Task]) -> None:
    """End what the staffed tasks do not keep up, and set aside the Fire Control that no unmanned mount needs."""
    if not any(task.action is Verb.PURSUE and task.target == ship.pursuing for task in tasks):
        ship.pursuing = None
    if all(task.action is not Verb.RANGE for task in tasks):
        ship.wanted_range = None
    unmanned = sum(task.action is Verb.FIRE and task.hand == Hand(COMPUTER) for task in tasks)
    ship.fire_control = ship.design.software.fire_control - unmanned
