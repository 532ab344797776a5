"""The places at a hosted table, and the file that keeps them. It holds the keys, and so is apart from the record."""

import os
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from game.engine.board import Decision
from game.errors import BadFile
from game.folders import home
from game.hosting.address import Address
from game.hosting.guards import is_same_key, new_key
from game.saving import Autosaved, SavedFile

LONGEST_CLOCK = 3600


class Role(StrEnum):
    HOST = "host"  # plays at the host's screen, and has no link
    GUEST = "guest"
    WATCHER = "watcher"
    REFEREE = "referee"


class Closure(StrEnum):
    """Why a link that once worked no longer does."""

    REPLACED = "replaced"
    REMOVED = "removed"  # its seat has gone, or is no longer a guest's


class Place(Struct, eq=False):
    name: str
    role: Role
    side: int | None = None
    ships: list[int] = []  # a side's first place has every ship that no other has
    key: Annotated[str, Meta(pattern=r"\A[\w-]{22}\Z")] = msgspec.field(default_factory=new_key)
    left_to_the_captain: bool = False
    character: str = ""  # the one person whom it plays, in place of ships


class HeldOrder(Struct, frozen=True):
    """A secret order that waits for the rest to be in."""

    turn: int
    side: int
    ship: int
    order: str
    delegated: bool = False


class Arrangements(Struct):
    version: Literal[1] = 1
    address: Address | None = None
    places: list[Place] = []
    held: list[HeldOrder] = []
    held_in: str = ""  # the id of the battle that they are for
    clock: Annotated[int, Meta(ge=0, le=LONGEST_CLOCK)] = 0  # seconds a turn for each place, or 0 for no limit
    closed: dict[str, Closure] = {}  # by key
    rematches: list[str] = []  # the id of each later battle at this table, in order

    def seat(self, roles: dict[int, Role], names: list[str]) -> None:
        """Keep a place for each side that has a role, with those that were there before. `names` are the sides'."""
        places = []
        for side, role in roles.items():
            first, *others = self.places_of(side) or [Place(self._unused_name(names[side]), role, side)]
            first.role = role
            places += [first, *others]
        for name, role in (("watch", Role.WATCHER), ("referee", Role.REFEREE)):
            places.append(next((each for each in self.places if each.role is role), Place(name, role)))
        self.closed |= {each.key: Closure.REMOVED for each in self.places if each not in places}
        self.places = places

    def _unused_name(self, name: str) -> str:
        taken = ["watch", "referee", *(each.name for each in self.places)]
        return next(each for each in (name, *(f"{name} {n}" for n in range(2, 99))) if each not in taken)

    def places_of(self, side: int) -> list[Place]:
        return [each for each in self.places if each.side == side]

    def place_of(self, side: int, ship: int) -> Place | None:
        """Return the place that gives a side's orders for a ship, or None if a computer plays the side."""
        places = self.places_of(side)
        return next((each for each in places if ship in each.ships), places[0] if places else None)

    def place_for(self, decision: Decision) -> Place | None:
        """A character's own place comes before that of their ship."""
        theirs = (each for each in self.places_of(decision.side) if each.character == decision.character)
        own = next(theirs, None) if decision.character else None
        return own or self.place_of(decision.side, decision.ship)

    def add_guest(self, side: int, name: str) -> Place:
        """Seat another guest on a side, with no ships yet."""
        new = Place(self._unused_name(name), Role.GUEST, side)
        self.places.insert(self.places.index(self.places_of(side)[-1]) + 1, new)
        return new

    def give_ships(self, place: Place, ships: list[int]) -> None:
        for each in self.places:
            each.ships = [index for index in each.ships if index not in ships]
        place.ships += ships

    def remove(self, place: Place) -> None:
        """The place's ships go back to its side's first place."""
        self.places.remove(place)
        self.closed[place.key] = Closure.REMOVED

    def replace_key(self, place: Place) -> None:
        self.closed[place.key] = Closure.REPLACED
        place.key = new_key()

    def place_with(self, key: str) -> Place | None:
        """Return the place that a link's key opens."""
        linked = (each for each in self.places if each.role is not Role.HOST)
        return next((each for each in linked if is_same_key(each.key, key)), None)

    def closure_of(self, key: str) -> Closure | None:
        """Return None for a key that opens a place, or never did."""
        closed = self.closed | {each.key: Closure.REMOVED for each in self.places if each.role is Role.HOST}
        known = (why for each, why in closed.items() if is_same_key(each, key))
        return next(known, None)


def _path(battle_id: str) -> Path:
    """A table has one file, which is named for its first battle and lists its rematches."""
    own = home() / "tables" / f"{battle_id}.json"
    if os.path.lexists(own):
        return own
    for path in sorted(own.parent.glob(f"{'?' * len(battle_id)}.json")):
        with suppress(OSError):
            if f'"{battle_id}"'.encode() in path.read_bytes():
                return path
    return own


def read_arrangements(battle_id: str) -> Arrangements:
    """Return fresh arrangements if the battle has never been hosted here."""
    path = _path(battle_id)
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Arrangements)
    except FileNotFoundError:
        return Arrangements()
    except (OSError, ValueError) as error:
        raise BadFile(f"{path}: the table cannot be read ({error}). Delete the file to host with new links.") from error


class SavedTable(Autosaved):
    """The arrangements of a battle and its rematches, which are written at each change."""

    what = "The table"

    def __init__(self, battle_id: str, arrangements: Arrangements | None = None) -> None:
        """With no arrangements, it has those that are in its file."""
        self.file = SavedFile(_path(battle_id), private=True)
        self.arrangements = arrangements or read_arrangements(battle_id)

    def claim(self) -> None:
        """Keep any other program from hosting at this table, until `release`."""
        self.file.claim("This battle")

    def release(self) -> None:
        self.file.release()

    def _write(self) -> None:
        self.file.write_keeping_both(msgspec.json.encode(self.arrangements))
