"""Opening a saved folder into the player's own, with nothing lost from either."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import PurePosixPath
from typing import NamedTuple

import msgspec

from game.errors import BadFile, using_file
from game.folders import home
from game.records.format import SUFFIX as RECORD
from game.records.reading import read_record
from game.saving import Batch, SavedFile, catch_up, numbered_names, scratch_folder, writing
from game.sharing.folder_file import Folder, Packed
from game.sharing.joining import JOINS
from game.sharing.lineage import Lineage, lineages_path, read_lineages
from game.sharing.records import goes_on_from

_KEPT_WHOLE = ("campaigns", "classes")  # each folder in these is one thing, whose files cannot be mixed
_DICE_KEY = "dice.key"
_PRIVATE = (_DICE_KEY, "classes/*/class.json", "tables/*.json")


class _Standing(Enum):
    """How what has come stands to what is here."""

    NEW = auto()
    SAME = auto()
    AHEAD = auto()
    BEHIND = auto()
    APART = auto()  # both have changed


class Twice(NamedTuple):
    """Something that had changed on both sides."""

    ours: str
    theirs: str


@dataclass
class Merged:
    """It counts things as a player would: a run or a class is one, however many files it has."""

    new: int = 0
    updated: int = 0
    unchanged: int = 0
    twice: list[Twice] = field(default_factory=list)


def _things_in(folder: Folder) -> dict[str, Folder]:
    """Return each file, run and class by its path, with its files by what follows that in their paths."""
    things: dict[str, Folder] = defaultdict(dict)
    for name, packed in folder.items():
        parts = name.split("/")
        thing = "/".join(parts[:2]) if parts[0] in _KEPT_WHOLE else name
        things[thing][name.removeprefix(thing)] = packed
    return things


def _standing_of_records(ours: bytes, theirs: bytes) -> _Standing:
    """A record shows by its own orders whether it is ahead, even if it came by another way than in a folder."""
    with suppress(BadFile), scratch_folder({"ours": ours, "theirs": theirs}) as folder:
        here = read_record(folder / "ours")
        there = read_record(folder / "theirs")
        if len(there.history.steps) > len(here.history.steps) and goes_on_from(there, here):
            return _Standing.AHEAD
        if len(here.history.steps) > len(there.history.steps) and goes_on_from(here, there):
            return _Standing.BEHIND
    return _Standing.APART


class _Merge:
    """Works out what is to be written, and writes nothing."""

    def __init__(self, folder: Folder) -> None:
        self.merged = Merged()
        self.lineages = read_lineages()
        self.contents: dict[SavedFile, bytes] = {}
        self.dates: dict[SavedFile, int] = {}
        self._things = _things_in(folder)
        self._filled: set[str] = set()  # without their case, which some disks ignore
        for name, files in self._things.items():
            self._take(name, files)

    def _ours(self, name: str) -> bytes | None:
        path = home() / name
        with using_file(path):
            return path.read_bytes() if path.exists() else None

    def _lineage(self, name: str, content: bytes) -> Lineage:
        return self.lineages.get(name, Lineage()).leading_to(content)

    def _standing_of_file(self, name: str, theirs: Packed) -> _Standing:
        ours = self._ours(name)
        if ours is None:
            return _Standing.NEW
        if ours == theirs.content or name == _DICE_KEY:  # a new key would change the dice of battles under way
            return _Standing.SAME
        lineage = self._lineage(name, ours)
        is_ahead = theirs.lineage.has_passed(lineage)
        if is_ahead != lineage.has_passed(theirs.lineage):
            return _Standing.AHEAD if is_ahead else _Standing.BEHIND
        return _standing_of_records(ours, theirs.content) if name.endswith(RECORD) else _Standing.APART

    def _standing(self, name: str, files: Folder) -> _Standing:
        found = {self._standing_of_file(name + rest, packed) for rest, packed in files.items()}
        if _Standing.APART in found or {_Standing.AHEAD, _Standing.BEHIND} <= found:
            return _Standing.APART
        if found == {_Standing.NEW}:
            return _Standing.APART if (home() / name).exists() and any((home() / name).iterdir()) else _Standing.NEW
        if _Standing.BEHIND in found:
            return _Standing.BEHIND
        return _Standing.SAME if found == {_Standing.SAME} else _Standing.AHEAD

    def _take(self, name: str, files: Folder) -> None:
        """It goes under its own name or, if that has changed too, under the first numbered one that has not."""
        path = PurePosixPath(name)
        stem, suffix = (path.stem, path.suffix) if "" in files else (path.name, "")
        for place in (str(path.with_name(each)) for each in numbered_names(stem, suffix)):
            if place.casefold() in self._filled or (place != name and place in self._things):
                continue
            standing = self._standing(place, files)
            if standing is not _Standing.APART:
                break
            if place in JOINS and self._join(place, files[""]):
                return
        self._filled.add(place.casefold())
        self._put(place, files, standing)
        if place != name:
            self._keep_ahead(name, files)
        self._count(name, place, standing)

    def _count(self, name: str, place: str, standing: _Standing) -> None:
        if standing in (_Standing.SAME, _Standing.BEHIND):
            self.merged.unchanged += 1
        elif place != name:
            self.merged.twice.append(Twice(name, place))
        elif standing is _Standing.NEW:
            self.merged.new += 1
        else:
            self.merged.updated += 1

    def _write(self, name: str, content: bytes, date: int | None = None) -> None:
        file = SavedFile(home() / name, private=any(map(PurePosixPath(name).match, _PRIVATE)))
        self.contents[file] = content
        if date is not None:
            self.dates[file] = date

    def _put(self, place: str, files: Folder, standing: _Standing) -> None:
        for rest, theirs in files.items():
            name = place + rest
            ours = self._ours(name)
            lineage = Lineage() if ours is None else self._lineage(name, ours)
            if standing in (_Standing.NEW, _Standing.AHEAD) and ours != theirs.content:
                self._write(name, theirs.content, theirs.date)
                self.lineages[name] = theirs.lineage.knowing(lineage)
            elif ours is not None:
                self.lineages[name] = lineage.knowing(theirs.lineage)

    def _keep_ahead(self, name: str, files: Folder) -> None:
        """Theirs is safe under another name, so ours may take its place when this folder goes back."""
        for rest, theirs in files.items():
            if (ours := self._ours(name + rest)) is not None:
                self.lineages[name + rest] = self._lineage(name + rest, ours).succeeding(theirs.lineage)

    def _join(self, name: str, theirs: Packed) -> bool:
        """Return False if either copy cannot be read."""
        ours = self._ours(name) or b""
        try:
            joined = JOINS[name](ours, theirs.content)
        except (ValueError, RecursionError):
            return False
        self._write(name, joined)
        self.lineages[name] = self._lineage(name, ours).leading_to(joined).succeeding(theirs.lineage)
        self.merged.updated += 1
        return True


def merge(folder: Folder) -> Merged:
    """Write all that is new in the folder, or none of it."""
    catch_up()
    with writing(home()):
        plan = _Merge(folder)
        Batch(plan.contents | {SavedFile(lineages_path()): msgspec.json.encode(plan.lineages)}, plan.dates)
    return plan.merged
