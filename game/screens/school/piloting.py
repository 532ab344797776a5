"""A learner's plot, with one line on where it leads."""

from game.rules.vector.motion import motion_in_words
from game.screens.stage.vector.plotting import Plotting
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import Child, text


class Piloting(Plotting):
    def controls(self, room: Room) -> Child:
        return super().controls(room), self.outcome()

    def outcome(self) -> Node | None:
        return text(f"After this plot: {motion_in_words(self.drafted_board(), self.index)}.", "dim", live=True)

    def notes(self) -> Child:
        return None
