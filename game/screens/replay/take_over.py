"""Beginning a new battle from a moment of a replay."""

from game.captains import HUMAN
from game.engine.history import History
from game.engine.view import Account
from game.play.branching import branch, steps_to_the_next_decision
from game.play.seats import is_a_person
from game.records.format import Record
from game.screens.app import App
from game.screens.dialogs import Dialog
from game.screens.seats import Seats
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import button, text


class TakeOver(Dialog):
    """It starts a new battle at the replay's next decision, so that all that has been shown stands."""

    def __init__(self, app: App, record: Record, history: History, shown: int) -> None:
        super().__init__(app)
        self.record = record
        self.steps = steps_to_the_next_decision(history, shown)
        self.turn = Account(history).picture_at(history.ends[self.steps - 1])["turn"]
        players = [HUMAN if is_a_person(name) else "captain" for name in record.seating.players]
        self.seats = Seats(players if HUMAN in players else [HUMAN, *players[1:]])

    def _start(self) -> None:
        self.app.start(branch(self.record, self.steps, self.seats.players, self.seats.real_dice))

    def view(self, room: Room) -> Node:
        header = self.record.header
        return self.frame(
            room,
            "Take over from here",
            text(f"A new battle begins at the nearest decision, in turn {self.turn}, with fresh dice."),
            text("A win in it will not count towards your best results.", "dim"),
            self.seats.view(header.rules, header.sides),
            self.seats.dice(header.sides),
            foot=button("Start", "Start", self._start, key="Enter", kind="primary", width=120),
            width=660,
            leave="Cancel",
        )
