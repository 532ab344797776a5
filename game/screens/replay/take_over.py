"""Beginning a new battle from a moment of a replay."""

from bisect import bisect_left

from game.captains import HUMAN
from game.engine import events
from game.engine.history import History
from game.engine.view import Account
from game.play.battle import Battle
from game.play.seats import is_a_person
from game.records.format import Record
from game.screens.app import App
from game.screens.dialogs import Dialog
from game.screens.seats import Seats
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import button, text


class TakeOver(Dialog):
    """Starts a new battle at the replay's next decision, so that all that has been shown stands."""

    def __init__(self, app: App, record: Record, history: History, shown: int) -> None:
        super().__init__(app)
        self.record = record
        finished = bool(history.events) and isinstance(history.events[-1], events.Result)
        last = len(history.steps) - 1 if finished else len(history.steps)
        self.steps = min(max(2, bisect_left(history.ends, shown) + 1), last)
        self.turn = Account(history).picture_at(history.ends[self.steps - 1])["turn"]
        players = [HUMAN if is_a_person(name) else "captain" for name in record.seating.players]
        self.seats = Seats(players if HUMAN in players else [HUMAN, *players[1:]])

    def _start(self) -> None:
        battle = Battle.take_over(self.record, self.steps, self.seats.players)
        battle.real_dice = self.seats.real_dice
        battle.record(title=f"{self.record.header.title}, from turn {battle.board.turn}")
        self.app.start(battle)

    def view(self, room: Room) -> Node:
        header = self.record.header
        return self.frame(
            room,
            "Take over from here",
            text(f"A new battle begins at the nearest decision, in turn {self.turn}, with fresh dice."),
            self.seats.view(header.rules, header.sides),
            self.seats.dice(header.sides),
            foot=button("Start", "Start", self._start, key="Enter", kind="primary", width=120),
            width=660,
            leave="Cancel",
        )
