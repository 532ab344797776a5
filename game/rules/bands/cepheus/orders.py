"""A Cepheus ship's orders, as values. Ships, mounts and people count from 0 here, and from 1 in the text form."""

from enum import StrEnum

from msgspec import Struct

from game.engine.orders import Order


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
