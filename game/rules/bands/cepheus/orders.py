"""A ship's orders for a turn: their text form, who carries each out, and the legal choices."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import overload

from msgspec.structs import replace

from game.errors import IllegalOrder, suggest
from game.rules.bands.cepheus import boarding, command, engineering, gunnery, helm, navigation
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.crew import Post
from game.rules.bands.cepheus.sheet import CepheusShip
from game.rules.bands.cepheus.tasks import COMPUTER, SKILL_AT, Action, Hand, Job, Task, assign, gunnery_skill

ACTIONS: dict[str, Action] = (
    engineering.CHANGE_POST | command.CAPTAIN | helm.SPEED | navigation.NAVIGATOR | helm.PILOT | command.SENSORS
    | gunnery.GUNNERS | engineering.REPAIR | boarding.SECURITY | engineering.HANGAR | navigation.JUMP
)  # fmt: skip
"""In the order in which a crew carries them out."""

_PLACE = {name: number for number, name in enumerate(ACTIONS)}
_WITH_DETAIL = ("post", "coordinate", "speed", "range", "repair", "launch", "recover")
_PART = re.compile(f"({'|'.join(sorted([*ACTIONS, 'target'], key=len, reverse=True))})(?: (.+))?")


def _naming(part: str) -> str:
    """The words at the end of a part that name a ship, if there are any."""
    if not (found := _PART.fullmatch(part)) or not found[2]:
        return ""
    if found[1] == "fire":
        return f" {found[2]}".partition(" at ")[2]
    names_a_ship = found[1] in ("target", "recover") or (ACTIONS[found[1]].targeted and found[1] != "range")
    return found[2] if names_a_ship else ""


def _ends_in_a_name(board: CepheusBoard, index: int, part: str) -> bool:
    """A number before a comma is always a ship's number, so the game's own orders mean the same whatever the names."""
    if part.startswith("launch "):
        return engineering.carried(board.ships[index], part.removeprefix("launch ")) is not None
    words = _naming(part)
    if not words or re.match(r"\d+ ?[,;]", words):
        return False
    try:
        board.find(words)
    except IllegalOrder:
        return False
    return True


def split_order(board: CepheusBoard, index: int, order: str) -> list[str]:
    """An order's parts. A comma or semicolon ends one, unless it is in the name of a ship or a craft."""
    names = [*(ship.name for ship in board.ships), *board.ships[index].craft]
    most = max(name.count(",") + name.count(";") for name in names)
    pieces, parts = re.findall("[^,;]*[,;]", order + ","), []
    while pieces:
        sizes = range(min(most + 1, len(pieces)), 1, -1)
        size = next((n for n in sizes if _ends_in_a_name(board, index, "".join(pieces[:n])[:-1].strip())), 1)
        parts.append("".join(pieces[:size])[:-1].strip())
        del pieces[:size]
    return [part for part in parts if part and part != "pass"]


def _enemy(board: CepheusBoard, index: int, words: str) -> int:
    if not board.is_prize(index, target := board.find(words)):
        raise IllegalOrder(f"{board.ships[target].name} is not an enemy in the fight.")
    return target


def _mounts(board: CepheusBoard, index: int, action: str, words: str) -> list[int]:
    """Those named by number, or all that can."""
    ship = board.ships[index]
    if not words:
        return [each for each in ship.working_mounts() if action == "fire" or ship.to_reload(each)]
    known = {str(number + 1): number for number in range(len(ship.mount_hits))}
    if not set(words.split()) <= set(known):
        raise IllegalOrder(f"{ship.name} has {len(known)} mounts: say '{action}', or '{action}' and their numbers.")
    return [known[word] for word in words.split()]


def read_part(board: CepheusBoard, index: int, part: str, target: int | None) -> list[Task]:
    """The tasks of one part of an order, such as 'evade' or 'fire 1 2 at 3'."""
    if not (found := _PART.fullmatch(part)) or found[1] == "target":
        raise IllegalOrder(f"'{part}' is not an action. {suggest(part, ACTIONS)}")
    name, rest, action = found[1], found[2] or "", ACTIONS[found[1]]
    mounts: Sequence[int | None] = [None]
    if action.post == "gunner":
        numbers, _, rest = f" {rest}".partition(" at ")
        mounts = _mounts(board, index, name, numbers.strip())
    if rest and name not in _WITH_DETAIL and not action.targeted:
        raise IllegalOrder(f"'{name}' takes nothing after it.")
    if rest and name == "recover":
        rest = str(board.find(rest) + 1)
    if rest and name not in _WITH_DETAIL:
        target, rest = _enemy(board, index, rest), ""
    if (action.targeted and target is None and name != "range") or not mounts:
        raise IllegalOrder(
            f"{board.ships[index].name} has nothing to {name}{' with' * (not mounts and name == 'fire')}."
        )
    return [Task(name, index, target if action.targeted else None, mount, rest) for mount in mounts]


def as_it_will_be(board: CepheusBoard, tasks: list[Task]) -> CepheusBoard:
    """The board after legal changes of post and speed, which need no roll. The one given is left as it is."""
    for task in tasks:
        ship = board.ships[task.ship]
        if task.action == "post":
            board = board.with_ship(task.ship, replace(ship, crew=engineering.crew_after(ship, task)))
        elif task.action == "speed":
            board = board.with_ship(task.ship, replace(ship, speed=int(task.detail)))
    return board


def read_order(board: CepheusBoard, index: int, order: str) -> tuple[int | None, list[Task]]:
    """The order's target, and its tasks in the order of play. Raises IllegalOrder."""
    parts = split_order(board, index, order)
    named = [part.removeprefix("target ") for part in parts if part.startswith("target ")]
    if not order.strip() or len(named) > 1:
        raise IllegalOrder("Give actions such as 'target 2, range short, evade, fire', or 'repeat', or 'pass'.")
    target = _enemy(board, index, named[0]) if named else board.target_of(index)
    tasks: list[Task] = []
    for part in sorted((part for part in parts if not part.startswith("target ")), key=lambda part: part == "fire"):
        busy = {task.mount for task in tasks if part == "fire"}  # a bare 'fire' is for the mounts that are left
        tasks += [task for task in read_part(board, index, part, target) if task.mount not in busy]
    tasks.sort(key=lambda task: _PLACE[task.action])
    _check_tasks(board, index, tasks)
    return target, tasks


def _check_tasks(board: CepheusBoard, index: int, tasks: list[Task]) -> None:
    seen: Counter[tuple[object, ...]] = Counter()
    for task in tasks:
        key = (task.action, task.target) if task.mount is None else (task.mount,)
        seen[key] += 1
        if seen[key] > 1 and seen[key] > _most_of(board.ships[index], task.action):
            raise IllegalOrder(
                "Each mount and each action may be ordered once a turn, and a repair once for each engineer."
            )
        if reason := ACTIONS[task.action].barred(board, task):
            raise IllegalOrder(f"{board.ships[index].name} cannot {task.action}: {reason}.")
        board = as_it_will_be(board, [task])


def _most_of(ship: CepheusShip, action: str) -> int:
    return {"repair": len(ship.at_post("engineer")), "post": 20}.get(action, 1)


def _takes_an_action(board: CepheusBoard, task: Task) -> bool:
    """Keeping a range costs the navigator nothing, and a ship that cannot be steered does not occupy its pilot."""
    if task.action == "avoid collision":
        return board.ships[task.ship].can_fly
    if task.action == "range":
        return bool(navigation.way_wanted(board, task)) and not navigation.held(board, task)
    return ACTIONS[task.action].post is not None


def _job(ship: CepheusShip, task: Task, post: Post) -> Job:
    if task.mount is not None:
        return Job(post, gunnery_skill(ship, task.mount) if task.action == "fire" else None, task.mount)
    return Job(post, "engineering" if task.action == "jump" else SKILL_AT[post])


def _drones(ship: CepheusShip, index: int, tasks: list[Task]) -> list[Task]:
    """Auto-Repair makes repairs of its own, or by standing order adds them to the crew's first as aid."""
    count, repairs = ship.design.software.auto_repair, [task for task in tasks if task.action == "repair"]
    if repairs and ship.standing.drones == "aid":
        repairs[0].aid = count
        return []
    return [Task("repair", index, hand=Hand(COMPUTER, computer_skill=1), automatic=True) for _ in range(count)]


def staff(board: CepheusBoard, index: int, tasks: list[Task]) -> list[Task]:
    """Add what is compulsory or automatic, and give each task to someone. A task that nobody can do is left out.

    The board is as it will be after the order's changes of post and speed.
    """
    ship, avoid = board.ships[index], Task("avoid collision", index, automatic=True)
    if not helm.clear_space(board, avoid):
        ordered = [task for task in tasks if task.action != avoid.action]
        tasks = sorted([*ordered, avoid], key=lambda task: _PLACE[task.action])
    manned = [(task, post) for task in tasks if (post := ACTIONS[task.action].post) and _takes_an_action(board, task)]
    left = Counter(post for _, post in manned)
    for (task, post), hand in zip(manned, assign(ship, [_job(ship, *each) for each in manned]), strict=True):
        task.hand, task.sharing = hand, left[post]
        left[post] -= 1
    tasks = [task for task in tasks if task.hand or task.automatic or not _takes_an_action(board, task)]
    return tasks + _drones(ship, index, tasks)


def take_up(ship: CepheusShip, tasks: list[Task]) -> None:
    """End what the staffed tasks do not keep up, and set aside the Fire Control that no unmanned mount needs."""
    if not any(task.action == "pursue" and task.target == ship.pursuing for task in tasks):
        ship.pursuing = None
    if all(task.action != "range" for task in tasks):
        ship.wanted_range = None
    unmanned = sum(task.action == "fire" and task.hand == Hand(COMPUTER) for task in tasks)
    ship.fire_control = ship.design.software.fire_control - unmanned


def why_not(board: CepheusBoard, index: int, order: str) -> str | None:
    try:
        read_order(board, index, order)
    except IllegalOrder as refusal:
        return str(refusal)
    return None


def lasting(board: CepheusBoard, index: int, order: str) -> str:
    """The parts of a legal order that carry over to later turns, with ships given by number."""
    parts = []
    for part in split_order(board, index, order):
        found = _PART.fullmatch(part)
        if found and found[1] in ACTIONS and ACTIONS[found[1]].carries_over:
            words = _naming(part)
            parts.append(f"{part.removesuffix(words)}{board.find(words) + 1}" if words else part)
    return ", ".join(parts)


def _less_lost_mounts(ship: CepheusShip, part: str) -> str:
    """An order to fire certain mounts, without those that are out, unless all are."""
    if not (found := re.fullmatch(r"fire ([0-9 ]*[0-9])( at .+)?", part)):
        return part
    left = [word for word in found[1].split() if int(word) - 1 in ship.working_mounts()]
    return f"fire {' '.join(left)}{found[2] or ''}" if left else part


def carried_over(board: CepheusBoard, index: int) -> list[str]:
    """Last turn's orders, less those that no longer apply. Spent mounts reload, and idle engineers repair."""
    ship = board.ships[index]
    parts: list[str] = []

    def keep(part: str) -> None:
        if not why_not(board, index, ", ".join([*parts, part])):
            parts.append(part)

    for part in split_order(board, index, ship.orders):
        keep(_less_lost_mounts(ship, part))
    if "fire" in parts:
        keep("reload")
    if parts and ship.at_post("engineer") and not any(part.startswith("repair") for part in parts):
        keep("repair")
    return parts


def choices(board: CepheusBoard, index: int) -> dict[str, list[str]]:
    """What each station might be told to do, whether or not it can just now."""
    ship = board.ships[index]
    return {
        "captain": [*(f"coordinate {post}" for post in command.STATIONS), "rally"],
        "navigator": [f"range {name}" for name in navigation.RANGES],
        "speed": [
            f"speed {n}"
            for n in range(max(0, ship.speed - ship.thrust), ship.speed + ship.thrust + 1)
            if n != ship.speed
        ],
        "pilot": [name for name in helm.PILOT if name != "avoid collision"],
        "sensors": list(command.SENSORS),
        "gunner": ["fire", "reload"],
        "engineer": ["repair", *(f"repair {job}" for job in engineering.repairable(ship))],
        "jump": ["plot jump", "jump"],
        "security": ["board"],
        "hangar": [*(f"launch {name.lower()}" for name in ship.craft), "recover"],
    }


class Orders(Sequence[str]):
    """Every way to give each station one legal action or none, then the changes of target. Worked out on demand."""

    def __init__(self, board: CepheusBoard, index: int) -> None:
        self.board, self.ship = board, index

    @cached_property
    def stations(self) -> dict[str, list[str]]:
        stations = choices(self.board, self.ship)
        legal = {
            name: [part for part in parts if not why_not(self.board, self.ship, part)]
            for name, parts in stations.items()
        }
        if {"pursue", "ram"} & set(legal["pilot"]):
            legal["speed"] = []  # both depend on the speed as it is
        return legal

    @cached_property
    def _others(self) -> list[str]:
        return ["repeat", "delay", *(f"target {enemy + 1}" for enemy in self.board.enemies(self.ship))]

    def __len__(self) -> int:
        return math.prod(len(parts) + 1 for parts in self.stations.values()) + len(self._others)

    @overload
    def __getitem__(self, number: int) -> str: ...
    @overload
    def __getitem__(self, number: slice) -> list[str]: ...
    def __getitem__(self, number: int | slice) -> str | list[str]:
        if number == 0:
            return "pass"
        place = range(len(self))[number]
        if not isinstance(place, int):
            return [self[each] for each in place]
        if place >= len(self) - len(self._others):
            return self._others[place - len(self)]
        chosen = []
        for parts in self.stations.values():
            place, digit = divmod(place, len(parts) + 1)
            chosen += parts[digit - 1 : digit]
        return ", ".join(chosen) or "pass"

    def __repr__(self) -> str:
        return f"<{len(self)} orders>"
