"""Who takes an Action at a station, and with what dice."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game.engine import events
from game.rules.bands.narrative.classes import Station
from game.rules.bands.narrative.dice import Outcome, Pool, roll_pool, tell_roll
from game.rules.bands.narrative.sheet import NarrativeBoard, NarrativeShip, NarrativeTable
from game.rules.bands.offers import Offer, first_of

BOON_LIMIT = 2
_PACKAGES = {"helm": "flight", "gunnery": "fire_control", "sensors": "sensors", "engineering": ""}


class Task(NamedTuple):
    """A check, before anyone is put to it."""

    name: str
    difficulty: int
    boons: dict[str, int] = {}
    banes: dict[str, int] = {}
    bonus: int = 0
    opposed: bool = False


def holds(ship: NarrativeShip, station: Station) -> bool:
    return any(member.station == station for member in ship.design.crew)


def hand(ship: NarrativeShip, station: Station) -> int | None:
    """Who acts there next: one of its own or, at an empty station, the ablest who covers no other."""
    crew = ship.design.crew
    if holds(ship, station):
        return next((n for n, each in enumerate(crew) if each.station == station and n not in ship.acted), None)
    free = (n for n in range(len(crew)) if n not in ship.covering.values() and station not in ship.covering)
    return max(free, key=lambda n: crew[n].characteristic, default=None)


def assisted(ship: NarrativeShip, package: str) -> bool:
    """The AI gives its channels to the first checks of the round that it has a package for."""
    return (
        ship.channels < ship.design.ai.channels and getattr(ship.design.ai, package, False) and not ship.out_of_control
    )


def with_ai(pool: Pool, opposed: bool = False) -> Pool:
    if opposed:
        return replace(pool, boons=pool.boons | {"AI": 1})
    return replace(pool, difficulty=max(0, pool.difficulty - 1))


def pool_for(ship: NarrativeShip, station: Station, who: int, task: Task) -> Pool:
    member = ship.design.crew[who]
    own = member.station == station
    free = task.boons | {"kit": member.kit * own, "focus": int(ship.focus)}
    over = min(0, BOON_LIMIT - sum(free.values())) if station == "gunnery" else 0
    boons = free | {"held to the limit": over, "talent": member.talent * (own and who not in ship.talents_used)}
    skill, banes = ship.skill_of(member) * own, task.banes | {"second station": int(not own)}
    pool = Pool(task.name, member.characteristic, skill, task.difficulty, boons, banes, task.bonus)
    return with_ai(pool, task.opposed) if assisted(ship, _PACKAGES.get(station, "")) else pool


class Post:
    """A station of one ship, and the Actions that it offers."""

    def __init__(self, board: NarrativeBoard, index: int, target: int, station: Station) -> None:
        self.board, self.index, self.target, self.station = board, index, target, station
        self.ship, self.enemy = board.ships[index], board.ships[target]
        self.who = hand(self.ship, station)

    def bar(self, *bars: tuple[object, str]) -> str:
        return first_of((self.who is None, "nobody there has an Action left"), *bars)

    def spend(self) -> None:
        assert self.who is not None
        if holds(self.ship, self.station):
            self.ship.acted.append(self.who)
        else:
            self.ship.covering[self.station] = self.who

    def pool(self, task: Task) -> Pool | None:
        return None if self.who is None else pool_for(self.ship, self.station, self.who, task)

    def roll(self, table: NarrativeTable, task: Task) -> Outcome:
        """Spend the Action, and all that lent it dice."""
        ship, pool = self.ship, self.pool(task)
        assert pool and self.who is not None
        outcome = roll_pool(table, self.index, pool)
        ship.channels += assisted(ship, _PACKAGES.get(self.station, ""))
        ship.talents_used += [self.who] * bool(pool.boons["talent"])
        ship.focus = False
        self.spend()
        return outcome

    def check(
        self,
        order: str,
        about: str,
        task: Task,
        then: Callable[[NarrativeTable, int], object],
        *bars: tuple[object, str],
        label: str = "",
        power: int = 0,
    ) -> Offer:
        """An Action with a check. `then` is given the net successes."""
        do = partial(self._attempt, task, then, power)
        return Offer(self.station.capitalize(), order, about, do, self.pool(task), self.bar(*bars), label)

    def _attempt(
        self, task: Task, then: Callable[[NarrativeTable, int], object], power: int, table: NarrativeTable
    ) -> None:
        outcome = self.roll(table, task)
        self.ship.drawn += power
        text = f"{self.ship.name} tries {task.name}" + ", and fails" * (not outcome.successes)
        tell_roll(table, events.Action, text, outcome, self.index)
        then(table, outcome.successes)
        table.show(self.index, self.target)

    def say(self, table: NarrativeTable, words: str) -> None:
        table.tell(events.Action(f"{self.ship.name} {words}."), self.index)
