"""Predict, then see: plot with the marker hidden, click where the ship will be, and watch the vectors add up."""

from collections.abc import Callable
from functools import partial

from game.drawing.canvas import Point
from game.drawing.hexes.guesses import draw_guess, draw_last_move, draw_outline
from game.drawing.rect import Rect
from game.engine.board import Decision
from game.school.entries import RIGHT
from game.school.predictions import Prediction
from game.space.hexes import DIRECTIONS, Hex
from game.window.controls import Controls
from game.window.mode import Give
from game.window.prompts import two_rows
from game.window.vector.mode import VectorMode
from game.window.vector.plotting import Plotting

BUILDING_SECONDS = 1.8  # for the whole triangle
_CURSOR = {"←": 4, "→": 1, "↑": 0, "↓": 3}


class Predicting(Plotting):
    def __init__(
        self, mode: VectorMode, decision: Decision, give: Give, last_move: Hex, judge: Callable[[str, Hex], Prediction]
    ) -> None:
        super().__init__(mode, decision, give)
        self.physics = mode.physics
        self.last_move = last_move
        self.judge = judge
        self.cursor = self.board.fleet.position_of(self.index)
        self.asking = False  # the plot is made, and the guess is wanted
        self.guess: Prediction | None = None
        self._moved_cursor = False
        self._built = 0.0  # of the triangle

    def update(self, seconds: float) -> bool:
        if self.guess is None or self._built >= 1:
            return False
        settings = self.mode.settings
        step = 1 if settings.reduced_motion else seconds * settings.animation_speed / BUILDING_SECONDS
        self._built = min(1, self._built + step)
        return True

    @property
    def commit_label(self) -> str:
        return "Fly it" if self.guess else "Commit"

    def line(self) -> str:
        if self.guess:
            return f"{'Right' if self.guess.verdict == RIGHT else 'Not there'}. Follow the arrows, head to tail."
        if self.asking:
            return f"Your plot is: {self.order()}. Click the hex where the ship will be."
        if self.edited:
            return f"Your plot is: {self.order()}. Commit when ready."
        return "Plot with the buttons, or just Commit to coast."

    def warning(self) -> str:
        """A crash ahead would give the answer away."""
        return ""

    @property
    def edited(self) -> bool:
        return self.asking or super().edited

    def undo(self) -> None:
        if not self.asking:
            super().undo()
        self.asking = False
        self.guess = None

    def adopt(self, order: str) -> None:
        if self.guess is None:
            super().adopt(order)
            self.asking = False

    @property
    def ready(self) -> bool:
        return bool(self.guess) or self._moved_cursor or not self.asking

    def commit(self) -> None:
        if self.guess:
            super().commit()
        elif self.asking:
            self._guess_at(self.cursor)
        self.asking = True

    def _guess_at(self, place: Hex) -> None:
        self.guess = self.judge(self.order(), place)
        self._built = 0

    def _nudge(self, facing: int) -> None:
        self.cursor = self.cursor[0] + DIRECTIONS[facing][0], self.cursor[1] + DIRECTIONS[facing][1]
        self._moved_cursor = True

    def click(self, point: Point) -> bool:
        if self.asking and not self.guess:
            self._guess_at(self.camera.hex_under(point, 1))
        return True

    def draw_controls(self, ui: Controls, rect: Rect) -> None:
        row = two_rows(rect)[0]
        if not self.asking:
            self.draw_steps(ui, row)
        elif not self.guess:
            advice = "Or move the outline with the arrow keys, and press Enter."
            ui.text(advice, row.rest.midleft, 13, ui.theme.dim, anchor="midleft")
            ui.keys |= {key: partial(self._nudge, facing) for key, facing in _CURSOR.items()}

    def draw_notes(self, ui: Controls, rect: Rect) -> float:
        return rect.y

    def draw_under(self, ui: Controls) -> None:
        draw_last_move(ui, self.camera, self.board.fleet.position_of(self.index), self.last_move)
        if self.asking and not self.guess:
            pointed = ui.hovered and ui.hovered.name == "board" and not self._moved_cursor
            draw_outline(ui, self.camera, self.camera.hex_under(ui.mouse, 1) if pointed else self.cursor, ui.theme.ink)

    def draw_over(self, ui: Controls) -> None:
        """Nothing that would give the answer away, until the guess is made."""
        if guess := self.guess:
            right = guess.verdict == RIGHT
            draw_guess(ui, self.mode.chart, guess.clicked, "your guess", ui.theme.accent if right else ui.theme.danger)
            self.physics.draw_triangle(ui, self.forecast(self.drafted).board, self.index, self._built)
            if self._built >= 1 and not right:
                draw_guess(ui, self.mode.chart, guess.actual, "it goes here", ui.theme.accent)
