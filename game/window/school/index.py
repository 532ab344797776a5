"""The flight school's list of lessons."""

from functools import partial

from pygame import FRect

from game.folders import home
from game.saving import create, dated_name
from game.school import logbook
from game.school.lesson import Lesson, built_in_lessons
from game.window.app import App, Screen
from game.window.controls import Controls, Row
from game.window.school.lesson import LessonScreen, in_words
from game.window.school.race import Race
from game.window.school.sandbox import Sandbox
from game.window.screens.dialogs import TextQuestion


class School(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.lessons = [Lesson(name) for name in built_in_lessons()]
        self.refresh()

    def refresh(self) -> None:
        self.best = logbook.best_passes(self.app.settings.learner)

    def start(self, number: int) -> None:
        following = partial(self.start, number + 1) if number + 1 < len(self.lessons) else None
        self.app.open(LessonScreen(self.app, self.lessons[number], following))

    def _rename(self, learner: str) -> None:
        self.app.change("learner", learner)
        self.refresh()

    def _export(self) -> None:
        create(path := dated_name(home() / "exports", "school", ".csv"), logbook.table())
        self.app.notify(f"Saved {path}")

    def draw(self, ui: Controls) -> None:
        app = self.app
        theme = ui.theme
        page = FRect(0, 0, 1000, 570)
        page.center = ui.area.center
        ui.box(ui.area, theme.ground)
        ui.text("Flight school", page.topleft, 24, face="bold")
        naming = TextQuestion(app, "Who is flying?", app.settings.learner, self._rename)
        ui.button(
            FRect(page.right - 240, page.y, 240, 32),
            f"Flying: {app.settings.learner}",
            partial(app.open, naming),
            tip="Each name has its own progress.",
            name="Learner",
        )
        rows = (len(self.lessons) + 1) // 2
        upcoming = next((lesson for lesson in self.lessons if lesson.title not in self.best), None)
        for number, lesson in enumerate(self.lessons):
            row = Row(FRect(page.x + 510 * (number // rows), page.y + 56 + 52 * (number % rows), 490, 44))
            first = lesson is upcoming
            start = partial(self.start, number)
            ui.button(
                row.take(290, 12),
                f"{number + 1}. {lesson.title}",
                start,
                key="Enter" if first else "",
                style="primary" if first else "plain",
                size=15,
                name=lesson.title,
            )
            if best := self.best.get(lesson.title):
                text = f"{'Par' if best.at_par else 'Done'}: {in_words(best.turn, best.thrust or 0)}"
                ui.text(text, row.rest.midleft, 13, theme.accent if best.at_par else theme.dim, anchor="midleft")
        race, foot = (Row(FRect(page.x, page.bottom - above, page.w, 40)) for above in (100, 40))
        ui.text("Class race, with this many pupils:", race.take(240).midleft, 15, anchor="midleft")
        for pupils in range(1, 7):
            ui.button(race.take(44), str(pupils), partial(self._race, pupils), name=f"Race {pupils}")
        ui.button(
            foot.take(130),
            "Sandbox",
            lambda: app.open(Sandbox(app)),
            tip="Place ships, drag their vectors and step time either way.",
        )
        ui.button(foot.take(220), "Save attempts as CSV", self._export, tip="Every learner's attempts and predictions.")
        ui.button(foot.take_last(110), "Back", app.close, key="Esc")

    def _race(self, pupils: int) -> None:
        self.app.open(Race(self.app, pupils))
