"""The flight school's list of lessons, for a lone learner or for a pupil of a class."""

from functools import partial

from game.errors import Refusal
from game.export import exported_worksheet
from game.folders import home
from game.play.settings import Settings
from game.school.desks import Desk
from game.school.entries import Entry
from game.school.lesson import Lesson, all_lessons
from game.school.logbook import Logbook
from game.school.names import LONGEST_NAME, known_as, tidy_name
from game.school.solver import Par
from game.screens.app import App, Screen
from game.screens.dialogs import Option, Picker, TextQuestion
from game.screens.replay.library import Library
from game.screens.school.lesson import LessonScreen
from game.screens.school.race import race_at_one_screen
from game.screens.school.sandbox import Sandbox
from game.ui.nodes import Action, Node
from game.ui.parts import page
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, row, text
from game.words import plural

MOST_RACERS = 6
TWO_COLUMNS_FROM = 640  # the width of screen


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


class LessonList(Screen):
    def __init__(self, app: App, desk: Desk) -> None:
        super().__init__(app)
        self.desk = desk

    @property
    def best(self) -> dict[str, Entry]:
        return self.desk.logbook.best_passes(self.desk.learner)

    @property
    def upcoming(self) -> Lesson | None:
        passed = self.best
        return next((lesson for lesson in self.desk.lessons if lesson.title not in passed), None)

    def start(self, lesson: Lesson) -> None:
        self.app.open(LessonScreen(self.app, self.desk, lesson))

    def _open_the_sandbox(self) -> None:
        self.app.open(Sandbox(self.app, self.desk))

    def view(self, room: Room) -> Node:
        lessons = self.desk.lessons
        passed = self.best
        upcoming = self.upcoming
        count = sum(lesson.title in passed for lesson in lessons)
        tip = "Place ships, set their vectors, light their engines and step time either way."
        sandbox = button("Open the sandbox", "Sandbox", self._open_the_sandbox, tip=tip)
        onward = None
        if upcoming:
            label = f"Fly lesson {lessons.index(upcoming) + 1}"
            onward = button(
                "Fly the next", label, partial(self.start, upcoming), key="Enter", kind="primary", width=150
            )
        lines = [
            self._line(number, lesson, passed.get(lesson.title), lesson is upcoming)
            for number, lesson in enumerate(lessons, 1)
        ]
        return page(
            "Flight school",
            text(f"{count} of {plural(len(lessons), 'lesson')} passed.", "dim"),
            column(lines, gap=6) if room.width < TWO_COLUMNS_FROM else grid(lines, least=300),
            row(sandbox, self.other_things(), wrap=True),
            beside=self.learner(),
            foot=[self.foot(), onward],
        )

    def _line(self, number: int, lesson: Lesson, best: Entry | None, is_next: bool) -> Node:
        standing = text("Next", "thrust") if is_next else text("Not passed yet", "dim")
        if best:
            score = lesson.in_words(Par(best.turn, best.thrust or 0))
            standing = text(f"Par: {score}", "accent") if best.at_par else text(f"Done: {score}", "accent")
        return button(
            lesson.title,
            lesson.title,
            partial(self.start, lesson),
            text(str(number), "accent" if best else "dim", size=20, face="bold", align="center", width=30),
            column(text(lesson.title, size=15, face="bold"), standing, gap=0, grow=1),
            spoken=f"{number}. {lesson.title}. {standing.label}",
        )

    def learner(self) -> Child:
        """Who is flying, beside the title."""
        raise NotImplementedError

    def other_things(self) -> Child:
        """The buttons that go with Sandbox, beneath the lessons."""
        raise NotImplementedError

    def foot(self) -> Child:
        """The buttons that stay in sight, with the one that leads to the next lesson."""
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
                [
                    Option(f"{number}. {each.title}", "", printing(each))
                    for number, each in enumerate(self.desk.lessons, 1)
                ],
            )
        )

    def learner(self) -> Child:
        rename = partial(_ask_the_name, self.app, self.desk, self.desk.learner)
        label = f"Flying: {self.desk.learner}"
        return button("Learner", label, rename, text(label), tip="Each name has its own progress.")

    def _ask_who_is_racing(self) -> None:
        question = "Who is racing? Put commas between the names"
        self.app.open(TextQuestion(self.app, question, self._racers or self.desk.learner, self._race))

    def foot(self) -> Child:
        return button("Back", "Back", self.app.close, key="Esc")

    def other_things(self) -> Child:
        app = self.app
        logbook = self.desk.logbook
        buttons: dict[str, tuple[Action, str]] = {
            "Race": (self._ask_who_is_racing, f"For up to {MOST_RACERS} at this screen."),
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
        return [button(f"School: {label}", label, action, tip=tip) for label, (action, tip) in buttons.items()]
