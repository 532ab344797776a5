"""One attempt at a lesson."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import FRect

from game.drawing.hexes.grid import hexagon
from game.engine.view import ActingView
from game.errors import Refusal
from game.school import logbook
from game.school.lesson import Lesson, last_move
from game.school.predictions import Prediction
from game.space.hexes import Hex
from game.window.app import App
from game.window.controls import Action, Controls, Row
from game.window.mode import Prompt
from game.window.school.predicting import Predicting
from game.window.screens.battle import BattleScreen
from game.window.screens.dialogs import Dialog
from game.window.vector.mode import VectorMode
from game.words import plural


class LessonScreen(BattleScreen):
    recorded = False
    delegated = False

    def __init__(
        self, app: App, lesson: Lesson, following: Callable[[], None] | None = None, showing: bool = False
    ) -> None:
        super().__init__(app, lesson.begin())
        self.lesson = lesson
        self.following = following
        self.showing = showing
        self.hints = 0
        self.prediction: Prediction | None = None
        self.stage.card = self._draw_card
        if isinstance(self.mode, VectorMode):
            self.mode.physics = True
            self.mode.chart.riding = lesson.notes.ride_with and lesson.notes.ride_with - 1
            self.mode.chart.markers_hidden = self._predicts(1)
            self.mode.chart.camera.closest_framing = 54

    def _predicts(self, turn: int) -> bool:
        return self.lesson.flown and turn <= self.lesson.notes.predictions and not self.showing

    def make_prompt(self, view: ActingView[Any]) -> Prompt:
        decision = view.decision
        if isinstance(self.mode, VectorMode) and self._predicts(self.battle.board.turn):
            return Predicting(self.mode, decision, self.give, last_move(self.battle), self._guess)
        return super().make_prompt(view)

    def automatic(self, prompt: Prompt) -> str | None:
        return self.think_of_hint()[0] if self.showing else None

    def update(self, seconds: float) -> bool:
        if isinstance(self.mode, VectorMode):
            self.mode.chart.markers_hidden = self._predicts(self.battle.board.turn) and self.battle.result is None
        return super().update(seconds * (0.6 if self.showing else 1))

    def think_of_hint(self) -> tuple[str, str]:
        self.hints += 1
        if (hint := self.lesson.hint(self.battle)) is None:
            raise Refusal("From here it cannot be done in time. Undo, or Retry.")
        return hint

    def _note(self, kind: str, outcome: str, **details: object) -> None:
        who = {"learner": self.app.settings.learner, "lesson": self.lesson.title, "turn": self.battle.board.turn}
        try:
            logbook.note(logbook.Entry(kind=kind, outcome=outcome, **who, **details))  # type: ignore[arg-type]
        except Refusal as trouble:
            self.app.notify(str(trouble))

    def _guess(self, order: str, clicked: Hex) -> None:
        self.prediction = guess = self.lesson.predict(self.battle, order, clicked)
        self._note("prediction", guess.verdict, order=order, clicked=clicked, actual=guess.actual)
        super().give(order)

    def give(self, order: str) -> None:
        self.prediction = None
        super().give(order)

    def _note_attempt(self, outcome: str) -> None:
        par = self.lesson.par or (None, None)
        thrust = self.lesson.score(self.battle).thrust
        self._note(
            "attempt",
            "shown" if self.showing else outcome,
            thrust=thrust,
            par_turns=par[0],
            par_thrust=par[1],
            hints=self.hints,
        )

    def conclude(self) -> None:
        self._note_attempt("passed" if self.battle.result and self.battle.result.winner == 0 else "failed")

    def show_result(self) -> None:
        self.app.open(LessonResult(self.app, self))

    def leave(self) -> None:
        if self.battle.result is None and self.battle.board.turn > 1:
            self._note_attempt("abandoned")
        self.app.close_from(self)

    def again(self, showing: bool = False) -> None:
        self.leave()
        self.app.open(LessonScreen(self.app, self.lesson, self.following, showing))

    def draw_corner(self, ui: Controls, corner: Row) -> None:
        ui.button(corner.take_last(76), "Leave", self.leave, key="Esc", size=13)
        ui.button(
            corner.take_last(84),
            "Show me",
            partial(self.again, True),
            key="F8",
            tip="Watch the best way from the start.",
            size=13,
        )
        ui.button(corner.take_last(70), "Retry", self.again, key="F4", size=13)

    def draw_on_board(self, ui: Controls) -> None:
        if isinstance(self.mode, VectorMode) and (guess := self.prediction) and guess.verdict != "right":
            camera = self.mode.chart.camera
            with ui.clipped(camera.rect):
                at = camera.point(guess.clicked)
                ui.lines(hexagon(at, camera.zoom), ui.theme.danger, closed=True)
                self.mode.chart.labels.tag(ui, "your last guess", at, camera.zoom * 0.6, ui.theme.danger)

    def _draw_card(self, ui: Controls, rect: FRect) -> float:
        """In place of a record sheet in the flying lessons, and above it in the others."""
        theme = ui.theme
        par = self.lesson.par
        guess = self.prediction
        y = ui.text(self.lesson.title, rect.topleft, 17, theme.accent, "bold", width=rect.w).bottom + 4
        y = (
            ui.text(
                self.lesson.scenario.briefing, (rect.x, y), 14 if self.lesson.flown else 12, width=rect.w, wrap=True
            ).bottom
            + 6
        )
        text = (
            f"Par: {in_words(*par)}. Used: {self.lesson.score(self.battle).thrust} thrust."
            if par
            else "This cannot be done."
        )
        y = ui.text(text, (rect.x, y), 13, theme.dim, width=rect.w).bottom + 4
        if guess:
            colour = theme.accent if guess.verdict == "right" else theme.danger
            y = ui.text(guess.explanation, (rect.x, y + 4), 14, colour, "bold", width=rect.w, wrap=True).bottom + 4
        return (
            y
            if self.lesson.flown
            else self.mode.draw_sheet(ui, FRect(rect.x, y + 8, rect.w, rect.h), self.mode.selected)
        )


def in_words(turns: int, thrust: int) -> str:
    return f"{plural(turns, 'turn')}, {thrust} thrust"


class LessonResult(Dialog):
    def __init__(self, app: App, screen: LessonScreen) -> None:
        super().__init__(app)
        self.screen = screen

    def _next(self) -> None:
        self.screen.leave()
        if self.screen.following:
            self.screen.following()

    def draw(self, ui: Controls) -> None:
        screen = self.screen
        lesson = self.screen.lesson
        result = self.screen.battle.result
        score = lesson.score(screen.battle)
        passed = bool(result and result.winner == 0)
        if screen.showing:
            title = "That is the best way"
        elif passed:
            title = "Par!" if score == lesson.par else "Done"
        else:
            title = "Not this time"
        guess = screen.prediction
        lines = [f"About your last guess: {guess.explanation}"] if guess and guess.verdict != "right" else []
        if passed and lesson.par:
            lines += [f"{in_words(*score)}. Par is {in_words(*lesson.par)}.", lesson.notes.takeaway]
        else:
            lines.append(
                f"The goal was not reached: {result.reason if result else ''}. A hint works from any position."
            )
        text = "\n\n".join(filter(None, lines))
        body, row = self.frame(ui, title, 520, ui.measure(text, 15, width=520)[1], "See the board")
        ui.text(text, body.topleft, 15, width=body.w, wrap=True)
        onward: dict[str, Action] = (
            {"Next lesson" if screen.following else "Finish": self._next} if passed and not screen.showing else {}
        )
        for number, (label, action) in enumerate(
            (onward | {"Try it" if screen.showing else "Retry": screen.again}).items()
        ):
            ui.button(
                row.take(130), label, action, key="" if number else "Enter", style="plain" if number else "primary"
            )
