"""A referee's edits. Each is an order like any other, so it is recorded and can be replayed."""

import shlex
from typing import Any, Generic

import msgspec

from game.engine import events
from game.engine.board import B, Status
from game.engine.orders import RefereeEdit
from game.engine.scenario import MOST_SHIPS, Entry
from game.engine.table import Table
from game.errors import IllegalOrder, suggest

USAGE = """\
referee move SHIP KEY=VALUE... | referee damage SHIP PART AMOUNT | referee repair SHIP [PART]
referee add CLASS SIDE [name=NAME] KEY=VALUE... | referee remove SHIP"""
_HOW = f"The referee's orders are: {' | '.join(USAGE.splitlines())}."
MOST_DAMAGE = 1_000_000


def _one_of(word: str, known: list[str], what: str) -> int:
    folded = [each.casefold() for each in known]
    if word.casefold() not in folded:
        raise IllegalOrder(f"There is no {what} '{word}'. {suggest(word, folded)}")
    return folded.index(word.casefold())


class Referee(Generic[B]):
    """Each rule set says how its ships are placed, harmed and mended."""

    entry: type[Entry]

    def parts(self, board: B, index: int) -> list[str]:
        """What can be damaged or repaired."""
        raise NotImplementedError

    def whereabouts(self, board: B, index: int) -> dict[str, Any]:
        """The keys of a scenario entry that place a ship, as they are now."""
        raise NotImplementedError

    def move(self, board: B, index: int, entry: Any) -> None:
        raise NotImplementedError

    def damage(self, table: Table[B], index: int, part: int, amount: int) -> None:
        raise NotImplementedError

    def repair(self, board: B, index: int, part: int | None) -> None:
        """With no part, mend everything."""
        raise NotImplementedError

    def add(self, table: Table[B], side: int, entry: Any, design: Any) -> None:
        raise NotImplementedError

    def obey(self, table: Table[B], order: RefereeEdit) -> None:
        board = table.board
        try:
            words = shlex.split(order.words)
        except ValueError as error:
            raise IllegalOrder("A quotation mark is not closed.") from error
        match [words[0].lower(), *words[1:]] if words else words:
            case ["add", kind, side, *details]:
                self._add(table, kind, _one_of(side, board.sides, "side"), details)
            case [verb, ship, *rest] if verb in ("move", "damage", "repair", "remove"):
                quoted = f'"{ship}"'
                index = board.find(quoted if quoted in order.words else ship)
                if not board.ships[index].on_the_board:
                    raise IllegalOrder(f"{board.ships[index].name} is not on the board.")
                self._edit(table, index, verb, rest)
            case _:
                raise IllegalOrder(_HOW)

    def _edit(self, table: Table[B], index: int, verb: str, words: list[str]) -> None:
        board = table.board
        ship = board.ships[index]
        parts = self.parts(board, index)
        match verb, words:
            case "move", [_, *_]:
                now = self.whereabouts(board, index)
                self.move(board, index, self._entry({"name": ship.name, "class": ""} | now, words, list(now)))
                table.tell(
                    events.Referee(f"The referee moves {ship.name}: {board.describe(index).split(';')[0]}."), index
                )
            case "damage", [*name, amount] if name and amount.isascii() and amount.isdecimal():
                part = _one_of(" ".join(name), parts, "part")
                if not 0 < int(amount[:20]) <= MOST_DAMAGE:
                    raise IllegalOrder(f"Damage is from 1 to {MOST_DAMAGE:,}.")
                table.tell(events.Referee(f"The referee deals {amount} to {ship.name}'s {parts[part]}."), index)
                self.damage(table, index, part, int(amount))
            case "repair", _:
                mended = _one_of(" ".join(words), parts, "part") if words else None
                self.repair(board, index, mended)
                what = ship.name if mended is None else f"{ship.name}'s {parts[mended]}"
                table.tell(events.Referee(f"The referee repairs {what}."), index)
            case "remove", []:
                ship.status = Status.REMOVED
                table.tell(events.Referee(f"The referee removes {ship.name}."), index)
            case _:
                raise IllegalOrder(_HOW)

    def _add(self, table: Table[B], kind: str, side: int, details: list[str]) -> None:
        board = table.board
        kind = list(table.classes)[_one_of(kind, list(table.classes), "class")]
        if not board.has_room:
            raise IllegalOrder(f"A battle holds at most {MOST_SHIPS} ships.")
        design = table.classes[kind]
        keys = ["name", *self.whereabouts(board, 0)]
        entry = self._entry({"name": board.next_name(design), "class": kind}, details, keys)
        self.add(table, side, entry, design)
        text = f"The referee adds {entry.name} to {board.sides[side]}, to act from next turn."
        table.tell(events.Referee(text), len(board.ships) - 1)

    def _entry(self, known: dict[str, Any], details: list[str], keys: list[str]) -> Entry:
        for detail in details:
            key, _, value = detail.partition("=")
            key = keys[_one_of(key, keys, "key")]
            if key == "name":
                known[key] = value
            else:
                known[key] = value.split(",") if "," in value else value.upper()
        try:
            return msgspec.convert(known, self.entry, strict=False)
        except msgspec.ValidationError as error:
            raise IllegalOrder(f"That is not a place for a ship: {error}.") from error
