"""What can happen in a battle. Each event is a line of the log, with what it changed on the board.

An event's tag is its name in records, so a class may be renamed but a tag may not.
"""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from msgspec import Struct

from game.engine.board import Status
from game.engine.checks import Roll
from game.engine.harm import Cause, DamageOdds
from game.engine.pictures import Changes

Place = tuple[int, int]


class Event(Struct, frozen=True, omit_defaults=True, gc=False, tag_field="kind"):
    """A rule gives the text and the roll. `Table.tell` fills in the rest."""

    text: str = ""
    roll: Roll | None = None
    turn: int = 0
    phase: str = ""
    ships: tuple[int, ...] = ()  # the one that acts comes first
    secret_of: int | None = None  # the only side that may see it
    changes: Changes | None = None
    callout: str = ""  # a few words to show on the first ship, if this matters enough
    side: int | None = None  # that acts, if it is not the first ship's
    people: tuple[int, ...] = ()  # aboard the first ship; the one who acts comes first
    cause: Cause | None = None  # of damage to the first ship, or after a roll for harm to the second
    odds: DamageOdds | None = None  # of the damage that the attacker's dice gave

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


# The course of a battle


class Change(Event, frozen=True, tag="change"):
    """The board changes with no line in the log."""


class Turn(Event, frozen=True, tag="turn"):
    """A turn begins."""


class Surprise(Event, frozen=True, tag="surprise"):
    """A side catches another unready, or fails to."""


class Initiative(Event, frozen=True, tag="initiative"):
    """A roll for who acts when."""


class Seize(Event, frozen=True, tag="seize"):
    """A try for another place in the order."""


class Arrival(Event, frozen=True, tag="arrival"):
    """A ship comes on to the board."""


class Out(Event, frozen=True, kw_only=True, tag="out"):
    """A ship goes out of the fight."""

    wrecked: bool = False

    @property
    def escaped(self) -> bool:
        ships = self.changes.ships if self.changes else None
        return any(ship.get("status") == Status.ESCAPED for ship in (ships or {}).values())


class Capture(Event, frozen=True, tag="capture"):
    """A ship changes sides."""


class Objective(Event, frozen=True, tag="objective"):
    """An objective is met, or fails."""


class Result(Event, frozen=True, kw_only=True, tag="result"):
    """The battle ends."""

    by_the_referee: bool = False


class Referee(Event, frozen=True, kw_only=True, tag="referee"):
    """The referee edits the board, or gives a ruling."""

    overrules: tuple[int, ...] = ()  # the earlier events that no longer count, by their places in the battle


class Signal(Event, frozen=True, tag="signal"):
    """A side gives an order to all its ships."""


class LostSeal(Event, frozen=True, tag="lost-seal"):
    """A sealed order could not be opened, and was given again."""


# Flying


class Plot(Event, frozen=True, tag="plot"):
    """A ship shifts its marker."""


class Reveal(Event, frozen=True, tag="reveal"):
    """Every secret order so far becomes public."""


class Move(Event, frozen=True, kw_only=True, tag="move"):
    """Every counter goes to its marker. Each list has a hex for each ship."""

    start: list[Place]
    end: list[Place]
    thrust: list[Place]
    steps: dict[int, tuple[str, ...]] = {}  # of each ship's plot, unless it coasts


class Range(Event, frozen=True, kw_only=True, tag="range"):
    """A ship moves along the band track."""

    start: int  # the space that it left


class Course(Event, frozen=True, tag="course"):
    """A ship reaches a gate, a ring or a prize."""


class Crash(Event, frozen=True, tag="crash"):
    """A ship strikes terrain, or rams."""


# Fighting


class Lock(Event, frozen=True, tag="lock"):
    """The sensors gain or lose a target."""


class Attack(Event, frozen=True, kw_only=True):
    """What shots and missiles have in common. The second ship is the target."""

    damage: int = 0  # where the rules know it as the attack lands

    @property
    def hits(self) -> bool:
        """One with no roll to hit always does."""
        return self.roll is None or self.roll.target is None or self.roll.success


class Shot(Attack, frozen=True, kw_only=True, tag="shot"):
    """A gun fires."""

    in_flight: bool = False  # it will hit, but has yet to arrive


class Missile(Attack, frozen=True, tag="missile"):
    """A missile reaches its target."""


class Ordnance(Event, frozen=True, tag="ordnance"):
    """A missile ends without reaching its target."""


class Hold(Event, frozen=True, tag="hold"):
    """A ship holds its fire."""


class Reaction(Event, frozen=True, tag="reaction"):
    """A ship defends itself."""


class Harm(Event, frozen=True, tag="harm"):
    """The roll for how much of a hit gets through. The second ship, if there is one, is the target."""


class Location(Event, frozen=True, tag="location"):
    """The roll for where a hit lands."""


class Damage(Event, frozen=True, kw_only=True, tag="damage"):
    """A record sheet takes damage. The second ship, if there is one, is the attacker."""

    amount: int = 0  # that brings the ship nearer to being beaten, in the rule set's own points
    part: str = ""  # what the callout is about. A later callout about the same part takes its place
    minor: bool = False  # it adds little to the line before, so the log folds it away


class Repair(Event, frozen=True, kw_only=True, tag="repair"):
    """A try at mending something."""

    part: str = ""  # as its damage names it
    outcome: str = ""  # of a success, such as "patched up"


class Action(Event, frozen=True, tag="action"):
    """Anything else that a crew does."""


class Contest(Event, frozen=True, tag="check"):
    """One side's roll in an opposed check."""


# Aboard


class Round(Event, frozen=True, tag="round"):
    """A round begins inside a ship."""


class Melee(Event, frozen=True, tag="melee"):
    """Someone aboard moves, attacks or yields."""


class Wound(Event, frozen=True, tag="wound"):
    """Someone is hurt."""


def _kinds_of(base: type[Event]) -> list[type[Event]]:
    """The classes beneath one that have none beneath them."""
    below = base.__subclasses__()
    return [kind for each in below for kind in _kinds_of(each)] if below else [base]


if TYPE_CHECKING:
    AnyEvent = Event
else:
    AnyEvent = reduce(or_, _kinds_of(Event))  # the union that msgspec reads by its tags
