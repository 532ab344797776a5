"""Predict, then see: plot with the marker hidden, and click where the ship will be."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.drawing.canvas import Point
from game.drawing.hexes.grid import hexagon
from game.engine.board import Decision
from game.space.hexes import DIRECTIONS, Hex
from game.window.controls import Controls
from game.window.mode import Give
from game.window.prompts import two_rows
from game.window.vector.mode import VectorMode
from game.window.vector.plotting import Plotting

_CURSOR = {"←": 4, "→": 1, "↑": 0, "↓": 3}


class Predicting(Plotting):
    def __init__(
        self, mode: VectorMode, decision: Decision, give: Give, last_move: Hex, guess: Callable[[str, Hex], None]
    ) -> None:
        super().__init__(mode, decision, give)
        self.last_move = last_move
        self.guess = guess
        self.cursor = self.board.fleet.position_of(self.index)
        self.asking = self._moved_cursor = False

    def line(self) -> str:
        if self.asking:
            return f"Your plot is: {self.order()}. Click the hex where the ship will be."
        return (
            f"Your plot is: {self.order()}. Commit when ready."
            if self.edited
            else "Plot with the buttons, or just Commit to coast."
        )

    @property
    def edited(self) -> bool:
        return self.asking or super().edited

    def undo(self) -> None:
        if not self.asking:
            super().undo()
        self.asking = False

    def adopt(self, order: str) -> None:
        super().adopt(order)
        self.asking = False

    @property
    def ready(self) -> bool:
        return self._moved_cursor or not self.asking

    def commit(self) -> None:
        if self.asking:
            self.guess(self.order(), self.cursor)
        self.asking = True

    def _nudge(self, facing: int) -> None:
        self.cursor = self.cursor[0] + DIRECTIONS[facing][0], self.cursor[1] + DIRECTIONS[facing][1]
        self._moved_cursor = True

    def click(self, point: Point) -> bool:
        if self.asking:
            self.guess(self.order(), self.camera.hex_under(point, 1))
        return True

    def draw_controls(self, ui: Controls, rect: FRect) -> None:
        if not self.asking:
            self.draw_steps(ui, two_rows(rect)[0])
            return
        ui.text(
            "Or move the outline with the arrow keys, and press Enter.",
            two_rows(rect)[0].rest.midleft,
            13,
            ui.theme.dim,
            anchor="midleft",
        )
        ui.keys |= {key: partial(self._nudge, facing) for key, facing in _CURSOR.items()}

    def draw_notes(self, ui: Controls, rect: FRect) -> float:
        return rect.y

    def draw_under(self, ui: Controls) -> None:
        q, r = self.board.fleet.position_of(self.index)
        dq, dr = self.last_move
        theme = ui.theme
        if dq or dr:
            start = self.camera.point((q - dq, r - dr), -1)
            ui.arrow(start, self.camera.point((q - dq * 0.2, r - dr * 0.2), -0.2), theme.dim)
            ui.circle(start, 4, theme.dim)
            ui.text("a turn ago", (start[0], start[1] + 8), 12, theme.dim, anchor="midtop")
        if self.asking:
            pointed = ui.hovered and ui.hovered.name == "board" and not self._moved_cursor
            place = self.camera.hex_under(ui.mouse, 1) if pointed else self.cursor
            ui.lines(hexagon(self.camera.point(place, 1), self.camera.zoom), theme.accent, closed=True)

    def draw_over(self, ui: Controls) -> None:
        """Draw the guess, and nothing that would give the answer away."""
