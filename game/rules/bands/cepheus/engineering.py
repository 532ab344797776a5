"""Repairs, carried craft and changes of post."""

from typing import get_args

from game.engine import events
from game.engine.board import Status
from game.engine.checks import Check
from game.engine.scenario import MOST_SHIPS
from game.rules.bands.cepheus.board import CepheusBoard, CepheusTable
from game.rules.bands.cepheus.crew import Post
from game.rules.bands.cepheus.scenario import CepheusEntry
from game.rules.bands.cepheus.sheet import DESTROYED, CepheusShip
from game.rules.bands.cepheus.tasks import EXCEPTIONAL, Action, Task, attempt, task_check

_URGENCY = ("bridge", "sensors", "power plant", "m-drive", "j-drive", "fuel")
LAUNCH_TURNS, TUBE = 2, 10
POSTS: dict[str, Post] = {post: post for post in get_args(Post)}


def repairable(ship: CepheusShip) -> dict[str, int]:
    """The hits on each thing that can be mended, the worst first."""
    jobs = {name: ship.hits.get(name, 0) for name in _URGENCY if ship.level(name) < DESTROYED or name == "m-drive"}
    jobs |= {f"mount {number + 1}": hits for number, hits in enumerate(ship.mount_hits) if hits < DESTROYED}
    return dict(sorted(((name, hits) for name, hits in jobs.items() if hits), key=lambda job: -min(job[1], 2)))


def _repair_barred(board: CepheusBoard, task: Task) -> str | None:
    jobs = repairable(board.ships[task.ship])
    if not jobs:
        return "nothing can be repaired"
    return None if task.detail in ("", *jobs) else f"it can repair {', '.join(jobs)}"


def _repair_check(board: CepheusBoard, task: Task) -> Check:
    return task_check(board, task, "engineer", "mechanics")


def _repair(table: CepheusTable, task: Task) -> None:
    ship, roll = table.board.ships[task.ship], attempt(table, task.ship, _repair_check(table.board, task))
    jobs = repairable(ship)
    job = task.detail or next(iter(jobs))
    mended, name = min(jobs[job], roll.success + (roll.margin >= 1) + (roll.margin >= EXCEPTIONAL)), job
    if job.startswith("mount"):
        ship.mount_hits[number := int(job.split()[1]) - 1] -= mended
        name = ship.mount_name(number)
    else:
        ship.hits[job] -= mended
    ship.leak *= bool(ship.hits.get("fuel"))
    outcome = f"repairs {mended} hit{'s' * (mended > 1)} on" if mended else "fails to repair"
    table.tell(events.Repair(f"{ship.name} {outcome} its {name}.", roll), task.ship)


def _carried(ship: CepheusShip, task: Task) -> str | None:
    return next((name for name, count in ship.craft.items() if count and task.detail in ("", name.lower())), None)


def _launch_barred(board: CepheusBoard, task: Task) -> str | None:
    return None if _carried(board.ships[task.ship], task) else "no such craft is aboard"


def _launch(table: CepheusTable, task: Task) -> None:
    ship = table.board.ships[task.ship]
    name, tube = _carried(ship, task) or "", "launch tube" in ship.design.fittings
    count, turn = min(ship.craft[name], TUBE if tube else 1), table.board.turn + (1 if tube else LAUNCH_TURNS)
    ship.craft[name] -= count
    ship.launching = [*ship.launching, *[(name, turn)] * count]
    table.tell(
        events.Action(f"{ship.name} readies {count} {table.classes[name].title.lower()} for turn {turn}."), task.ship
    )


def release_craft(table: CepheusTable, index: int) -> list[int]:
    """Put the craft that are due on the track, and return them."""
    board, ship, first = table.board, table.board.ships[index], len(table.board.ships)
    for name, turn in ship.launching:
        if turn <= board.turn and len(board.ships) < MOST_SHIPS:
            design = table.classes[name]
            entry = CepheusEntry(
                name=f"{design.title} {len(board.ships) + 1}", ship_class=name, position=ship.space, speed=ship.speed
            )
            board.add(ship.side, entry, design)
            table.tell(events.Arrival(f"{ship.name} launches {entry.name}."), len(board.ships) - 1)
    ship.launching = [(name, turn) for name, turn in ship.launching if turn > board.turn]
    return list(range(first, len(board.ships)))


def recoverable(board: CepheusBoard, index: int) -> list[int]:
    ship = board.ships[index]
    room = sum(ship.design.craft.values()) > sum(ship.craft.values()) + len(ship.launching)
    near = (other for other in board.in_the_fight() if room and other != index and not board.gap(index, other))
    return [other for other in near if board.ships[other].side == ship.side and board.ships[other].design.tons < 100]


def _recover_barred(board: CepheusBoard, task: Task) -> str | None:
    return None if recoverable(board, task.ship) else "it needs an empty berth and a friendly small craft adjacent"


def _recover(table: CepheusTable, task: Task) -> None:
    board = table.board
    craft = min(recoverable(board, task.ship), key=lambda other: board.ships[other].health)
    board.ships[craft].status = Status.REMOVED
    board.ships[craft].departure = "recovered"
    table.tell(
        events.Action(f"{board.ships[task.ship].name} takes {board.ships[craft].name} aboard."), task.ship, craft
    )


def _post_barred(board: CepheusBoard, task: Task) -> str | None:
    ship, (number, _, post) = board.ships[task.ship], task.detail.partition(" ")
    if number not in (str(each + 1) for each in ship.at_post(*POSTS.values())) or post not in POSTS:
        return f"give an able crew member's number, then one of {', '.join(POSTS)}"
    return "there is a pilot already" if post == "pilot" and ship.at_post("pilot") else None


def _change_post(table: CepheusTable, task: Task) -> None:
    ship, (number, _, post) = table.board.ships[task.ship], task.detail.partition(" ")
    person, served = ship.crew[int(number) - 1], {ship.crew[each].mount for each in ship.at_post("gunner")}
    person.post = POSTS[post]
    person.mount = (
        next((mount for mount in ship.working_mounts() if mount not in served), None) if post == "gunner" else None
    )
    table.tell(events.Action(f"{person.name} of {ship.name} takes the {post} post."), task.ship)


CHANGE_POST = {"post": Action(None, _post_barred, _change_post)}
REPAIR = {"repair": Action("engineer", _repair_barred, _repair, _repair_check, carries_over=True)}
HANGAR = {
    "launch": Action(None, _launch_barred, _launch, carries_over=True),
    "recover": Action(None, _recover_barred, _recover),
}
