"""What a computer keeps to itself of the battles that it plays by file: its sealed orders, and the key to its dice."""

import hmac
import re
import secrets
from contextlib import suppress
from pathlib import Path

import msgspec

from game.engine.orders import Sealed, Unsealed
from game.engine.sealing import digest_of, salted
from game.folders import home
from game.saving import CannotSave, create, writing


def by_file_folder() -> Path:
    return home() / "by-file"


def seal(order: str) -> Sealed:
    """Keep an order in the player's own folder, and return what stands for it in the record."""
    opened = salted(order)
    digest = digest_of(opened)
    create(by_file_folder() / f"{digest}.plot", msgspec.json.encode(opened))
    return Sealed(digest)


def look_up_seal(digest: str) -> Unsealed | None:
    if not re.fullmatch("[0-9a-f]{64}", digest):
        return None
    try:
        opened = msgspec.json.decode((by_file_folder() / f"{digest}.plot").read_bytes(), type=Unsealed)
    except (OSError, ValueError):
        return None
    return opened if digest_of(opened) == digest else None


def _dice_key() -> bytes:
    """If it cannot be kept, the dice are still secret, but do not repeat."""
    path = home() / "dice.key"
    key = secrets.token_bytes(32)
    with suppress(CannotSave), writing(path):
        if not path.exists():
            create(path, key, private=True)
        return path.read_bytes()
    return key


def private_seed(battle_id: str, purpose: str) -> int:
    """A seed that is always the same on this computer, and that nothing in the record gives away."""
    return int.from_bytes(hmac.digest(_dice_key(), f"{battle_id} {purpose}".encode(), "sha256"))
