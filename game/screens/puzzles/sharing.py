"""Sharing a puzzle. Every Sideslip has it, so its id is enough."""

from functools import partial

from game.puzzles.catalogue import title_of
from game.puzzles.puzzle import Puzzle
from game.screens.app import App
from game.screens.dialogs import Dialog
from game.sharing.links import Solve, fragment_of
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import copy_button, text


class SharePuzzle(Dialog):
    def __init__(self, app: App, puzzle: Puzzle) -> None:
        super().__init__(app)
        self.puzzle = puzzle

    def view(self, room: Room) -> Node:
        fragment = f"#{fragment_of(Solve(self.puzzle.id))}"
        if self.app.site:
            what = "link"
            shared = self.app.site + fragment
            about = "Whoever opens this link gets the puzzle, and not your answer."
        else:
            what = "command"
            shared = f"sideslip puzzle {self.puzzle.id}"
            about = f"This command opens the puzzle. So does {fragment} at the end of the address of a Sideslip site."
        copied = partial(self.app.notify, f"The {what} is on your clipboard.")
        copy = copy_button(f"Copy {what}", f"Copy {what}", shared, copied)
        body = text(about, live=True), text(shared, "dim", face="mono")
        return self.frame(room, f"Share {title_of(self.puzzle)}", body, foot=copy)
