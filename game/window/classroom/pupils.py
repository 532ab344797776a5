"""A pupil's own screens: joining, the list of lessons, and being paused."""

from collections.abc import Callable
from enum import Enum
from functools import partial

from game.drawing.rect import Rect
from game.errors import Refusal
from game.school.classes import Pupil, SchoolClass
from game.school.classroom import Classroom
from game.school.desks import Desk
from game.school.names import LONGEST_NAME, tidy_name
from game.ui.textbox import TextBox
from game.ui.widgets import Child, button, text
from game.window.app import App
from game.window.controls import Action, Controls, DrawnDialog, DrawnScreen, Row
from game.window.school.index import LessonList
from game.window.school.race import RaceScreen
from game.window.screens.dialogs import SettingsDialog


class Asked(Enum):
    CODE = "Type the class code", "It is on your teacher's screen."
    NAME = "Type your name", "Use the same one each time. If a classmate shares it, add an initial."
    PIN = "Type your PIN", "Someone has joined with that name before. If it was not you, go back and add an initial."


class Joining(DrawnScreen):
    """It shows nothing of the class until the code is right."""

    def __init__(self, app: App, school_class: SchoolClass, peer: str, join: Callable[[Pupil, bool], None]) -> None:
        """`join` is told whether the pupil is new."""
        super().__init__(app)
        self.school_class = school_class
        self.peer = peer
        self.join = join
        self._known: Pupil | None = None
        self._ask(Asked.CODE)

    def _ask(self, asked: Asked) -> None:
        self.asked = asked
        self.box = TextBox(longest=LONGEST_NAME)
        self.trouble = ""

    def _answer(self) -> None:
        try:
            self._take(self.box.text)
        except Refusal as refusal:
            self.trouble = self.app.words_for(refusal)
            self.box.edited.select(0, len(self.box.text))

    def _take(self, text: str) -> None:
        school_class = self.school_class
        if self.asked is Asked.CODE:
            school_class.check_code(text, self.peer)
            self._ask(Asked.NAME)
        elif self.asked is Asked.PIN and self._known in school_class.register.pupils:
            assert self._known
            school_class.check_pin(self._known, text)
            self.join(self._known, False)
        elif self.asked is Asked.PIN:
            self._ask(Asked.NAME)
        elif known := school_class.pupil_called(tidy_name(text)):
            self._known = known
            self._ask(Asked.PIN)
        else:
            self.join(school_class.enrol(tidy_name(text)), True)

    def draw(self, ui: Controls) -> None:
        """It keeps to the top, clear of a tablet's keyboard."""
        theme = ui.theme
        page = Rect(ui.area.centerx - 300, 50, 600, 0)
        question, advice = self.asked.value
        ui.box(ui.area, theme.ground)
        ui.text("Sideslip flight school", page.topleft, 16, theme.accent, "bold")
        ui.text(question, (page.x, page.y + 28), 32, face="bold")
        ui.text(advice, (page.x, page.y + 78), 14, theme.dim, width=page.w)
        row = Row(Rect(page.x, page.y + 112, page.w, 42))
        ui.button(
            row.take_last(120),
            "Next",
            self._answer if self.box.text.strip() else None,
            key="Enter",
            style="primary",
            size=17,
        )
        if self.asked is Asked.PIN:
            ui.button(row.take_last(90), "Back", partial(self._ask, Asked.NAME), key="Esc")
        self.box.draw(ui, row.rest)
        ui.text(self.trouble, (page.x, page.y + 166), 16, theme.danger, width=page.w, wrap=True)


class NewPin(DrawnDialog):
    def __init__(self, app: App, desk: Desk) -> None:
        super().__init__(app)
        self.desk = desk

    def draw(self, ui: Controls) -> None:
        body, _ = self.frame(ui, f"Welcome, {self.desk.learner}", 460, 120, "Start flying")
        ui.text(
            "Write down this PIN. With your name, it brings back your progress.",
            body.topleft,
            14,
            width=body.w,
            wrap=True,
        )
        ui.text(self.desk.pin, (body.centerx, body.y + 76), 54, ui.theme.accent, "bold", "center")
        ui.keys["Enter"] = self.app.close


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


class Paused(DrawnScreen):
    def draw(self, ui: Controls) -> None:
        x, y = ui.area.center
        ui.box(ui.area, ui.theme.ground)
        ui.text("Paused", (x, y - 30), 54, face="bold", anchor="center")
        ui.text("Look at your teacher. Your flight will wait.", (x, y + 30), 18, ui.theme.dim, anchor="center")
