"""The one loop: a battle offers a decision, takes an order and emits events."""

from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any, Generic, NamedTuple, Self

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from game.engine import events
from game.engine.board import B, Decision, Result
from game.engine.concentration import concentrate
from game.engine.copying import Frozen, shared
from game.engine.dice import Dice, SeededDice
from game.engine.history import History, Interruption, Snapshot, Step
from game.engine.orders import Concentrate, Order, RefereeEdit, Sealed, SetStanding, Surrender, Unsealed, read_common
from game.engine.real_dice import ROLL, THEN, ask_for_dice, damage_of, hits, is_the_same_roll, read_dice, read_faces
from game.engine.rollers import Rollers
from game.engine.ruleset import RuleSet
from game.engine.scenario import Scenario
from game.engine.sealing import Unseal, rehearse, seal
from game.engine.standing import change_standing
from game.engine.table import NOBODY, DiceWanted, P, Table
from game.engine.victory import surrender
from game.errors import IllegalOrder

LONGEST_ORDER = 4000


class _Waiting(NamedTuple):
    """A step that has stopped for real dice. It is taken again from its start once they are in."""

    step: Step
    wanted: DiceWanted
    before: Table[Any]
    revealed: bool  # whether the step has made hidden orders public
    rollers: Rollers  # as they were when it stopped


class _Typed(NamedTuple):
    """Real dice that were typed in."""

    step: int  # its number
    after: int  # so many of that step's dice
    faces: list[int]


class _Ended(Exception):
    """The referee has ended the battle in the middle of a rule."""


def tidy(text: str) -> str:
    if len(text) > LONGEST_ORDER:
        raise IllegalOrder(f"An order is at most {LONGEST_ORDER} characters long.")
    return " ".join(text.split())


class Loop(Generic[B]):
    """A battle under way. With `logged` off it keeps no history, which suits batches and searches."""

    def __init__(self, rules: RuleSet[B], scenario: Scenario[Any, Any], dice: Dice, *, logged: bool = True) -> None:
        self.rules = rules
        self.scenario = scenario
        self._start(Table(rules.set_up(scenario), [rules.opening(scenario)], scenario.classes, dice), logged)

    def _start(self, table: Table[B], logged: bool) -> None:
        self.logged = logged
        self.history = History()
        self.step = 0  # goes up with every change, even an undo, so that no two decisions share a number
        self.watchers: list[Callable[[], None]] = []  # called whenever the steps change
        self.look_up_seal: Callable[[str], Unsealed | None] = lambda digest: None
        self._rollers = NOBODY
        self._typed: list[_Typed] = []
        self._lay(table)
        self._close(Step(1, None, "set up"), new_turn=True)

    def _lay(self, table: Table[B]) -> None:
        self._table = table
        self._waiting: _Waiting | None = None
        if self.logged:
            table.keep_log()

    @property
    def board(self) -> B:
        """What every side may know. Read it; only orders may change it."""
        return self._table.board

    @property
    def decision(self) -> Decision | None:
        return self._table.decision

    @property
    def result(self) -> Result | None:
        return self.board.result

    @property
    def dice(self) -> Dice:
        return self._table.dice

    @property
    def dice_wanted(self) -> DiceWanted | None:
        """Which dice, when the decision is to type in real ones."""
        return self._waiting.wanted if self._waiting else None

    @property
    def unfinished(self) -> Step | None:
        """A copy of the step that waits for real dice, without its events."""
        return replace(self._waiting.step, dice=list(self._waiting.step.dice), events=[]) if self._waiting else None

    @property
    def unsealing(self) -> Unseal | None:
        """The seal that the decision is to open, if it is to open one."""
        top = self._table.stack[-1] if self.decision and not self._waiting else None
        return top if isinstance(top, Unseal) else None

    def waiting(self, kind: type[P]) -> P:
        """The next procedure of a kind. On a side's fork it holds only what that side may know."""
        return self._table.waiting(kind)

    # Orders

    def begin(self) -> None:
        """Run the rules up to the first decision."""
        self._take(self._next_step(None, "begin"))

    def check_authority(self, order: Order | str, side: int | None, step: int | None) -> None:
        """Refuse an order from a player unless it answers that player's present decision."""
        if self.decision is None:
            raise IllegalOrder("The battle is over.")
        if side is not None and side != self.decision.side:
            raise IllegalOrder(f"It is for {self.board.sides[self.decision.side]} to act.")
        if step is not None and step != self.step:
            raise IllegalOrder("The battle has moved on since that order was asked for.")
        if isinstance(read_common(tidy(order)) if isinstance(order, str) else order, RefereeEdit):
            raise IllegalOrder("Only the referee may give a referee's order.")

    def give(self, order: Order | str, *, unattended: bool = False, delegated: bool = False) -> None:
        """Answer the decision. An illegal order changes nothing."""
        decision = self.decision
        if isinstance(order, str):
            order = tidy(order)
        if self._waiting:
            self._go_on_with(self._waiting, str(order))
        elif decision is None:
            step = self._next_step(None, str(order))
            if not step.follows_the_result:
                raise IllegalOrder("The battle is over.")
            self._take(step, order)
        else:
            step = self._next_step(decision.side, str(order) if self.logged or self._rollers.sides else "")
            step.unattended = unattended
            step.delegated = delegated
            self._take(step, order)

    def _go_on_with(self, waiting: _Waiting, order: str) -> None:
        """The dice that a step waits for, or a referee's edit, which takes effect just before them."""
        step = waiting.step
        if isinstance(edit := read_common(order), RefereeEdit):
            self.rules.referee.obey(self._table.copy(SeededDice(0)), edit, amid_rolls=True)  # to refuse a bad one
            step.interruptions += (Interruption(len(step.dice), edit.words),)
            self._take_again(step, waiting.before)
        else:
            self._take_dice(waiting, order)

    def _take_dice(self, waiting: _Waiting, order: str) -> None:
        """Dice for damage that come with an attack's are used if it hits, and they are the next that are wanted."""
        step = waiting.step
        damage = damage_of(waiting.wanted)
        first, _, second = order.lower().partition(THEN) if damage else (order, "", "")
        faces = read_dice(first, waiting.wanted, self._table)
        if first == ROLL and not second:
            second = ROLL
        elif damage and second not in ("", ROLL):
            read_faces(second, damage)  # to refuse bad ones before anything changes
        self._typed.append(_Typed(step.number, len(step.dice), faces))
        step.dice += faces
        self._take_again(step, waiting.before)
        following = self._waiting
        if not (damage and second and following and hits(waiting.wanted, faces)):
            return
        if is_the_same_roll(following.wanted, damage):
            step.dice += read_dice(second, damage, self._table)
            self._take_again(step, following.before)

    def rehearse(self, order: str) -> None:
        """Refuse a hidden order that would be illegal, without giving it."""
        rehearse(self._table, order)

    def repeat(self, step: Step) -> None:
        """Take a recorded step again, with its own dice."""
        again = self._next_step(step.side, step.order)
        again.dice = list(step.dice)
        again.unattended = step.unattended
        again.delegated = step.delegated
        again.interruptions = step.interruptions
        self._take(again, step.order)

    def _next_step(self, side: int | None, text: str) -> Step:
        return Step(len(self.history.steps) + 1, side, text)

    def _take(self, step: Step, order: Order | str = "") -> None:
        table = self._table
        turn = table.board.turn
        reveals = table.reveals
        before = table.copy(table.dice, table.thrown) if self._rollers.sides else table
        table.rollers = self._rollers
        table.known_dice = step.dice
        table.used_dice = 0
        table.events = step.events
        if step.interruptions:
            table.interruptions = [(each.after, partial(self._interrupt, table, each)) for each in step.interruptions]
        try:
            if step.side is not None or step.follows_the_result:
                self._obey(step, order)
            table.run()
        except _Ended:
            table.decision = None
        except DiceWanted as wanted:
            self._waiting = _Waiting(step, wanted, before, table.reveals > reveals, self._rollers)
            table.decision = ask_for_dice(table.board, wanted)
            self.history.show_unfinished(step.events)
            self.step += 1
            self._notify()
            return
        del step.dice[table.used_dice :]
        self._close(step, new_turn=table.board.turn != turn or table.decision is None)

    def _interrupt(self, table: Table[B], interruption: Interruption) -> None:
        if interruption.taken_back:
            table.tell(
                events.Referee(f"The referee takes back the dice {' '.join(map(str, interruption.taken_back))}.")
            )
        else:
            result = table.board.result
            self.rules.referee.obey(table, RefereeEdit(interruption.edit), amid_rolls=True)
            if table.board.result is not result:
                raise _Ended

    def _take_again(self, step: Step, before: Table[B]) -> None:
        """From the table as it was before a step that stopped for dice."""
        self._lay(before.copy(self.dice, before.thrown))
        if step.side is not None:
            self._table.run()
        step.events = []
        self._take(step, step.order)

    def _obey(self, step: Step, order: Order | str) -> None:
        table = self._table
        decision = table.decision
        if isinstance(order, str):
            order = read_common(order) or order
        if isinstance(order, RefereeEdit):
            self.rules.referee.obey(table, order)
            return
        if decision is None:
            raise IllegalOrder("The battle is over.")
        match order:
            case Surrender() | SetStanding() if self.board.ships[decision.ship].side != decision.side:
                raise IllegalOrder(f"{self.board.ships[decision.ship].name} is not yours.")
            case Surrender(whole_side=False):
                surrender(table, [decision.ship])
            case Surrender():
                surrender(table, [n for n in self.board.in_the_fight() if self.board.ships[n].side == decision.side])
            case SetStanding():
                change_standing(table, decision.ship, order)
            case Concentrate():
                concentrate(table, decision.side, order)
            case Sealed():
                self._seal(step, order)
            case _:
                table.answer(order)
                step.hidden = decision.hidden
                step.overheard = decision.overheard

    def _seal(self, step: Step, order: Sealed) -> None:
        opened = self.look_up_seal(order.digest) if order.digest else None
        whispers = rehearse(self._table, opened.order) if opened else []
        seal(self._table, order)
        step.events += whispers
        step.hidden = step.sealed = True

    def _close(self, step: Step, *, new_turn: bool) -> None:
        self.step += 1
        if not self.logged:
            return
        if new_turn:
            stack = Raw(msgspec.json.encode(self._table.stack))
            step.snapshot = Raw(msgspec.json.encode(Snapshot(self.board.picture(), stack, self._table.thrown)))
        self.history.add(step)
        self._notify()

    def _notify(self) -> None:
        for watcher in self.watchers:
            watcher()

    # Going on elsewhere

    def _twin(self, dice: Dice, logged: bool, side: int | None = None, frozen: Frozen = shared) -> Self:
        """A battle at the same decision. With a side, it holds only what that side may know."""
        waiting = self._waiting
        table = (waiting.before if waiting else self._table).copy(dice, frozen=frozen)
        just_revealed = waiting is not None and waiting.revealed
        if side is not None and not just_revealed:
            for procedure in table.stack:
                procedure.forget(table.board, side)
        twin = copy(self)
        twin.scenario = frozen(self.scenario)
        table.classes = twin.scenario.classes
        twin._start(table, logged)
        if waiting is None or waiting.step.side is not None:
            twin.begin()
        if waiting:
            secret = waiting.step.hidden and side not in (None, waiting.step.side) and not just_revealed
            twin._stop_at_the_same_dice(waiting.step, waiting.rollers, secret)
        return twin

    def _stop_at_the_same_dice(self, step: Step, rollers: Rollers, secret: bool) -> None:
        """Take a step as far as it has got. A secret order is replaced by the one that does nothing."""
        self._rollers = rollers
        self.repeat(replace(step, order=self.decision.options[0]) if secret and self.decision else step)
        self._rollers = NOBODY
