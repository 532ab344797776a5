"""A Cepheus ship's orders while a player is still changing them."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import cache, partial
from typing import NamedTuple

from game.captains.bands.cepheus import Plan
from game.engine.glossary import meaning
from game.people.skills import Post
from game.play.drafting.targets import following
from game.rules.bands.cepheus.actions import target_under, tasks_of_part, why_not
from game.rules.bands.cepheus.advice import Rolls, firepower, in_percent, odds_of, without_the_hopeless
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.choices import Options, carried_over, choices
from game.rules.bands.cepheus.classes import CepheusClass
from game.rules.bands.cepheus.crew import CrewMember
from game.rules.bands.cepheus.navigation import held, way_wanted
from game.rules.bands.cepheus.orders import FIRE, CrewOrders, Part, Verb
from game.rules.bands.cepheus.tasks import COMPUTER, Task
from game.rules.bands.cepheus.weapons import BANDS

GUNNERY = (Verb.FIRE, Verb.RELOAD)
STATIONS_OF: dict[Post, tuple[str, ...]] = {
    "captain": ("captain", "navigator"),
    "navigator": ("navigator",),
    "pilot": ("pilot", "speed", "navigator"),
    "sensors": ("sensors",),
    "gunner": ("gunner",),
    "engineer": ("engineer",),
    "security": ("security",),
    "marine": ("security",),
}
"""The choices that someone at each post makes, when they give their own orders."""


class Chance(NamedTuple):
    """This says how a part would go, among the other parts of an order."""

    percent: str
    about: str
    refusal: str = ""


class CrewDraft:
    """It starts as last turn's orders, or else as the captain's. Undo steps back through its versions."""

    def __init__(self, board: CepheusBoard, index: int, classes: Mapping[str, CepheusClass]) -> None:
        self.board = board
        self.index = index
        self.ship = board.ships[index]
        self.choices = choices(board, index)
        self.versions = [self._first_version(Plan(Options(board, index, classes)))]
        self._odds_of = cache(partial(odds_of, board, index))
        self._chance_among = cache(self._work_out)

    def _first_version(self, plan: Plan) -> CrewOrders:
        if self.ship.orders:
            is_concentrating = plan.target == self.board.concentrated_on(self.ship.side)
            target = plan.target if is_concentrating else self.board.target_of(self.index)
            standing = CrewOrders(carried_over(self.board, self.index).parts, target)
            return without_the_hopeless(self.board, self.index, standing)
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
        """Return the parts, with this one in place of the station's other choices."""
        return (*(other for other in self.parts if other not in self.choices[station]), part)

    def change(self, parts: Iterable[Part]) -> None:
        self._add_version(parts, self.target)

    def take_up(self, orders: CrewOrders) -> None:
        self.versions.append(CrewOrders(orders.parts, target_under(self.board, self.index, orders)))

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
            self.change(other for other in self.parts if other != part)
        else:
            self.change(self.with_choice(part, station))

    @property
    def speed(self) -> int:
        return next((part.speed for part in self.parts if part.speed is not None), self.ship.speed)

    def set_speed(self, speed: int) -> None:
        others = self.without(Verb.SPEED)
        self.change(others if speed == self.ship.speed else (*others, Part(Verb.SPEED, speed=speed)))

    def make_for(self, space: int) -> None:
        """Order the range that the ship would have to its target from a space of the track."""
        if self.target is not None:
            band = min(abs(space - self.board.ships[self.target].space), len(BANDS) - 1)
            self.change(self.with_choice(Part(Verb.RANGE, BANDS[band]), "navigator"))

    @property
    def range_task(self) -> Task:
        return self.tasks_of(self.orders.find(Verb.RANGE) or Part(Verb.RANGE, "hold"))[0]

    def ordered_at(self, station: str) -> list[Part]:
        """Return what a station has been told. A hint can name a ship in an order, which none of the choices does."""
        verbs = {part.verb for part in self.choices[station]}
        return [part for part in self.parts if part.verb in verbs]

    def post_of(self, person: int) -> str:
        return next((part.detail for part in self.parts if part.person == person), self.ship.crew[person].post)

    def set_post(self, person: int, post: str) -> None:
        parts = [part for part in self.parts if part.person != person]
        if post != self.ship.crew[person].post:
            parts.append(Part(Verb.POST, post, person=person))
        self.change(parts)

    def aims(self) -> dict[int, int | None]:
        """Return what each mount is ordered to fire at. A reloading mount fires at nothing."""
        gunnery = sorted((part for part in self.parts if part.verb in GUNNERY), key=lambda part: part != FIRE)
        tasks = (task for part in gunnery for task in self.tasks_of(part))
        return {task.mount: task.target for task in tasks if task.mount is not None}

    def aim_at_the_next(self, mounts: list[int]) -> None:
        """Step some mounts on: from the target, to holding fire, through the other enemies, and back."""
        cycle = [self.target, None, *(enemy for enemy in self.board.enemies(self.index) if enemy != self.target)]
        now = self.aims().get(mounts[0])
        self._aim(mounts, following(now, cycle) if now in cycle else None)

    def _aim(self, mounts: list[int], wanted: int | None) -> None:
        aims = self.aims() | dict.fromkeys(mounts, wanted)
        stops_reloading = wanted is not None and any(map(self.ship.to_reload, mounts))
        others = self.without(*GUNNERY) if stops_reloading else self.without(Verb.FIRE)
        targets = dict.fromkeys(target for target in aims.values() if target is not None)
        self.change([*others, *(self._fire_at(target, aims) for target in targets)])

    def _fire_at(self, target: int, aims: dict[int, int | None]) -> Part:
        mounts = tuple(mount for mount in sorted(aims) if aims[mount] == target)
        if target != self.target:
            return Part(Verb.FIRE, target=target, mounts=mounts)
        return FIRE if len(mounts) == len(self.ship.working_mounts()) else Part(Verb.FIRE, mounts=mounts)

    def take_from(self, person: CrewMember, orders: CrewOrders) -> None:
        """Take over as much of someone's own orders as concerns their post. A gunner speaks only for their mount."""
        theirs = copy(self)
        theirs.versions = []
        theirs.take_up(orders)
        if person.post == "gunner" and person.mount is not None:
            self._aim([person.mount], theirs.aims().get(person.mount))
            return
        stations = STATIONS_OF.get(person.post, ())
        verbs = {part.verb for station in stations for part in self.choices[station]}
        self.change([*self.without(*verbs), *(part for part in orders.parts if part.verb in verbs)])

    # The odds

    def rolls_to(self, verb: Verb) -> Rolls:
        return [(task, odds) for task, odds in self._odds_of(self.orders) if task.action is verb]

    def chance_of(self, part: Part, station: str) -> Chance:
        """Say how a part would go if a station were given it."""
        parts = self.parts if part in self.parts else self.with_choice(part, station)
        chance = self._chance_among(part, CrewOrders(parts, self.target))
        return chance._replace(percent="") if part.verb is Verb.COORDINATE else chance  # it always gives a point

    def about_mount(self, mount: int, target: int | None) -> str:
        """A mount that holds its fire is described as if it alone fired."""
        part = Part(Verb.FIRE, target=target, mounts=(mount,))
        parts = (*self.without(*GUNNERY), part) if target is None else self.parts
        return self._chance_among(part, CrewOrders(parts, self.target)).about

    def _work_out(self, part: Part, orders: CrewOrders) -> Chance:
        about = meaning("cepheus", part.verb)
        if refusal := why_not(self.board, self.index, orders):
            return Chance("", about, refusal)
        wanted = self.tasks_of(part)[0]
        rolls = (roll for roll in self._odds_of(orders) if (roll[0].action, roll[0].mount) == (part.verb, wanted.mount))
        task, odds = next(rolls, (wanted, None))
        if part.verb is Verb.RANGE:
            about = self._about_range(task) + about
        if task.hand:
            about += f" By {'the computer' if task.hand.person == COMPUTER else self.ship.crew[task.hand.person].name}."
        if odds is None:
            return Chance("", about)
        return Chance(in_percent(self.board, [(task, odds)]), f"{about} {odds}.")

    def _about_range(self, task: Task) -> str:
        words = ""
        if task.detail in BANDS and task.target is not None:
            band = BANDS.index(task.detail)
            dealt = firepower(self.board, self.index, task.target)[band]
            taken = firepower(self.board, task.target, self.index)[band]
            words = f"There you would deal {dealt:.1f} hits a turn, and take {taken:.1f}. "
        if way_wanted(self.board, task) and (reason := held(self.board, task)):
            words += f"Not this turn: {reason}. "
        return words
