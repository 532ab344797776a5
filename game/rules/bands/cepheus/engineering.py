"""Repairs, carried craft and changes of post."""

from collections import Counter
from typing import get_args
from unicodedata import normalize

from msgspec.structs import replace

from game.engine import events
from game.engine.board import Status
from game.engine.checks import Check, Margin
from game.engine.scenario import MOST_SHIPS
from game.people.skills import Post
from game.rules.bands.cepheus.board import CepheusBoard, CepheusTable
from game.rules.bands.cepheus.crew import CrewMember
from game.rules.bands.cepheus.orders import Verb
from game.rules.bands.cepheus.scenario import CepheusEntry
from game.rules.bands.cepheus.sheet import DESTROYED, DISABLED, CepheusShip, Stowed
from game.rules.bands.cepheus.tasks import EXCEPTIONAL, ActionRule, Task, attempt, task_check
from game.words import plural, sentence_case

_URGENCY = ("bridge", "sensors", "power plant", "m-drive", "j-drive", "fuel", "hold")
_MENDING_EFFECTS = (0, 1, EXCEPTIONAL)  # a repair mends a hit for each that it reaches
LAUNCH_TURNS = 2
TUBE = 10  # the craft that a launch tube puts out in a turn
POSTS: dict[str, Post] = {post: post for post in get_args(Post)}


def mount_job(mount: int) -> str:
    """A mount, as an order to repair it names it."""
    return f"mount {mount + 1}"


def repairable(ship: CepheusShip) -> dict[str, int]:
    """The hits on each thing that can be mended, the worst first."""
    if not (ship.hits or any(ship.mount_hits)):
        return {}
    jobs = {}
    for name in _URGENCY:
        if (hits := ship.hits.get(name)) and (ship.level(name) < DESTROYED or name == "m-drive"):
            jobs[name] = hits
    for mount, hits in enumerate(ship.mount_hits):
        if 0 < hits < DESTROYED:
            jobs[mount_job(mount)] = hits
    return dict(sorted(jobs.items(), key=lambda job: job[1] < DISABLED)) if len(jobs) > 1 else jobs


def hits_mended(effect: int) -> int:
    return sum(effect >= needed for needed in _MENDING_EFFECTS)


def _repair_barred(board: CepheusBoard, task: Task) -> str | None:
    jobs = repairable(board.ships[task.ship])
    if not jobs:
        return "nothing can be repaired"
    return None if task.detail in ("", *jobs) else f"it can repair {', '.join(jobs)}"


def _repair_check(board: CepheusBoard, task: Task) -> Check:
    return task_check(board, task, "engineer", "mechanics", {"repair drones": task.aid})


def _repair(table: CepheusTable, task: Task) -> None:
    ship = table.board.ships[task.ship]
    roll = attempt(table, task.ship, _repair_check(table.board, task), margin=Margin.OF_A_SUCCESS)
    jobs = repairable(ship)
    job = task.detail or next(iter(jobs), "")
    if job not in jobs:  # the referee has changed it while the dice were waited for
        table.tell(events.Repair(f"{ship.name} finds nothing to repair.", roll), task.ship)
        return
    mended = min(jobs[job], hits_mended(roll.margin))
    mount = next((each for each in range(len(ship.mount_hits)) if mount_job(each) == job), None)
    if mount is None:
        ship.hits[job] -= mended
    else:
        ship.mount_hits[mount] -= mended
    if not ship.hits.get("fuel"):
        ship.leak = 0
    if not table.logged:
        return
    name = job if mount is None else ship.mount_name(mount)
    done = "repaired" if mended == jobs[job] else "patched up"
    callout = f"{sentence_case(name)} {done}" if mended else ""
    outcome = f"repairs {plural(mended, 'hit')} on" if mended else "fails to repair"
    table.tell(
        events.Repair(f"{ship.name} {outcome} its {name}.", roll, callout=callout, part=name, outcome=done), task.ship
    )


def carried(ship: CepheusShip, words: str) -> str | None:
    """The class of a craft aboard that these words name. With no words, the first."""
    aboard = (name for name, count in ship.craft.items() if count)
    return next((name for name in aboard if not words or _letters(words) == _letters(name)), None)


def _letters(name: str) -> str:
    """A name's letters and digits alone, so that "ship's boat" names the class ships-boat."""
    return "".join(filter(str.isalnum, normalize("NFC", name).lower()))


def _launch_barred(board: CepheusBoard, task: Task) -> str | None:
    return None if carried(board.ships[task.ship], task.detail) else "no such craft is aboard"


def _launch(table: CepheusTable, task: Task) -> None:
    ship = table.board.ships[task.ship]
    name = carried(ship, task.detail) or ""
    tube = "launch tube" in ship.design.fittings
    count = min(ship.craft[name], TUBE if tube else 1)
    turn = table.board.turn + (1 if tube else LAUNCH_TURNS)
    ship.craft[name] -= count
    ship.launching = [*ship.launching, *[(name, turn)] * count]
    table.tell(
        events.Action(f"{ship.name} readies {count} {table.classes[name].title.lower()} for turn {turn}."), task.ship
    )


def never_launched(ship: CepheusShip) -> Counter[str]:
    """The craft aboard that have yet to fly, by class."""
    aboard = Counter(ship.craft) + Counter(name for name, _ in ship.launching)
    return aboard - Counter(each.ship_class for each in ship.stowed)


def _set_free(table: CepheusTable, index: int, name: str) -> int | None:
    """Put a craft of a class on the track: a fresh one, or else one that was recovered. None if the track is full."""
    board = table.board
    ship = table.board.ships[index]
    if never_launched(ship)[name] and board.has_room:
        number = len(board.ships)
        design = table.classes[name]
        entry = CepheusEntry(name=board.next_name(design), ship_class=name, skill=ship.skill)
        board.add(ship.side, entry, design)
    elif stowed := next((each for each in ship.stowed if each.ship_class == name), None):
        ship.stowed = [each for each in ship.stowed if each != stowed]
        number = stowed.ship
    else:
        return None
    craft = board.ships[number]
    craft.status = Status.FIGHTING
    craft.space = ship.space
    craft.speed = ship.speed
    craft.fleet_tactics = ship.fleet_tactics
    return number


def release_craft(table: CepheusTable, index: int) -> list[int]:
    """Put the craft that are due on the track, and return them."""
    board = table.board
    ship = table.board.ships[index]
    released = []
    for name, turn in [each for each in ship.launching if each[1] <= board.turn]:
        number = _set_free(table, index, name)
        ship.launching = list(ship.launching)
        ship.launching.remove((name, turn))
        if number is None:
            ship.craft[name] += 1
            table.tell(events.Action(f"{ship.name} cannot launch: a battle has at most {MOST_SHIPS} ships."), index)
        else:
            released.append(number)
            table.tell(events.Arrival(f"{ship.name} launches {board.ships[number].name}."), number, index)
    return released


def _berth_for(board: CepheusBoard, index: int, other: int) -> str | None:
    """The smallest empty berth that a craft fits. A berth holds one craft, no larger than the class it is for."""
    ship = board.ships[index]
    tons = board.ships[other].design.tons
    empty = Counter(ship.design.craft) - never_launched(ship) - Counter(each.berth for each in ship.stowed)
    fitting = (name for name in empty if board.berth_tons.get(name, 0) >= tons)
    return min(fitting, key=board.berth_tons.__getitem__, default=None)


def _alongside(board: CepheusBoard, task: Task) -> list[int]:
    """The friends at Adjacent range that are free to come aboard, or the one of them that the order names."""
    near = (other for other in board.in_the_fight() if other != task.ship and not board.gap(task.ship, other))
    return [
        other
        for other in near
        if board.ships[other].side == board.ships[task.ship].side
        and board.ships[other].docked is None
        and task.craft in (None, other)
    ]


def _recover_barred(board: CepheusBoard, task: Task) -> str | None:
    if not (near := _alongside(board, task)):
        return "it needs a friendly craft adjacent"
    return None if any(_berth_for(board, task.ship, other) for other in near) else "no empty berth is large enough"


def _recover(table: CepheusTable, task: Task) -> None:
    board = table.board
    ship = table.board.ships[task.ship]
    berths = {other: berth for other in _alongside(board, task) if (berth := _berth_for(board, task.ship, other))}
    number = min(berths, key=lambda other: board.ships[other].health)
    craft = board.ships[number]
    name = next((name for name, design in table.classes.items() if design == craft.design), berths[number])
    ship.stowed = [*ship.stowed, Stowed(number, name, berths[number])]
    ship.craft[name] = ship.craft.get(name, 0) + 1
    craft.status = Status.STOWED
    craft.wanted_range = None
    craft.evading = 0
    table.tell(events.Action(f"{ship.name} takes {craft.name} aboard."), task.ship, number)


def _post_barred(board: CepheusBoard, task: Task) -> str | None:
    ship = board.ships[task.ship]
    post = task.detail
    if task.person not in ship.at_post(*POSTS.values()) or post not in POSTS:
        return f"give an able crew member's number, then one of {', '.join(POSTS)}"
    return "there is a pilot already" if post == "pilot" and ship.at_post("pilot") else None


def crew_after(ship: CepheusShip, task: Task) -> list[CrewMember]:
    """The crew after a change of post. A gunner takes the first working mount that nobody else serves."""
    assert task.person is not None
    number = task.person
    post = task.detail
    crew = list(ship.crew)
    served = {crew[each].mount for each in ship.at_post("gunner") if each != number}
    mount = next((mount for mount in ship.working_mounts() if mount not in served), None)
    crew[number] = replace(crew[number], post=POSTS[post], mount=mount if post == "gunner" else None)
    return crew


def _change_post(table: CepheusTable, task: Task) -> None:
    ship = table.board.ships[task.ship]
    ship.crew = crew_after(ship, task)
    assert task.person is not None
    person = ship.crew[task.person]
    table.tell(events.Action(f"{person.name} of {ship.name} takes the {person.post} post."), task.ship)


CHANGE_POST = {Verb.POST: ActionRule(None, _post_barred, _change_post)}
REPAIR = {Verb.REPAIR: ActionRule("engineer", _repair_barred, _repair, _repair_check, carries_over=True)}
HANGAR = {
    Verb.LAUNCH: ActionRule(None, _launch_barred, _launch, carries_over=True),
    Verb.RECOVER: ActionRule(None, _recover_barred, _recover),
}
