"""The one loop: a battle offers a decision, takes an order and emits events."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import product
from typing import Any, Generic

import msgspec
from msgspec import Raw

from game.engine.board import B, Decision, Result
from game.engine.dice import Dice
from game.engine.history import Event, History, Snapshot, Step
from game.engine.ruleset import RuleSet
from game.engine.scenario import Scenario
from game.engine.standing import change_standing
from game.engine.table import DiceWanted, Table
from game.engine.victory import surrender
from game.errors import IllegalOrder

LONGEST_ORDER = 4000


class Loop(Generic[B]):
    """A battle under way. With `logged` off it keeps no history, which suits batches."""

    def __init__(self, rules: RuleSet[B], scenario: Scenario[Any, Any], dice: Dice, *, logged: bool = True) -> None:
        self.rules, self.scenario, self.dice, self.logged = rules, scenario, dice, logged
        self.history = History()
        self.watchers: list[Callable[[], None]] = []  # called whenever the steps change
        self.decision: Decision | None = None
        self.real_dice: Collection[int] = ()  # the sides whose dice are typed in
        self._waiting: tuple[Step, DiceWanted] | None = None
        self._table = Table(rules.set_up(scenario), [rules.opening(scenario)], scenario.classes, dice, logged=logged)
        self._close(Step(None, "set up"), new_turn=True)

    @property
    def board(self) -> B:
        """What every side may know. Read it; only orders may change it."""
        return self._table.board

    @property
    def result(self) -> Result | None:
        return self.board.result

    @property
    def dice_wanted(self) -> tuple[int, int] | None:
        """How many dice of how many sides, when the decision is to type in real ones."""
        return (self._waiting[1].count, self._waiting[1].sides) if self._waiting else None

    def begin(self) -> None:
        """Run the rules up to the first decision."""
        self._take(Step(None, "begin"))

    def act(self, order: str) -> list[Event]:
        """Answer the decision, and return the events that follow. An illegal order changes nothing."""
        if self.decision is None:
            raise IllegalOrder("The battle is over.")
        if len(order) > LONGEST_ORDER:
            raise IllegalOrder(f"An order is at most {LONGEST_ORDER} characters long.")
        order, before = " ".join(order.split()), len(self.history.events)
        if self._waiting:
            step, wanted = self._waiting
            step.dice += self._read_dice(order, wanted)
            self.rewind(len(self.history.steps))
        else:
            step = Step(self.decision.side, order)
        self._take(step)
        return self.history.events[before:]

    def repeat(self, step: Step) -> None:
        """Take a recorded step again, with its own dice."""
        self._take(Step(step.side, step.order, list(step.dice)))

    def rewind(self, steps: int) -> None:
        """Go back to the decision after the first so many steps."""
        self.history.cut(steps)
        kept = self.history.last_snapshot + 1
        again, watchers, self.watchers = self.history.steps[kept:], self.watchers, []
        try:
            self.history.cut(kept)
            self._restore(self.history.steps[-1])
            for step in again:
                self.repeat(step)
        finally:
            self.watchers = watchers

    def undo_barred(self) -> str | None:
        """Why the last order cannot be taken back, or None if it can."""
        last = self.history.steps[-1] if self.logged else None
        if last is None or last.side is None or self.decision is None:
            return "There is no order to take back."
        if last.dice or self._waiting:
            return "Dice have been rolled since the last order."
        if any(event.kind == "reveal" or not event.seen_by(self.decision.side) for event in last.events):
            return "A secret plot cannot be taken back once it is handed over or revealed."
        return None

    def undo(self) -> None:
        """Take back the last order."""
        if reason := self.undo_barred():
            raise IllegalOrder(reason)
        self.rewind(len(self.history.steps) - 1)
        self._notify()

    def _take(self, step: Step) -> None:
        table, turn = self._table, self.board.turn
        table.known_dice, table.used_dice, table.events = step.dice, 0, step.events
        table.real_dice = self.real_dice
        step.events.clear()
        try:
            if step.side is not None:
                self._obey(step.order)
            self._run()
        except DiceWanted as wanted:
            self._ask_for_dice(step, wanted)
        else:
            self._close(step, new_turn=self.board.turn != turn or self.decision is None)

    def _obey(self, order: str) -> None:
        table, decision = self._table, self.decision
        if decision is None:
            raise IllegalOrder("The battle is over.")
        if (
            order.lower().startswith(("surrender", "standing"))
            and self.board.ships[decision.ship].side != decision.side
        ):
            raise IllegalOrder(f"{self.board.ships[decision.ship].name} is not yours.")
        if order.lower() == "surrender":
            surrender(table, [decision.ship])
        elif order.lower() == "surrender all":
            surrender(table, [i for i in self.board.in_the_fight() if self.board.ships[i].side == decision.side])
        elif order.lower().startswith("referee"):
            self.rules.referee.obey(table, order)
        elif order.lower().startswith("standing"):
            change_standing(table, decision.ship, order.lower())
        else:
            procedure = table.stack.pop()
            try:
                procedure.obey(table, order.lower())
            except IllegalOrder:
                table.stack.append(procedure)
                raise

    def _run(self) -> None:
        table = self._table
        self.decision = None
        while table.board.result is None:
            procedure = table.stack.pop()
            if decision := procedure.run(table):
                table.stack.append(procedure)
                table.tell("token", "")
                self.decision = decision
                return

    def _close(self, step: Step, *, new_turn: bool) -> None:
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

    def _restore(self, step: Step) -> None:
        snapshot = msgspec.json.decode(step.snapshot, type=Snapshot)
        board, stack = self.rules.board.from_picture(snapshot.board), self.rules.stack_decoder.decode(snapshot.stack)
        self._table = Table(board, stack, self.scenario.classes, self.dice, logged=True, thrown=snapshot.thrown)
        self._waiting = self.decision = None
        if len(self.history.steps) > 1:  # the set-up alone has not begun
            self._run()

    def _ask_for_dice(self, step: Step, wanted: DiceWanted) -> None:
        """Wait for real dice. The step is taken again from its start once they are in."""
        self._waiting = (step, wanted)
        self.history.show_unfinished(step.events)
        prompt = f"{self.board.ships[wanted.ship].name}: roll {wanted.count}d{wanted.sides} for {wanted.reason}."
        faces: Sequence[tuple[int, ...]] = (
            list(product(range(1, wanted.sides + 1), repeat=wanted.count)) if wanted.count <= 3 else []
        )
        self.decision = self.board.ask(
            "dice", wanted.ship, prompt, ["roll", *(" ".join(map(str, f)) for f in faces)], wanted.side
        )

    def _read_dice(self, order: str, wanted: DiceWanted) -> list[int]:
        if order.lower() == "roll":
            return self.dice.throw(self._table.thrown, wanted.count, wanted.sides)
        words = re.split(r"[ ,+]+", order)
        if len(words) != wanted.count or not set(words) <= {str(face + 1) for face in range(wanted.sides)}:
            raise IllegalOrder(f"Give {wanted.count} from 1 to {wanted.sides}, with spaces between, or 'roll'.")
        return [int(word) for word in words]
