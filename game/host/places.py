"""The places at a hosted table, and the file that keeps them. It holds the keys, and so is apart from the record."""

import secrets
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from game.errors import BadFile
from game.folders import home
from game.host.address import Address
from game.saving import Autosaved, SavedFile

LONGEST_CLOCK = 3600


def new_key() -> str:
    """128 random bits."""
    return secrets.token_urlsafe(16)


class Role(StrEnum):
    HOST = "host"  # plays at the host's screen, and has no link
    GUEST = "guest"
    WATCHER = "watcher"
    REFEREE = "referee"


class Place(Struct, eq=False):
    name: str
    role: Role
    side: int | None = None
    ships: list[int] = []  # a side's first place has every ship that no other has
    key: Annotated[str, Meta(pattern=r"\A[\w-]{22}\Z")] = msgspec.field(default_factory=new_key)
    left_to_the_captain: bool = False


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
    clock: Annotated[int, Meta(ge=0, le=LONGEST_CLOCK)] = 0  # seconds a turn for each place, or 0 for no limit


def _path(battle_id: str) -> Path:
    return home() / "tables" / f"{battle_id}.json"


def read_arrangements(battle_id: str) -> Arrangements:
    """Fresh ones, if the battle has never been hosted here."""
    path = _path(battle_id)
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Arrangements)
    except FileNotFoundError:
        return Arrangements()
    except (OSError, ValueError) as error:
        raise BadFile(f"{path}: the table cannot be read ({error}). Delete the file to host with new links.") from error


class SavedTable(Autosaved):
    """The arrangements of one battle, which are written at each change."""

    what = "The table"

    def __init__(self, battle_id: str, arrangements: Arrangements | None = None) -> None:
        """With no arrangements, it has those that are in its file."""
        self.file = SavedFile(_path(battle_id), private=True)
        self.arrangements = arrangements or read_arrangements(battle_id)

    def _write(self) -> None:
        self.file.write_keeping_both(msgspec.json.encode(self.arrangements))
