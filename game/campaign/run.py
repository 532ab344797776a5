"""One run of a campaign: all that is saved of it."""

import random
from enum import StrEnum
from typing import Annotated, Any, Literal, NamedTuple, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.campaign.campaign import Campaign, Contract
from game.engine.money import money
from game.errors import Refusal
from game.fleet.skirmish import Crew
from game.fleet.vessel import Vessel
from game.words import Name, plural

DAYS_IN_JUMP = 7
CONSORTS_SHARE = 0.3  # of all pay
TRADES_ON = 7  # a reaction

Count = Annotated[int, Meta(ge=0, le=10**15)]
RecordName = Annotated[str, Meta(pattern=r"\A[\w-][^/\\:\x00]*\.battle\Z")]
Difficulty = Literal["easy", "normal", "hard"]


class Terms(NamedTuple):
    """What a difficulty changes."""

    enemy: str  # the computer player
    threat: int  # that is added
    pay: float
    ransom: float
    about: str


DIFFICULTIES: dict[Difficulty, Terms] = {
    "easy": Terms("cadet", 0, 1.25, 0.5, "Cadets fly against you. Pay is a quarter more, and ransoms are halved."),
    "normal": Terms("captain", 0, 1, 1, "Captains fly against you."),
    "hard": Terms("admiral", 1, 0.85, 1.5, "Admirals fly stronger ships against you. Pay is less, and ransoms more."),
}


class Stage(StrEnum):
    PORT = "port"
    ENCOUNTER = "encounter"
    BATTLE = "battle"
    WON = "won"
    LOST = "lost"


class Market(Struct):
    pips: dict[str, Annotated[int, Meta(ge=1, le=6)]]  # the die that sets the price of each of the goods that it takes
    stock: dict[str, Count]  # in tons


class System(Struct, kw_only=True):
    """A stop on the star map: a contract, and then a port."""

    name: Name
    jump: Count  # that reaches it
    height: float  # on the map, from 0 to 1
    contract: Count | None = None  # its number in the campaign. The first system has none, and the last the finale
    risk: Literal[-1, 0, 1] = 0
    ahead: list[Count] = []
    market: Market


class Lot(Struct):
    tons: Count
    paid: Count  # for all of them


class Enemies(Struct, kw_only=True):
    names: list[Name]
    classes: list[str]
    crew: Crew = "regular"
    returning: bool = False  # they got away once, and will not run again


class Encounter(Struct, kw_only=True):
    title: str
    text: str
    enemies: Enemies
    reaction: Annotated[int, Meta(ge=2, le=12)]
    attacks: bool
    hailed: bool = False
    helped: bool = False
    market: Market

    @property
    def trades(self) -> bool:
        return self.reaction >= TRADES_ON


class Fight(Struct, kw_only=True):
    """A battle that is about to be fought, or is under way."""

    scenario: dict[str, Any]  # without the classes
    enemies: Enemies
    threat: Count
    for_contract: bool = False
    pay: Count = 0
    plunder: dict[str, Count] = {}
    record: RecordName | None = None


class Entry(Struct, omit_defaults=True):
    """A line of the ship's log."""

    day: Count
    system: Count
    text: str
    record: RecordName | None = None


class Run(Struct, kw_only=True):
    format: Literal["sideslip-run"] = "sideslip-run"
    version: Literal[1] = 1
    seed: int
    difficulty: Difficulty
    stage: Stage = Stage.PORT
    route: Annotated[list[Count], Meta(min_length=1)]  # the systems so far
    credits: Count
    debt: Count = 0  # to the yards, which take it from the next pay
    days_in_port: Count = 0
    battles: Count = 0
    victories: Count = 0
    infamy: Count = 0  # for each peaceful stranger that was attacked
    hold: Count  # in tons, when it is whole
    cargo: dict[str, Lot] = {}
    ship: Vessel
    refits: list[Count] = []
    experience: dict[str, Count] = {}  # toward each character's next level
    signed: list[Name] = []  # everyone who has ever been of the crew
    consort: Vessel | None = None
    prizes: list[Vessel] = []
    rivals: Enemies | None = None  # who got away, and wait at the next jump
    encounter: Encounter | None = None
    fight: Fight | None = None
    log: list[Entry] = []
    systems: list[System]
    campaign: Campaign

    @property
    def here(self) -> System:
        return self.systems[self.route[-1]]

    @property
    def jumps(self) -> int:
        """On the whole route."""
        return self.systems[-1].jump

    @property
    def day(self) -> int:
        return 1 + self.days_in_port + DAYS_IN_JUMP * self.here.jump

    @property
    def over(self) -> bool:
        return self.stage in (Stage.WON, Stage.LOST)

    @property
    def terms(self) -> Terms:
        return DIFFICULTIES[self.difficulty]

    @property
    def delay(self) -> int:
        """The levels of threat that the days in port have added."""
        return self.days_in_port // self.campaign.patience

    @property
    def days_to_spare(self) -> int:
        """That may be spent in port before the threat goes up."""
        return self.campaign.patience - 1 - self.days_in_port % self.campaign.patience

    @property
    def fleet(self) -> list[Vessel]:
        return [self.ship, self.consort] if self.consort else [self.ship]

    @property
    def tons_aboard(self) -> int:
        return sum(lot.tons for lot in self.cargo.values())

    @property
    def room(self) -> int:
        """The tons that the hold can take, as damaged as it is."""
        return round(self.hold * self.ship.hold_left())

    @property
    def free_tons(self) -> int:
        return max(0, self.room - self.tons_aboard)

    def cannot_jump(self) -> str | None:
        """A sentence about the first ship that keeps the run in port, if any does."""
        return next((f"{each.name} cannot jump: {why}." for each in self.fleet if (why := each.cannot_jump())), None)

    def to_try_out(self) -> Self:
        """A copy on which days may pass, and whose ships may be mended and restocked, with no effect on this run."""
        return replace(self, ship=replace(self.ship), consort=self.consort and replace(self.consort), log=[])

    def standing(self) -> str:
        """Such as "At Wick, on jump 3 of 9"."""
        if self.stage is Stage.WON:
            return f"Won at {self.here.name}"
        return f"{'Lost at' if self.over else 'At'} {self.here.name}, on jump {self.here.jump} of {self.jumps}"

    def tally(self) -> str:
        battles = plural(self.battles, "battle")
        return f"{self.victories} of {battles} won in {plural(self.day, 'day')}, with {money(self.credits)} in hand."

    def contract_of(self, system: System) -> Contract:
        return self.campaign.finale if system.contract is None else self.campaign.contracts[system.contract]

    def is_the_finale(self, fight: Fight) -> bool:
        return fight.for_contract and not self.here.ahead

    def threat_at(self, jump: int) -> int:
        first, last = self.campaign.threat
        return round(first + (last - first) * max(0, jump - 1) / (self.jumps - 1)) + self.delay + self.terms.threat

    def dice(self, *purpose: object) -> random.Random:
        """The same for one purpose however often the run is reopened."""
        return random.Random(" ".join(map(str, (self.seed, *purpose))))

    def note(self, text: str, record: str | None = None) -> None:
        self.log.append(Entry(self.day, self.route[-1], text, record))

    def expect(self, *stages: Stage) -> None:
        if self.stage not in stages:
            raise Refusal("That cannot be done now.")

    def check_means(self, price: int) -> None:
        if price > self.credits:
            raise Refusal(f"That costs {money(price)}, and you have {money(self.credits)}.")

    def pay(self, price: int) -> None:
        self.check_means(price)
        self.credits -= price

    def charge(self, price: int) -> None:
        """Pay what there is, and owe the rest."""
        paid = min(price, self.credits)
        self.credits -= paid
        self.debt += price - paid

    def earn(self, pay: int) -> int:
        """Take in some pay, and return how much of it went on the debt."""
        repaid = min(pay, self.debt)
        self.debt -= repaid
        self.credits += pay - repaid
        return repaid

    def our_pay(self, offered: float) -> int:
        """What the run gets of a contract's pay or a bounty, at its difficulty and after any consort's share."""
        return rounded(offered * self.terms.pay * (1 - CONSORTS_SHARE if self.consort else 1))

    def stow(self, goods: str, tons: int, paid: int) -> None:
        lot = self.cargo.setdefault(goods, Lot(0, 0))
        lot.tons += tons
        lot.paid += paid

    def unload(self, goods: str, tons: int) -> None:
        lot = self.cargo[goods]
        lot.paid -= lot.paid * tons // lot.tons
        lot.tons -= tons
        if not lot.tons:
            del self.cargo[goods]

    def lose_cargo(self, tons: int) -> dict[str, int]:
        """Share a loss among the goods by their weight, and return what each lost."""
        lost = {}
        rest = self.tons_aboard
        for goods, lot in list(self.cargo.items()):
            share = round(tons * lot.tons / rest)
            tons -= share
            rest -= lot.tons
            if share:
                self.unload(goods, share)
                lost[goods] = share
        return lost


def rounded(credits: float) -> int:
    """To the nearest thousand."""
    return round(credits / 1000) * 1000
