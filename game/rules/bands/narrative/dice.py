"""Pools of symbol dice. S is a success, F a failure, B a boon, N a bane, and X a breakthrough with a success."""

from collections import Counter
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.engine.checks import Roll
from game.engine.events import Event
from game.engine.table import Table

FACES = {
    "mastery": ("", "S", "S", "SS", "SS", "B", "SB", "SB", "SB", "BB", "BB", "X"),
    "ability": ("", "S", "S", "SS", "B", "B", "SB", "BB"),
    "boon": ("", "", "S", "SB", "BB", "B"),
    "trial": ("", "F", "FF", "N", "N", "N", "NN", "FN"),
    "bane": ("", "", "F", "F", "N", "N"),
}
SIMPLE, EASY, AVERAGE, HARD, SEVERE = range(5)  # in Trial dice


def successes_in(symbols: str) -> int:
    return symbols.count("S") + symbols.count("X") - symbols.count("F")


@cache
def _chance(counts: tuple[int, ...], bonus: int) -> float:
    import icepool  # slow to load, and the menu does not need it

    dice = (
        count @ icepool.Die([*map(successes_in, faces)]) for count, faces in zip(counts, FACES.values(), strict=True)
    )
    return float(sum(dice, icepool.Die([bonus])).probability(">=", 1))


class Pool(Struct, frozen=True):
    """As many dice as the higher of characteristic and skill, of which the lower number are Mastery dice."""

    name: str
    characteristic: int
    skill: int
    difficulty: int
    boons: dict[str, int] = {}  # dice, by where they come from
    banes: dict[str, int] = {}
    bonus: int = 0  # successes that need no dice
    unopposed: float = 1  # the chance that point defence lets it be rolled

    @property
    def counts(self) -> dict[str, int]:
        low, high = sorted((self.characteristic, self.skill))
        counts = low, high - low, sum(self.boons.values()), self.difficulty, sum(self.banes.values())
        return dict(zip(FACES, counts, strict=True))

    def chance(self) -> float:
        return self.unopposed * _chance(tuple(self.counts.values()), self.bonus)

    def __str__(self) -> str:
        def why(kind: str) -> str:
            named = {"boon": self.boons, "bane": self.banes}.get(kind, {})
            return f" ({', '.join(name for name, count in named.items() if count)})" * bool(named)

        dice = ", ".join(f"{count} {kind.capitalize()}{why(kind)}" for kind, count in self.counts.items() if count)
        return dice + f"; point defence stops {1 - self.unopposed:.0%}" * (self.unopposed < 1)


class Outcome(NamedTuple):
    """What is left when failures have cancelled successes, and banes boons."""

    roll: Roll
    boons: int  # or, below 0, banes
    breakthroughs: int
    dice: list[tuple[str, str]]  # each one's kind and symbols

    @property
    def successes(self) -> int:
        return max(0, self.roll.total)

    def __str__(self) -> str:
        counts = {
            "success": self.successes,
            "boon": self.boons,
            "bane": -self.boons,
            "breakthrough": self.breakthroughs,
        }
        plural = {name: name + ("es" if name == "success" else "s") * (count > 1) for name, count in counts.items()}
        return (
            ", ".join(f"{count} {plural[name]}" for name, count in counts.items() if count > 0)
            or "the symbols cancel out"
        )


def roll_pool(table: Table[Any], index: int, pool: Pool) -> Outcome:
    dice = [
        (kind, FACES[kind][face - 1])
        for kind, count in pool.counts.items()
        for face in table.throw(index, count, f"{pool.name} ({kind.capitalize()})", len(FACES[kind]))
    ]
    seen = Counter("".join(symbols for _, symbols in dice))
    parts = {"success": seen["S"] + seen["X"], "speed": pool.bonus, "failure": -seen["F"]}
    total, named = sum(parts.values()), {name: count for name, count in parts.items() if count}
    return Outcome(
        Roll([], total, named, 1, round(pool.chance(), 4), total > 0), seen["B"] - seen["N"], seen["X"], dice
    )


def tell_roll(table: Table[Any], kind: type[Event], text: str, outcome: Outcome, *ships: int) -> None:
    table.tell(kind(f"{text}: {outcome}.", replace(outcome.roll, faces=tuple(outcome.dice))), *ships)
