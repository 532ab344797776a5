"""What a rule works with: the board, the stack of procedures, the dice and the log."""

from collections.abc import Collection, Mapping
from typing import Any, Generic, TypeVar

from msgspec import Struct

from game.engine.board import EXPECTED, FIGHTING, B, Decision, Picture, Result
from game.engine.checks import Check, Roll
from game.engine.dice import Dice
from game.engine.history import Event

P = TypeVar("P")
_NOTHING: dict[Any, Any] = {}  # shared by events, of which a long battle has very many


class Procedure(Struct, Generic[B], tag=True):
    """A part of the rules that is waiting its turn. It is plain data, so a battle can be saved at any decision."""

    def run(self, table: "Table[B]") -> Decision | None:
        """Do the work, or change nothing and return a decision."""
        raise NotImplementedError

    def obey(self, table: "Table[B]", order: str) -> None:
        """Carry out the answer to the decision. Raise IllegalOrder before changing anything."""
        raise NotImplementedError


class DiceWanted(Exception):
    """A side that rolls real dice must roll before the rules can go on."""

    def __init__(self, ship: int, side: int, count: int, sides: int, reason: str) -> None:
        self.ship, self.side, self.count, self.sides, self.reason = ship, side, count, sides, reason


class Table(Generic[B]):
    def __init__(
        self,
        board: B,
        stack: list[Procedure[B]],
        classes: Mapping[str, Any],
        dice: Dice,
        *,
        logged: bool,
        thrown: int = 0,
    ) -> None:
        self.board, self.stack, self.dice, self.thrown = board, stack, dice, thrown
        self.classes = classes  # of ships that may yet be launched or added
        self.real_dice: Collection[int] = ()
        self.known_dice: list[int] = []  # of this step: those rolled so far, then any that are given in advance
        self.used_dice = 0
        self.events: list[Event] = []
        self.logged = logged
        self._shown = board.picture() if logged else None

    def then(self, *procedures: Procedure[B]) -> None:
        """Run these next, in order, before whatever was waiting."""
        self.stack.extend(reversed(procedures))

    def throw(self, ship: int, count: int, reason: str, sides: int = 6, side: int | None = None) -> list[int]:
        """The faces of dice that a ship rolls, or that another side rolls aboard it."""
        if self.used_dice == len(self.known_dice) and count:
            if (side := self.board.ships[ship].side if side is None else side) in self.real_dice:
                raise DiceWanted(ship, side, count, sides, reason)
            self.known_dice += self.dice.throw(self.thrown, count, sides)
        self.used_dice += count
        self.thrown += count
        return self.known_dice[self.used_dice - count : self.used_dice]

    def roll(
        self,
        ship: int,
        count: int,
        reason: str,
        modifiers: dict[str, int] | None = None,
        sides: int = 6,
        side: int | None = None,
    ) -> Roll:
        """A roll that has no target."""
        dice = self.throw(ship, count, reason, sides, side)
        named = {name: amount for name, amount in modifiers.items() if amount} if modifiers else {}
        return Roll(dice, sum(dice) + sum(named.values()), named)

    def attempt(self, ship: int, check: Check, side: int | None = None) -> Roll:
        return check.resolve(self.throw(ship, check.rules.dice, check.name, side=side))

    def tell(self, kind: str, text: str, *ships: int, roll: Roll | None = None, **facts: Any) -> None:
        """Log an event. Name the ship that acts first, and every ship that has changed."""
        if self._shown is None:
            return
        shown = self._shown["ships"]
        shown.extend({} for _ in range(len(shown), len(self.board.ships)))
        changed = {index: news for index in ships if (news := _update(shown[index], self.board.ship_picture(index)))}
        table = _update(self._shown, self.board.table_picture())
        if text or facts or changed or table:
            turn, phase = self.board.turn, self.board.phase
            facts, table, changed = facts or _NOTHING, table or _NOTHING, changed or _NOTHING
            self.events.append(Event(kind, turn, phase, text, ships, roll, None, facts, table, changed))

    def whisper(self, kind: str, text: str, ship: int, changes: Picture) -> None:
        """Log an event for one ship's side alone, with changes that the board does not yet hold."""
        if self._shown is not None:
            turn, phase, side = self.board.turn, self.board.phase, self.board.ships[ship].side
            self.events.append(Event(kind, turn, phase, text, (ship,), secret_of=side, ship_changes={ship: changes}))

    def begin_turn(self, phase: str) -> None:
        board = self.board
        board.turn += 1
        board.phase, board.order, board.token = phase, [], None
        self.tell("turn", f"Turn {board.turn}", *range(len(board.ships)))
        for index, ship in enumerate(board.ships):
            if ship.status == EXPECTED and ship.arrives <= board.turn:
                ship.status = FIGHTING
                self.tell("arrival", f"{ship.name} joins the fight.", index)
        board.ship_turns += len(board.in_the_fight())

    def waiting(self, kind: type[P]) -> P:
        """The next procedure of a kind on the stack."""
        return next(procedure for procedure in reversed(self.stack) if isinstance(procedure, kind))

    def finish(self, winner: int | None, reason: str) -> None:
        self.board.result, self.board.token = Result(winner, reason), None
        self.tell("result", f"{self.board.verdict}: {reason}.")


def _update(shown: Picture, now: Picture) -> Picture:
    """Bring a picture up to date, and return what was new."""
    news = {name: value for name, value in now.items() if name not in shown or shown[name] != value}
    shown.update(news)
    return news
