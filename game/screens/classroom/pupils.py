"""A pupil's own screens: the list of lessons, and being paused."""

from functools import partial

from game.school.classroom import Classroom
from game.school.desks import Desk
from game.screens.app import App, Screen
from game.screens.dialogs import SettingsDialog
from game.screens.school.index import LessonList
from game.screens.school.race import RaceScreen
from game.ui.nodes import Action, Node
from game.ui.room import Room
from game.ui.widgets import Child, button, column, heading, spacer, text


class PupilsLessons(LessonList):
    def __init__(self, app: App, desk: Desk, room: Classroom, sign_out: Action) -> None:
        super().__init__(app, desk)
        self.room = room
        self.sign_out = sign_out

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
        race = self.room.race
        buttons = [button("Sign out", "Sign out", self.sign_out)]
        if race and not race.over:
            label = "Back to the race"
            buttons.append(button(label, label, lambda: app.open(RaceScreen(app, self.desk, race)), kind="primary"))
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
