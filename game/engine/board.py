"""What lies on the table for every side to see. Each rule set extends these types."""

import unicodedata
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

import msgspec
from msgspec import Struct

from game.engine.objectives import Goal, Kind
from game.engine.scenario import MOST_SHIPS, ShipClass
from game.errors import IllegalOrder, suggest
from game.people.person import Person
from game.words import plural


class Status(StrEnum):
    EXPECTED = "expected"  # to join the fight in a later turn
    FIGHTING = "fighting"
    STOWED = "recovered"  # a craft that is back aboard its carrier, and may launch again
    ADRIFT = "adrift"  # a boat that takes no part
    DISABLED = "disabled"
    DESTROYED = "destroyed"
    SURRENDERED = "surrendered"
    CAPTURED = "captured"
    LEFT = "left"  # across the boundary, which meets no objective
    ESCAPED = "escaped"
    REMOVED = "removed"  # by the referee, or in a way that `Ship.departure` names


_FIGHTING = Status.FIGHTING  # looking up a member is slow, and this one is in every inner loop
PRESENT = frozenset({Status.FIGHTING, Status.EXPECTED})
BEATEN = frozenset({Status.DESTROYED, Status.DISABLED, Status.SURRENDERED, Status.CAPTURED})
_ELSEWHERE = frozenset({Status.EXPECTED, Status.STOWED, Status.ESCAPED, Status.REMOVED})

MOST_TOLD = 12  # of the ships, or of any other kind of thing, when a board is put into words

Picture = dict[str, Any]
"""A board, or a part of one, as plain data: what records store."""


class Decision(Struct, frozen=True):
    """Who must act, a prompt, and the text of the legal orders. Option 0 does nothing, wherever that is allowed."""

    kind: str
    side: int
    ship: int
    prompt: str
    options: Sequence[str]
    secret: bool = False  # the screen may hold what other sides must not see
    hidden: bool = False  # the answer is kept from other sides until it is revealed, and rolls no dice
    overheard: bool = False  # it is hidden, but some other side learns the answer at once
    character: str = ""  # the one whose order or roll it is, if it is not the whole ship's

    @property
    def can_wait(self) -> bool:
        """Whether the answer may be sealed or held back until the reveal, since nobody else hears of it."""
        return self.hidden and not self.overheard


class Result(Struct, frozen=True):
    winner: int | None
    reason: str


class Modifier(Struct, frozen=True):
    """The referee's, waiting for the roll that it is to be added to."""

    ship: int
    amount: int
    reason: str
    side: int
    character: str = ""  # whose next check it is for. With none, it is for the ship's
    at_once: bool = False  # it is for the dice that were being waited for, even if they are no check

    def is_for(self, ship: int, side: int, name: str) -> bool:
        """A side rolls at a ship, which in a boarding need not be its own. Someone with a name may make the roll."""
        if self.character:
            return (side, name) == (self.side, self.character)
        return ship == self.ship and (self.at_once or side == self.side)


class Toll(NamedTuple):
    """What a battle has cost a ship, in a few words for each thing."""

    damage: list[str]
    casualties: list[str]  # of the side that has the ship
    stores: list[str]  # that are left
    others_aboard: Mapping[int, list[str]] = {}  # the casualties of each other side that has people aboard


class Ship(Struct, kw_only=True):
    name: str
    side: int
    design: Any  # each rule set names its own
    identity: str = ""  # that its condition gave it
    status: Status = Status.FIGHTING
    departure: str = ""  # a rule set's own word for how the ship was removed, only ever to be shown
    initiative: int = 0
    arrives: int = 0  # the turn on which an expected ship joins the fight
    sensed_by: tuple[int, ...] = ()  # the sides whose psions know where its people stand

    @property
    def fighting(self) -> bool:
        return self.status is _FIGHTING

    @property
    def fate(self) -> str:
        """Its status, as players are told it."""
        return self.departure if self.status is Status.REMOVED and self.departure else self.status.value

    @property
    def on_the_board(self) -> bool:
        """Wrecks stay; ships that have yet to come, or have gone, do not."""
        return self.status not in _ELSEWHERE

    @property
    def health(self) -> float:
        """What is left of the ship, from 1 down to 0."""
        raise NotImplementedError

    @property
    def health_in_words(self) -> str:
        """What is left of the ship, as its record sheet gives it. One with no single figure for that has a share."""
        return f"{self.health:.0%} left"

    @property
    def fitness(self) -> Status:
        """Fighting, disabled or destroyed, by its record sheet alone."""
        raise NotImplementedError

    @property
    def has_drive(self) -> bool:
        raise NotImplementedError

    def toll(self) -> Toll:
        raise NotImplementedError

    def wound(self, person: Person, damage: int) -> None:
        """Hurt someone aboard, as this ship's rules count wounds."""
        person.wound(damage)


S = TypeVar("S", bound=Ship)
QUOTES = "\"'“”‘’"


def spoken(name: str) -> str:
    """A name as it is matched in orders, whatever its case, spacing and way of writing accents."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def the_rest_in_words(count: int, noun: str) -> list[str]:
    """A sentence counts those of `count` things that are beyond the most that are told, if any are."""
    rest = count - MOST_TOLD
    return [f"There {'is' if rest == 1 else 'are'} {plural(rest, f'more {noun}')}."] if rest > 0 else []


class Board(Struct, Generic[S], kw_only=True):
    """Ships are known by their index in `ships`; the number on a counter is one more."""

    PER_SHIP: ClassVar[tuple[str, ...]] = ("ships",)
    DAMAGE: ClassVar[str] = "damage"  # what follows an amount of it
    CHARACTERS_FLY: ClassVar[bool] = False  # whether a character at a post makes the ship's checks

    sides: list[str]
    ships: list[S]
    turn_limit: int
    turn: int = 0
    phase: str = "set-up"
    order: list[int] = []
    token: int | None = None
    ship_turns: int = 0
    goals: list[Goal] = []
    points_to_win: list[int] = []  # for each side; 0 if it has no objectives
    at_peace: list[int] = []  # the peaceful sides that have yet to attack or be attacked
    flees_at: list[float] = []  # for each side, if any will not fight to the end
    alone_since: int | None = None  # the turn on which one side was left, with the enemy's last shots still to come
    concentration: tuple[int | None, ...] = ()  # for each side, the enemy that it has named, if any side has
    modifiers: tuple[Modifier, ...] = ()
    asked_in_turn: tuple[tuple[int, str], ...] = ()  # the characters, by side and name, who take orders as they act
    result: Result | None = None

    @property
    def verdict(self) -> str:
        if self.result and self.result.winner is not None:
            name = self.sides[self.result.winner]
            return f"{name} win" if name.endswith("s") else f"{name} wins"
        return "A draw" if len(self.sides) > 1 else "No winner"

    def break_the_peace(self, attacker: int, target: int) -> None:
        if self.at_peace:
            fighting = self.ships[attacker].side, self.ships[target].side
            self.at_peace = [side for side in self.at_peace if side not in fighting]

    def peace_in_words(self) -> list[str]:
        return [f"{self.sides[side]} will not attack unless attacked." for side in self.at_peace]

    def is_routed(self, index: int) -> bool:
        """Whether a computer would have a ship flee: it is badly hurt, and an enemy is less so."""
        ship = self.ships[index]
        if not self.flees_at or ship.health >= self.flees_at[ship.side]:
            return False
        return any(self.ships[enemy].health > ship.health for enemy in self.enemies(index))

    def must_yield(self, index: int) -> bool:
        """Whether a routed ship has no drive to flee with, or only half the health at which it fled."""
        ship = self.ships[index]
        return self.is_routed(index) and (not ship.has_drive or ship.health < self.flees_at[ship.side] / 2)

    def sides_present(self) -> set[int]:
        """Those that can still fight, or will."""
        return {ship.side for ship in self.ships if ship.status in PRESENT}

    def in_flight(self) -> list[tuple[int, int]]:
        """The ship that fired and its target, for each missile or shot that has yet to arrive."""
        return []

    def wind_up(self, table: Any) -> None:
        """A rule set settles here whatever the end of the battle cuts short."""

    def in_the_fight(self) -> list[int]:
        return [index for index, ship in enumerate(self.ships) if ship.status is _FIGHTING]

    def enemies(self, index: int) -> list[int]:
        side = self.ships[index].side
        return [other for other, ship in enumerate(self.ships) if ship.side != side and ship.status is _FIGHTING]

    def concentrated_on(self, side: int) -> int | None:
        """The enemy that a side's ships attack before any other, for as long as it is an enemy in the fight."""
        target = self.concentration[side] if self.concentration else None
        return (
            target if target is not None and self.ships[target].fighting and self.ships[target].side != side else None
        )

    def concentration_in_words(self) -> list[str]:
        targets = {name: self.concentrated_on(side) for side, name in enumerate(self.sides)}
        return [
            f"The ships of {name} concentrate fire on {self.ships[target].name}."
            for name, target in targets.items()
            if target is not None
        ]

    @property
    def has_room(self) -> bool:
        """For one more ship."""
        return len(self.ships) < MOST_SHIPS

    def next_name(self, design: ShipClass) -> str:
        """For a ship that is launched or added: its class, and the number that it will have."""
        return f"{design.title[:55]} {len(self.ships) + 1}"

    def find(self, words: str) -> int:
        """The ship with this number or name. A name that could be taken for a number goes in quotes."""
        if words.isdecimal() and len(words) < 6 and 1 <= int(words) <= len(self.ships):
            return int(words) - 1
        names = [spoken(ship.name) for ship in self.ships]
        name = spoken(words) if spoken(words) in names else spoken(words.strip(QUOTES))
        if names.count(name) > 1:
            raise IllegalOrder(f"More than one ship is called '{name}': give its number.")
        if name not in names:
            raise IllegalOrder(f"There is no ship '{name}'. {suggest(name, names)}")
        return names.index(name)

    def goals_naming(self, side: int, ship: int, *kinds: Kind) -> list[Goal]:
        """A side's open objectives of these kinds that name a ship."""
        return [
            goal
            for goal in self.goals
            if goal.side == side and goal.state == "open" and goal.objective.kind in kinds and ship in goal.ships
        ]

    @property
    def keeps_secrets(self) -> bool:
        """Whether a screen may now hold what one side alone should see. Every decision is then a secret one."""
        return False

    @property
    def shares_secrets(self) -> bool:
        """Whether one side may come to learn another's hidden order before it is revealed."""
        return False

    def ask(
        self, kind: str, index: int, prompt: str, options: Sequence[str], side: int | None = None, hidden: bool = False
    ) -> Decision:
        side = self.ships[index].side if side is None else side
        return Decision(kind, side, index, prompt, options, self.keeps_secrets, hidden)

    def report(self, index: int) -> dict[str, Any]:
        """A ship as `sideslip run --json` gives it."""
        ship = self.ships[index]
        return {"name": ship.name, "side": self.sides[ship.side], "status": ship.fate}

    def place_in_words(self, index: int) -> str:
        raise NotImplementedError

    def describe(self, index: int) -> str:
        """A ship's situation in one line, for the terminal."""
        raise NotImplementedError

    def in_words(self, index: int, *, markers_hidden: bool = False) -> list[str]:
        """The board in short sentences, as seen from one ship, for someone who cannot see it.

        With `markers_hidden`, nothing says where the first ship's marker is, so that a pupil can predict it.
        """
        raise NotImplementedError

    def standing_in_words(self, index: int) -> str:
        """Such as "Harrier, ship 2 of Red, has 1,360 of 2,000 left"."""
        ship = self.ships[index]
        who = f"{ship.name}, ship {index + 1} of {self.sides[ship.side]},"
        if not ship.fighting:
            return f"{who} is not in the fight: {ship.fate}"
        return f"{who} has {ship.health_in_words}"

    def goals_in_words(self, side: int) -> list[str]:
        return [f"Objective: {goal}." for goal in self.goals if goal.side == side] + self.peace_in_words()

    def surroundings(self) -> list[str]:
        """The objectives, and whatever else is on the board, for the terminal."""
        goals = [f"{self.sides[goal.side]}: {goal}" for goal in self.goals]
        return goals + self.peace_in_words() + self.concentration_in_words()

    def ship_picture(self, index: int) -> Picture:
        picture: Picture = msgspec.to_builtins(self.ships[index])
        return picture | self.beside_the_sheet(index)

    def beside_the_sheet(self, index: int) -> Picture:
        """What a ship's picture holds besides the ship's own fields."""
        return {"health": round(self.ships[index].health, 3)}

    def table_fields(self) -> list[str]:
        """The names of everything but the ships."""
        return [name for name in self.__struct_fields__ if name not in self.PER_SHIP]

    def picture(self) -> Picture:
        picture: Picture = msgspec.to_builtins({name: getattr(self, name) for name in self.table_fields()})
        return picture | {"ships": [self.ship_picture(index) for index in range(len(self.ships))]}

    @classmethod
    def from_picture(cls, picture: Picture, known: Mapping[int, S] | None = None) -> Self:
        """The `known` ships have been read already."""
        ships = [known.get(index, ship) for index, ship in enumerate(picture["ships"])] if known else picture["ships"]
        return msgspec.convert(picture | {"ships": ships}, cls)


B = TypeVar("B", bound=Board[Any])
