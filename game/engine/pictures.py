"""A picture is a board as plain data, which is what records store. Events carry only what changes in it."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from game.engine.board import Board, Picture
from game.engine.copying import copy_of
from game.engine.scenario import MOST_SHIPS

Splice = tuple[int, int, list[Any]]
"""The start and stop of a slice of a list, and the items that take its place."""

SHORT_LIST = 8  # one that is no longer is stored whole


class Changes(Struct, frozen=True, omit_defaults=True, gc=False):
    table: Picture | None = None  # new values of the board's own fields
    lists: dict[str, list[Splice]] | None = None  # of its long lists, so that a record grows no faster than the battle
    ships: dict[Annotated[int, Meta(ge=0, lt=MOST_SHIPS)], Picture] | None = None

    def apply(self, picture: Picture) -> None:
        picture.update(self.table or {})
        for name, splices in (self.lists or {}).items():
            picture[name] = _spliced(picture[name], splices)
        ships = picture["ships"]
        for index, news in (self.ships or {}).items():
            ships.extend({} for _ in range(len(ships), index + 1))
            ships[index].update(news)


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

    def catch_up(self, board: Board[Any], ships: Iterable[int]) -> Changes | None:
        """What has changed since last time, in the board's own fields and in these ships."""
        table: Picture = {}
        lists: dict[str, list[Splice]] = {}
        for name, shown in self._fields.items():
            now = getattr(board, name)
            if now == shown:
                continue
            if isinstance(now, list) and min(len(now), len(shown)) > SHORT_LIST:
                splices = [(start, stop, copy_of(new)) for start, stop, new in _splices(shown, now)]
                self._fields[name] = _spliced(shown, splices)
                lists[name] = msgspec.to_builtins(splices)
            else:
                self._fields[name] = copy_of(now)
                table[name] = msgspec.to_builtins(now)
        self._ships.extend({} for _ in range(len(self._ships), len(board.ships)))
        sheets = {index: news for index in ships if (news := self._catch_up_ship(board, index))}
        return Changes(table or None, lists or None, sheets or None) if table or lists or sheets else None

    def _catch_up_ship(self, board: Board[Any], index: int) -> Picture:
        shown = self._ships[index]
        now = board.ship_picture(index)
        news = {name: value for name, value in now.items() if name not in shown or shown[name] != value}
        shown.update(news)
        return news
