"""A pupil's own screens: the list of lessons, and being paused."""

from game.school.classroom import Classroom
from game.school.desks import Desk
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import column, heading, spacer, text
from game.window.app import App, Screen
from game.window.controls import Action, Controls, Row
from game.window.school.index import LessonList
from game.window.school.race import RaceScreen
from game.window.screens.dialogs import SettingsDialog


class PupilsLessons(LessonList):
    def __init__(self, app: App, desk: Desk, room: Classroom, sign_out: Action) -> None:
        super().__init__(app, desk)
        self.room = room
        self.sign_out = sign_out

    def draw_learner(self, ui: Controls, row: Row) -> None:
        ui.button(row.take_last(100, 14), "Sign out", self.sign_out)
        name = ui.text(self.desk.learner, row.rest.midright, 17, face="bold", anchor="midright", width=row.rest.w)
        ui.tip(name, f"Your PIN is {self.desk.pin}.")

    def draw_foot(self, ui: Controls, foot: Row) -> None:
        app = self.app
        race = self.room.race
        if race and not race.over:
            ui.button(
                foot.take(160), "Back to the race", lambda: app.open(RaceScreen(app, self.desk, race)), style="primary"
            )
        ui.button(foot.take_last(110), "Settings", lambda: app.open(SettingsDialog(app)))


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
