"""Predict, then see: plot with the marker hidden, choose where the ship will be, and watch the vectors add up."""

from collections.abc import Callable

from game.drawing.canvas import Point
from game.drawing.hexes.guesses import draw_guess, draw_last_move, draw_outline
from game.engine.board import Decision
from game.play.settings import Settings
from game.rules.vector.preview import corners_of_reach
from game.school.entries import RIGHT
from game.school.predictions import Prediction
from game.screens.school.pad import from_the_ship, guess_pad
from game.screens.stage.mode import Give
from game.screens.stage.vector.mode import VectorMode
from game.screens.stage.vector.plotting import Plotting
from game.space.hexes import Hex
from game.ui.easel import Easel
from game.ui.nodes import Tone
from game.ui.room import Room
from game.ui.widgets import Child, text

BUILDING_SECONDS = 1.8  # for the whole triangle


def built_on(built: float, seconds: float, settings: Settings) -> float:
    """Return the share of the triangle of vectors that is drawn so many seconds later."""
    return 1 if settings.reduced_motion else min(1, built + seconds * settings.animation_speed / BUILDING_SECONDS)


class Predicting(Plotting):
    is_badged = False

    def __init__(
        self, mode: VectorMode, decision: Decision, give: Give, judge: Callable[[str, Hex], Prediction]
    ) -> None:
        super().__init__(mode, mode.cockpit, decision, give)
        self.physics = mode.physics
        self.judge = judge
        self.here = self.board.fleet.position_of(self.index)
        self.cursor: Hex | None = None  # the guess so far
        self.asking = False  # the plot is made, and the guess is wanted
        self.guess: Prediction | None = None
        self._by_touch = False
        self._built = 0.0  # of the triangle

    def update(self, seconds: float) -> bool:
        if self.guess is None or self._built >= 1:
            return False
        self._built = built_on(self._built, seconds, self.mode.settings)
        return True

    def commit_label(self) -> str:
        if self.guess:
            return "Fly it"
        return "Check" if self.asking else "Commit"

    def line(self) -> str:
        if self.guess:
            verdict = "Right" if self.guess.verdict == RIGHT else "Not there"
            return f"{verdict}. The answer is {from_the_ship(self.here, self.guess.actual)}."
        if self.asking and self.cursor is not None:
            return f"Your guess: {from_the_ship(self.here, self.cursor)}."
        if self.asking:
            return "Where will the ship be a turn from now? Choose a hex, or step to it."
        if self.edited:
            return f"Your plot is: {self.order()}. Commit when ready."
        return "Plot with the buttons, or just Commit to coast."

    def warning(self) -> str:
        """A crash ahead would give the answer away."""
        return ""

    def detail(self) -> str:
        return ""

    @property
    def edited(self) -> bool:
        return self.asking or super().edited

    def undo(self) -> None:
        if not self.asking:
            super().undo()
        self.asking = False
        self.cursor = self.guess = None

    def adopt(self, order: str) -> None:
        if self.guess is None:
            super().adopt(order)
            self.asking = False
            self.cursor = None

    @property
    def ready(self) -> bool:
        return self.cursor is not None or not self.asking

    def commit(self) -> None:
        if self.guess:
            super().commit()
        elif self.cursor is not None:
            self._guess_at(self.cursor)
        self.asking = True

    def _guess_at(self, place: Hex) -> None:
        self.cursor = place
        self.guess = self.judge(str(self.draft.order), place)
        self._built = 0

    def _move_to(self, place: Hex) -> None:
        self.cursor = place

    def click(self, point: Point) -> bool:
        """A finger may miss, and the first answer counts, so a tap only moves the outline."""
        if self.asking and not self.guess:
            self.cursor = self.camera.hex_under(point, 1)
            if not self._by_touch:
                self._guess_at(self.cursor)
        return True

    def places(self) -> list[tuple[Hex, int]]:
        """Return what must be in view while the guess is made: all that any plot could reach, and the guess."""
        places = (*corners_of_reach(self.board, self.index), self.cursor) if self.asking else ()
        return [(place, 1) for place in places if place is not None]

    def controls(self, room: Room) -> Child:
        if self.guess:
            tone: Tone = "accent" if self.guess.verdict == RIGHT else "danger"
            explanation = text(self.guess.explanation, tone, face="bold", live=True)
            return explanation, text("Follow the arrows, head to tail.", "dim")
        if not self.asking:
            return super().controls(room)
        pad = guess_pad(self.here, self.cursor, self._move_to)
        return text(f"Your plot is: {self.order()}."), pad

    def notes(self) -> None:
        """Where the plot leads is for the learner to work out."""

    def draw_under(self, easel: Easel) -> None:
        self._by_touch = easel.touch
        self.chart.labels.taken.take(*draw_last_move(easel, self.camera, self.here, self.physics.last_move()))
        if self.asking and not self.guess:
            if easel.hovered and easel.hovered.name == "board" and not easel.touch:
                draw_outline(easel, self.camera, self.camera.hex_under(easel.mouse, 1), easel.theme.dim)
            draw_outline(easel, self.camera, self.here if self.cursor is None else self.cursor, easel.theme.ink)

    def draw_among(self, easel: Easel) -> None:
        """No ghost shows where the plot leads."""

    def draw_over(self, easel: Easel) -> None:
        """Nothing that would give the answer away is drawn until the guess is made."""
        if guess := self.guess:
            right = guess.verdict == RIGHT
            draw_guess(
                easel, self.chart, guess.clicked, "your guess", easel.theme.accent if right else easel.theme.danger
            )
            self.physics.draw_triangle(easel, self.drafted_board(), self.index, self._built)
            if self._built >= 1 and not right:
                draw_guess(easel, self.chart, guess.actual, "it goes here", easel.theme.accent)
