"""Pools of symbol dice. S is a success, F a failure, B a boon, N a bane, and X a breakthrough with a success."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from game.engine.checks import Roll, added
from game.engine.events import Event
from game.engine.harm import DamageOdds
from game.engine.table import Table, Terms
from game.people.person import Person
from game.words import plural

FACES = {
    "mastery": ("", "S", "S", "SS", "SS", "B", "SB", "SB", "SB", "BB", "BB", "X"),
    "ability": ("", "S", "S", "SS", "B", "B", "SB", "BB"),
    "boon": ("", "", "S", "SB", "BB", "B"),
    "trial": ("", "F", "FF", "N", "N", "N", "NN", "FN"),
    "bane": ("", "", "F", "F", "N", "N"),
}
SIMPLE, EASY, AVERAGE, HARD, SEVERE = range(5)  # in Trial dice
FOR_EACH_EARLIER = 10  # on a critical


def successes_in(symbols: str) -> int:
    return symbols.count("S") + symbols.count("X") - symbols.count("F")


@cache
def _net_successes(kind: str, count: int) -> dict[int, int]:
    """The ways to throw each number, on so many dice of a kind."""
    import icepool  # slow to load, and the menu does not need it

    return dict((count @ icepool.Die([*map(successes_in, FACES[kind])])).items())


@cache
def _ways_to_succeed(counts: tuple[int, ...], bonus: int) -> tuple[dict[int, int], int]:
    """Return the ways to throw each number of net successes above 0, and the ways to throw the dice at all.

    Each kind's ways are added to the rest by convolution, which is far quicker than a pool of them all.
    """
    fewest = bonus
    ways = np.ones(1, object)  # Python's own ints, which are exact at any size
    for kind, count in zip(FACES, counts, strict=True):
        net = _net_successes(kind, count)
        fewest += min(net)
        ways = np.convolve(ways, np.array([net.get(total, 0) for total in range(min(net), max(net) + 1)], object))
    return {net: count for net, count in enumerate(ways, fewest) if net > 0}, sum(ways)


@cache
def _chance(counts: tuple[int, ...], bonus: int) -> float:
    succeeding, in_all = _ways_to_succeed(counts, bonus)
    return sum(succeeding.values()) / in_all


class Pool(Struct, frozen=True):
    """As many dice as the higher of characteristic and skill, of which the lower number are Mastery dice."""

    name: str
    characteristic: int
    skill: int
    difficulty: int
    boons: dict[str, int] = {}  # dice, by where they come from
    banes: dict[str, int] = {}
    bonus: int = 0  # successes that need no dice
    extra: int = 0  # Ability dice, from someone who assists
    unopposed: float = 1  # the chance that point defence lets it be rolled
    ruled: dict[str, int] = {}  # more successes or fewer, by the referee's reasons

    @property
    def sure(self) -> int:
        """The successes that are there before any die is thrown."""
        return self.bonus + sum(self.ruled.values()) if self.ruled else self.bonus

    @property
    def sizes(self) -> tuple[int, int, int, int, int]:
        """How many dice there are of each kind in `FACES`."""
        mastery = self.skill if self.skill < self.characteristic else self.characteristic
        ability = abs(self.characteristic - self.skill) + self.extra
        return mastery, ability, sum(self.boons.values()), self.difficulty, sum(self.banes.values())

    @property
    def counts(self) -> dict[str, int]:
        return dict(zip(FACES, self.sizes, strict=True))

    def chance(self) -> float:
        return self.unopposed * _chance(self.sizes, self.sure)

    def successes(self) -> dict[int, float]:
        """Return the chance of each number of net successes, given that the roll succeeds."""
        succeeding, _ = _ways_to_succeed(self.sizes, self.sure)
        in_all = sum(succeeding.values())
        return {net: ways / in_all for net, ways in succeeding.items()}

    def __str__(self) -> str:
        sources = {"boon": self.boons, "bane": self.banes}
        parts = []
        for kind, count in self.counts.items():
            if not count:
                continue
            part = f"{count} {kind.capitalize()}"
            if kind in sources:
                part += f" ({', '.join(name for name, dice in sources[kind].items() if dice)})"
            parts.append(part)
        text = ", ".join(parts)
        if self.unopposed < 1:
            text += f"; point defence stops {1 - self.unopposed:.0%}"
        return text


class Outcome(NamedTuple):
    """What is left when failures have cancelled successes, and banes boons."""

    pool: Pool
    dice: list[tuple[str, str]]  # each one's kind and symbols
    symbols: str  # on them all
    successes: int
    boons: int  # or, below 0, banes

    @property
    def breakthroughs(self) -> int:
        return self.symbols.count("X")

    @property
    def roll(self) -> Roll:
        failures = self.symbols.count("F")
        parts = {"success": successes_in(self.symbols) + failures, "speed": self.pool.bonus, "failure": -failures}
        if self.pool.ruled:
            parts = added(parts, self.pool.ruled)
        total = sum(parts.values())
        named = {name: count for name, count in parts.items() if count}
        return Roll([], total, named, target=1, chance=round(self.pool.chance(), 4), success=total > 0)

    @property
    def shown(self) -> Roll:
        """For the log."""
        return replace(self.roll, faces=tuple(self.dice))

    def __str__(self) -> str:
        parts = []
        if self.successes:
            parts.append(plural(self.successes, "success", "successes"))
        if self.boons > 0:
            parts.append(plural(self.boons, "boon"))
        if self.boons < 0:
            parts.append(plural(-self.boons, "bane"))
        if self.breakthroughs:
            parts.append(plural(self.breakthroughs, "breakthrough"))
        return ", ".join(parts) or "the symbols cancel out"


def roll_pool(table: Table[Any], index: int, pool: Pool, side: int | None = None, who: Person | None = None) -> Outcome:
    """A referee's modifier adds successes, or takes them away."""
    dice = []
    symbols = ""
    kinds = [(kind, count) for kind, count in zip(FACES, pool.sizes, strict=True) if count]
    terms = Terms(who, {}) if table.rollers.sides else None
    for kind, count in table.in_a_run(kinds):
        faces = FACES[kind]
        for face in table.throw(index, count, f"{pool.name} ({kind.capitalize()})", len(faces), side, kind, terms):
            dice.append((kind, faces[face - 1]))
            symbols += faces[face - 1]
    if table.board.modifiers:
        pool = replace(pool, ruled=table.referees_modifiers(index, side, who))
    successes = max(0, successes_in(symbols) + pool.sure)
    return Outcome(pool, dice, symbols, successes, symbols.count("B") - symbols.count("N"))


def tell_roll(
    table: Table[Any], kind: type[Event], text: str, outcome: Outcome, *ships: int, odds: DamageOdds | None = None
) -> None:
    if table.logged:
        table.tell(kind(f"{text}: {outcome}.", outcome.shown, odds=odds), *ships)


def roll_critical(table: Table[Any], index: int, earlier: int, side: int | None = None) -> Roll:
    """A d100, on a ship or a person that has had so many criticals already."""
    tens, units = table.throw(index, 2, "a critical hit: tens then units, with 10 for 0", 10, side)
    natural = (tens % 10 * 10 + units % 10) or 100
    bonus = FOR_EACH_EARLIER * earlier
    return Roll([natural], natural + bonus, {"earlier criticals": bonus} if bonus else {})
