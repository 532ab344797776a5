"""A guest's browser: its input becomes the window's own events, and what is drawn becomes a frame to send."""

import math
import time
from collections.abc import Callable

import pygame

from game.drawing.dictation import Album, Dictation, Mark, abridged, pixels_of
from game.errors import Refusal
from game.host.messages import Frame, Key, Message, Pointer, Size, Text, Wheel, for_a_browser, packed
from game.saving import announce
from game.window import sounds
from game.window.app import App, Screen
from game.window.controls import OwnClipboard
from game.window.mishaps import note_error
from game.window.settings import Settings

FRAME_SECONDS = 1 / 30
REST = 1.0  # times the work of a guest's last frame, before it may have another
MOST_WAITING = 100  # messages
FINGERTIP = 14  # in the units that the pointer moves in

_SCANCODES = {
    "Enter": pygame.KSCAN_RETURN,
    "NumpadEnter": pygame.KSCAN_KP_ENTER,
    **{name: getattr(pygame, f"KSCAN_{name.upper()}") for name in ("Escape", "Backspace", "Space", "Delete", "Tab")},
    **{name: getattr(pygame, f"KSCAN_{name.upper()}") for name in ("PageUp", "PageDown", "Home", "End")},
    **{f"Arrow{way}": getattr(pygame, f"KSCAN_{way.upper()}") for way in ("Left", "Right", "Up", "Down")},
    **{f"Digit{n}": getattr(pygame, f"KSCAN_{n}") for n in range(10)},
    **{f"Numpad{n}": getattr(pygame, f"KSCAN_KP_{n}") for n in range(10)},
    **{f"F{n}": getattr(pygame, f"KSCAN_F{n}") for n in range(1, 11)},
    **{f"Key{letter}": getattr(pygame, f"KSCAN_{letter}") for letter in "ACXZ"},
}


def _key_events(key: Key) -> list[pygame.Event]:
    if (scancode := _SCANCODES.get(key.code)) is None:
        return []
    mod = (pygame.KMOD_SHIFT if key.shift else 0) | (pygame.KMOD_CTRL if key.command else 0)
    down = pygame.Event(pygame.KEYDOWN, scancode=scancode, key=ord(key.letter.lower()[:1] or "\0"), mod=mod)
    return [down] if key.repeat else [pygame.Event(pygame.KEYUP, scancode=scancode), down]


def _is_a_move(message: Message) -> bool:
    return isinstance(message, Pointer) and message.act == "move"


class Browser(App):
    """It outlasts any one connection, so a guest who comes back finds their draft and their view as they were."""

    at_home = False

    def __init__(self, first_screen: Callable[["Browser"], Screen]) -> None:
        self._page = Size(0, (1280, 720), (1280, 720))
        super().__init__(Settings())
        self.ui.clipboard = self._clipboard = OwnClipboard()
        self.first_screen = first_screen
        self.dismissal = ""
        self.ticket = ""
        self.on_arrival: Callable[[], None] = lambda: None
        self.on_departure: Callable[[], None] = lambda: None
        self.is_connected = False
        self._shift = False
        self._files: dict[str, bytes] = {}
        self.hand_out = self._files.update
        self._forget_the_page()
        self.open(first_screen(self))

    def _forget_the_page(self) -> None:
        self.next_frame_at = 0.0
        self._resting_until = 0.0
        self._last_frame_at = time.monotonic()
        self._waiting: list[Message] = []
        self._album = Album()
        self._recordings: dict[sounds.Sound, int] = {}
        self._sounds: list[sounds.Sound] = []
        self._sent = 0  # the number of the last frame
        self._seen = 0
        self._shown: tuple[list[Mark], bool, str | None] = [], False, None  # its marks, text box and ticket
        self._copied = self._clipboard.text
        self._occasion: object = None
        self._occasion_since = 0  # the first frame of it
        self._frame: bytes | None = None
        self.ui.clear()

    def start_again(self) -> None:
        self.quit()
        self.open(self.first_screen(self))
        self.ui.clear()

    # As the server sees it

    @property
    def frames_in_flight(self) -> int:
        return self._sent - self._seen

    @property
    def has_input(self) -> bool:
        return bool(self._waiting)

    def arrive(self, hello: Size) -> None:
        self._finish_the_input()
        self._page = hello
        self._forget_the_page()
        if not self.is_connected:
            self.is_connected = True
            self.on_arrival()

    def depart(self) -> None:
        self._finish_the_input()
        self.is_connected = False
        self._forget_the_page()
        self.on_departure()

    def _finish_the_input(self) -> None:
        """What a page sent just before it hung up still counts, such as a commit while the host had stalled."""
        if self._waiting and not self.dismissal:
            self._resting_until = 0
            self.next_frame()

    def take(self, message: Message) -> None:
        """Of several moves in a row, only the last is kept. When too much waits, moves make way for presses."""
        self._seen = max(self._seen, min(message.frame, self._sent))
        if len(self._waiting) >= MOST_WAITING:
            self._waiting = [each for each in self._waiting if not (_is_a_move(each) or isinstance(each, Wheel))]
        if not isinstance(message, Size | Pointer | Wheel | Key | Text) or len(self._waiting) >= MOST_WAITING:
            return
        if all(map(_is_a_move, (message, *self._waiting[-1:]))):
            del self._waiting[-1:]
        self._waiting.append(message)
        self.next_frame_at = self._resting_until

    def next_frame(self) -> bytes | None:
        began = time.monotonic()
        if began < self._resting_until:
            self.next_frame_at = self._resting_until
            return None
        seconds = min(began - self._last_frame_at, 0.25)
        self._last_frame_at = began
        self._frame = None
        try:
            busy = self.frame(seconds)
        except Exception as error:
            busy = self._recover(error)
        worked = time.monotonic() - began
        if self._frame or busy:
            self._resting_until = began + max(FRAME_SECONDS, (1 + REST) * worked)
        self.next_frame_at = self._resting_until if busy else math.inf
        return self._frame

    def _recover(self, error: Exception) -> bool:
        """The details are for the host's log. A guest whose screen cannot even be made again is told so."""
        note_error(error)
        try:
            self.start_again()
            self.notify("Something went wrong, so your screen has started again. Every order that you gave stands.")
            self.frame(0)
        except Exception:
            self.dismissal = "Something has gone wrong at the host."
        return True

    # As its screens see it

    @property
    def size(self) -> tuple[int, int]:
        return self._page.size

    def words_for(self, refusal: Refusal) -> str:
        """The host is told whatever is kept from the browser."""
        words = for_a_browser(refusal)
        if words != str(refusal):
            self.tell_of_files([str(refusal)])
        return words

    def tell_of_files(self, notices: list[str]) -> None:
        for notice in notices:
            announce(notice)

    def _fresh_paper(self) -> Dictation:
        self._paper = Dictation(self._page.pixels)
        return self._paper

    def _shift_is_held(self) -> bool:
        return self._shift

    def play(self, sound: sounds.Sound) -> None:
        self._sounds.append(sound)

    def _events(self) -> list[pygame.Event]:
        messages = self._waiting
        self._waiting = []
        return [pygame.Event(pygame.USEREVENT, message=message) for message in messages]

    def _handle(self, event: pygame.Event) -> bool:
        message = event.message
        if isinstance(message, Size):
            self._page = message
            return True
        if not self.screens or self._is_stale(message):
            return False
        changes = [super(Browser, self)._handle(each) for each in self._events_of(message)]
        return any(changes)

    def _is_stale(self, message: Message) -> bool:
        """A press is meant for the controls that its page was showing. If they have gone, it does nothing."""
        presses = isinstance(message, Key) or (isinstance(message, Pointer) and message.act == "down")
        gone = message.frame < self._occasion_since or self.screens[-1].occasion != self._occasion
        return presses and gone

    def _events_of(self, message: Message) -> list[pygame.Event]:
        match message:
            case Key():
                return _key_events(message)
            case Text():
                return [pygame.Event(pygame.TEXTINPUT, text=message.text)]
            case Wheel():
                return [pygame.Event(pygame.MOUSEWHEEL, precise_x=0, precise_y=message.notches)]
            case Pointer():
                self._shift = message.shift
                kind = {"move": pygame.MOUSEMOTION, "down": pygame.MOUSEBUTTONDOWN, "up": pygame.MOUSEBUTTONUP}
                button = pygame.BUTTON_RIGHT if message.right else pygame.BUTTON_LEFT
                events = [pygame.Event(kind[message.act], pos=self._aim(message), button=button)]
                if message.finger and message.act == "up":  # it rests on nothing now
                    events.append(pygame.Event(pygame.MOUSEMOTION, pos=(-1, -1)))
                return events
        return []

    def _aim(self, pointer: Pointer) -> tuple[float, float]:
        if not pointer.finger:
            return pointer.at
        units = self.ui.area.w / self.size[0]
        x, y = self.ui.nearest_control(self._point(pointer.at), FINGERTIP * units)
        return x / units, y / units

    def _show(self) -> None:
        """A frame that would look just like the last is not sent."""
        album = self._album
        marks = album.numbered(self._paper.marks)
        shown = marks, self.ui.typing is not None, self.ticket
        copied = "" if self._clipboard.text == self._copied else self._clipboard.text
        changed = shown != self._shown or copied or self._sounds or self._files
        if self.ui.occasion != self._occasion:
            self._occasion = self.ui.occasion
            self._occasion_since = self._sent + 1 if changed else self._sent
        if not changed:
            return
        self._sent += 1
        sprites = [(number, sprite.size, *pixels_of(sprite)) for number, sprite in album.take_new()]
        recordings = {sound: sounds.waveform(sound).astype("<i2").tobytes() for sound in self._unheard()}
        frame = Frame(
            number=self._sent,
            size=self._paper.size,
            marks=abridged(marks, self._shown[0]),
            sprites=[(number, *size, colour) for number, size, colour, _ in sprites],
            forget=album.make_room(),
            recordings=[(self._recordings[sound], sounds.RATE, len(samples)) for sound, samples in recordings.items()],
            play=[self._recordings[sound] for sound in self._sounds],
            typing=self.ui.typing is not None,
            copied=copied,
            files=dict(self._files),
            ticket=None if self.ticket == self._shown[2] else self.ticket,
        )
        self._frame = packed(frame, [*(pixels for *_, pixels in sprites), *recordings.values()])
        self._shown = shown
        self._copied = self._clipboard.text
        self._sounds = []
        self._files.clear()

    def _unheard(self) -> list[sounds.Sound]:
        """Number the sounds that the page does not have yet."""
        unheard = [sound for sound in dict.fromkeys(self._sounds) if sound not in self._recordings]
        for sound in unheard:
            self._recordings[sound] = len(self._recordings)
        return unheard
