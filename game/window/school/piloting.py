"""A learner's plot, which shows only the controls that their ship has."""

from game.rules.vector.motion import motion_in_words
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import Child, row, text
from game.window.vector.plotting import Plotting


class Piloting(Plotting):
    def turning(self) -> Node:
        budgets = self.board.fleet.budgets(self.index)
        buttons = super().turning().children
        usable = [each for each in buttons if (budgets.acceleration if each.id == "burn" else budgets.manoeuvre)]
        return row(usable, gap=4, wrap=True)

    def controls(self, room: Room) -> Child:
        return super().controls(room), self.outcome()

    def outcome(self) -> Node | None:
        return text(f"After this plot: {motion_in_words(self.drafted_board(), self.index)}.", "dim", live=True)

    def notes(self) -> Child:
        return None
