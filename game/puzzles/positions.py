"""Positions at random, for the finder to try. Few of them are puzzles."""

import random
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from game.puzzles.puzzle import ENEMY, PLAYER, Puzzle, Start, Theme
from game.space.hexes import Hex, length
from game.space.terrain import Feature

T = TypeVar("T")

_OUR_NAMES = ("Vigilant", "Kestrel", "Marigold", "Petrel", "Halcyon", "Lapwing", "Tern", "Swift")
_HIS_NAMES = ("Harrier", "Magpie", "Shrike", "Jackal", "Viper", "Corbie", "Mako", "Stoat")
_STATIONS = ("Highport", "Waypoint", "The Wheel", "Tollgate", "Far Reach")
_PLANETS = ("Tethys", "Ochre", "Brannock", "Ilmar", "Verity")


class Kind(NamedTuple):
    """What some puzzles have in common."""

    theme: Theme
    turns: int
    first: tuple[int, ...] = ()


class Positions:
    """The same seed gives the same positions on any Python."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._random() * len(choices))]

    def _hex(self, least: int, most: int, around: Hex = (0, 0)) -> Hex:
        span = range(-most, most + 1)
        while True:
            q, r = self.pick(span), self.pick(span)
            if least <= length(q, r) <= most:
                return around[0] + q, around[1] + r

    def _start(self, names: Sequence[str], ship_class: str, position: Hex, velocity: Hex) -> Start:
        return Start(self.pick(names), ship_class, position, velocity, self.pick(range(6)))

    def fight(self, kind: Kind, ours: str, his: str) -> Puzzle:
        ships = (
            self._start(_OUR_NAMES, ours, (0, 0), self._hex(1, 5)),
            self._start(_HIS_NAMES, his, self._hex(3, 11), self._hex(1, 5)),
        )
        position = Puzzle(theme=kind.theme, turns=kind.turns, ships=ships, first=kind.first)
        if kind.first[0] == PLAYER:
            return position
        return replace(position, enemy_plot=self.pick(position.board().fleet.reach(ENEMY)))

    def flight(self, kind: Kind, ours: str) -> Puzzle | None:
        """Return None if two things would be in one place."""
        ship = self._start(_OUR_NAMES, ours, (0, 0), self._hex(1, 5))
        goal = self._hex(2 * kind.turns, 5 + 3 * kind.turns)
        ring = None
        if kind.theme is Theme.ORBIT:
            terrain = [Feature("planet", goal, name=self.pick(_PLANETS))]
        elif kind.theme is Theme.DOCK:
            terrain = [Feature("station", goal, self._hex(0, self.pick((0, 2, 3))), name=self.pick(_STATIONS))]
        else:
            terrain = []
            ring = goal
        rocks = self.pick(range(4, 8) if ring else (0, 2, 3))
        drifting = self.pick((0, 0, 1, 2))
        terrain += [self._rock(goal, drifts=number < drifting) for number in range(rocks)]
        position = Puzzle(theme=kind.theme, turns=kind.turns, ships=(ship,), terrain=tuple(terrain), ring=ring)
        return position if _has_room(position) else None

    def _rock(self, goal: Hex, drifts: bool) -> Feature:
        """It is somewhere near the way to the goal."""
        tenths = self.pick(range(2, 11))
        place = self._hex(0, 4, (goal[0] * tenths // 10, goal[1] * tenths // 10))
        return Feature("asteroid", place, self._hex(1, 2) if drifts else (0, 0), self.pick((0, 0, 1)))


def _has_room(position: Puzzle) -> bool:
    """Whether the terrain keeps clear of itself, of the ring, and of the ship as it starts."""
    for number, feature in enumerate(position.terrain):
        if length(*feature.position) <= feature.radius + 1:
            return False
        for time in range(position.turns + 1):
            if position.ring and length(*feature.offset(position.ring, time)) <= feature.radius:
                return False
            for other in position.terrain[:number]:
                room = 1 if other.kind == "asteroid" else 2
                if length(*feature.offset(other.at(time), time)) <= feature.radius + other.radius + room:
                    return False
    return True
