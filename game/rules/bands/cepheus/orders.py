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
from game.rules.bands.cepheus.tasks import COMPUTER, Action, Hand, Task, assign

ACTIONS: dict[str, Action] = (
    engineering.CHANGE_POST | command.CAPTAIN | helm.SPEED | navigation.NAVIGATOR | helm.PILOT | command.SENSORS
    | gunnery.GUNNERS | engineering.REPAIR | boarding.SECURITY | engineering.HANGAR | navigation.JUMP
)  # fmt: skip
"""In the order in which a crew carries them out."""

_PLACE = {name: number for number, name in enumerate(ACTIONS)}
_WITH_DETAIL = ("post", "coordinate", "speed", "range", "repair", "launch")
_PART = re.compile(f"({'|'.join(sorted([*ACTIONS, 'target'], key=len, reverse=True))})(?: (.+))?")


def _enemy(board: CepheusBoard, index: int, words: str) -> int:
    if not board.is_prize(index, target := board.find(words)):
        raise IllegalOrder(f"{board.ships[target].name} is not an enemy in the fight.")
    return target


def _mounts(board: CepheusBoard, index: int, action: str, words: str) -> list[int]:
    """Those named by number, or all that can."""
    ship = board.ships[index]
    if not words:
        return [each for each in ship.working_mounts() if action == "fire" or each in ship.empty]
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
    if rest and name not in _WITH_DETAIL:
        target, rest = _enemy(board, index, rest), ""
    if (action.targeted and target is None and name != "range") or not mounts:
        raise IllegalOrder(
            f"{board.ships[index].name} has nothing to {name}{' with' * (not mounts and name == 'fire')}."
        )
    return [Task(name, index, target if action.targeted else None, mount, rest) for mount in mounts]


def as_it_will_be(board: CepheusBoard, tasks: list[Task]) -> CepheusBoard:
    """A copy of the board after the order's change of speed, which comes before the pilot's action."""
    for task in tasks:
        if task.action == "speed" and not ACTIONS["speed"].barred(board, task):
            ships = [
                replace(ship, speed=int(task.detail)) if n == task.ship else ship for n, ship in enumerate(board.ships)
            ]
            return replace(board, ships=ships)
    return board


def read_order(board: CepheusBoard, index: int, order: str) -> tuple[int | None, list[Task]]:
    """The order's target, and its tasks in the order of play. Raises IllegalOrder."""
    parts = [part for part in map(str.strip, re.split("[,;]", order)) if part and part != "pass"]
    named = [part.removeprefix("target ") for part in parts if part.startswith("target ")]
    if not order.strip() or len(named) > 1:
        raise IllegalOrder("Give actions such as 'target 2, range short, evade, fire', or 'repeat', or 'pass'.")
    target = _enemy(board, index, named[0]) if named else board.target_of(index)
    tasks: list[Task] = []
    for part in sorted((part for part in parts if not part.startswith("target ")), key=lambda part: part == "fire"):
        busy = {task.mount for task in tasks if part == "fire"}  # a bare 'fire' is for the mounts that are left
        tasks += [task for task in read_part(board, index, part, target) if task.mount not in busy]
    seen = Counter((task.mount,) if task.mount is not None else (task.action, task.target) for task in tasks)
    limits = {"repair": max(1, len(board.ships[index].at_post("engineer"))), "post": 20}
    if any(count > limits.get(str(key[0]), 1) for key, count in seen.items()):
        raise IllegalOrder(
            "Each mount and each action may be ordered once a turn, and a repair once for each engineer."
        )
    after = as_it_will_be(board, tasks)
    for task in tasks:
        if reason := ACTIONS[task.action].barred(board if task.action == "speed" else after, task):
            raise IllegalOrder(f"{board.ships[index].name} cannot {task.action}: {reason}.")
    return target, sorted(tasks, key=lambda task: _PLACE[task.action])


def _takes_an_action(board: CepheusBoard, task: Task) -> bool:
    """Keeping a range costs the navigator nothing."""
    if task.action == "range":
        return bool(navigation.way_wanted(board, task)) and not navigation.held(board, task)
    return ACTIONS[task.action].post is not None


def staff(board: CepheusBoard, index: int, tasks: list[Task]) -> list[Task]:
    """Add what is compulsory or automatic, and give each task to someone. A task that nobody can do is left out."""
    ship, avoid = board.ships[index], Task("avoid collision", index)
    if not helm.clear_space(as_it_will_be(board, tasks), avoid) and all(task.action != avoid.action for task in tasks):
        tasks = sorted([*tasks, avoid], key=lambda task: _PLACE[task.action])
    manned = [(task, post) for task in tasks if (post := ACTIONS[task.action].post) and _takes_an_action(board, task)]
    left = Counter(post for _, post in manned)
    for (task, post), hand in zip(manned, assign(ship, [(post, task.mount) for task, post in manned]), strict=True):
        task.hand, task.sharing = hand, left[post]
        left[post] -= 1
    drones = [
        Task("repair", index, hand=Hand(COMPUTER, computer_skill=1)) for _ in range(ship.design.software.auto_repair)
    ]
    return [task for task in tasks if task.hand or not _takes_an_action(board, task)] + drones


def why_not(board: CepheusBoard, index: int, order: str) -> str | None:
    try:
        read_order(board, index, order)
    except IllegalOrder as refusal:
        return str(refusal)
    return None


def lasting(order: str) -> str:
    """The parts of an order that carry over to later turns."""
    parts = (_PART.fullmatch(part.strip()) for part in re.split("[,;]", order))
    return ", ".join(part[0] for part in parts if part and part[1] in ACTIONS and ACTIONS[part[1]].carries_over)


def carried_over(board: CepheusBoard, index: int) -> list[str]:
    """Last turn's orders, less those that no longer apply. Empty mounts reload, and idle engineers repair."""
    ship = board.ships[index]
    parts = [part for part in ship.orders.split(", ") if part and not why_not(board, index, part)]
    idle = parts and ship.at_post("engineer") and not any(part.startswith("repair") for part in parts)
    chores = ["reload"] * ("fire" in parts) + ["repair"] * bool(idle)
    return parts + [chore for chore in chores if not why_not(board, index, chore)]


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
