"""The rolls of work between fights: those that have been made, and the dialog that asks for real dice."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from game.engine.board import Board
from game.engine.dice import ScriptedDice
from game.engine.real_dice import ROLL, ask_for_dice, read_dice
from game.engine.stay import Deed
from game.engine.table import Table
from game.fleet.downtime import Work
from game.screens.app import App
from game.screens.dialogs import Dialog
from game.screens.stage.prompts import RealDice
from game.ui.nodes import Node
from game.ui.parts import dialog
from game.ui.room import Room
from game.ui.widgets import button, column, row, text
from game.words import sentence_case

LATEST_DEEDS = 2  # that are shown while dice are wanted


def deed_lines(deeds: Sequence[Deed]) -> list[Node]:
    """Each has its roll beneath it, and each day has a heading."""
    lines = []
    for day, of_the_day in groupby(deeds, key=lambda deed: deed.day):
        if day:
            lines.append(text(f"Day {day}", face="bold"))
        for deed in of_the_day:
            roll = text(sentence_case(str(deed.roll)), "dim") if deed.roll else None
            lines.append(column(text(deed.text), roll, gap=0))
    return lines


class DiceForWork(Dialog):
    """Nothing is changed until the last dice are in, when `finish` is called."""

    def __init__(self, app: App, title: str, board: Board[Any], work: Work, finish: Callable[[Work], None]) -> None:
        super().__init__(app)
        self.title = title
        self.board = board
        self.work = work
        self.finish = finish
        self._go_on()

    @property
    def unsaved(self) -> str:
        return "the dice that you have given" if self.work.has_dice else ""

    def _go_on(self) -> None:
        if wanted := self.work.wanted:
            self.prompt = RealDice(self.board, ask_for_dice(self.board, wanted), self._give, wanted, ())
            return
        try:
            self.finish(self.work)
        finally:
            self.app.close()

    def _give(self, dice: str) -> None:
        table = Table(self.board, [], {}, ScriptedDice(()))
        self.work.give(None if dice == ROLL else read_dice(dice, self.prompt.wanted, table))
        self._go_on()

    def _roll_the_rest(self) -> None:
        self.work.roll_the_rest()
        self._go_on()

    def _undo(self) -> None:
        if self.prompt.edited:
            self.prompt.undo()
        else:
            self.work.take_back()
            self._go_on()

    def view(self, room: Room) -> Node:
        prompt = self.prompt
        work = self.work
        asked = f"Day {work.day}. {prompt.line()}" if work.day else prompt.line()
        body = (
            text(asked, face="bold", live=True),
            text(prompt.detail(), "dim"),
            prompt.controls(room),
            row(button("Roll the rest for me", "Roll the rest for me", self._roll_the_rest)),
            deed_lines(work.report.deeds[-LATEST_DEEDS:]),
        )
        foot = (
            button("Cancel", "Cancel", self.close_unless_unsaved, key="Esc"),
            button("Undo", "Undo", self._undo if prompt.edited or work.has_dice else None, key="Backspace"),
            button("Commit", "Commit", prompt.commit if prompt.ready else None, key="Enter", kind="primary"),
        )
        return dialog(room, self.title, self.app.notices(), body, foot=foot)
