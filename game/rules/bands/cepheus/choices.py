"""What a ship can be told to do this turn, and which of last turn's orders still stand."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import overload

from msgspec.structs import replace

from game.engine.board import Decision
from game.rules.bands.cepheus import command, engineering, helm, navigation
from game.rules.bands.cepheus.actions import ACTIONS, tasks_of, why_not
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.classes import CepheusClass
from game.rules.bands.cepheus.orders import FIRE, RELOAD, REPAIR, CrewOrders, Delay, Part, Repeat, TurnOrder, Verb
from game.rules.bands.cepheus.sheet import CepheusShip
from game.rules.bands.cepheus.staffing import staff
from game.rules.bands.cepheus.tasks import Task


def lasting(orders: CrewOrders) -> tuple[Part, ...]:
    """Return the parts that carry over to later turns."""
    return tuple(part for part in orders.parts if ACTIONS[part.verb].carries_over)


def _less_lost_mounts(ship: CepheusShip, part: Part) -> Part:
    """An order to fire certain mounts, without those that are out, unless all are."""
    left = tuple(mount for mount in part.mounts if mount in ship.working_mounts())
    return replace(part, mounts=left) if left else part


def carried_over(board: CepheusBoard, index: int) -> CrewOrders:
    """Last turn's orders, less those that no longer apply. Spent mounts reload, and idle engineers repair."""
    ship = board.ships[index]
    parts: list[Part] = []

    def keep(part: Part) -> None:
        if not why_not(board, index, CrewOrders((*parts, part))):
            parts.append(part)

    for part in ship.orders:
        keep(_less_lost_mounts(ship, part))
    if FIRE in parts:
        keep(RELOAD)
    if parts and ship.at_post("engineer") and all(part.verb is not Verb.REPAIR for part in parts):
        keep(REPAIR)
    return CrewOrders(tuple(parts))


def choices(board: CepheusBoard, index: int) -> dict[str, list[Part]]:
    """What each station might be told to do, whether or not it can just now."""
    ship = board.ships[index]
    return {
        "captain": [*(Part(Verb.COORDINATE, post) for post in command.STATIONS), Part(Verb.RALLY)],
        "navigator": [Part(Verb.RANGE, name) for name in navigation.RANGES],
        "speed": [Part(Verb.SPEED, speed=speed) for speed in helm.speeds(ship) if speed != ship.speed],
        "pilot": [Part(verb) for verb in helm.PILOT if verb is not Verb.AVOID_COLLISION],
        "sensors": [Part(verb) for verb in command.SENSORS],
        "gunner": [FIRE, RELOAD],
        "engineer": [REPAIR, *(Part(Verb.REPAIR, job) for job in engineering.repairable(ship))],
        "jump": [Part(Verb.PLOT_JUMP), Part(Verb.JUMP)],
        "security": [Part(Verb.BOARD)],
        "hangar": [*(Part(Verb.LAUNCH, name.lower()) for name in ship.craft), Part(Verb.RECOVER)],
    }


class Options(Sequence[str]):
    """Every way to give each station one legal action or none, then the changes of target. Worked out on demand."""

    def __init__(self, board: CepheusBoard, index: int, classes: Mapping[str, CepheusClass]) -> None:
        self.board = board
        self.ship = index
        self.classes = classes  # among them, those of the craft that it may launch
        self._tasks: dict[CrewOrders, list[Task]] = {}
        self._staffed: dict[CrewOrders, list[Task]] = {}

    def tasks(self, orders: CrewOrders) -> list[Task]:
        """What orders come to. They are kept, since a captain weighs the very orders that the ship then follows."""
        if (tasks := self._tasks.get(orders)) is None:
            tasks = self._tasks[orders] = tasks_of(self.board, self.ship, orders)
        return tasks

    def staffed(self, orders: CrewOrders) -> list[Task]:
        """The tasks of legal orders, each with the person who would do it."""
        if (tasks := self._staffed.get(orders)) is None:
            tasks = self._staffed[orders] = staff(self.board, self.ship, self.tasks(orders))
        return tasks

    @cached_property
    def stations(self) -> dict[str, list[Part]]:
        legal = {
            name: [part for part in parts if not why_not(self.board, self.ship, CrewOrders((part,)))]
            for name, parts in choices(self.board, self.ship).items()
        }
        if any(part.verb in (Verb.PURSUE, Verb.RAM) for part in legal["pilot"]):
            legal["speed"] = []  # both depend on the speed as it is
        return legal

    @cached_property
    def _others(self) -> list[TurnOrder]:
        return [Repeat(), Delay(), *(CrewOrders(target=enemy) for enemy in self.board.enemies(self.ship))]

    def __len__(self) -> int:
        return math.prod(len(parts) + 1 for parts in self.stations.values()) + len(self._others)

    @overload
    def __getitem__(self, number: int) -> str: ...
    @overload
    def __getitem__(self, number: slice) -> list[str]: ...
    def __getitem__(self, number: int | slice) -> str | list[str]:
        if number == 0:
            return str(CrewOrders())
        place = range(len(self))[number]
        if not isinstance(place, int):
            return [self[each] for each in place]
        if place >= len(self) - len(self._others):
            return str(self._others[place - len(self)])
        chosen = []
        for parts in self.stations.values():
            place, digit = divmod(place, len(parts) + 1)
            if digit:
                chosen.append(parts[digit - 1])
        return str(CrewOrders(tuple(chosen)))

    def __repr__(self) -> str:
        return f"<{len(self)} orders>"


def options_of(decision: Decision | None) -> Options:
    """The options of a decision that asks for a ship's orders."""
    assert decision is not None and isinstance(decision.options, Options)
    return decision.options
