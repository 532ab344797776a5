"""The enemies that a player has chosen on the map, and the shot that a ship would take at one."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from game.engine.orders import Order
from game.rules.vector.attack import Volley, Volleys, concentrated_volley, is_spared
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import open_goals
from game.rules.vector.gunnery import aim
from game.rules.vector.orders import FireAtWill, FireOrder, HoldFire
from game.rules.vector.prospects import Prospect, aimable_parts, prospect, repair_in_hand
from game.rules.vector.sheet import DRIVE

T = TypeVar("T")
LONG_SHOT = 0.05  # a chance to hit below which no choice is worth a question


def following(now: T, cycle: Sequence[T]) -> T:
    """Return the next in a list, which goes round from the last to the first."""
    return cycle[(cycle.index(now) + 1) % len(cycle)]


class Targets:
    """A choice lasts from one decision to the next."""

    def __init__(self) -> None:
        self.chosen: dict[int, int] = {}  # for each ship
        self._by_hand: dict[int, int] = {}  # for each ship, a turn in which its player wants to be asked about any shot

    def named_for(self, board: VectorBoard, index: int) -> int | None:
        """Return the chosen enemy, or else any that fire is concentrated on."""
        if self.chosen.get(index) in board.enemies(index):
            return self.chosen[index]
        return board.concentrated_on(board.ships[index].side)

    def of(self, board: VectorBoard, index: int) -> int | None:
        """Return the named enemy, or else the nearest."""
        if (target := self.named_for(board, index)) is not None:
            return target
        return min(board.enemies(index), key=partial(board.marker_range, index), default=None)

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

    def drop_the_choices_of(self, board: VectorBoard, side: int) -> None:
        for index, ship in enumerate(board.ships):
            if ship.side == side:
                self.chosen.pop(index, None)

    def fire_by_hand(self, board: VectorBoard, index: int, wanted: bool = True) -> None:
        """It holds for this turn alone."""
        if wanted:
            self._by_hand[index] = board.turn
        else:
            self._by_hand.pop(index, None)

    def is_by_hand(self, board: VectorBoard, index: int) -> bool:
        return self._by_hand.get(index) == board.turn


class FireDraft:
    def __init__(self, board: VectorBoard, index: int, options: Volleys, targets: Targets) -> None:
        self.board = board
        self.index = index
        self.ship = board.ships[index]
        self.options = options
        self.choices = targets
        self.targets = list(dict.fromkeys([*(volley.target for volley in options.volleys), *options.launches]))
        self._wanted = targets.chosen.get(index)
        self._concentrated = concentrated_volley(board, index, options.volleys)
        if self._concentrated and self._wanted not in self.targets:
            self._wanted = self._concentrated.target
        elif self._concentrated and self._wanted != self._concentrated.target:  # the player's own choice comes first
            self._concentrated = None
        self._prospects: dict[tuple[int, int | None, int], Prospect] = {}
        self.points = self.ship.tactics  # they do not carry over
        self.part: int | None = None  # of the target, for an aimed shot

    def plain_volley_at(self, target: int) -> Volley:
        """It is aimed for no part. It has no guns if only a missile can reach the target."""
        offered = (volley for volley in self.options.volleys if volley.target == target)
        return next(offered, None) or Volley(target, aim(self.board, self.index, target), [])

    @property
    def volley(self) -> Volley:
        """It is at the chosen target, or else the one that the guns would harm most. It may have no guns that bear."""

        def rank(volley: Volley) -> tuple[bool, bool, float]:
            return (
                volley.target == self._wanted,
                not volley.aim.target.has_aboard(self.ship.side),
                volley.average_harm(),
            )

        volley = max(map(self.plain_volley_at, self.targets), key=rank)
        return volley.aimed_for(self.part) if self.part in aimable_parts(volley) else volley

    @property
    def endangers_friends(self) -> bool:
        return self.volley.aim.target.has_aboard(self.ship.side)

    @property
    def order(self) -> Order:
        volley = self.volley
        return FireOrder(volley.target, part=volley.aim.part, points=self.points) if volley.guns else HoldFire()

    def prospect_of(self, volley: Volley, points: int | None = None) -> Prospect:
        """By default it is with the tactics points that the draft spends."""
        key = volley.target, volley.aim.part, self.points if points is None else points
        if key not in self._prospects:
            self._prospects[key] = prospect(volley, key[2])
        return self._prospects[key]

    def chance_of(self, volley: Volley) -> float:
        return volley.aim.best_chance(volley.guns, self.points) or 0

    @property
    def _missile_is_coming(self) -> bool:
        return any(missile.target == self.index for missile in self.board.missiles)

    def _reason_to_hold_back(self) -> str:
        """Say why the player may not want a ship fired at, however long the shot."""
        for target in self.targets:
            enemy = self.board.ships[target]
            if enemy.side in self.board.at_peace:
                return f"{enemy.name} will not attack unless it is attacked."
            if enemy.has_aboard(self.ship.side):
                return f"Your own people are aboard {enemy.name}."
        return ""

    def _reason_to_choose(self) -> str:
        board = self.board
        volleys = self.options.volleys
        guns = [gun for volley in volleys for gun in volley.guns]
        if self._missile_is_coming and any(self.ship.design.guns[gun].mount == "turret" for gun in guns):
            return "A missile is coming, and a turret that holds its fire can shoot at it."
        named = [self._concentrated] if self._concentrated else []
        for volley in named or volleys:
            name = volley.aim.target.name
            if is_spared(board, self.index, volley.target):
                return f"{name} is wanted as a prize, and an aimed shot spares its hull."
            if open_goals(board, volley.target) and DRIVE in aimable_parts(volley) and volley.aim.target.has_drive:
                return f"{name} has somewhere to get to, and a shot at its drive may stop it."
        if len(guns) > len(set(guns)) and not named:
            return "Your guns bear on more than one enemy."
        if (job := repair_in_hand(self.ship)) is not None:
            return f"Tactics points that you keep will help to repair the {self.ship.components[job].name}."
        return ""

    @property
    def question(self) -> str:
        """Say what there is to decide. It is empty if the guns may as well fire by themselves."""
        if reason := self._reason_to_hold_back():
            return reason
        if self.options.launches:
            return "You have a missile to launch, or to keep."
        return "" if self._has_only_long_shots else self._reason_to_choose()

    @property
    def _has_only_long_shots(self) -> bool:
        return all(self.chance_of(volley) < LONG_SHOT for volley in self.options.volleys)

    def unasked(self) -> Order | None:
        """Return the order for a ship with nothing to decide.

        A long shot is not worth the turrets when a missile is coming, nor tactics points that a repair could use.
        """
        if self.question or self.choices.is_by_hand(self.board, self.index):
            return None
        if self._has_only_long_shots and self._missile_is_coming:
            return HoldFire()
        if self._has_only_long_shots and repair_in_hand(self.ship) is not None:
            return FireOrder(self.volley.target)
        return FireAtWill()

    def aim_at(self, target: int, part: int | None = None) -> None:
        self._wanted = self.choices.chosen[self.index] = target
        self.part = part

    def next_target(self) -> None:
        self.aim_at(following(self.volley.target, self.targets))

    def next_part(self) -> None:
        volley = self.volley
        self.part = following(volley.aim.part, [None, *aimable_parts(volley)])

    def spend(self, points: int) -> None:
        self.points = points
