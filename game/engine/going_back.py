"""Going back in a battle: rewinding it, undoing an order, and taking back real dice."""

import msgspec
from msgspec.structs import replace

from game.engine import events
from game.engine.board import B
from game.engine.history import Interruption, Snapshot, Step
from game.engine.loop import Loop, tidy
from game.engine.orders import Order
from game.engine.referee import NONE_TYPED, TAKE_BACK, is_a_modifier
from game.engine.table import Table
from game.errors import IllegalOrder


class UndoableLoop(Loop[B]):
    def give(self, order: Order | str, *, unattended: bool = False, delegated: bool = False) -> None:
        """The referee's order to take back dice is no step of its own."""
        if self._typed and (tidy(order) if isinstance(order, str) else str(order)).lower() == str(TAKE_BACK):
            self._take_back_dice()
        else:
            super().give(order, unattended=unattended, delegated=delegated)

    def rewind(self, steps: int) -> None:
        """Go back to the decision after the first so many steps."""
        self.history.cut(steps)
        self._typed = [each for each in self._typed if each.step <= steps]
        kept = self.history.last_snapshot + 1
        again = self.history.steps[kept:]
        watchers = self.watchers
        self.watchers = []
        try:
            self.history.cut(kept)
            self._restore(self.history.steps[-1])
            for step in again:
                self.repeat(step)
        finally:
            self.watchers = watchers
        self.step += 1
        self._notify()

    def _restore(self, step: Step) -> None:
        snapshot = msgspec.json.decode(step.snapshot, type=Snapshot)
        board = self.rules.board.from_picture(snapshot.board)
        stack = [] if board.result else self.rules.stack_decoder.decode(snapshot.stack)
        self._lay(Table(board, stack, self.scenario.classes, self.dice, snapshot.thrown))
        if len(self.history.steps) > 1:  # the set-up alone has not begun
            self._table.run()

    @property
    def _just_edited(self) -> Step | None:
        """The step, if the last order was a referee's edit while its dice were waited for, and none has come since."""
        step = self._waiting.step if self._waiting else None
        if self.logged and self.decision is None:  # the edit may have ended the battle
            step = self.history.steps[-1]
        last = step.interruptions[-1] if step and step.interruptions else None
        return step if step and last and last.edit and last.after == len(step.dice) else None

    def undo_barred(self) -> str | None:
        """Why the last order cannot be taken back, or None if it can."""
        if self._just_edited:
            return None
        last = self.history.steps[-1] if self.logged else None
        if last is None or not (last.is_the_referees or (last.side is not None and self.decision)):
            return "There is no order to take back."
        if last.dice or self._waiting:
            return "Dice have been rolled since the last order."
        handed_over = last.hidden and not (self.decision and last.side == self.decision.side)
        if handed_over or last.unattended or any(isinstance(event, events.Reveal) for event in last.events):
            return "A secret plot cannot be taken back once it is handed over or revealed."
        return None

    def undo(self) -> None:
        """Take back the last order."""
        if reason := self.undo_barred():
            raise IllegalOrder(reason)
        if waiting := self._waiting:
            waiting.step.interruptions = waiting.step.interruptions[:-1]
            self._take_again(waiting.step, waiting.before)
        else:
            ended = self._just_edited
            typed = self._typed
            self.rewind(len(self.history.steps) - 1)
            if ended:
                self._typed = typed
                self.repeat(replace(ended, interruptions=ended.interruptions[:-1]))

    def _steps_from(self, number: int) -> list[Step]:
        """The steps from a number on, including one that waits for dice."""
        return self.history.steps[number - 1 :] + ([self._waiting.step] if self._waiting else [])

    def take_back_barred(self) -> str | None:
        """Why the dice that were last typed in cannot be taken back, or None if they can."""
        if not (self._typed and self.logged):
            return NONE_TYPED
        later = self._steps_from(self._typed[-1].step)[1:]
        if any(step.hidden or step.unattended for step in later):
            return "A secret plot has been made since those dice."
        edits = (each.edit for step in later for each in step.interruptions)
        if any(edits) or any(step.is_the_referees for step in later):
            return "The referee has made an edit since those dice, and it would be lost."
        return None

    def _take_back_dice(self) -> None:
        """Undo the last dice that were typed in, and all that followed.

        The referee's interruptions are kept, but for a modifier to a roll that may now never be made.
        """
        if reason := self.take_back_barred():
            raise IllegalOrder(reason)
        *earlier, (number, after, faces) = self._typed
        step, *later = self._steps_from(number)
        standing = (each for each in step.interruptions if each.after <= after or not is_a_modifier(each.edit))
        kept = [replace(each, after=min(each.after, after)) for each in standing]
        kept += [replace(each, after=after) for since in later for each in since.interruptions]
        self.rewind(number - 1)
        self._typed = earlier
        interruptions = (*kept, Interruption(after, taken_back=tuple(faces)))
        self.repeat(replace(step, dice=step.dice[:after], interruptions=interruptions))
