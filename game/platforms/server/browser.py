"""The screens of a guest, which are run in the host and shown in the guest's browser."""

import math
import time
from collections.abc import Callable

from game.errors import Refusal
from game.hosting.venue import Guest, for_a_guest
from game.platforms.mishaps import note_error
from game.platforms.page.messages import Message, Size
from game.platforms.page.platform import Page
from game.play.settings import Settings
from game.saving import announce
from game.screens.app import App, Screen

FRAME_SECONDS = 1 / 30
REST = 1.0  # times the work of a guest's last frame, before it may have another


class Browser(App):
    """It outlasts any one connection, so a guest who comes back finds their draft and their view as they were."""

    at_home = False

    def __init__(self, first_screen: Callable[[App], Screen], guest: Guest | None = None) -> None:
        self.page = Page(Size((1280, 720)))
        super().__init__(self.page, Settings())
        self.first_screen = first_screen
        self.guest = guest or Guest()
        self.guest.on_dismissal = self.quit
        self.hand_out = lambda files: self.page.files.update(files)
        self._wants_stillness = False  # as its page last said
        self._take_up(self.page.size)
        self.open(first_screen(self))

    def _take_up(self, size: Size) -> None:
        """Begin with a page that has been sent nothing."""
        self.page = self.platform = Page(size)
        self.next_frame_at = 0.0
        self._resting_until = 0.0
        self._last_frame_at = time.monotonic()
        self.redraw()

    # As the server sees it

    @property
    def frames_in_flight(self) -> int:
        return self.page.frames_in_flight

    @property
    def has_input(self) -> bool:
        return self.page.has_input()

    def arrive(self, hello: Size) -> None:
        self._finish_the_input()
        self._take_up(hello)
        self.guest.come()

    def depart(self) -> None:
        self._finish_the_input()
        self._take_up(self.page.size)
        self.guest.go()

    def _finish_the_input(self) -> None:
        """What a page sent just before it hung up still counts, such as a commit while the host had stalled."""
        if self.has_input and not self.guest.dismissal:
            self._resting_until = 0
            self.next_frame()

    def take(self, message: Message) -> None:
        self.page.receive(message)
        if self.has_input:
            self.next_frame_at = self._resting_until

    def next_frame(self) -> str | None:
        """Return None if nothing has changed. This sets `next_frame_at`, to infinity if nothing is moving."""
        began = time.monotonic()
        if began < self._resting_until:
            self.next_frame_at = self._resting_until
            return None
        seconds = min(began - self._last_frame_at, 0.25)
        self._last_frame_at = began
        try:
            busy = self.frame(seconds)
            frame = self.page.next_frame(self.guest.ticket)
        except Exception as error:
            busy = True
            frame = self._recover(error)
        worked = time.monotonic() - began
        if frame or busy:
            self._resting_until = began + max(FRAME_SECONDS, (1 + REST) * worked)
        self.next_frame_at = self._resting_until if busy else math.inf
        return frame

    def frame(self, seconds: float) -> bool:
        if self.page.size.still != self._wants_stillness:
            self._wants_stillness = self.page.size.still
            self.change("reduced_motion", self._wants_stillness)
        return super().frame(seconds)

    def _recover(self, error: Exception) -> str | None:
        """The details are for the host's log. A guest whose screen cannot even be made again is told so."""
        note_error(error)
        try:
            self.quit()
            self.open(self.first_screen(self))
            self.notify("Something went wrong, so your screen has started again. Every order that you gave stands.")
            self.page.start_afresh()
            self.frame(0)
            return self.page.next_frame(self.guest.ticket)
        except Exception:
            self.guest.dismissal = "Something has gone wrong at the host."
            return None

    # As its screens see it

    def words_for(self, refusal: Refusal) -> str:
        """The host is told whatever is kept from the browser."""
        words = for_a_guest(refusal)
        if words != str(refusal):
            self.tell_of_files([str(refusal)])
        return words

    def tell_of_files(self, notices: list[str]) -> None:
        for notice in notices:
            announce(notice)
