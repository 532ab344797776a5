"""What a rule works with: the board, the stack of procedures, the dice and the log."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import reduce
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.engine import events
from game.engine.board import B, Decision, Picture, Result, Status
from game.engine.checks import Check, Margin, Roll, added, foregone
from game.engine.copying import Frozen, copy_of, shared
from game.engine.dice import Dice
from game.engine.events import Event
from game.engine.orders import Order
from game.engine.pictures import Changes, Shown
from game.engine.rollers import Rollers
from game.errors import IllegalOrder
from game.people.person import Person
from game.words import ended, sentence_case

NOBODY = Rollers()
P = TypeVar("P")
T = TypeVar("T")


class Procedure(Struct, Generic[B], tag_field="type"):
    """A part of the rules that is waiting its turn. It is plain data, so a battle can be saved at any decision.

    Each has a `tag`, which is its name in records.
    """

    ANSWERS: ClassVar[tuple[type[Order], ...]] = ()  # the kinds of order that answer its decision
    REVEALS: ClassVar[bool] = False  # whether hidden orders become public when it runs
    AMID_A_HIT: ClassVar[bool] = False  # whether its decision settles a hit that the log has already told of

    def run(self, table: "Table[B]") -> Decision | None:
        """Do the work, or change nothing and return a decision."""
        raise NotImplementedError

    def read(self, table: "Table[B]", text: str) -> Any:
        """The order that a lower-case text gives. Raises IllegalOrder if it gives none."""
        raise NotImplementedError

    def obey(self, table: "Table[B]", order: Any) -> None:
        """Carry out the answer to the decision. Raise IllegalOrder before changing anything."""
        raise NotImplementedError

    def forget(self, board: B, side: int) -> None:
        """Drop whatever this holds that a side may not know."""


class IfItHits(NamedTuple):
    """The roll for damage that follows a successful attack."""

    dice: int
    reason: str


class Terms(NamedTuple):
    """What someone who rolls real dice is told about a roll."""

    who: Person | None = None
    modifiers: Mapping[str, int] | None = None  # None for a roll that can have none
    by_faces: bool = True  # the total alone will not do
    check: Check | None = None
    against: str = ""  # the other side of an opposed roll
    damage: IfItHits | None = None


@dataclass(eq=False)
class DiceWanted(Exception):
    """A side that rolls real dice must roll before the rules can go on."""

    ship: int
    side: int
    count: int
    sides: int
    reason: str
    kind: str
    terms: Terms
    run: tuple[int, int] | None = None  # its place among like rolls, and how many there are


class Table(Generic[B]):
    def __init__(
        self, board: B, stack: list[Procedure[B]], classes: Mapping[str, Any], dice: Dice, thrown: int = 0
    ) -> None:
        self.board = board
        self.stack = stack
        self.classes = classes  # of ships that may yet be launched or added
        self.dice = dice
        self.thrown = thrown
        self.decision: Decision | None = None  # that the top procedure has returned
        self.rollers = NOBODY
        self._run: tuple[int, int] | None = None
        self.known_dice: list[int] = []  # of this step: those rolled so far, then any that are given in advance
        self.used_dice = 0
        self.interruptions: list[tuple[int, Callable[[], None]]] = []  # each comes after so many of this step's dice
        self.events: list[Event] = []  # of this step
        self.reveals = 0  # how often hidden orders have become public
        self._shown: Shown | None = None

    def copy(self, dice: Dice, thrown: int = 0, frozen: Frozen = shared) -> "Table[B]":
        """The copy keeps no log until it is told to."""
        return Table(copy_of(self.board, frozen), copy_of(self.stack, frozen), self.classes, dice, thrown)

    def keep_log(self) -> None:
        self._shown = Shown(self.board)

    @property
    def logged(self) -> bool:
        return self._shown is not None

    # Procedures

    def then(self, *procedures: Procedure[B]) -> None:
        """Run these next, in order, before whatever was waiting."""
        self.stack += procedures[::-1]

    def waiting(self, kind: type[P]) -> P:
        """The next procedure of a kind on the stack."""
        for procedure in reversed(self.stack):
            if type(procedure) is kind:
                return procedure
        raise LookupError(f"No {kind.__name__} is waiting.")

    def run(self) -> None:
        """Run procedures until one returns a decision, or the battle ends."""
        self.decision = None
        while self.board.result is None:
            procedure = self.stack.pop()
            if decision := procedure.run(self):
                self.stack.append(procedure)
                self.decision = decision
                self.show()
                return

    def answer(self, order: Order | str) -> None:
        """Hand an order to the top procedure, which stays there if it refuses."""
        procedure = self.stack.pop()
        try:
            understood = order if isinstance(order, procedure.ANSWERS) else procedure.read(self, str(order).lower())
            procedure.obey(self, understood)
        except IllegalOrder:
            self.stack.append(procedure)
            raise

    # Dice

    def throw(
        self,
        ship: int,
        count: int,
        reason: str,
        sides: int = 6,
        side: int | None = None,
        kind: str = "",
        terms: Terms | None = None,
    ) -> list[int]:
        """The faces of dice that a ship rolls, or another side aboard it. Dice with symbols have a `kind`."""
        if self.interruptions and count:
            self.let_the_referee_in()
        faces = self.known_dice[self.used_dice : self.used_dice + count]
        if faces and not 1 <= min(faces) <= max(faces) <= sides:  # they were not thrown for this roll
            del self.known_dice[self.used_dice :]
            faces = []
        if missing := count - len(faces):
            roller = self.board.ships[ship].side if side is None else side
            if roller in self.rollers.sides and self.rollers.include(roller, terms.who if terms else None):
                raise DiceWanted(ship, roller, count, sides, reason, kind, terms or Terms(), self._run)
            fresh = self.dice.throw(self.thrown + count - missing, missing, sides, (self.board.turn, ship, reason))
            self.known_dice += fresh
            faces += fresh
        self.used_dice += count
        self.thrown += count
        return faces

    def let_the_referee_in(self) -> None:
        """Take again whatever the referee did while the next dice were waited for."""
        while self.interruptions and self.interruptions[0][0] <= self.used_dice:
            self.interruptions.pop(0)[1]()

    def referees_modifiers(
        self, ship: int, side: int | None, who: Person | None, is_a_check: bool = True
    ) -> dict[str, int]:
        """Use up those that are for the roll which is about to be made, and return them by their reasons."""
        board = self.board
        roller = board.ships[ship].side if side is None else side
        name = who.name if who else ""
        due = [each for each in board.modifiers if each.is_for(ship, roller, name) and (is_a_check or each.at_once)]
        board.modifiers = tuple(each for each in board.modifiers if each not in due)
        return reduce(added, ({each.reason: each.amount} for each in due), {})

    def roll(
        self,
        ship: int,
        count: int,
        reason: str,
        modifiers: dict[str, int] | None = None,
        sides: int = 6,
        side: int | None = None,
        who: Person | None = None,
    ) -> Roll:
        """A roll that has no target. One with no `modifiers` at all is read off a table, and cannot be given any."""
        if modifiers is not None and count and (self.interruptions or self.board.modifiers):
            self.let_the_referee_in()
            modifiers = added(modifiers, self.referees_modifiers(ship, side, who, is_a_check=False))
        terms = Terms(who, modifiers, by_faces=False) if self.rollers.sides else None
        dice = self.throw(ship, count, reason, sides, side, terms=terms)
        named = {name: amount for name, amount in modifiers.items() if amount} if modifiers else {}
        return Roll(dice, sum(dice) + sum(named.values()), named)

    def attempt(
        self,
        ship: int,
        check: Check,
        side: int | None = None,
        against: str = "",
        margin: Margin = Margin.NEVER,
        damage: IfItHits | None = None,
    ) -> Roll:
        """Roll a check, unless the dice could change nothing. Give `margin` if the rule uses more than the outcome.

        An opposed check is `against` something, and not its target.
        """
        success = None if against else foregone(check.chance(), margin)
        if self.interruptions and success is None:
            self.let_the_referee_in()
        if self.board.modifiers and (given := self.referees_modifiers(ship, side, check.who)):
            check = replace(check, modifiers=added(check.modifiers, given))
            success = None  # it is rolled in any case, so that the modifier is seen to count
        if success is not None:
            return check.without_dice(success)
        terms = None
        if self.rollers.sides:
            terms = Terms(check.who, check.modifiers, check.rules.by_faces, check, against, damage)
        return check.resolve(self.throw(ship, check.rules.dice, check.name, side=side, terms=terms))

    def successes(self, ship: int, check: Check, times: int) -> int:
        """Attempt a check so many times, where nobody will read the rolls."""
        if self.rollers.sides or self.board.modifiers or foregone(check.chance()) is not None:
            return sum(self.attempt(ship, check).success for _ in range(times))
        needed = check.rules.natural_needed(check.target, check.bonus)
        return sum([sum(self.throw(ship, check.rules.dice, check.name)) >= needed for _ in range(times)])

    def in_a_run(self, items: Sequence[T]) -> Iterable[T]:
        """Go through things that each take a like roll, which is then numbered for whoever types it in."""
        return self._numbered(items) if self.rollers.sides and len(items) > 1 else items

    def _numbered(self, items: Sequence[T]) -> Iterator[T]:
        outer = self._run
        try:
            for place, item in enumerate(items, 1):
                self._run = place, len(items)
                yield item
        finally:  # the run may be broken off
            self._run = outer

    @contextmanager
    def rolling_for(self, sides: list[int]) -> Iterator[None]:
        """Meanwhile the game rolls for these sides, even if they have real dice."""
        usual = self.rollers
        self.rollers = usual.without(sides) if usual.sides else usual
        yield
        self.rollers = usual

    # The log

    def tell(self, event: Event, *ships: int) -> None:
        """Log an event. Name the ship that acts first, and every ship that has changed."""
        if self._shown is None:
            return
        changes = self._shown.catch_up(self.board, ships)
        text = event.text
        if event.roll and event.roll.by and not event.people:  # a line about people aboard names them itself
            text = f"{event.roll.by}: {text}"
        if text or changes:
            self.events.append(
                replace(event, text=text, turn=self.board.turn, phase=self.board.phase, ships=ships, changes=changes)
            )

    def show(self, *ships: int) -> None:
        """Log what has changed on the board and in these ships, with no line of text."""
        if self._shown is not None:
            self.tell(events.Change(), *ships)

    def whisper(self, event: Event, ship: int, changes: Picture, side: int) -> None:
        """Log an event for one side alone, with changes to a ship which the board does not yet hold."""
        board = self.board
        self.events.append(
            replace(
                event,
                turn=board.turn,
                phase=board.phase,
                ships=(ship,),
                secret_of=side,
                changes=Changes(ships={ship: changes}),
            )
        )

    def reveal(self, text: str) -> None:
        self.reveals += 1
        self.tell(events.Reveal(text))

    # What every rule set does

    def begin_turn(self, phase: str) -> None:
        board = self.board
        board.turn += 1
        board.phase = phase
        board.order = []
        board.token = None
        self.tell(events.Turn(f"Turn {board.turn}"), *range(len(board.ships)))
        for index, ship in enumerate(board.ships):
            if ship.arrives and ship.status is Status.EXPECTED and ship.arrives <= board.turn:
                ship.status = Status.FIGHTING
                self.tell(events.Arrival(f"{ship.name} joins the fight."), index)
        board.ship_turns += len(board.in_the_fight())

    def put_out(self, index: int, status: Status, words: str, *others: int, roll: Roll | None = None) -> None:
        """Take a ship out of the fight. The log has its name and then the words, such as "is destroyed"."""
        ship = self.board.ships[index]
        ship.status = status
        wrecked = status in (Status.DESTROYED, Status.DISABLED)
        out = events.Out(f"{ship.name} {words}.", roll, callout=sentence_case(ship.fate), wrecked=wrecked)
        self.tell(out, index, *others)

    def finish(self, winner: int | None, reason: str, by_the_referee: bool = False) -> None:
        self.board.wind_up(self)
        self.board.result = Result(winner, reason)
        self.board.token = None
        self.tell(events.Result(f"{self.board.verdict}: {ended(reason)}", by_the_referee=by_the_referee))
