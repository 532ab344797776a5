"""A Cepheus ship's orders, as values. Ships, mounts and people count from 0 here, and from 1 in the text form."""

import re
from enum import StrEnum
from typing import Any, Self

from msgspec import Struct

from game.engine.board import Board
from game.engine.orders import Order
from game.errors import IllegalOrder, suggest


class Verb(StrEnum):
    """The actions, in the order in which a crew carries them out."""

    POST = "post"
    COORDINATE = "coordinate"
    RALLY = "rally"
    SPEED = "speed"
    RANGE = "range"
    PLOT_JUMP = "plot jump"
    AVOID_COLLISION = "avoid collision"
    EVADE = "evade"
    LINE_UP = "line up"
    PURSUE = "pursue"
    BREAK_PURSUIT = "break pursuit"
    RAM = "ram"
    DOCK = "dock"
    UNDOCK = "undock"
    RESTORE_COMMS = "restore comms"
    LOCK = "lock"
    JAM_MISSILES = "jam missiles"
    JAM = "jam"
    INTERCEPT = "intercept"
    FIRE = "fire"
    RELOAD = "reload"
    REPAIR = "repair"
    BOARD = "board"
    LAUNCH = "launch"
    RECOVER = "recover"
    JUMP = "jump"


ANY_VERB = "|".join(sorted(Verb, key=len, reverse=True))
_PART = re.compile(f"({ANY_VERB})(?: (.+))?")
_BETWEEN_PARTS = re.compile(f", (?=(?:{ANY_VERB})(?:[ ,]|$))")


def clauses_of(written: str) -> list[str]:
    """Split orders that the game wrote. They name ships by number, but a class of craft may have a comma."""
    return _BETWEEN_PARTS.split(written) if written else []


def verb_and_words(clause: str) -> tuple[Verb, str]:
    found = _PART.fullmatch(clause)
    if not found:
        raise IllegalOrder(f"'{clause}' is not an action. {suggest(clause, Verb)}")
    return Verb(found[1]), found[2] or ""


def _mounts(ship: Any, verb: Verb, numbers: str) -> tuple[int, ...]:
    known = {str(mount + 1): mount for mount in range(len(ship.mount_hits))}
    if any(word not in known for word in numbers.split()):
        raise IllegalOrder(f"{ship.name} has {len(known)} mounts: say '{verb}', or '{verb}' and their numbers.")
    return tuple(known[word] for word in numbers.split())


class Part(Struct, frozen=True):
    """One action of a turn's orders, such as 'evade' or 'fire 1 2 at 3'."""

    verb: Verb
    detail: str = ""  # a range, a post, a system or a class of craft
    target: int | None = None  # in place of the target of the whole order
    mounts: tuple[int, ...] = ()  # with none, all that can
    speed: int | None = None
    person: int | None = None  # who changes post
    craft: int | None = None  # to recover

    def __str__(self) -> str:
        words = [str(self.verb)]
        words += [str(number + 1) for number in (*self.mounts, self.person, self.craft) if number is not None]
        if self.speed is not None:
            words.append(str(self.speed))
        if self.detail:
            words.append(self.detail)
        if self.target is not None:
            words.append(f"at {self.target + 1}" if self.verb is Verb.FIRE else str(self.target + 1))
        return " ".join(words)

    @classmethod
    def parse(cls, board: Board[Any], index: int, clause: str) -> Self:
        verb, words = verb_and_words(clause)
        if not words:
            return cls(verb)
        match verb:
            case Verb.FIRE | Verb.RELOAD:
                numbers, _, ship = f" {words}".partition(" at ")
                if ship and verb is Verb.RELOAD:
                    raise IllegalOrder("'reload' takes no target.")
                target = board.find(ship) if ship else None
                return cls(verb, target=target, mounts=_mounts(board.ships[index], verb, numbers))
            case Verb.SPEED:
                return cls(verb, speed=int(words) if words.isdecimal() else None)
            case Verb.POST:
                number, _, post = words.partition(" ")
                return cls(verb, post, person=int(number) - 1 if number.isdecimal() else None)
            case Verb.COORDINATE | Verb.RANGE | Verb.REPAIR | Verb.LAUNCH:
                return cls(verb, words)
            case Verb.RECOVER:
                return cls(verb, craft=board.find(words))
        return cls(verb, target=board.find(words))


class CrewOrders(Order, frozen=True):
    """All that a ship does in a turn. With no target, it keeps the one that it has."""

    parts: tuple[Part, ...] = ()
    target: int | None = None

    def __str__(self) -> str:
        naming = [] if self.target is None else [f"target {self.target + 1}"]
        return ", ".join([*naming, *map(str, self.parts)]) or "pass"

    def find(self, verb: Verb) -> Part | None:
        return next((part for part in self.parts if part.verb is verb), None)


class Repeat(Order, frozen=True):
    def __str__(self) -> str:
        return "repeat"


class Delay(Order, frozen=True):
    """Act after a later ship: by default, the next."""

    after: int | None = None

    def __str__(self) -> str:
        return "delay" if self.after is None else f"delay after {self.after + 1}"


class LetTheTurnPass(Order, frozen=True):
    def __str__(self) -> str:
        return "delay to next turn"


TurnOrder = CrewOrders | Repeat | Delay | LetTheTurnPass


class Reaction(StrEnum):
    DODGE = "dodge"
    SAND = "sand"
    POINT_DEFENCE = "point defence"
    SCREENS = "screens"


class React(Order, frozen=True):
    """The answer to one attack."""

    reactions: tuple[Reaction, ...] = ()

    def __str__(self) -> str:
        return ", ".join(self.reactions) or "pass"


FIRE = Part(Verb.FIRE)
RELOAD = Part(Verb.RELOAD)
REPAIR = Part(Verb.REPAIR)
