"""Who takes an Action at a station, and with what dice."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import filterfalse
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from game.engine import events
from game.engine.orders import Order
from game.rules.bands.narrative.board import NarrativeBoard, NarrativeTable
from game.rules.bands.narrative.classes import Station
from game.rules.bands.narrative.dice import Outcome, Pool, roll_pool, tell_roll
from game.rules.bands.narrative.orders import Verb
from game.rules.bands.narrative.sheet import NarrativeShip
from game.rules.offers import Action, Bar, Barred, Menu, Offer

BOON_LIMIT = 2  # on an attack
_NOBODY = Bar(Barred.CREW, "nobody there has an Action left")
_OVERRUN = Bar(Barred.CREW, "boarders hold that station")


class Challenge(NamedTuple):
    """The part of a check that does not depend on who makes it."""

    name: str
    difficulty: int
    boons: dict[str, int] = {}
    banes: dict[str, int] = {}
    bonus: int = 0
    opposed: bool = False


def is_manned(ship: NarrativeShip, station: Station) -> bool:
    own = ship.design.hands[station]
    return any(n not in ship.absent for n in own) if ship.absent else bool(own)


def next_hand(ship: NarrativeShip, station: Station) -> int | None:
    """Who acts at a station next: one of its own crew or, if it has none, the ablest who covers no other."""
    if station in ship.overrun or station in ship.covering:
        return None
    for n in ship.design.hands[station]:
        if n not in ship.absent and n not in ship.acted:
            return n
    if is_manned(ship, station):
        return None
    crew = ship.design.crew
    free = (n for n in range(len(crew)) if n not in ship.absent and n not in ship.covering.values())
    return max(free, key=lambda n: crew[n].characteristic, default=None)


def with_ai(pool: Pool, opposed: bool = False) -> Pool:
    if opposed:
        return replace(pool, boons=pool.boons | {"AI": 1})
    return replace(pool, difficulty=max(0, pool.difficulty - 1))


class Post(Menu):
    """A station of one ship, and the Actions that it offers."""

    station: ClassVar[Station]
    MAKERS: ClassVar[Mapping[Order, Callable[[Any], Offer | None]]] = {}  # of the offers, as they are shown

    def __init__(self, board: NarrativeBoard, index: int, target: int) -> None:
        self.board = board
        self.index = index
        self.target = target
        self.ship = board.ships[index]
        self.enemy = board.ships[target]
        self.hand = next_hand(self.ship, self.station)
        self.unmanned = None
        if self.hand is None:
            self.unmanned = _OVERRUN if self.station in self.ship.overrun else _NOBODY

    def orders(self) -> Iterable[Order]:
        return self.MAKERS

    def make(self, order: Order) -> Offer | None:
        make = self.MAKERS.get(order)
        return make(self) if make else None

    def rules_out(self, order: Order) -> bool:
        return self.hand is None

    def hopeful(self) -> Iterable[Order]:
        return filterfalse(self.rules_out, self.orders())

    @property
    def assisted(self) -> bool:
        return self.ship.ai_is_free and self.ship.design.ai.helps(self.station)

    def spend_action(self) -> None:
        assert self.hand is not None
        if is_manned(self.ship, self.station):
            self.ship.acted.append(self.hand)
        else:
            self.ship.covering[self.station] = self.hand

    def pool(self, challenge: Challenge) -> Pool | None:
        """The dice of whoever acts next, if anyone can. Skill, kit and talent count only at one's own station."""
        if self.hand is None:
            return None
        ship = self.ship
        member = ship.design.crew[self.hand]
        own = member.station == self.station
        boons = challenge.boons | {"kit": member.kit if own else 0, "focus": 1 if ship.focus else 0}
        if self.station == "gunnery":
            boons["held to the limit"] = min(0, BOON_LIMIT - sum(boons.values()))
        boons["talent"] = member.talent if own and self.hand not in ship.talents_used else 0
        banes = challenge.banes | {"second station": 0 if own else 1}
        skill = ship.skill_of(member) if own else 0
        pool = Pool(challenge.name, member.characteristic, skill, challenge.difficulty, boons, banes, challenge.bonus)
        return with_ai(pool, challenge.opposed) if self.assisted else pool

    def roll(self, table: NarrativeTable, pool: Pool | None) -> Outcome:
        """Make a check. This spends the Action, and whatever lent it dice."""
        ship = self.ship
        assert pool and self.hand is not None
        outcome = roll_pool(table, self.index, pool)
        if self.assisted:
            ship.channels += 1
        if pool.boons["talent"]:
            ship.talents_used.append(self.hand)
        ship.focus = False
        self.spend_action()
        return outcome

    def offer_check(
        self,
        verb: Verb,
        about: str,
        challenge: Challenge,
        then: Callable[[NarrativeTable, int], None],
        bar: Bar | None = None,
        label: str = "",
        power: int = 0,
    ) -> Offer:
        """An Action with a check. `then` is given the net successes."""
        pool = self.pool(challenge)
        do = partial(self._attempt, pool, then, power)
        return Offer(self.station.capitalize(), Action(verb), about, do, pool, self.unmanned or bar, label=label)

    def _attempt(
        self, pool: Pool | None, then: Callable[[NarrativeTable, int], None], power: int, table: NarrativeTable
    ) -> None:
        assert pool
        outcome = self.roll(table, pool)
        self.ship.drawn += power
        text = f"{self.ship.name} tries {pool.name}"
        if not outcome.successes:
            text += ", and fails"
        tell_roll(table, events.Action, text, outcome, self.index)
        then(table, outcome.successes)
        table.show(self.index, self.target)

    def say(self, table: NarrativeTable, words: str) -> None:
        table.tell(events.Action(f"{self.ship.name} {words}."), self.index)
