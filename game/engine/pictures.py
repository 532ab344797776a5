"""A picture is a board as plain data, which is what records store. Events carry only what changes in it."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import compress
from operator import ne
from typing import Annotated, Any, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import astuple

from game.engine.board import Board, Picture
from game.engine.copying import copy_of, renewed
from game.engine.scenario import MOST_SHIPS

Splice = tuple[int, int, list[Any]]
"""The start and stop of a slice of a list, and the items that take its place."""

ShipIndex = Annotated[int, Meta(ge=0, lt=MOST_SHIPS)]
SHORT_LIST = 8  # a list of up to this many items is stored whole


class Patch(Struct, frozen=True, omit_defaults=True, gc=False):
    """The changes within a part of a ship that holds a long list, as its inside holds its people."""

    values: Picture = {}
    lists: dict[str, list[Splice]] = {}
    dropped: list[str] = []

    @classmethod
    def between(cls, old: Picture, new: Picture) -> Self:
        patch = cls(dropped=[name for name in old if name not in new])
        for name, value in new.items():
            if name in old and old[name] == value:
                continue
            if _are_long_lists(old.get(name), value):
                patch.lists[name] = _splices(old[name], value)
            else:
                patch.values[name] = value
        return patch

    def applied_to(self, old: Picture) -> Picture:
        new = {name: value for name, value in old.items() if name not in self.dropped} | self.values
        _splice_into(new, self.lists)
        return new


class Changes(Struct, frozen=True, omit_defaults=True, gc=False):
    table: Picture | None = None  # new values of the board's own fields
    lists: dict[str, list[Splice]] | None = None  # of its long lists, so that a record grows no faster than the battle
    ships: dict[ShipIndex, Picture] | None = None
    ship_lists: dict[ShipIndex, dict[str, list[Splice]]] | None = None  # such as a large crew
    ship_parts: dict[ShipIndex, dict[str, Patch]] | None = None

    def apply(self, picture: Picture) -> None:
        picture.update(self.table or {})
        _splice_into(picture, self.lists or {})
        ships = picture["ships"]
        for index, news in (self.ships or {}).items():
            ships.extend({} for _ in range(len(ships), index + 1))
            ships[index].update(news)
        for index, lists in (self.ship_lists or {}).items():
            _splice_into(ships[index], lists)
        for index, patches in (self.ship_parts or {}).items():
            ships[index].update({name: patch.applied_to(ships[index][name]) for name, patch in patches.items()})

    @property
    def changed_ships(self) -> list[int]:
        return [*(self.ships or ()), *(self.ship_lists or ()), *(self.ship_parts or ())]


def _splice_into(picture: Picture, lists: dict[str, list[Splice]]) -> None:
    for name, splices in lists.items():
        picture[name] = _spliced(picture[name], splices)


def _are_long_lists(old: object, new: object) -> bool:
    return isinstance(old, list) and isinstance(new, list) and min(len(old), len(new)) > SHORT_LIST


def _hold_long_lists(old: object, new: object) -> bool:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return False
    return any(_are_long_lists(old.get(name), value) for name, value in new.items())


def _spliced(items: list[Any], splices: list[Splice]) -> list[Any]:
    items = list(items)
    for start, stop, new in reversed(splices):
        items[start:stop] = new
    return items


def _common_start(old: Iterable[Any], new: Iterable[Any]) -> int:
    count = 0
    for before, after in zip(old, new, strict=False):
        if before != after:
            break
        count += 1
    return count


def _splices(old: list[Any], new: list[Any]) -> list[Splice]:
    """What turns one list into another. Their common ends are set aside first, which is most of the work."""
    head = _common_start(old, new)
    tail = _common_start(reversed(old[head:]), reversed(new[head:]))
    old_middle = old[head : len(old) - tail]
    new_middle = new[head : len(new) - tail]
    old_texts = [msgspec.json.encode(item) for item in old_middle]
    new_texts = [msgspec.json.encode(item) for item in new_middle]
    edits = SequenceMatcher(None, old_texts, new_texts, autojunk=False).get_opcodes()
    return [
        (head + start, head + stop, new_middle[new_start:new_stop])
        for edit, start, stop, new_start, new_stop in edits
        if edit != "equal"
    ]


class Shown:
    """The board as the events so far have shown it."""

    def __init__(self, board: Board[Any]) -> None:
        self._fields = {name: copy_of(getattr(board, name)) for name in board.table_fields()}
        self._ships = [board.ship_picture(index) for index in range(len(board.ships))]
        self._sheets: dict[int, Struct] = {}  # copies to compare with, which is quicker than picturing

    def catch_up(self, board: Board[Any], ships: Iterable[int]) -> Changes | None:
        """What has changed since last time, in the board's own fields and in these ships."""
        table: Picture = {}
        lists: dict[str, list[Splice]] = {}
        for name, shown in self._fields.items():
            now = getattr(board, name)
            if now == shown:
                continue
            if _are_long_lists(shown, now):
                splices = [(start, stop, copy_of(new)) for start, stop, new in _splices(shown, now)]
                self._fields[name] = _spliced(shown, splices)
                lists[name] = msgspec.to_builtins(splices)
            else:
                self._fields[name] = copy_of(now)
                table[name] = msgspec.to_builtins(now)
        self._ships.extend({} for _ in range(len(self._ships), len(board.ships)))
        sheets: dict[int, Picture] = {}
        ship_lists: dict[int, dict[str, list[Splice]]] = {}
        ship_parts: dict[int, dict[str, Patch]] = {}
        for index in ships:
            for name, before, now in self._catch_up_ship(board, index):
                if _are_long_lists(before, now):
                    ship_lists.setdefault(index, {})[name] = _splices(before, now)
                elif _hold_long_lists(before, now):
                    ship_parts.setdefault(index, {})[name] = Patch.between(before, now)
                else:
                    sheets.setdefault(index, {})[name] = now
        if not (table or lists or sheets or ship_lists or ship_parts):
            return None
        return Changes(table or None, lists or None, sheets or None, ship_lists or None, ship_parts or None)

    def _catch_up_ship(self, board: Board[Any], index: int) -> list[tuple[str, Any, Any]]:
        """Each key that has changed, with its old value and its new one."""
        shown = self._ships[index]
        now = self._changed_fields(index, board.ships[index]) | board.beside_the_sheet(index)
        changes = [
            (name, shown.get(name), value) for name, value in now.items() if name not in shown or shown[name] != value
        ]
        shown.update(now)
        return changes

    def _changed_fields(self, index: int, ship: Struct) -> Picture:
        """All of them, the first time."""
        sheet = self._sheets.get(index)
        if sheet == ship:
            return {}
        changed: Any = ship
        if sheet is None:
            self._sheets[index] = copy_of(ship)
        else:
            names = compress(ship.__struct_fields__, map(ne, astuple(sheet), astuple(ship)))
            changed = {name: getattr(ship, name) for name in names}
            for name, value in changed.items():
                setattr(sheet, name, renewed(getattr(sheet, name), value))
        picture: Picture = msgspec.to_builtins(changed)
        return picture
