"""One attempt at a lesson."""

from functools import partial
from typing import Any

from game.engine.view import ActingView
from game.errors import Refusal
from game.school.attempts import Attempt, Demonstration
from game.school.desks import Desk
from game.school.entries import PASSED
from game.school.lesson import Lesson
from game.school.predictions import Prediction
from game.screens.app import App
from game.screens.dialogs import Question
from game.screens.school.flight import FlightScreen
from game.screens.school.predicting import Predicting
from game.screens.sharing import share
from game.screens.stage.layout import Panel
from game.screens.stage.mode import Prompt
from game.sharing.parcels import scenario_parcel
from game.space.hexes import Hex
from game.ui.nodes import Action
from game.ui.room import Room
from game.ui.watch import Watch
from game.ui.widgets import Child, button, heading, text


class LessonScreen(FlightScreen):
    card_title = "Lesson"

    def __init__(self, app: App, desk: Desk, lesson: Lesson, showing: bool = False) -> None:
        """With `showing`, the best way is flown for the learner."""
        self.attempt = attempt = Demonstration(lesson) if showing else Attempt(lesson)
        super().__init__(app, attempt.battle, desk, attempt)
        self.lesson = lesson
        self.showing = showing
        self._is_a_repeat = False  # whether the last prediction came after the answer was shown
        self._has_plotted = False
        self._doings = Watch(lambda: (self.battle.step, attempt.hints, self._has_plotted))
        if self.map:
            self.map.chart.riding = lesson.ridden
            self.map.chart.camera.closest_framing = 70
            self.map.framing.whole_view = lesson.extent
            self.map.framing.suits_fingers = True
        self._hide_the_answer()

    def _hide_the_answer(self) -> None:
        if self.map:
            self.map.chart.markers_hidden = self._predicts()
            if self._predicts():
                self.map.chart.riding = self.lesson.ridden

    def _predicts(self) -> bool:
        return self.lesson.is_predicted(self.battle) and not self.showing

    def make_prompt(self, view: ActingView[Any]) -> Prompt:
        if self.map and self._predicts():
            return Predicting(self.map, view.decision, self.give, self._guess)
        return super().make_prompt(view)

    def automatic(self, prompt: Prompt) -> str | None:
        return self.think_of_hint()[0] if self.showing else None

    def update(self, seconds: float) -> bool:
        self._hide_the_answer()
        building = isinstance(self.prompt, Predicting) and self.prompt.update(seconds)
        moving = super().update(seconds * (0.6 if self.showing else 1))
        if self.map:
            self.map.framing.also_in_view = self.prompt.places() if isinstance(self.prompt, Predicting) else []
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
        self._is_a_repeat = self.battle.board.turn in self.attempt.verdicts
        return self.attempt.guess(order, clicked, self.desk.learner, self.desk.logbook)

    def give(self, order: str) -> None:
        super().give(order)
        self._keep_the_log()

    def conclude(self) -> None:
        """A lesson is no part of the player's best results."""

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
            words = f"Flight school has a lesson of this title, in {earlier}. Its passes will count for this one."
            self.app.open(Question(self.app, f"Replace {self.lesson.title}?", words, "Replace", self._keep))
        else:
            self._keep()

    def more_entries(self) -> dict[str, Action]:
        entries = super().more_entries()
        if self.app.at_home and not self.lesson.is_listed:
            entries["Add to Flight school"] = self._add_to_the_school
        if self.app.at_home:
            entries["Share"] = partial(share, self.app, partial(scenario_parcel, self.lesson.title, self.lesson.path))
        return entries

    def extras(self) -> Child:
        """Once the lesson is over, the result has Retry."""
        retry = button("Retry", "Retry", partial(self.go_to, self.lesson))
        show = partial(self.go_to, self.lesson, showing=True)
        show_me = button("Show me", "Show me", show, tip="Watch the best way from the start.")
        return None if self.over else retry, show_me, super().extras()

    def card(self) -> Child:
        lesson = self.lesson
        par = f"Par: {lesson.in_words(lesson.par)}." if lesson.par else "This cannot be done."
        pushes = "A push is one point of burn or sideslip. Par also needs every prediction right, and no hint."
        return [
            heading(lesson.title, 2, "accent"),
            text(lesson.scenario.briefing, size=15),
            text(f"{par} {lesson.scale}".strip(), "dim"),
            text(pushes, "dim") if lesson.flown else None,
        ]

    def panel(self, room: Room) -> Panel:
        """Where the briefing is out of sight, the task stands over the controls."""
        panel = super().panel(room)
        prompt = self.prompt
        if isinstance(prompt, Predicting) and prompt.asking:
            is_late = prompt.guess and self._is_a_repeat
            return panel._replace(words=[panel.words, text("Your first answer counts.", "dim") if is_late else None])
        if room.wide or self.over:
            return panel
        return panel._replace(body=[text(self.lesson.notes.task or self.lesson.scenario.briefing), panel.body])

    def result(self) -> Panel:
        result = self.battle.result
        assert result
        attempt = self.attempt.as_entry(self.desk.learner)
        ways: dict[str, Action] = {}
        if attempt.outcome == PASSED:
            following = self.following
            ways = {"Next lesson": partial(self.go_to, following)} if following else {"Finish": self.leave}
        ways["Try it" if self.showing else "Retry"] = partial(self.go_to, self.lesson)
        if result.winner != 0:
            why = f"The goal was not reached: {result.reason}. A hint works from any position."
            return self.ending("Not this time", text(why, live=True), ways)
        verdict = "Par!" if attempt.at_par else "Done"
        score = self.attempt.score_in_words()
        if not (attempt.at_par or self.showing):
            score = f"{score} {self.attempt.par_in_words()}".strip()
        words = [text(line, live=True) for line in (score, self.lesson.notes.takeaway) if line]
        return self.ending("That is the best way" if self.showing else verdict, words, ways)
