"""The flight school's list of lessons, for a lone learner or for a pupil of a class."""

from functools import partial

from game.drawing.rect import Rect
from game.errors import Refusal
from game.export import exported_worksheet
from game.folders import home
from game.school.desks import Desk
from game.school.entries import Entry
from game.school.lesson import Lesson, all_lessons
from game.school.logbook import Logbook
from game.school.names import LONGEST_NAME, known_as, tidy_name
from game.school.solver import Par
from game.window.app import App
from game.window.controls import Action, Controls, DrawnScreen, Row, Style
from game.window.school.lesson import LessonScreen
from game.window.school.race import race_at_one_screen
from game.window.school.sandbox import Sandbox
from game.window.screens.dialogs import Picker, TextQuestion
from game.window.screens.library import Library
from game.window.settings import Settings

PAGE = 16  # lessons
MOST_RACERS = 6


def _learner_called(typed: str, known: list[str]) -> str:
    """A name that looks like a known one is that learner's, as it is in a class."""
    name = tidy_name(typed)
    return known_as(name, known) or name


def _ask_the_name(app: App, desk: Desk, suggested: str) -> None:
    def rename(typed: str) -> None:
        desk.learner = _learner_called(typed, desk.logbook.learners)
        app.change("learner", desk.learner)

    app.open(TextQuestion(app, "Who is flying?", suggested, rename, LONGEST_NAME))


def ask_a_newcomers_name(app: App, desk: Desk) -> None:
    if desk.learner == Settings().learner and not desk.logbook.of(desk.learner):
        _ask_the_name(app, desk, "")


class LessonList(DrawnScreen):
    def __init__(self, app: App, desk: Desk) -> None:
        super().__init__(app)
        self.desk = desk
        self.first = 0

    @property
    def best(self) -> dict[str, Entry]:
        return self.desk.logbook.best_passes(self.desk.learner)

    @property
    def upcoming(self) -> Lesson | None:
        passed = self.best
        return next((lesson for lesson in self.desk.lessons if lesson.title not in passed), None)

    def start(self, lesson: Lesson) -> None:
        self.app.open(LessonScreen(self.app, self.desk, lesson))

    def draw(self, ui: Controls) -> None:
        page = ui.page(1040, 590)
        ui.box(ui.area, ui.theme.ground)
        ui.text("Flight school", page.topleft, 24, face="bold")
        self.draw_learner(ui, Row(Rect(page.x + 200, page.y, page.w - 200, 32)))
        lessons = self.desk.lessons
        shown = lessons[self.first : self.first + PAGE]
        rows = (min(PAGE, len(lessons)) + 1) // 2
        pitch = min(54, (page.h - 120) / rows)
        passed = self.best
        upcoming = self.upcoming
        for number, lesson in enumerate(shown):
            place = Rect(
                page.x + page.w / 2 * (number // rows),
                page.y + 56 + pitch * (number % rows),
                page.w / 2 - 16,
                pitch - 8,
            )
            self._draw_lesson(
                ui, Row(place), lesson, self.first + number + 1, passed.get(lesson.title), lesson is upcoming
            )
        foot = Row(Rect(page.x, page.bottom - 40, page.w, 40))
        if len(lessons) > PAGE:
            following = self.first + PAGE if self.first + PAGE < len(lessons) else 0
            ui.button(foot.take(110), "More lessons", partial(setattr, self, "first", following), key="PgDn")
        tip = "Place ships, drag their vectors, light their engines and step time either way."
        ui.button(foot.take(100), "Sandbox", lambda: self.app.open(Sandbox(self.app, self.desk)), tip=tip)
        self.draw_foot(ui, foot)

    def _draw_lesson(
        self, ui: Controls, row: Row, lesson: Lesson, number: int, best: Entry | None, is_next: bool
    ) -> None:
        style: Style = "primary" if is_next else "plain"
        label = f"{number}. {lesson.title}"
        start = partial(self.start, lesson)
        ui.button(
            row.take(290, 12), label, start, key="Enter" if is_next else "", style=style, size=15, name=lesson.title
        )
        if best:
            text = f"{'Par' if best.at_par else 'Done'}: {lesson.in_words(Par(best.turn, best.thrust or 0))}"
            colour = ui.theme.accent if best.at_par else ui.theme.dim
            ui.text(text, row.rest.midleft, 13, colour, anchor="midleft", width=row.rest.w)

    def draw_learner(self, ui: Controls, row: Row) -> None:
        raise NotImplementedError

    def draw_foot(self, ui: Controls, foot: Row) -> None:
        raise NotImplementedError


class School(LessonList):
    """At the player's own screen."""

    def __init__(self, app: App, teach: Action) -> None:
        """`teach` opens the teacher's classes."""
        lessons, troubles = all_lessons()
        super().__init__(app, Desk(app.settings.learner, Logbook(home()), lessons))
        self.teach = teach
        self._racers = ""
        app.notify(troubles[0] if troubles else self.desk.logbook.damage)

    def _race(self, typed: str) -> None:
        names: list[str] = []
        for each in filter(str.strip, typed.split(",")):
            names.append(_learner_called(each, self.desk.logbook.learners + names))
        if not 1 <= len(set(names)) == len(names) <= MOST_RACERS:
            raise Refusal(f"Give 1 to {MOST_RACERS} different names, with commas between.")
        self._racers = typed
        race_at_one_screen(self.app, self.desk, names)

    def _choose_a_worksheet(self) -> None:
        def printing(lesson: Lesson) -> Action:
            return partial(
                self.app.exports.start, f"{lesson.title} worksheet", ".pdf", partial(exported_worksheet, lesson.path)
            )

        self.app.open(
            Picker(
                self.app,
                "A worksheet, with its answers",
                [(f"{number}. {each.title}", "", printing(each)) for number, each in enumerate(self.desk.lessons, 1)],
            )
        )

    def draw_learner(self, ui: Controls, row: Row) -> None:
        label = f"Flying: {self.desk.learner}"
        ui.button(
            row.take_last(240),
            label,
            partial(_ask_the_name, self.app, self.desk, self.desk.learner),
            tip="Each name has its own progress.",
            name="Learner",
        )

    def draw_foot(self, ui: Controls, foot: Row) -> None:
        app = self.app
        logbook = self.desk.logbook
        racers = TextQuestion(
            app, "Who is racing? Put commas between the names", self._racers or self.desk.learner, self._race
        )
        buttons: dict[str, tuple[Action, str]] = {
            "Race": (partial(app.open, racers), f"For up to {MOST_RACERS} at this screen."),
            "Replays": (
                lambda: app.open(Library(app, flights=logbook.flights)),
                "Every lesson, race and sandbox that was flown here.",
            ),
            "Worksheets": (self._choose_a_worksheet, "A PDF of any lesson, with an answer key."),
            "Save attempts as CSV": (
                lambda: app.hand_out({"school.csv": logbook.table()}),
                "Every learner's attempts and predictions.",
            ),
            "Teach a class": (self.teach, "Pupils join from their browsers."),
        }
        ui.button(foot.take_last(110), "Back", app.close, key="Esc")
        for label, (action, tip) in buttons.items():
            ui.button(foot.take(ui.measure(label)[0] + 32), label, action, tip=tip)
