"""Dodging, sand, point defence and screens. Standing orders choose them unless the player wants to be asked."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, islice
from operator import attrgetter
from typing import ClassVar

from msgspec.structs import replace

from game.engine import events
from game.engine.board import Decision
from game.engine.checks import Check, cannot_succeed
from game.engine.orders import Order
from game.errors import IllegalOrder, suggest
from game.rules.bands.cepheus.board import CepheusBoard, CepheusTable
from game.rules.bands.cepheus.orders import React, Reaction
from game.rules.bands.cepheus.sheet import DISABLED, CepheusShip
from game.rules.bands.cepheus.tasks import Hand, check, hand_for
from game.rules.offers import Choice, Offer

DODGED = -2
_FURTHER_REACTIONS = (5, 9, 13)  # each of these initiatives gives one more


def reactions_for(initiative: int) -> int:
    return 1 + sum(initiative >= step for step in _FURTHER_REACTIONS)


def _turrets_for(ship: CepheusShip, reaction: Reaction) -> Iterator[tuple[int, Hand]]:
    """Those that can cast sand, or have a laser for point defence, each with whoever would work it."""
    design = ship.design
    casting = reaction is Reaction.SAND
    for number in design.sand_turrets if casting else design.laser_turrets:
        if not ship.fighting or ship.mount_hits[number] >= DISABLED:
            continue
        if casting and ship.loaded(number, "sandcaster", design.each_mount[number].batteries["sandcaster"]) <= 0:
            continue
        if hand := hand_for(ship, "gunner", "turret weapons", number):
            yield number, hand


def _best_turret(ship: CepheusShip, reaction: Reaction) -> tuple[int, Check]:
    """Its number, and its check."""
    checks = [
        (turret, check(ship, hand, reaction, "turret weapons", {"turret damage": -2 * ship.mount_hits[turret]}))
        for turret, hand in _turrets_for(ship, reaction)
    ]
    return max(checks, key=lambda each: each[1].bonus) if len(checks) > 1 else checks[0]


def _screens_skill(ship: CepheusShip) -> int:
    """The best among the captains and gunners. Below 0, nobody can work the screens."""
    return max((ship.crew[each].level("screens") for each in ship.at_post("captain", "gunner")), default=-1)


def can_react(ship: CepheusShip, reaction: Reaction) -> bool:
    match reaction:
        case Reaction.DODGE:
            return ship.can_fly and ship.docked is None and hand_for(ship, "pilot", "piloting") is not None
        case Reaction.SAND | Reaction.POINT_DEFENCE:
            return next(_turrets_for(ship, reaction), None) is not None
    return ship.fighting and _screens_skill(ship) >= 0


def reaction_check(ship: CepheusShip, reaction: Reaction) -> Check | None:
    """For a reaction that the ship can make. Screens need no check."""
    if reaction is Reaction.DODGE:
        return _dodge_check(ship)
    return None if reaction is Reaction.SCREENS else _best_turret(ship, reaction)[1]


def _dodge_check(ship: CepheusShip) -> Check:
    return check(ship, hand_for(ship, "pilot", "piloting"), "a dodge", "piloting")


def has_screen(ship: CepheusShip, screen: str) -> int:
    return next((count for name, count in ship.design.screens.items() if name == screen), 0)


def react(table: CepheusTable, index: int, reaction: Reaction, success: str, failure: str) -> bool:
    """Spend a reaction on a dodge or on sand."""
    ship = table.board.ships[index]
    ship.reactions -= 1
    if reaction is Reaction.SAND:
        turret, rolled = _best_turret(ship, reaction)
        table.board.cast_sand(index, turret)
    else:
        rolled = _dodge_check(ship)
    roll = table.attempt(index, rolled)
    if table.logged:
        table.tell(events.Reaction(f"{ship.name} {success if roll.success else failure}.", roll), index)
    return roll.success


def point_defence(table: CepheusTable, index: int, count: int, what: str) -> int:
    """One reaction shoots until it misses. Returns the kills."""
    ship = table.board.ships[index]
    kills = 0
    ship.reactions -= 1
    _turret, first = _best_turret(ship, Reaction.POINT_DEFENCE)
    for _ in table.in_a_run(range(count)):
        further = replace(first, modifiers=first.modifiers | {"further targets": -kills}) if kills else first
        roll = table.attempt(index, further)
        if table.logged:
            text = f"{ship.name}'s point defence {'stops' if roll.success else 'misses'} a {what}."
            callout = f"{what.capitalize()} shot down" if roll.success else ""
            table.tell(events.Reaction(text, roll, callout=callout), index)
        if not roll.success:
            break
        kills += 1
    return kills


def raise_screens(table: CepheusTable, index: int) -> int:
    """Returns the damage that they stop."""
    ship = table.board.ships[index]
    ship.reactions -= 1
    roll = table.roll(index, 2, "the screens", {"screens": _screens_skill(ship)})
    table.tell(events.Reaction(f"{ship.name}'s screens stop {roll.total} damage.", roll), index)
    return roll.total


_STANDING_ORDER = {
    Reaction.DODGE: attrgetter("dodge"),
    Reaction.SAND: attrgetter("sand"),
    Reaction.POINT_DEFENCE: attrgetter("point_defence"),
    Reaction.SCREENS: attrgetter("screens"),
}


class Threat(Choice[CepheusBoard]):
    """An attack by `ship` that its target may react to."""

    ANSWERS: ClassVar[tuple[type[Order], ...]] = (React,)
    KIND: ClassVar[str] = "react"

    target: int

    def answers(self, board: CepheusBoard) -> list[Reaction]:
        """The reactions that would bear on it, best first."""
        raise NotImplementedError

    def describe(self, board: CepheusBoard) -> str:
        raise NotImplementedError

    def strike(self, table: CepheusTable, reactions: Sequence[Reaction]) -> None:
        raise NotImplementedError

    def spare(self, board: CepheusBoard) -> int:
        """How many reactions standing orders may spend on it."""
        return board.ships[self.target].reactions

    @property
    def chooser(self) -> int:
        return self.target

    def _open(self, board: CepheusBoard) -> list[Reaction]:
        target = board.ships[self.target]
        return [each for each in self.answers(board) if can_react(target, each)] if target.reactions > 0 else []

    def _offer(self, reactions: Sequence[Reaction], label: str = "", about: str = "") -> Offer:
        strike = partial(self.strike, reactions=reactions)
        return Offer("Reactions", React(tuple(reactions)), about, strike, label=label, again=False)

    def run(self, table: CepheusTable) -> Decision | None:
        """Nobody is asked if standing orders choose, or if the ship cannot react."""
        board = table.board
        target = board.ships[self.target]
        if target.standing.reactions == "ask" and self._open(board):
            return super().run(table)
        reactions: list[Reaction] = []
        if target.reactions > 0 and (answers := self.answers(board)):
            wanted = (each for each in answers if _STANDING_ORDER[each](target.standing) == "on")
            reactions += islice(filter(partial(can_react, target), wanted), self.spare(board))
        self.strike(table, reactions)
        return None

    def prompt(self, board: CepheusBoard) -> str:
        return f"react to {self.describe(board)}? Reactions left: {board.ships[self.target].reactions}."

    def offers(self, board: CepheusBoard) -> Iterator[Offer]:
        target = board.ships[self.target]
        checks = {each: reaction_check(target, each) for each in self._open(board)}
        hopeful = [each for each, rolled in checks.items() if not (rolled and cannot_succeed(rolled.chance()))]
        yield self._offer([], "No reaction", "Keep the reactions for a later attack this turn.")
        for size in range(1, target.reactions + 1):
            for chosen in combinations(hopeful, size):
                names = [f"{each} {rolled.chance():.0%}" if (rolled := checks[each]) else each for each in chosen]
                rolls = [f"{each.capitalize()}: {checks[each]}." for each in chosen if checks[each]]
                yield self._offer(chosen, " and ".join(names).capitalize(), " ".join(rolls))

    def read(self, table: CepheusTable, text: str) -> Order:
        """The reactions may be named in any order."""
        answers = self._open(table.board)
        left = table.board.ships[self.target].reactions
        named = [] if text == "pass" else [word.strip() for word in text.replace("defense", "defence").split(",")]
        for word in named:
            if word not in answers:
                raise IllegalOrder(f"'{word}' is no answer to this. {suggest(word, [*answers, 'pass'])}")
        chosen = tuple(each for each in answers if each in named)
        if len(chosen) > left:
            raise IllegalOrder(f"That is {len(chosen)} reactions, and the ship has {left} left.")
        return React(chosen)
