"""A referee's edits. Each is an order like any other, so it is recorded and can be replayed."""

import shlex
from typing import Any, Generic

import msgspec

from game.engine.board import REMOVED, B
from game.engine.scenario import MOST_SHIPS, Entry
from game.engine.table import Table
from game.errors import IllegalOrder, suggest

USAGE = """\
referee move SHIP KEY=VALUE... | referee damage SHIP PART AMOUNT | referee repair SHIP [PART]
referee add CLASS SIDE [name=NAME] KEY=VALUE... | referee remove SHIP"""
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

    def obey(self, table: Table[B], order: str) -> None:
        board = table.board
        try:
            words = shlex.split(order)[1:]
        except ValueError as error:
            raise IllegalOrder("A quotation mark is not closed.") from error
        match [words[0].lower(), *words[1:]] if words else words:
            case ["add", kind, side, *details]:
                self._add(table, kind, _one_of(side, board.sides, "side"), details)
            case [verb, ship, *rest] if verb in ("move", "damage", "repair", "remove"):
                index = board.find(ship.lower())
                if not board.ships[index].on_the_board:
                    raise IllegalOrder(f"{board.ships[index].name} is not on the board.")
                self._edit(table, index, verb, rest)
            case _:
                raise IllegalOrder(f"The referee's orders are: {USAGE.replace(chr(10), ' | ')}.")

    def _edit(self, table: Table[B], index: int, verb: str, words: list[str]) -> None:
        board, ship, parts = table.board, table.board.ships[index], self.parts(table.board, index)
        match verb, words:
            case "move", [_, *_]:
                now = self.whereabouts(board, index)
                self.move(board, index, self._entry({"name": ship.name, "class": ""} | now, words, list(now)))
                table.tell("referee", f"The referee moves {ship.name}: {board.describe(index).split(';')[0]}.", index)
            case "damage", [*name, amount] if name and amount.isascii() and amount.isdecimal():
                part = _one_of(" ".join(name), parts, "part")
                if not 0 < int(amount[:20]) <= MOST_DAMAGE:
                    raise IllegalOrder(f"Damage is from 1 to {MOST_DAMAGE:,}.")
                table.tell("referee", f"The referee deals {amount} to {ship.name}'s {parts[part]}.", index)
                self.damage(table, index, part, int(amount))
            case "repair", _:
                mended = _one_of(" ".join(words), parts, "part") if words else None
                self.repair(board, index, mended)
                table.tell(
                    "referee",
                    f"The referee repairs {ship.name}" + ("." if mended is None else f"'s {parts[mended]}."),
                    index,
                )
            case "remove", []:
                ship.status = REMOVED
                table.tell("referee", f"The referee removes {ship.name}.", index)
            case _:
                raise IllegalOrder(f"The referee's orders are: {USAGE.replace(chr(10), ' | ')}.")

    def _add(self, table: Table[B], kind: str, side: int, details: list[str]) -> None:
        kind, number = list(table.classes)[_one_of(kind, list(table.classes), "class")], len(table.board.ships) + 1
        if number > MOST_SHIPS:
            raise IllegalOrder(f"A battle holds at most {MOST_SHIPS} ships.")
        design, keys = table.classes[kind], ["name", *self.whereabouts(table.board, 0)]
        self.add(
            table, side, self._entry({"name": f"{design.title[:55]} {number}", "class": kind}, details, keys), design
        )
        table.tell(
            "referee",
            f"The referee adds {table.board.ships[-1].name} to {table.board.sides[side]}, to act from next turn.",
            number - 1,
        )

    def _entry(self, known: dict[str, Any], details: list[str], keys: list[str]) -> Entry:
        for detail in details:
            key, _, value = detail.partition("=")
            key = keys[_one_of(key, keys, "key")]
            known[key] = value if key == "name" else value.split(",") if "," in value else value.upper()
        try:
            return msgspec.convert(known, self.entry, strict=False)
        except msgspec.ValidationError as error:
            raise IllegalOrder(f"That is not a place for a ship: {error}.") from error
