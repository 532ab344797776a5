"""Where a battle's dice come from."""

import random
import secrets
from collections.abc import Sequence
from typing import Protocol

from game.errors import Refusal

_DRAWN_AHEAD = 32

Purpose = tuple[int, int, str]
"""What dice are thrown for: the turn, the ship and the reason."""


def fresh_seed() -> int:
    """All the game's luck begins here, unless the player gives a seed."""
    return secrets.randbelow(1_000_000_000)


def fresh_luck() -> random.Random:
    return random.Random(fresh_seed())


class Dice(Protocol):
    def throw(self, first: int, count: int, sides: int, purpose: Purpose) -> list[int]:
        """The faces of `count` dice, where the battle has thrown `first` dice before them."""


class SeededDice:
    """The same seed gives the same dice in any process and on any Python."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(f"dice {seed}").random
        self._draws: list[float] = []

    def throw(self, first: int, count: int, sides: int, purpose: Purpose) -> list[int]:
        while len(self._draws) < first + count:
            self._draws += [self._random() for _ in range(_DRAWN_AHEAD)]
        return [int(draw * sides) + 1 for draw in self._draws[first : first + count]]


class Luck:
    """One way that the dice could fall. It gives each purpose its own throws, whatever else has been thrown."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random
        self._draws: dict[tuple[Purpose, int], list[float]] = {}

    def draws(self, purpose: Purpose, earlier: int, count: int) -> list[float]:
        """For a throw that follows so many earlier ones for the same purpose."""
        draws = self._draws.setdefault((purpose, earlier), [])
        while len(draws) < count:
            draws.append(self._random())
        return draws[:count]


class MatchedDice:
    """For a fork. Forks that share a `Luck` differ by their orders alone, so a few of them show which order is best."""

    def __init__(self, luck: Luck) -> None:
        self._luck = luck
        self._thrown: dict[Purpose, int] = {}

    def throw(self, first: int, count: int, sides: int, purpose: Purpose) -> list[int]:
        earlier = self._thrown.get(purpose, 0)
        self._thrown[purpose] = earlier + 1
        return [int(draw * sides) + 1 for draw in self._luck.draws(purpose, earlier, count)]


class ScriptedDice:
    """Dice that fall as listed, for worked examples."""

    def __init__(self, faces: Sequence[int]) -> None:
        self.faces = list(faces)

    def throw(self, first: int, count: int, sides: int, purpose: Purpose) -> list[int]:
        if first + count > len(self.faces):
            raise Refusal(f"The script ran out after {len(self.faces)} dice.")
        return self.faces[first : first + count]
