"""The teacher's screen: how to join, the pupils' cards, and whatever is being shown to the class."""

import math
import time
from functools import partial

from game.hosting.class_venue import ClassVenue
from game.saving import file_stem
from game.school.classes import SchoolClass
from game.school.classroom import Task
from game.screens.app import App, Screen
from game.screens.classroom.cards import ClassCards
from game.screens.classroom.projector import FlightShow, RaceShow, VoteShow, how_to_join, pause_button
from game.screens.dialogs import Dialog, Option, Picker, SettingsDialog
from game.screens.lobby.links import link_to_share
from game.ui.nodes import Kind, Node
from game.ui.parts import choice
from game.ui.room import Room
from game.ui.watch import Watch
from game.ui.widgets import button, column, heading, restyled, row, scroller, spacer, text, unseen

GLANCE_SECONDS = 0.25  # between one look at the class and the next
JOINING = "How to join"
CARDS = "The class"

Show = VoteShow | RaceShow | FlightShow  # each fills the screen


def save_results(app: App, school_class: SchoolClass) -> None:
    from game.export.summaries import summaries  # its templates are slow to import

    stem = file_stem(school_class.register.title)
    app.hand_out({f"{stem}.csv": school_class.logbook.table(), f"{stem}-summaries.html": summaries(school_class)})


class TeachersScreen(Screen):
    def __init__(self, app: App, venue: ClassVenue) -> None:
        super().__init__(app)
        assert venue.address
        self.address = venue.address
        self.classroom = classroom = venue.classroom
        self._own_link = venue.links()["teacher"]
        self.tab = JOINING
        self._shown: object = None  # the vote, race or desk of the show
        self.show: Show | None = None
        self.cards = ClassCards(app, classroom)
        self._glanced_at = 0.0
        self._changes = Watch(self._state)
        app.notify(classroom.logbook.damage)

    @property
    def occasion(self) -> object:
        return self, self.show, self.classroom.vote and self.classroom.vote.phase

    def _state(self) -> object:
        """Return all that the screen shows but the cards, to know when it must be made again."""
        classroom = self.classroom
        vote = classroom.vote and (classroom.vote.phase, len(classroom.vote.guesses))
        race = classroom.race and (classroom.race.version, math.ceil(classroom.race_seconds_left))
        return vote, race, classroom.present(), classroom.paused, classroom.task, classroom.school_class.register.code

    def _glance(self) -> bool:
        """Return whether anything that is in sight has changed."""
        self._glanced_at = time.monotonic()
        news = self._changes.changed()
        return (self.tab == CARDS and not self.show and self.cards.overview.look()) or news

    def refresh(self) -> None:
        self._glance()

    def update(self, seconds: float) -> bool:
        classroom = self.classroom
        news = False
        if (wanted := classroom.vote or classroom.race or classroom.projected) is not self._shown:
            self._shown = wanted
            self.show = self._show()
            news = True
        if news or time.monotonic() - self._glanced_at > GLANCE_SECONDS:
            news |= self._glance()
        return bool(self.show and self.show.update(seconds)) or news

    def _show(self) -> Show | None:
        classroom = self.classroom
        if classroom.vote:
            return VoteShow(self.app, classroom, classroom.vote)
        if classroom.race:
            return RaceShow(self.app, classroom, classroom.race)
        return FlightShow(self.app, classroom, classroom.projected) if classroom.projected else None

    # What the teacher can do

    def _show_tab(self, tab: str) -> None:
        self.tab = tab
        self._glance()

    def _set_a_lesson(self) -> None:
        classroom = self.classroom
        options = [
            Option(f"{number}. {each.title}", "", partial(classroom.set_task, Task(each)))
            for number, each in enumerate(classroom.lessons, 1)
        ]
        options.append(Option("Let them choose", "Nobody is moved.", partial(classroom.set_task, None)))
        self.app.open(Picker(self.app, "Set a lesson for everyone", options))

    def _call_a_vote(self) -> None:
        classroom = self.classroom
        options = [
            Option(
                f"{n}. {each.title}", f"Its first plot is: {each.best_orders[0]}.", partial(classroom.start_vote, each)
            )
            for n, each in enumerate(classroom.lessons, 1)
            if each.flown and each.best_orders
        ]
        self.app.open(Picker(self.app, "Vote on a lesson's moves", options))

    def _open_the_menu(self) -> None:
        app = self.app
        school_class = self.classroom.school_class
        save = partial(save_results, app, school_class)
        show_the_link = partial(app.open, TeachersLink(app, self._own_link))
        options = [
            Option("Save results", "One CSV for the class, and a page for each pupil.", save),
            Option("Teach from a tablet", "A link to this screen, for you alone.", show_the_link),
            Option("New class code", "Those who have joined stay.", school_class.change_the_code),
            Option("Settings", "The light theme suits a projector.", partial(app.open, SettingsDialog(app))),
        ]
        if app.at_home:
            end = partial(app.unless_unsaved, app.go_home)
            options.append(Option("End the class", "Everything is kept for next time.", end))
        app.open(Picker(app, school_class.register.title, options))

    # The view

    def view(self, room: Room) -> Node:
        if self.show:
            return self.show.view(room)
        body = how_to_join(room, self.classroom, self.address) if self.tab == JOINING else self.cards.view(room)
        title = self.classroom.school_class.register.title
        if isinstance(self.classroom.task, Task):
            title += f": {self.classroom.task.lesson.title}"
        name = heading(title, size=17, grow=1, width=60)
        tabs = choice("Tab", {JOINING: JOINING, CARDS: CARDS}, self.tab, self._show_tab)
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
        paused = self.classroom.paused
        kind: Kind = "plain" if paused else "primary"
        buttons = [
            button("Race", "Race", self.classroom.start_race, tip="Everyone at once, for ten minutes at most."),
            button("Vote", "Vote", self._call_a_vote, tip="Everyone predicts one move."),
            pause_button(room, self.classroom),
            button("Set a lesson", "Set a lesson", self._set_a_lesson, key="" if paused else "Enter", kind=kind),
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
        warning = text("Whoever has this link sees every pupil's results and PIN. Keep it off the projector.")
        title = "Teach from a tablet"
        if self.shown:
            link = link_to_share(self.app, room, self.link)
            return self.frame(room, title, warning, link, unseen("The link is shown.", live=True), width=560)
        show = button("Show the link", "Show the link", self._show, key="Enter", kind="primary")
        return self.frame(room, title, warning, foot=show, width=560)
