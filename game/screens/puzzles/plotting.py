"""Plotting in a puzzle."""

from functools import partial

from game.engine.board import Decision
from game.puzzles.puzzle import PLAYER
from game.rules.vector.motion import plot_in_words
from game.screens.puzzles.marks import PuzzleMarks
from game.screens.stage.mode import Give
from game.screens.stage.vector.mode import VectorMode
from game.screens.stage.vector.plotting import Plotting
from game.space.hexes import FACINGS
from game.ui.easel import Easel
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import Child, button, row, text
from game.words import sentence


class PuzzlePlotting(Plotting):
    """The facing is half of any answer, so it has buttons of its own, which are always there."""

    def __init__(self, mode: VectorMode, decision: Decision, give: Give, marks: PuzzleMarks) -> None:
        super().__init__(mode, mode.cockpit, decision, give)
        self._marks = marks

    def line(self) -> str:
        if not self.edited:
            return "Choose a lit hex and a facing, then Commit."
        return sentence(plot_in_words(self.draft.plot()))

    def notes(self) -> Child:
        return None

    def _facings(self) -> Node:
        plot = self.draft.plot()
        reach = self.board.fleet.reach(PLAYER)
        plots = {reach.facing.item(each): reach[each] for each in reach.rows_at(plot.shift)}
        buttons = [
            button(
                f"Facing {name}",
                name,
                partial(self.adopt, plots[facing]) if facing in plots else None,
                chosen=facing == plot.facing,
                barred="" if facing in plots else f"No plot to this hex ends facing {name}.",
                spoken=f"Face {name}",
                grow=1,
            )
            for facing, name in enumerate(FACINGS)
        ]
        return row(text("Face", "dim"), buttons, gap=4, wrap=True)

    def controls(self, room: Room) -> Child:
        return self._facings(), super().controls(room)

    def draw_under(self, easel: Easel) -> None:
        super().draw_under(easel)
        self._marks.draw_for_a_plot(easel, self.drafted_board())
