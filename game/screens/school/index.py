"""The flight school's list of lessons, for a lone learner or for a pupil of a class."""

from functools import partial

from game.export import exported_worksheet
from game.folders import home
from game.play.settings import Settings
from game.school.desks import Desk
from game.school.entries import Entry
from game.school.lesson import Lesson, all_lessons
from game.school.logbook import Logbook
from game.school.names import LONGEST_NAME, learner_called
from game.school.race import MOST_AT_ONE_SCREEN, racers_called
from game.school.solver import Par
from game.screens.app import App, Screen
from game.screens.dialogs import Option, Picker, TextQuestion
from game.screens.forms import words
from game.screens.replay.library import Library
from game.screens.school.lesson import LessonScreen
from game.screens.school.race import race_at_one_screen
from game.screens.school.sandbox import SandboxScreen
from game.ui.nodes import Action, Node, Tone
from game.ui.parts import page
from game.ui.room import Room
from game.ui.widgets import LINE, Child, button, column, grid, row, text
from game.words import plural

TWO_COLUMNS_FROM = 640  # the width of screen


def _rename(app: App, desk: Desk, typed: str) -> None:
    desk.learner = learner_called(typed, desk.logbook.learners)
    app.change("learner", desk.learner)


def ask_a_newcomers_name(app: App, desk: Desk) -> None:
    if desk.learner == Settings().learner and not desk.logbook.of(desk.learner):
        app.open(TextQuestion(app, "Who is flying?", partial(_rename, app, desk), LONGEST_NAME))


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
        self.app.open(SandboxScreen(self.app, self.desk))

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
            fly = partial(self.start, upcoming)
            onward = button("Fly the next", label, fly, key="Enter", kind="primary", width=150)
        lines = [
            self._line(number, lesson, passed.get(lesson.title), lesson is upcoming)
            for number, lesson in enumerate(lessons, 1)
        ]
        return page(
            "Flight school",
            text(f"{count} of {plural(len(lessons), 'lesson')} passed.", "dim"),
            column(lines, gap=6) if room.width < TWO_COLUMNS_FROM else grid(lines, least=300),
            row(sandbox, self.other_things(), wrap=True),
            self.racing(),
            beside=self.learner(),
            foot=[self.foot(), onward],
        )

    def _line(self, number: int, lesson: Lesson, best: Entry | None, is_next: bool) -> Node:
        standing = "Next" if is_next else "Not passed yet"
        tone: Tone = "thrust" if is_next else "dim"
        if best:
            standing = f"{'Par' if best.at_par else 'Done'}: {lesson.in_words(Par(best.turn, best.thrust or 0))}"
            tone = "accent"
        return button(
            lesson.title,
            lesson.title,
            partial(self.start, lesson),
            text(str(number), "accent" if best else "dim", size=20, face="bold", align="center", width=30),
            column(text(lesson.title, size=15, face="bold"), text(standing, tone), gap=0, grow=1),
        )

    def learner(self) -> Child:
        """Say who is flying, beside the title."""
        raise NotImplementedError

    def racing(self) -> Child:
        """Return the form that begins a race, if one can be begun from here."""
        return None

    def other_things(self) -> Child:
        """Return the buttons that go with Sandbox, beneath the lessons."""
        raise NotImplementedError

    def foot(self) -> Child:
        """Return the buttons that stay in sight, with the one that leads to the next lesson."""
        raise NotImplementedError


class School(LessonList):
    """It is the list at the player's own screen."""

    def __init__(self, app: App, teach: Action) -> None:
        """`teach` opens the teacher's classes."""
        lessons, troubles = all_lessons()
        super().__init__(app, Desk(app.settings.learner, Logbook(home()), lessons))
        self.teach = teach
        self._racers: list[str] = []
        app.notify(troubles[0] if troubles else self.desk.logbook.damage)

    def _name_the_racers(self, typed: str) -> None:
        self._racers = racers_called(typed, self.desk.logbook.learners)

    def _race(self) -> None:
        race_at_one_screen(self.app, self.desk, self._racers or [self.desk.learner])

    def _print(self, lesson: Lesson) -> None:
        make = partial(exported_worksheet, lesson.path)
        self.app.exports.start(f"{lesson.title} worksheet", ".pdf", make, lesson.path.parent)

    def _choose_a_worksheet(self) -> None:
        lessons = enumerate(self.desk.lessons, 1)
        options = [Option(f"{number}. {lesson.title}", "", partial(self._print, lesson)) for number, lesson in lessons]
        self.app.open(Picker(self.app, "A worksheet, with its answers", options))

    def learner(self) -> Child:
        rename = partial(_rename, self.app, self.desk)
        return words("Who is flying", self.desk.learner, rename, LONGEST_NAME, "Each name has its own progress.")

    def _save_attempts(self) -> None:
        self.app.hand_out({"school.csv": self.desk.logbook.table()})

    def foot(self) -> Child:
        return button("Back", "Back", self.app.close, key="Esc")

    def other_things(self) -> Child:
        app = self.app
        logbook = self.desk.logbook
        replays = partial(Library, app, flights=logbook.flights)
        buttons: dict[str, tuple[Action, str]] = {
            "Replays": (lambda: app.open(replays()), "Every lesson, race and sandbox that was flown here."),
            "Worksheets": (self._choose_a_worksheet, "A PDF of any lesson, with an answer key."),
            "Save attempts as CSV": (self._save_attempts, "Every learner's attempts and predictions."),
            "Teach a class": (self.teach, "Pupils join from their browsers."),
        }
        return [button(f"School: {label}", label, action, tip=tip) for label, (action, tip) in buttons.items()]

    def racing(self) -> Child:
        racers = words("Who is racing", ", ".join(self._racers) or self.desk.learner, self._name_the_racers, LINE)
        about = text(f"Up to {MOST_AT_ONE_SCREEN} can race at this screen. Put commas between the names.", "dim")
        race = button("School: Race", "Race", self._race)
        return column(row(column(racers, grow=1, width=200), race, wrap=True), about, gap=4)
