"""What a computer keeps of a battle that is played by file: its sealed orders, and how far the record had got."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from game.engine.history import Step
from game.engine.orders import Sealed, Unsealed
from game.engine.sealing import digest_of, salted
from game.folders import home
from game.records.format import Record
from game.records.writing import moves_of
from game.saving import CannotSave, create


def _folder() -> Path:
    return home() / "by-file"


def seal(order: str) -> Sealed:
    """Keep an order in the player's own folder, and return what stands for it in the record."""
    opened = salted(order)
    digest = digest_of(opened)
    create(_folder() / f"{digest}.plot", msgspec.json.encode(opened))
    return Sealed(digest)


def look_up_seal(digest: str) -> Unsealed | None:
    if not re.fullmatch("[0-9a-f]{64}", digest):
        return None
    try:
        opened = msgspec.json.decode((_folder() / f"{digest}.plot").read_bytes(), type=Unsealed)
    except (OSError, ValueError):
        return None
    return opened if digest_of(opened) == digest else None


class _Bookmark(Struct):
    steps: int
    digest: str


def _bookmark(steps: list[Step]) -> _Bookmark:
    return _Bookmark(len(steps), hashlib.sha256(msgspec.json.encode(moves_of(steps))).hexdigest())


def remember(battle_id: str, steps: list[Step]) -> None:
    with suppress(CannotSave):  # with no bookmark, the whole record is checked next time
        create(_folder() / f"{battle_id}.seen", msgspec.json.encode(_bookmark(steps)), overwrite=True)


def steps_seen_before(record: Record) -> int | None:
    """How many of a record's steps this computer has had already, or None if it had others that are not there now."""
    try:
        seen = msgspec.json.decode((_folder() / f"{record.header.id}.seen").read_bytes(), type=_Bookmark)
    except (OSError, ValueError):
        return 0
    return seen.steps if _bookmark(record.history.steps[: seen.steps]) == seen else None
