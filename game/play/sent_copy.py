"""A computer keeps its own copy of each battle that it plays by file, to check the file against when it comes back."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from game.engine.history import Step
from game.errors import BadFile
from game.play.delegation import Delegation
from game.play.keeping import by_file_folder
from game.records.format import SUFFIX, Record
from game.records.library import look_at
from game.records.reading import read_record
from game.records.writing import Recorder


def path_of_copy(battle_id: str) -> Path:
    return by_file_folder() / f"{battle_id}{SUFFIX}"


def unfinished_copies(rules: str) -> Iterator[Record]:
    for path in sorted(by_file_folder().glob(f"*{SUFFIX}")):
        with suppress(BadFile):
            listing = look_at(path)
            if listing.header.rules == rules and not listing.finished:
                yield read_record(path)


class SentCopy(Recorder):
    """It follows the battle's own recorder, and takes the place of whatever copy was kept before.

    It alone says which ships are handed to their captains, as that is no business of the other player's.
    """

    def __init__(self, original: Recorder, delegation: Delegation) -> None:
        super().__init__(path_of_copy(original.header.id), original.header, original.history, original.seating)
        self._original = original
        self._delegation = delegation

    def _write(self) -> None:
        self.seating = replace(self._original.seating, handed_over=dict(self._delegation.leaders))
        super()._write()

    def steps_as_written(self) -> list[Step]:
        return self._original.steps_as_written()

    def _meet_changed_file(self) -> None:
        self._ends = []
