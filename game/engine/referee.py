"""A referee's edits. Each is an order like any other, so it is recorded and can be replayed."""

import shlex
from contextlib import suppress
from typing import Any, Generic

import msgspec

from game.engine import events, rulings
from game.engine.board import B, Status
from game.engine.orders import RefereeEdit
from game.engine.overruling import undo_hit
from game.engine.scenario import MOST_SHIPS, Entry
from game.engine.table import Table
from game.engine.upkeep import Upkeep, called
from game.errors import IllegalOrder
from game.people.person import Person
from game.words import plain, sentence

USAGE = """\
referee damage SHIP PART AMOUNT | referee set SHIP PART AMOUNT | referee repair SHIP [PART]
referee store SHIP STORE AMOUNT | referee wound SHIP PERSON AMOUNT | referee heal SHIP PERSON [AMOUNT]
referee move SHIP KEY=VALUE... | referee add CLASS SIDE [name=NAME] KEY=VALUE... | referee remove SHIP
referee modifier SHIP [PERSON] +N [REASON] | referee check SHIP PERSON SKILL [CHARACTERISTIC] [+N] [PURPOSE]
referee overrule SHIP | referee end SIDE [WORDS] | referee ask SHIP PERSON [off] | referee take back
referee send SHIP PERSON ROOM | referee bring SHIP SIDE NAME [KEY=VALUE...] | referee dismiss SHIP PERSON"""
_HOW = f"The referee's orders are: {' | '.join(USAGE.splitlines())}."
MOST_DAMAGE = 1_000_000
CREW = "crew"  # as a part, it takes in the people
TAKE_BACK = RefereeEdit("take back")  # the dice that were last typed in, which the loop does
NONE_TYPED = "No dice have been typed in since the battle was opened."
_EDITS = ("damage", "set", "repair", "store", "wound", "heal", "move", "remove", "overrule")
_RULINGS = ("modifier", "check", "ask")
_ABOARD = ("send", "bring", "dismiss")
_BETWEEN_ROLLS = ("move", "add", "remove", *_ABOARD)


def is_a_modifier(edit: str) -> bool:
    return edit.lower().startswith("modifier ")


def _words_of(order: RefereeEdit) -> list[str]:
    """A lone apostrophe, as in "don't", is no quotation mark."""
    for quotes in ("'\"", '"'):
        words = shlex.shlex(order.words, posix=True)
        words.whitespace_split = True
        words.commenters = ""
        words.quotes = quotes
        with suppress(ValueError):
            return list(words)
    raise IllegalOrder("A quotation mark is not closed.")


def _amount(word: str) -> float:
    try:
        return float(word)
    except ValueError:
        raise ValueError(f"'{word}' is not a number") from None


def _points(word: str) -> int:
    if not rulings.is_from_one_to(MOST_DAMAGE, word):
        raise ValueError(f"the amount is a whole number from 1 to {MOST_DAMAGE:,}")
    return int(word)


class Referee(Generic[B]):
    """Each rule set says how its ships are placed and harmed."""

    entry: type[Entry]

    def __init__(self, upkeep: Upkeep[B]) -> None:
        self.upkeep = upkeep

    def parts(self, board: B, index: int) -> list[str]:
        """What can be damaged or repaired."""
        raise NotImplementedError

    def whereabouts(self, board: B, index: int) -> dict[str, Any]:
        """The keys of a scenario entry that place a ship, as they are now."""
        raise NotImplementedError

    def move(self, board: B, index: int, entry: Any) -> None:
        raise NotImplementedError

    def damage(self, table: Table[B], index: int, part: int, amount: int) -> None:
        """As a hit would, with all that follows from it."""
        raise NotImplementedError

    def add(self, table: Table[B], side: int, entry: Any, design: Any) -> None:
        raise NotImplementedError

    def edit_aboard(self, table: Table[B], index: int, verb: str, words: list[str]) -> bool:
        """Move, add or remove someone on a ship's deck plan. Return False if the words are no such order."""
        raise NotImplementedError

    def mend_everything(self, ship: Any) -> None:
        for part in self.upkeep.damage(ship):
            self.upkeep.put_damage(ship, part, 0)

    def obey(self, table: Table[B], order: RefereeEdit, *, amid_rolls: bool = False) -> None:
        """`amid_rolls` means that a rule is waiting for dice, so nothing may be moved, added or removed."""
        verb, *words = _words_of(order) or [""]
        if amid_rolls and verb.lower() in _BETWEEN_ROLLS:
            raise IllegalOrder("Give these dice first: nothing can be moved, added or removed in the middle of a roll.")
        try:
            self._obey(table, verb.lower(), words, order.words, amid_rolls)
        except ValueError as error:
            raise IllegalOrder(sentence(str(error))) from error

    def _obey(self, table: Table[B], verb: str, words: list[str], as_typed: str, amid_rolls: bool) -> None:
        board = table.board
        match [verb, *words]:
            case ["add", kind, side, *details]:
                self._add(table, kind, rulings.number_among(side, board.sides, "side"), details)
            case ["take", _]:
                raise IllegalOrder(NONE_TYPED)
            case ["end", _, *_]:
                rulings.end_the_battle(table, self.upkeep, words)
            case [_, ship, *rest] if verb in (*_EDITS, *_RULINGS, *_ABOARD):
                quoted = f'"{ship}"'
                index = board.find(quoted if quoted in as_typed else ship)
                if verb in _RULINGS:
                    self._rule(table, index, verb, rest, amid_rolls)
                elif not (board.ships[index].on_the_board or board.result):
                    raise IllegalOrder(f"{board.ships[index].name} is not on the board.")
                elif verb in _EDITS:
                    self._edit(table, index, verb, rest)
                elif not self.edit_aboard(table, index, verb, rest):
                    raise IllegalOrder(_HOW)
            case _:
                raise IllegalOrder(_HOW)

    def _rule(self, table: Table[B], index: int, verb: str, words: list[str], amid_rolls: bool) -> None:
        match verb, words:
            case "modifier", _:
                rulings.give_modifier(table, self.upkeep, index, words, amid_rolls)
            case "check", [_, _, *_]:
                rulings.roll_a_check(table, self.upkeep, index, words)
            case "ask", [_, *_]:
                rulings.ask_in_turn(table, self.upkeep, index, words)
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
                table.tell(events.Referee(f"The referee moves {ship.name}: {board.place_in_words(index)}."), index)
            case "damage", [*name, amount] if name:
                part = rulings.number_among(" ".join(name), parts, "part")
                points = _points(amount)
                table.tell(events.Referee(f"The referee deals {points} to {ship.name}'s {parts[part]}."), index)
                self.damage(table, index, part, points)
                self._settle(table, index, "")
            case "set", [*name, amount] if name:
                part_name = self.upkeep.set_damage(ship, " ".join(name), _amount(amount))
                self._settle(table, index, f"sets the damage to {ship.name}'s {part_name} at {_amount(amount):.0f}")
            case "store", [*name, amount] if name:
                store = self.upkeep.set_store(ship, " ".join(name), _amount(amount))
                self._settle(table, index, f"sets {ship.name}'s {store} at {_amount(amount):.10g}")
            case "wound", [*name, amount] if name:
                person = self._person(board, index, name)
                ship.wound(person, _points(amount))
                self._settle(
                    table, index, f"wounds {person.name} for {_points(amount)}: now {person.wounds_in_words()}"
                )
            case "heal", [_, *_]:
                person = self._heal(board, index, words)
                self._settle(table, index, f"heals {person.name}: now {person.wounds_in_words()}")
            case "repair", _:
                mended = called(" ".join(words), parts, "part") if words else None
                self._repair(board, index, mended)
                self._settle(table, index, f"repairs {ship.name}'s {mended}" if mended else f"repairs {ship.name}")
            case "overrule", [_, *_]:
                struck = undo_hit(self.upkeep, board, index, words)
                self._settle(table, index, f"overrules a hit on {ship.name}", struck)
            case "remove", []:
                ship.status = Status.REMOVED
                table.tell(events.Referee(f"The referee removes {ship.name}."), index)
            case _:
                raise IllegalOrder(_HOW)

    def _person(self, board: B, index: int, words: list[str]) -> Person:
        return rulings.person_among(self.upkeep.people(board, index), " ".join(words), board.ships[index].name)

    def _heal(self, board: B, index: int, words: list[str]) -> Person:
        """With no amount, wholly. A name may end in a number too, and is tried first."""
        names = {plain(person.name) for person in self.upkeep.people(board, index)}
        if len(words) == 1 or plain(" ".join(words)) in names or not words[-1].isdecimal():
            person = self._person(board, index, words)
            person.restore()
        else:
            person = self._person(board, index, words[:-1])
            person.heal(_points(words[-1]))
        return person

    def _repair(self, board: B, index: int, part: str | None) -> None:
        """It brings any ship that it leaves fit back into the fight."""
        ship = board.ships[index]
        if part is None:
            self.mend_everything(ship)
        elif part in self.upkeep.damage(ship):
            self.upkeep.put_damage(ship, part, 0)
        if part in (None, CREW):
            for person in self.upkeep.own_people(board, index):
                person.restore()
        self.upkeep.refit(board, index)
        if ship.fitness is Status.FIGHTING:
            ship.status = Status.FIGHTING

    def _settle(self, table: Table[B], index: int, deed: str, overrules: tuple[int, ...] = ()) -> None:
        """Log an edit, and put the ship out of the fight or back in it. Its people may be aboard another."""
        board = table.board
        ship = board.ships[index]
        self.upkeep.refit(board, index)
        fitness = ship.fitness
        if ship.status is Status.DESTROYED or (ship.status is Status.DISABLED and fitness is Status.FIGHTING):
            ship.status = fitness
        others = (other for other in range(len(board.ships)) if other != index)
        table.tell(events.Referee(f"The referee {deed}." if deed else "", overrules=overrules), index)
        table.show(*others)
        if fitness not in (ship.status, Status.FIGHTING) and (ship.fighting or fitness is Status.DESTROYED):
            table.put_out(index, fitness, f"is {fitness}")

    def _add(self, table: Table[B], kind: str, side: int, details: list[str]) -> None:
        board = table.board
        kind = called(kind, table.classes, "class")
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
            key = called(key, keys, "key")
            if key == "name":
                known[key] = value
            else:
                known[key] = value.split(",") if "," in value else value.upper()
        try:
            return msgspec.convert(known, self.entry, strict=False)
        except msgspec.ValidationError as error:
            raise IllegalOrder(f"That is not a place for a ship: {error}.") from error
