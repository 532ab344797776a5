"""How two copies of a record stand to each other, and what of a record may be given away."""

import secrets
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from game.captains import HUMAN
from game.engine.history import History
from game.engine.view import revealed
from game.errors import BadFile
from game.play.rerun import is_the_same
from game.play.seats import is_a_person, with_stand_ins
from game.records.format import Record, Seating
from game.records.library import look_at, recorded
from game.records.reading import read_record
from game.records.writing import line_of


def goes_on_from(later: Record, earlier: Record) -> bool:
    """Whether a record is of the same battle as another, and has all of that one's steps."""
    same_battle = is_the_same(replace(later.header, title=earlier.header.title), earlier.header)
    has_as_many = len(later.history.steps) >= len(earlier.history.steps)
    return same_battle and has_as_many and all(map(is_the_same, later.history.steps, earlier.history.steps))


def own_copies(battle_id: str) -> list[Record]:
    """Return the player's records of a battle, the last played first."""
    copies = []
    for path in recorded():
        with suppress(BadFile):
            if look_at(path).header.id == battle_id:
                copies.append(read_record(path))
    return copies


def players_to_share(names: list[str], rules: str) -> list[str]:
    """Every person is at the screen, and no captain is a user's own."""
    return [HUMAN if is_a_person(name) else name.lower() for name in with_stand_ins(names, rules)]


def without_secrets(record: Record, steps: int, players: list[str]) -> Record:
    """Return so many steps as a battle of its own. It has no seed, and stops before any plot that is still hidden."""
    history = revealed(History(record.history.steps[:steps]))
    header = replace(record.header, id=secrets.token_hex(8), seed=None, whole=False, players=players, real_dice=[])
    return Record(Path(record.path.name), header, history, Seating(players))


def content_of(record: Record) -> bytes:
    """Return the file of a record whose seats are those of its header."""
    return b"".join([line_of(record.header), *map(line_of, record.history.steps)])
