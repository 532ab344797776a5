"""The enemies that a player has chosen on the map, and the shot that a ship would take at one."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from game.engine.orders import Order
from game.rules.vector.attack import Volley, Volleys
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import open_goals
from game.rules.vector.gunnery import aim, parts_to_aim_for
from game.rules.vector.orders import FireAtWill, FireOrder, HoldFire

T = TypeVar("T")
LONG_SHOT = 0.05  # a chance to hit below which nobody is asked, unless they want to be


def following(now: T, cycle: Sequence[T]) -> T:
    """Return the next in a list, which goes round from the last to the first."""
    return cycle[(cycle.index(now) + 1) % len(cycle)]


class Targets:
    """A choice lasts from one decision to the next."""

    def __init__(self) -> None:
        self.chosen: dict[int, int] = {}  # for each ship

    def of(self, board: VectorBoard, index: int) -> int | None:
        """Return the chosen enemy, or else the nearest."""
        enemies = board.enemies(index)
        if self.chosen.get(index) in enemies:
            return self.chosen[index]
        return min(enemies, key=partial(board.marker_range, index), default=None)

    def rendezvous_of(self, board: VectorBoard, index: int) -> int | None:
        """Return the ship that one has to meet or dock with, unless the player has chosen an enemy to fly against."""
        if self.chosen.get(index) in board.enemies(index):
            return None
        objectives = (goal.objective for goal in open_goals(board, index))
        names = [wanted.target.casefold() for wanted in objectives if wanted.kind in ("meet", "dock") and wanted.target]
        return next((number for number, ship in enumerate(board.ships) if ship.name.casefold() in names), None)

    def choose_the_next(self, board: VectorBoard, index: int) -> None:
        if (target := self.of(board, index)) is not None:
            self.chosen[index] = following(target, board.enemies(index))

    def pick(self, board: VectorBoard, index: int, picked: int) -> None:
        """An enemy becomes a ship's target. Picking a friend drops the choice."""
        if picked in board.enemies(index):
            self.chosen[index] = picked
        elif picked != index:
            self.chosen.pop(index, None)


def aimable_parts(volley: Volley) -> list[int]:
    """Return the parts of the target that an aimed shot could hit."""
    return [part for part in parts_to_aim_for(volley.aim.target) if volley.aimed_for(part).guns]


class FireDraft:
    def __init__(self, board: VectorBoard, index: int, options: Volleys, targets: Targets) -> None:
        self.board = board
        self.index = index
        self.ship = board.ships[index]
        self.options = options
        self.chosen = targets.chosen
        self.targets = list(dict.fromkeys([*(volley.target for volley in options.volleys), *options.launches]))
        self.points = self.ship.tactics  # they do not carry over
        self.part: int | None = None  # of the target, for an aimed shot

    @property
    def volley(self) -> Volley:
        """It is at the chosen target, or else the one that the guns would harm most. It may have no guns that bear."""
        wanted = self.chosen.get(self.index)
        bare = [Volley(target, aim(self.board, self.index, target), []) for target in self.options.launches]

        def rank(volley: Volley) -> tuple[bool, bool, float]:
            return volley.target == wanted, not volley.aim.target.has_aboard(self.ship.side), volley.average_harm()

        volley = max([*self.options.volleys, *bare], key=rank)
        return volley.aimed_for(self.part) if self.part in aimable_parts(volley) else volley

    @property
    def endangers_friends(self) -> bool:
        return self.volley.aim.target.has_aboard(self.ship.side)

    @property
    def order(self) -> Order:
        volley = self.volley
        return FireOrder(volley.target, part=volley.aim.part, points=self.points) if volley.guns else HoldFire()

    def chance_of(self, volley: Volley) -> float:
        return volley.aim.best_chance(volley.guns, self.points) or 0

    def unasked(self) -> Order | None:
        """Return the order for a ship that has only long shots. If a missile is coming, it keeps the turrets."""
        if self.options.launches or self.endangers_friends:
            return None
        if max(map(self.chance_of, self.options.volleys)) >= LONG_SHOT:
            return None
        return HoldFire() if any(missile.target == self.index for missile in self.board.missiles) else FireAtWill()

    def aim_at(self, target: int, part: int | None = None) -> None:
        self.chosen[self.index] = target
        self.part = part

    def next_target(self) -> None:
        self.aim_at(following(self.volley.target, self.targets))

    def next_part(self) -> None:
        volley = self.volley
        self.part = following(volley.aim.part, [None, *aimable_parts(volley)])

    def spend(self, points: int) -> None:
        self.points = points
