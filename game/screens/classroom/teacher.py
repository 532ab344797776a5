"""The teacher's screen: how to join, the board of pupils, and whatever is being shown to the class."""

import math
import time
from functools import partial

from game.hosting.address import Address
from game.saving import file_stem
from game.school.classes import SchoolClass, new_code
from game.school.classroom import Classroom, Task
from game.screens.app import App, Screen
from game.screens.classroom.board import ClassBoard
from game.screens.classroom.projector import FlightShow, RaceShow, Show, VoteShow, how_to_join, pause_button
from game.screens.dialogs import Dialog, Option, Picker, SettingsDialog
from game.screens.lobby.codes import qr_picture
from game.ui.nodes import Node
from game.ui.parts import choice
from game.ui.room import Room
from game.ui.watch import Watch
from game.ui.widgets import button, column, copy_button, heading, restyled, row, scroller, spacer, text

GLANCE_SECONDS = 0.25  # between one look at the class and the next
JOINING, BOARD = "How to join", "The class"


def save_results(app: App, school_class: SchoolClass) -> None:
    from game.export.summaries import summaries  # its templates are slow to import

    stem = file_stem(school_class.register.title)
    app.hand_out({f"{stem}.csv": school_class.logbook.table(), f"{stem}-summaries.html": summaries(school_class)})


class Teacher(Screen):
    def __init__(self, app: App, room: Classroom, address: Address) -> None:
        super().__init__(app)
        self.room = room
        self.address = address
        self.tab = JOINING
        self._shown: object = None  # the vote, race or desk of the show
        self.show: Show | None = None
        self.board = ClassBoard(app, room)
        self._glanced_at = 0.0
        self._changes = Watch(self._state)
        app.notify(room.logbook.damage)

    @property
    def occasion(self) -> object:
        return self, self.show, self.room.vote and self.room.vote.phase

    def _state(self) -> object:
        """Return all that the screen shows but the board, to know when it must be made again."""
        room = self.room
        vote = room.vote and (room.vote.phase, len(room.vote.guesses))
        race = room.race and (room.race.version, math.ceil(room.race_seconds_left))
        present = [desk.learner for desk in room.all_desks() if desk.present]
        return vote, race, present, room.paused, room.task, room.school_class.register.code

    def _glance(self) -> bool:
        """Return whether anything that is in sight has changed."""
        self._glanced_at = time.monotonic()
        news = self._changes.changed()
        return (self.tab == BOARD and not self.show and self.board.glance()) or news

    def refresh(self) -> None:
        self._glance()

    def update(self, seconds: float) -> bool:
        room = self.room
        news = False
        if (wanted := room.vote or room.race or room.projected) is not self._shown:
            self._shown = wanted
            self.show = self._show()
            news = True
        if news or time.monotonic() - self._glanced_at > GLANCE_SECONDS:
            news |= self._glance()
        return bool(self.show and self.show.update(seconds)) or news

    def _show(self) -> Show | None:
        room = self.room
        if room.vote:
            return VoteShow(self.app, room, room.vote)
        if room.race:
            return RaceShow(self.app, room, room.race)
        return FlightShow(self.app, room, room.projected) if room.projected else None

    # What the teacher can do

    def _show_tab(self, tab: str) -> None:
        self.tab = tab
        self._glance()

    def _set_a_lesson(self) -> None:
        room = self.room
        options = [
            Option(f"{number}. {each.title}", "", partial(room.set_task, Task(each)))
            for number, each in enumerate(room.lessons, 1)
        ]
        options.append(Option("Let them choose", "Nobody is moved.", partial(room.set_task, None)))
        self.app.open(Picker(self.app, "Set a lesson for everyone", options))

    def _call_a_vote(self) -> None:
        room = self.room
        lessons = [(number, each) for number, each in enumerate(room.lessons, 1) if each.flown and each.best_orders]
        options = [
            Option(
                f"{number}. {each.title}", f"Its first plot is: {each.best_orders[0]}.", partial(room.start_vote, each)
            )
            for number, each in lessons
        ]
        self.app.open(Picker(self.app, "Vote on a lesson's moves", options))

    def _change_the_code(self) -> None:
        school_class = self.room.school_class
        school_class.register.code = new_code()
        school_class.save()

    def more_entries(self) -> list[Option]:
        app = self.app
        link = self.address.link(self.room.school_class.register.teachers_key)
        return [
            Option(
                "Save results",
                "One CSV for the class, and a page for each pupil.",
                partial(save_results, app, self.room.school_class),
            ),
            Option(
                "Teach from a tablet",
                "A link to this screen, for you alone.",
                lambda: app.open(TeachersLink(app, link)),
            ),
            Option("New class code", "Those who have joined stay.", self._change_the_code),
            Option("Settings", "The light theme suits a projector.", lambda: app.open(SettingsDialog(app))),
        ]

    def _open_the_menu(self) -> None:
        self.app.open(Picker(self.app, self.room.school_class.register.title, self.more_entries()))

    # The view

    def view(self, room: Room) -> Node:
        if self.show:
            return self.show.view(room)
        body = how_to_join(room, self.room, self.address) if self.tab == JOINING else self.board.view(room)
        title = self.room.school_class.register.title
        if isinstance(self.room.task, Task):
            title += f": {self.room.task.lesson.title}"
        name = heading(title, size=17, grow=1, width=60)
        tabs = choice("Tab", {JOINING: JOINING, BOARD: BOARD}, self.tab, self._show_tab)
        menu = button("Menu", "Menu", self._open_the_menu, key="Esc")
        actions = self._actions(room)
        if room.wide:
            return column(row(name, tabs, actions, menu, pad=8, fill="panel"), body, gap=0, fill="ground")
        top = row(name, tabs, menu, gap=4, pad=6, wrap=True, fill="panel")
        foot = row(None if room.narrow else spacer(), actions, gap=4, pad=6, wrap=True, fill="panel")
        if room.cramped:
            whole = scroller("Whole screen", title, top, foot, column(body.children, pad=8), gap=0, grow=1)
            return column(whole, fill="ground")
        return column(top, body, foot, gap=0, fill="ground")

    def _actions(self, room: Room) -> list[Node]:
        """The usual one is large. While the class is paused, that is to let it go on."""
        paused = self.room.paused
        lesson = button(
            "Set a lesson",
            "Set a lesson",
            self._set_a_lesson,
            key="" if paused else "Enter",
            kind="plain" if paused else "primary",
        )
        buttons = [
            button("Race", "Race", self.room.start_race, tip="Everyone at once, for ten minutes at most."),
            button("Vote", "Vote", self._call_a_vote, tip="Everyone predicts one move."),
            pause_button(room, self.room),
            lesson,
        ]
        return [restyled(each, grow=1) for each in buttons] if room.narrow else buttons


class TeachersLink(Dialog):
    def __init__(self, app: App, link: str) -> None:
        super().__init__(app)
        self.link = link
        self.shown = False

    def _show(self) -> None:
        self.shown = True

    def view(self, room: Room) -> Node:
        title = "Teach from a tablet"
        warning = text("Whoever has this link sees every pupil's results and PIN. Keep it off the projector.")
        if not self.shown:
            show = button("Show the link", "Show the link", self._show, kind="primary")
            return self.frame(room, title, warning, foot=show, width=560)
        copied = partial(self.app.notify, "The link is on your clipboard.")
        copy = copy_button("Copy link", "Copy the link", self.link, copied)
        link = text(self.link, face="mono", align="center", live=True)
        return self.frame(room, title, warning, qr_picture(room, self.link), link, foot=copy, width=560)
