"""A Cepheus ship's orders while a player is still changing them."""

from collections.abc import Iterable

from game.captains.bands.cepheus import Plan
from game.rules.bands.cepheus.actions import tasks_of_part, why_not
from game.rules.bands.cepheus.advice import without_the_hopeless
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.choices import carried_over, choices
from game.rules.bands.cepheus.orders import FIRE, CrewOrders, Part, Verb
from game.rules.bands.cepheus.tasks import Task

GUNNERY = (Verb.FIRE, Verb.RELOAD)


class Draft:
    """It starts as last turn's orders, or else as the captain's. Undo steps back through its versions."""

    def __init__(self, board: CepheusBoard, index: int) -> None:
        self.board = board
        self.index = index
        self.ship = board.ships[index]
        self.choices = choices(board, index)
        self.versions = [self._first_version()]

    def _first_version(self) -> CrewOrders:
        if self.ship.orders:
            standing = CrewOrders(carried_over(self.board, self.index).parts, self.board.target_of(self.index))
            return without_the_hopeless(self.board, self.index, standing)
        plan = Plan(self.board, self.index)
        suggested = plan.order()
        return suggested if isinstance(suggested, CrewOrders) else CrewOrders(target=plan.target)

    @property
    def orders(self) -> CrewOrders:
        return self.versions[-1]

    @property
    def target(self) -> int | None:
        return self.orders.target

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.orders.parts

    def tasks_of(self, part: Part) -> list[Task]:
        return tasks_of_part(self.board, self.index, part, self.target)

    def without(self, *verbs: Verb) -> tuple[Part, ...]:
        return tuple(part for part in self.parts if part.verb not in verbs)

    def with_choice(self, part: Part, station: str) -> tuple[Part, ...]:
        """The parts, with this one in place of the station's other choices."""
        return (*(each for each in self.parts if each not in self.choices[station]), part)

    def change(self, parts: Iterable[Part]) -> None:
        self._add_version(parts, self.target)

    def set_target(self, target: int | None) -> None:
        self._add_version(self.parts, target)

    def _add_version(self, parts: Iterable[Part], target: int | None) -> None:
        """Parts that the change has made illegal drop out."""
        kept: list[Part] = []
        for part in sorted(parts, key=lambda part: part.verb not in (Verb.POST, Verb.SPEED)):
            if not why_not(self.board, self.index, CrewOrders((*kept, part), target)):
                kept.append(part)
        self.versions.append(CrewOrders(tuple(kept), target))

    def toggle(self, part: Part, station: str) -> None:
        if part in self.parts:
            self.change(each for each in self.parts if each != part)
        else:
            self.change(self.with_choice(part, station))

    @property
    def speed(self) -> int:
        return next((part.speed for part in self.parts if part.speed is not None), self.ship.speed)

    def set_speed(self, speed: int) -> None:
        others = self.without(Verb.SPEED)
        self.change(others if speed == self.ship.speed else (*others, Part(Verb.SPEED, speed=speed)))

    def post_of(self, person: int) -> str:
        return next((part.detail for part in self.parts if part.person == person), self.ship.crew[person].post)

    def set_post(self, person: int, post: str) -> None:
        parts = [part for part in self.parts if part.person != person]
        if post != self.ship.crew[person].post:
            parts.append(Part(Verb.POST, post, person=person))
        self.change(parts)

    def aims(self) -> dict[int, int | None]:
        """What each mount is ordered to fire at. A reloading mount fires at nothing."""
        gunnery = sorted((part for part in self.parts if part.verb in GUNNERY), key=lambda part: part != FIRE)
        tasks = (task for part in gunnery for task in self.tasks_of(part))
        return {task.mount: task.target for task in tasks if task.mount is not None}

    def aim_at_the_next(self, mounts: list[int]) -> None:
        """Step some mounts on: from the target, to holding fire, through the other enemies, and back."""
        aims = self.aims()
        cycle = [self.target, None, *(enemy for enemy in self.board.enemies(self.index) if enemy != self.target)]
        now = aims.get(mounts[0])
        following = cycle[(cycle.index(now) + 1) % len(cycle)] if now in cycle else None
        aims |= dict.fromkeys(mounts, following)
        stops_reloading = following is not None and any(map(self.ship.to_reload, mounts))
        others = self.without(*GUNNERY) if stops_reloading else self.without(Verb.FIRE)
        targets = dict.fromkeys(target for target in aims.values() if target is not None)
        self.change([*others, *(self._fire_at(target, aims) for target in targets)])

    def _fire_at(self, target: int, aims: dict[int, int | None]) -> Part:
        mounts = tuple(mount for mount in sorted(aims) if aims[mount] == target)
        if target != self.target:
            return Part(Verb.FIRE, target=target, mounts=mounts)
        return FIRE if len(mounts) == len(self.ship.working_mounts()) else Part(Verb.FIRE, mounts=mounts)
