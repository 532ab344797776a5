"""A pupil's own screens, which follow whatever the teacher has set."""

from functools import partial

from game.hosting.class_venue import PupilGuest
from game.school.classroom import Task
from game.school.race import Race
from game.screens.app import App, Screen
from game.screens.classroom.joining import Joining, NewPin
from game.screens.classroom.vote import Voting
from game.screens.dialogs import SettingsDialog
from game.screens.school.index import LessonList
from game.screens.school.race import RaceScreen
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import Child, button, column, heading, spacer, text


def pupils_screen(app: App, guest: PupilGuest) -> Screen:
    return PupilsLessons(app, guest) if guest.desk else Joining(app, guest, partial(_welcome, app, guest))


def _clear(app: App) -> None:
    """Nothing of the earlier screens is left, since another pupil may be next."""
    app.quit()
    app.notify("")


def _welcome(app: App, guest: PupilGuest, is_new: bool) -> None:
    _clear(app)
    app.open(lessons := PupilsLessons(app, guest))
    if is_new and lessons.classroom.task is None and lessons.upcoming:
        lessons.start(lessons.upcoming)
    lessons.keep_up()
    if is_new:
        app.open(NewPin(app, lessons.desk))


class PupilsLessons(LessonList):
    def __init__(self, app: App, guest: PupilGuest) -> None:
        assert guest.desk
        super().__init__(app, guest.desk)
        self.guest = guest
        self.classroom = guest.venue.classroom
        self._task: Task | Race | None = None
        self._interruption: object = None  # the vote or the pause that was last followed
        self._cover: Screen | None = None  # the screen that shows it

    def keep_up(self) -> bool:
        """A pupil who is away is entered in nothing, and catches up on coming back."""
        app = self.app
        classroom = self.classroom
        interruption = classroom.vote or classroom.paused
        if not self.desk.present or (self._task is classroom.task and self._interruption is interruption):
            return False
        if self._cover and self._cover in app.screens:
            app.close_from(self._cover)
        if self._task is not classroom.task:
            self._begin(classroom.task)
        self._interruption = interruption
        if interruption:
            self._cover = Voting(app, classroom.vote, self.desk.learner) if classroom.vote else Paused(app)
            app.open(self._cover)
        return False

    def _begin(self, task: Task | Race | None) -> None:
        app = self.app
        self._task = task
        if isinstance(task, Task):
            app.go_home()
            self.start(task.lesson)
        elif task and not task.over:
            app.switch_to(RaceScreen(app, self.desk, task))
        elif any(isinstance(screen, RaceScreen) for screen in app.screens):
            app.go_home()

    def _sign_out(self) -> None:
        _clear(self.app)
        self.guest.venue.sign_out(self.guest)
        self.app.open(pupils_screen(self.app, self.guest))

    def learner(self) -> Child:
        return text(self.desk.learner, size=17, face="bold")

    def other_things(self) -> Child:
        app = self.app
        return [
            button("Settings", "Settings", lambda: app.open(SettingsDialog(app))),
            button("My PIN", "My PIN", partial(app.notify, f"Your PIN is {self.desk.pin}.")),
        ]

    def foot(self) -> Child:
        app = self.app
        race = self.classroom.race
        buttons = [button("Sign out", "Sign out", self._sign_out)]
        if race and not race.over:
            label = "Back to the race"
            buttons.append(button(label, label, lambda: app.open(RaceScreen(app, self.desk, race)), kind="large"))
        return buttons


class Paused(Screen):
    def view(self, room: Room) -> Node:
        return column(
            spacer(),
            heading("Paused", size=40, align="center", live=True),
            text("Look at your teacher. Your flight will wait.", "dim", size=18, align="center", live=True),
            spacer(),
            pad=12,
            fill="ground",
        )
