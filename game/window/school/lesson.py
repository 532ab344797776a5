"""One attempt at a lesson."""

from functools import partial
from typing import Any

from game.drawing.rect import Rect
from game.engine.view import ActingView
from game.errors import Refusal
from game.school.attempts import Attempt, Demonstration
from game.school.desks import Desk
from game.school.entries import PASSED, RIGHT
from game.school.lesson import Lesson, last_move
from game.school.predictions import Prediction
from game.space.hexes import Hex
from game.ui.watch import Watch
from game.window.app import App
from game.window.controls import Action, Controls, DrawnDialog, Row
from game.window.mode import Prompt
from game.window.school.flight import Flight
from game.window.school.predicting import Predicting
from game.window.screens.dialogs import Question
from game.words import listed, plural


class LessonScreen(Flight):
    def __init__(self, app: App, desk: Desk, lesson: Lesson, showing: bool = False) -> None:
        """With `showing`, the best way is flown for the learner."""
        self.attempt = attempt = Demonstration(lesson) if showing else Attempt(lesson)
        super().__init__(app, attempt.battle, desk, attempt)
        self.lesson = lesson
        self.showing = showing
        self.prediction: Prediction | None = None
        self._is_a_repeat = False  # whether that prediction came after the answer was shown
        self._has_plotted = False
        self._doings = Watch(lambda: (self.battle.step, attempt.hints, self._has_plotted))
        self.stage.card = self._draw_card
        if self.map:
            self.map.chart.riding = lesson.ridden
            self.map.chart.markers_hidden = self._predicts()
            self.map.chart.camera.closest_framing = 70
            self.map.whole_view = lesson.extent

    def _predicts(self) -> bool:
        return self.lesson.is_predicted(self.battle) and not self.showing

    def make_prompt(self, view: ActingView[Any]) -> Prompt:
        if self.map and self._predicts():
            return Predicting(self.map, view.decision, self.give, last_move(self.battle), self._guess)
        return super().make_prompt(view)

    def automatic(self, prompt: Prompt) -> str | None:
        return self.think_of_hint()[0] if self.showing else None

    def update(self, seconds: float) -> bool:
        if self.map:
            self.map.chart.markers_hidden = self._predicts()
            if self._predicts():
                self.map.chart.riding = self.lesson.ridden
        building = isinstance(self.prompt, Predicting) and self.prompt.update(seconds)
        moving = super().update(seconds * (0.6 if self.showing else 1))
        self._keep_the_log()
        return moving or building

    def think_of_hint(self) -> tuple[str, str]:
        self.attempt.hints += 1
        if (hint := self.lesson.hint(self.battle)) is None:
            raise Refusal("From here it cannot be done in time. Undo, or Retry.")
        return hint

    def _keep_the_log(self) -> None:
        """Log the attempt whenever the learner has done something. Merely opening a lesson is no attempt."""
        self._has_plotted |= bool(self.prompt and self.prompt.edited)
        if self._doings.changed():
            self.desk.logbook.note(self.attempt.as_entry(self.desk.learner))

    def _guess(self, order: str, clicked: Hex) -> Prediction:
        turn = self.battle.board.turn
        learner = self.desk.learner
        self.prediction = guess = self.lesson.predict(self.battle, order, clicked)
        self._is_a_repeat = turn in self.attempt.verdicts
        if not self._is_a_repeat:
            self.attempt.verdicts[turn] = guess.verdict
            entry = guess.as_entry(learner, self.lesson.title, "prediction", turn, order)
            self.desk.logbook.note(entry, self.attempt.as_entry(learner))
        return guess

    def give(self, order: str) -> None:
        self.prediction = None
        super().give(order)
        self._keep_the_log()

    def conclude(self) -> None:
        """A lesson is no part of the player's best results."""

    def show_result(self) -> None:
        self.app.open(LessonResult(self.app, self))

    def on_closing(self) -> None:
        self._keep_the_log()
        super().on_closing()

    def go_to(self, lesson: Lesson, showing: bool = False) -> None:
        self.leave()
        self.app.open(LessonScreen(self.app, self.desk, lesson, showing))

    @property
    def following(self) -> Lesson | None:
        lessons = self.desk.lessons
        later = lessons[lessons.index(self.lesson) + 1 :] if self.lesson in lessons else []
        return later[0] if later else None

    def _keep(self) -> None:
        self.app.notify(f"It is in Flight school now, from {self.lesson.keep()}.")

    def _add_to_the_school(self) -> None:
        if earlier := self.lesson.earlier_copy():
            text = f"Flight school has a lesson of this title, in {earlier}. Its passes will count for this one."
            self.app.open(Question(self.app, f"Replace {self.lesson.title}?", text, "Replace", self._keep))
        else:
            self._keep()

    def more_entries(self) -> dict[str, Action]:
        entries = super().more_entries()
        if self.app.at_home and not self.lesson.is_listed:
            entries["Add to Flight school"] = self._add_to_the_school
        return entries

    def draw_corner(self, ui: Controls, corner: Row) -> None:
        super().draw_corner(ui, corner)
        show = partial(self.go_to, self.lesson, showing=True)
        ui.button(corner.take_last(78), "Show me", show, tip="Watch the best way from the start.", size=13)
        ui.button(corner.take_last(60), "Retry", partial(self.go_to, self.lesson), size=13)

    def _draw_card(self, ui: Controls, rect: Rect) -> float:
        """In place of a record sheet in the flying lessons, and above it in the others."""
        theme = ui.theme
        lesson = self.lesson
        y = ui.text(lesson.title, rect.topleft, 17, theme.accent, "bold", width=rect.w).bottom + 4
        room = Rect(rect.x, y, rect.w, rect.h * 0.35)
        y = ui.paragraph(lesson.scenario.briefing, room, 14 if lesson.flown else 12).bottom + 6
        par = f"Par: {lesson.in_words(lesson.par)}." if lesson.par else "This cannot be done."
        place = ui.text(f"{par} {lesson.scale}", (rect.x, y), 12, theme.dim, width=rect.w, wrap=True)
        ui.tip(place, "A push is one point of burn or sideslip. Par also needs every prediction right, and no hint.")
        y = place.bottom + 4
        if guess := self.prediction:
            colour = theme.accent if guess.verdict == RIGHT else theme.danger
            words = f"{guess.explanation} Your first answer counts." if self._is_a_repeat else guess.explanation
            y = ui.text(words, (rect.x, y + 4), 14, colour, "bold", width=rect.w, wrap=True).bottom + 4
        if lesson.flown:
            return y
        return self.mode.draw_sheet(ui, Rect(rect.x, y + 8, rect.w, rect.h), self.mode.selected)


class LessonResult(DrawnDialog):
    def __init__(self, app: App, screen: LessonScreen) -> None:
        super().__init__(app)
        assert screen.battle.result
        self.screen = screen
        self.attempt = screen.attempt.as_entry(screen.desk.learner)
        self.result = screen.battle.result

    def _title(self) -> str:
        if self.screen.showing:
            return "That is the best way"
        if self.result.winner != 0:
            return "Not this time"
        return "Par!" if self.attempt.at_par else "Done"

    def _text(self) -> str:
        screen = self.screen
        lesson = screen.lesson
        attempt = self.attempt
        if self.result.winner != 0 or lesson.par is None:
            return f"The goal was not reached: {self.result.reason}. A hint works from any position."
        facts = [lesson.in_words(lesson.score(screen.battle))]
        if predictions := len(screen.attempt.verdicts):
            facts.append(f"{predictions - (attempt.wrong or 0)} of {plural(predictions, 'prediction')} right")
        if attempt.hints:
            facts.append(plural(attempt.hints, "hint"))
        score = f"{'; '.join(facts)}."
        if not (attempt.at_par or screen.showing):
            needs = [lesson.in_words(lesson.par), *(["every prediction right"] if predictions else []), "no hint"]
            score += f" Par needs {listed(needs)}."
        return f"{score}\n\n{lesson.notes.takeaway}".strip()

    def _ways_on(self) -> dict[str, Action]:
        screen = self.screen
        ways: dict[str, Action] = {}
        if self.attempt.outcome == PASSED:
            following = screen.following
            ways = {"Next lesson": partial(screen.go_to, following)} if following else {"Finish": screen.leave}
        ways["Try it" if screen.showing else "Retry"] = partial(screen.go_to, screen.lesson)
        return ways | screen.ways_to_look_back()

    def draw(self, ui: Controls) -> None:
        text = self._text()
        body, row = self.frame(ui, self._title(), 620, ui.measure(text, 15, width=620)[1], "See the board")
        ui.text(text, body.topleft, 15, width=body.w, wrap=True)
        for number, (label, action) in enumerate(self._ways_on().items()):
            place = row.take(ui.measure(label, 14, "bold")[0] + 30)
            ui.button(place, label, action, key="" if number else "Enter", style="plain" if number else "primary")
