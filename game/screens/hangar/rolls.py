"""The dialogs of work between fights: one asks for real dice, and the other tells what came of it."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from game.engine.board import Board
from game.engine.money import Charge, money
from game.engine.real_dice import ROLL, ask_for_dice, read_faces
from game.engine.stay import Deed
from game.fleet.bills import total_in_words
from game.fleet.downtime import Report, Work
from game.screens.app import App
from game.screens.dialogs import Dialog
from game.screens.stage.prompts import RealDice
from game.ui.lists import Pages
from game.ui.nodes import Action, Node
from game.ui.parts import dialog
from game.ui.room import Room
from game.ui.widgets import button, column, keys, row, text
from game.words import sentence_case

MOST_DEEDS = 40  # at a time
LATEST_DEEDS = 2  # that are shown while dice are wanted


def _charge_line(charge: Charge) -> Node:
    what = f"{charge.what}: {round(charge.amount, 3):,g}"
    price = "no price"
    if charge.each is not None:
        what += f" at {money(charge.each)}"
        price = money(charge.price)
    return row(text(what, "dim", grow=1), text(price, align="end", width=100))


def charge_lines(charges: Sequence[Charge]) -> list[Node]:
    return [_charge_line(each) for each in charges]


def _deed_lines(deeds: Sequence[Deed]) -> list[Node]:
    """Each has its roll beneath it, and each day has a heading."""
    lines = []
    for day, of_the_day in groupby(deeds, key=lambda deed: deed.day):
        if day:
            lines.append(text(f"Day {day}", face="bold"))
        for deed in of_the_day:
            roll = text(sentence_case(str(deed.roll)), "dim") if deed.roll else None
            lines.append(column(text(deed.text), roll, gap=0))
    return lines


class ReportDialog(Dialog):
    def __init__(self, app: App, report: Report) -> None:
        super().__init__(app)
        self.report = report
        self._pages = Pages("rolls", MOST_DEEDS)

    def view(self, room: Room) -> Node:
        news, deeds, bill = self.report
        body = (
            text(news, "thrust"),
            self._pages.turner(len(deeds)),
            _deed_lines(self._pages.shown(deeds)),
            text(f"The bill is {total_in_words(bill)}", face="bold") if bill else None,
            charge_lines(bill),
            keys({"Enter": self.app.close}),
        )
        return self.frame(room, "What was done", body, width=640)


class DiceForWork(Dialog):
    """Nothing is changed until the last dice are in, when it calls `keep`. It calls `then` once it has closed."""

    def __init__(
        self, app: App, title: str, board: Board[Any], work: Work, keep: Callable[[Work], None], then: Action
    ) -> None:
        super().__init__(app)
        self.title = title
        self.board = board
        self.work = work
        self.keep = keep
        self.then = then
        self._go_on()

    @property
    def unsaved(self) -> str:
        return "the dice that you have given" if self.work.has_dice else ""

    def _go_on(self) -> None:
        if wanted := self.work.wanted:
            self.prompt = RealDice(self.board, ask_for_dice(self.board, wanted), self._give, wanted, ())
            return
        try:
            self.keep(self.work)
        finally:
            self.app.close()
        self.then()

    def _give(self, dice: str) -> None:
        self.work.give(None if dice == ROLL else read_faces(dice, self.prompt.dice.wanted))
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
            _deed_lines(work.report.deeds[-LATEST_DEEDS:]),
        )
        foot = (
            button("Cancel", "Cancel", self.close_unless_unsaved, key="Esc"),
            button("Undo", "Undo", self._undo if prompt.edited or work.has_dice else None, key="Backspace"),
            button("Commit", "Commit", prompt.commit if prompt.ready else None, key="Enter", kind="primary"),
        )
        return dialog(room, self.title, self.app.notices(), body, foot=foot)
