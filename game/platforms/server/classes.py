"""A class that is being hosted: its server, and the screens of each pupil."""

import secrets
from functools import partial

import msgspec

from game.errors import Refusal
from game.hosting.address import Address
from game.platforms.server.browser import Browser
from game.platforms.server.listening import Server
from game.platforms.server.messages import Size
from game.school.classes import Pupil, SchoolClass
from game.school.classroom import Classroom, Task
from game.school.desks import Desk
from game.school.race import Race
from game.screens.app import Screen
from game.screens.classroom.joining import Joining, NewPin
from game.screens.classroom.pupils import Paused, PupilsLessons
from game.screens.classroom.teacher import Teacher
from game.screens.classroom.vote import Voting
from game.screens.school.race import RaceScreen

MOST_STRANGERS = 70  # pages that have yet to join


def last_address(school_class: SchoolClass) -> Address | None:
    try:
        return msgspec.convert(school_class.register.address, Address)
    except ValueError:
        return None


class Seat:
    """Keeps one pupil's screens on whatever the teacher has set."""

    def __init__(self, room: Classroom, desk: Desk, browser: Browser) -> None:
        self.room = room
        self.desk = desk
        self.browser = browser
        self._task: object = None
        self._interruption: object = None
        self._interrupting: Screen | None = None

    def follow_the_teacher(self) -> None:
        """A pupil who is away is entered in nothing, and catches up on coming back."""
        room = self.room
        interruption = room.vote or room.paused
        if not self.desk.present or (self._task is room.task and self._interruption is interruption):
            return
        browser = self.browser
        if self._interrupting in browser.screens:
            assert self._interrupting
            browser.close_from(self._interrupting)
        if self._task is not room.task:
            self._task = room.task
            self._begin(room.task)
        self._interruption = interruption
        self._interrupting = Voting(browser, room.vote, self.desk.learner) if room.vote else None
        if room.paused and not room.vote:
            self._interrupting = Paused(browser)
        if self._interrupting:
            browser.open(self._interrupting)

    def _begin(self, task: Task | Race | None) -> None:
        browser = self.browser
        lessons = browser.screens[0]
        assert isinstance(lessons, PupilsLessons)
        if isinstance(task, Task):
            browser.go_home()
            lessons.start(task.lesson)
        elif task and not task.over:
            browser.switch_to(RaceScreen(browser, self.desk, task))
        elif any(isinstance(each, RaceScreen) for each in browser.screens):
            browser.go_home()


class ClassHosting:
    def __init__(self, school_class: SchoolClass, address: Address) -> None:
        """It listens at once."""
        self.school_class = school_class
        self._seats: dict[Pupil, Seat] = {}
        self._strangers: list[Browser] = []
        self._teacher: Browser | None = None
        school_class.claim()
        self.room = Classroom(school_class)
        try:
            self.server = Server(self, address)
        except Refusal:
            school_class.release()
            raise
        school_class.register.address = msgspec.to_builtins(self.server.address)
        school_class.save()

    def links(self) -> dict[str, str]:
        address = self.server.address
        return {"pupils": address.link(), "teacher": address.link(self.school_class.register.teachers_key)}

    def close(self) -> None:
        """A race that is still open ends as it stands."""
        self.server.close()
        self.room.set_task(None)
        for seat in self._seats.values():
            seat.browser.quit()
        self.school_class.release()

    def knows(self, key: str) -> bool:
        return self.opens_to(key)

    def opens_to(self, key: str) -> bool:
        return not key or (key.isascii() and secrets.compare_digest(key, self.school_class.register.teachers_key))

    def admit(self, key: str, hello: Size, peer: str) -> Browser:
        if key:
            self._teacher = self._teacher or Browser(lambda browser: Teacher(browser, self.room, self.server.address))
            return self._teacher
        pupil = self.school_class.holder_of(hello.ticket)
        if pupil in self._seats and not self._seats[pupil].browser.dismissal:
            return self._seats[pupil].browser
        browser = Browser(partial(self._joining, peer))
        if pupil:
            browser.ticket = pupil.ticket
            self._seat(browser, pupil, peer)
        else:
            self._await_joining(browser)
        return browser

    def _joining(self, peer: str, browser: Browser) -> Joining:
        return Joining(browser, self.school_class, peer, partial(self._join, browser, peer))

    def _await_joining(self, browser: Browser) -> None:
        """When there are too many, the one that has waited longest makes way."""
        self._strangers = [each for each in self._strangers if each.is_connected] + [browser]
        if len(self._strangers) > MOST_STRANGERS:
            self._strangers.pop(0).dismissal = "Too many are waiting to join."

    def _join(self, browser: Browser, peer: str, pupil: Pupil, is_new: bool) -> None:
        browser.ticket = self.school_class.give_ticket(pupil)
        self._strangers = [each for each in self._strangers if each is not browser]
        seat = self._seat(browser, pupil, peer)
        lessons = browser.screens[0]
        assert isinstance(lessons, PupilsLessons)
        if is_new and self.room.task is None and lessons.upcoming:
            lessons.start(lessons.upcoming)
        seat.follow_the_teacher()
        if is_new:
            browser.open(NewPin(browser, seat.desk))

    def _seat(self, browser: Browser, pupil: Pupil, peer: str) -> Seat:
        if earlier := self._seats.get(pupil):
            self._dismiss(earlier, "You have joined somewhere else.")
        desk = self.room.desk_of(pupil)
        desk.present = True
        browser.on_arrival = desk.come
        browser.on_departure = desk.go
        browser.first_screen = lambda app: PupilsLessons(app, desk, self.room, partial(self._sign_out, pupil, peer))
        browser.start_again()
        seat = self._seats[pupil] = Seat(self.room, desk, browser)
        return seat

    def _part_with(self, seat: Seat) -> None:
        seat.desk.present = False
        seat.browser.on_arrival = seat.browser.on_departure = lambda: None
        seat.browser.quit()

    def _dismiss(self, seat: Seat, why: str) -> None:
        self._part_with(seat)
        seat.browser.dismissal = why

    def _sign_out(self, pupil: Pupil, peer: str) -> None:
        seat = self._seats.pop(pupil)
        self._part_with(seat)
        self.school_class.give_ticket(pupil)
        browser = seat.browser
        browser.ticket = ""
        browser.first_screen = partial(self._joining, peer)
        browser.start_again()
        self._await_joining(browser)

    def update(self, seconds: float) -> bool:
        self.room.update(seconds)
        for pupil, seat in list(self._seats.items()):
            if pupil in self.school_class.register.pupils:
                seat.follow_the_teacher()
            else:
                self._dismiss(self._seats.pop(pupil), "Your teacher has taken this name off the class.")
                self.room.forget(pupil.name)  # again, in case they moved as they were being removed
        return False
