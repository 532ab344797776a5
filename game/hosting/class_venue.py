"""Who may come to a hosted class: the teacher by a key, and pupils by the class code, a name and a PIN, or a ticket."""

from collections.abc import Callable

import msgspec

from game.errors import Refusal
from game.hosting.address import Address
from game.hosting.guards import WrongTries, is_same_key, new_key
from game.hosting.venue import Guest, Venue
from game.school.classes import Pupil, SchoolClass
from game.school.classroom import Classroom
from game.school.desks import Desk
from game.school.names import tidy_name

MOST_STRANGERS = 70  # guests who have yet to join


def last_address(school_class: SchoolClass) -> Address | None:
    try:
        return msgspec.convert(school_class.register.address, Address)
    except ValueError:
        return None


class TeacherGuest(Guest):
    """The teacher, at a tablet."""

    def __init__(self, venue: "ClassVenue") -> None:
        super().__init__()
        self.venue = venue


class PupilGuest(Guest):
    """Someone at the pupils' link. They are a stranger, with no desk, until they join."""

    def __init__(self, venue: "ClassVenue", peer: str) -> None:
        super().__init__(can_come_back=False)
        self.venue = venue
        self.peer = peer
        self.has_the_code = False
        self.desk: Desk | None = None

    def sit_at(self, desk: Desk | None, ticket: str) -> None:
        """With no desk, they are a stranger again."""
        if self.desk:
            self.desk.present = False
        self.desk = desk
        self.ticket = ticket
        self.can_come_back = desk is not None
        self.has_the_code = False
        if desk:
            desk.present = True

    def _note_presence(self) -> None:
        if self.desk:
            self.desk.present = self.is_connected


class ClassVenue(Venue):
    def __init__(self, school_class: SchoolClass) -> None:
        self.school_class = school_class
        self.classroom = Classroom(school_class)
        self._notices = self.classroom.troubles
        self._teacher = TeacherGuest(self)
        self._joined: dict[Pupil, PupilGuest] = {}
        self._strangers: list[PupilGuest] = []  # the one who has waited longest is first
        self._wrong_codes = WrongTries(10, 5)  # from each network address
        self._wrong_pins = WrongTries(5, 60)  # for each pupil

    @property
    def address(self) -> Address | None:
        return last_address(self.school_class)

    def claim(self) -> None:
        self.school_class.claim()

    def open_at(self, address: Address, on_change: Callable[[], None]) -> None:
        self.school_class.register.address = msgspec.to_builtins(address)
        self.school_class.save()

    def close(self) -> None:
        """A race that is still open ends as it stands, and so does each pupil's flight."""
        self.classroom.set_task(None)
        for guest in self._joined.values():
            guest.dismiss("The class has ended.")
        self.school_class.release()

    # Admission

    def keys(self) -> dict[str, str]:
        return {"pupils": "", "teacher": self.school_class.register.teachers_key}

    def opens_to(self, key: str) -> bool:
        return not key or is_same_key(self.school_class.register.teachers_key, key)

    def admit(self, key: str, ticket: str = "", peer: str = "") -> TeacherGuest | PupilGuest:
        if not self.opens_to(key):
            raise Refusal("This link is not this class's.")
        if key:
            if self._teacher.has_gone:
                self._teacher = TeacherGuest(self)
            return self._teacher
        pupil = self._holder_of(ticket)
        if pupil in self._joined and not self._joined[pupil].has_gone:
            return self._joined[pupil]
        guest = PupilGuest(self, peer)
        if pupil:
            self._seat(guest, pupil)
        else:
            self._keep_waiting(guest)
        return guest

    def _holder_of(self, ticket: str) -> Pupil | None:
        pupils = self.school_class.register.pupils
        return next((pupil for pupil in pupils if pupil.ticket and is_same_key(pupil.ticket, ticket)), None)

    def _keep_waiting(self, guest: PupilGuest) -> None:
        """When there are too many strangers, the one who has waited longest makes way."""
        self._strangers = [each for each in self._strangers if not (each.has_gone or each.desk or each is guest)]
        self._strangers.append(guest)
        if len(self._strangers) > MOST_STRANGERS:
            self._strangers.pop(0).dismiss("Too many are waiting to join.")

    def _seat(self, guest: PupilGuest, pupil: Pupil) -> None:
        if earlier := self._joined.get(pupil):
            earlier.dismiss("You have joined somewhere else.")
        self._joined[pupil] = guest
        guest.sit_at(self.classroom.desk_of(pupil), pupil.ticket)

    def _renew_the_ticket(self, pupil: Pupil) -> None:
        pupil.ticket = new_key()
        self.school_class.save()

    def check_code(self, guest: PupilGuest, typed: str) -> None:
        self._wrong_codes.check(guest.peer)
        if "".join(filter(str.isalnum, typed)).upper() != self.school_class.register.code:
            self._wrong_codes.note(guest.peer)
            raise Refusal("That is not the class code.")
        guest.has_the_code = True

    def pupil_called(self, guest: PupilGuest, name: str) -> Pupil | None:
        """A guest may learn whether a name is taken only once they have given the code."""
        if not guest.has_the_code:
            raise Refusal("Type the class code.")
        return self.school_class.pupil_called(tidy_name(name))

    def join(self, guest: PupilGuest, name: str, pin: str = "") -> None:
        """Seat a stranger as a new pupil or, given the PIN, as a known one. Any earlier ticket stops working."""
        if pupil := self.pupil_called(guest, name):
            self._check_pin(pupil, pin)
        else:
            pupil = self.school_class.enrol(tidy_name(name))
        self._renew_the_ticket(pupil)
        self._seat(guest, pupil)

    def _check_pin(self, pupil: Pupil, typed: str) -> None:
        self._wrong_pins.check(pupil.pin)
        if typed.strip() != pupil.pin:
            self._wrong_pins.note(pupil.pin)
            raise Refusal("That is not the PIN. Your teacher can look it up.")

    def sign_out(self, guest: PupilGuest) -> None:
        """The guest is a stranger again, and their ticket stops working."""
        pupil = next(pupil for pupil, each in self._joined.items() if each is guest)
        del self._joined[pupil]
        self._renew_the_ticket(pupil)
        guest.sit_at(None, "")
        self._keep_waiting(guest)

    def dismiss_the_unwelcome(self) -> None:
        for pupil in [each for each in self._joined if each not in self.school_class.register.pupils]:
            self._joined.pop(pupil).dismiss("Your teacher has taken this name off the class.")
            self.classroom.forget(pupil.name)  # again, in case they moved as they were being removed

    def update(self, seconds: float) -> bool:
        self.classroom.update(seconds)
        return False

    # For the host

    def facts(self) -> dict[str, str]:
        return {"class": self.school_class.register.title, "code": self.school_class.register.code}

    def notices(self) -> list[str]:
        notices = self._notices
        self._notices = []
        return notices

    def loss(self) -> str:
        return "your pupils, until you teach this class again" if self.classroom.present() else ""
