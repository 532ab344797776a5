"""Joining a class: the form that a pupil fills in, and the PIN that they are given."""

from collections import Counter
from collections.abc import Callable
from enum import Enum
from functools import partial

from game.errors import Refusal
from game.hosting.class_venue import PupilGuest
from game.school.desks import Desk
from game.school.names import LONGEST_NAME
from game.screens.app import App, Screen
from game.screens.dialogs import Dialog
from game.ui.nodes import Node
from game.ui.parts import dialog
from game.ui.room import Room
from game.ui.widgets import button, column, field, heading, keys, scroller, text


class Asked(Enum):
    CODE = "Class code", "It is on your teacher's screen."
    NAME = "Your name", "Use the same one each time. If a classmate shares it, add an initial."
    PIN = "Your PIN", "Someone has joined with that name before. If it was not you, add an initial to your name."


_MISSING = {Asked.CODE: "Type the class code.", Asked.NAME: "Type your name.", Asked.PIN: "Type your PIN."}


class Joining(Screen):
    """It tells nothing of the class until the code is right, and asks for a PIN only of a name that it knows."""

    def __init__(self, app: App, guest: PupilGuest, welcome: Callable[[bool], None]) -> None:
        """`welcome` is called once the guest has joined, and is told whether they are a new pupil."""
        super().__init__(app)
        self.guest = guest
        self.welcome = welcome
        self.typed = dict.fromkeys(Asked, "")
        self.asked = Asked.CODE  # the field that is wanted next, and that any trouble is about
        self.trouble = ""
        self._times_asked = Counter[Asked]()
        self.guest.has_the_code = False
        self._wants_a_pin = False

    def _type(self, asked: Asked, typed: str) -> None:
        self.typed[asked] = typed
        self.trouble = ""
        if asked is Asked.CODE:
            self.guest.has_the_code = False
        if asked is not Asked.PIN:
            self._wants_a_pin = False
            self.typed[Asked.PIN] = ""

    def _ask(self, asked: Asked, trouble: str = "") -> None:
        self.asked = asked
        self.trouble = trouble
        self._times_asked[asked] += 1

    def _answer_to(self, asked: Asked) -> str:
        """An empty field is refused here, so that it does not count as a wrong try."""
        self.asked = asked
        if not self.typed[asked].strip():
            raise Refusal(_MISSING[asked])
        return self.typed[asked]

    def _submit(self) -> None:
        try:
            self._check_and_join()
        except Refusal as refusal:
            self._ask(self.asked, self.app.words_for(refusal))

    def _check_and_join(self) -> None:
        guest = self.guest
        if not guest.has_the_code:
            guest.venue.check_code(guest, self._answer_to(Asked.CODE))
        name = self._answer_to(Asked.NAME)
        is_new = guest.venue.pupil_called(guest, name) is None
        if is_new or self._wants_a_pin:
            guest.venue.join(guest, name, "" if is_new else self._answer_to(Asked.PIN))
            self.welcome(is_new)
        else:
            self._wants_a_pin = True
            self._ask(Asked.PIN)

    def view(self, room: Room) -> Node:
        """It keeps to the top, clear of a phone's keyboard."""
        form = column(
            heading("Join your class"),
            self._line(Asked.CODE),
            self._line(Asked.NAME),
            [self._line(Asked.PIN), keys({"Esc": partial(self._ask, Asked.NAME)})] if self._wants_a_pin else None,
            button("Join", "Join", self._submit, key="Enter", kind="primary", height=48),
            text("Sideslip flight school", "accent", align="center"),
            gap=14,
            widest=440,
        )
        return column(scroller("Form", "Join your class", form, pad=32 if room.wide else 14, grow=1), fill="ground")

    def _line(self, asked: Asked) -> Node:
        """A field that is asked for again is made afresh, and so takes the focus."""
        label, advice = asked.value
        is_wanted = asked is self.asked
        return column(
            text(label, size=17, face="bold"),
            text(advice, "dim", live=asked is Asked.PIN),
            text(self.trouble, "danger", size=16, face="bold", live=True) if is_wanted and self.trouble else None,
            field(label, label, self.typed[asked], partial(self._type, asked), longest=LONGEST_NAME, focus=is_wanted),
            id=f"{label} {self._times_asked[asked]}",
            gap=4,
        )


class NewPin(Dialog):
    def __init__(self, app: App, desk: Desk) -> None:
        super().__init__(app)
        self.desk = desk

    def view(self, room: Room) -> Node:
        start = button("Start flying", "Start flying", self.app.close, key="Enter", kind="primary")
        return dialog(
            room,
            f"Welcome, {self.desk.learner}",
            text("Write down this PIN. With your name, it brings back your progress.", live=True),
            text(self.desk.pin, "accent", size=48, face="bold", align="center", live=True),
            self.app.notices(),
            keys({"Esc": self.app.close}),
            foot=start,
        )
