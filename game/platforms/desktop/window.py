"""The game's own window."""

import os
from collections import deque
from functools import cache
from pathlib import Path

import pygame

from game.drawing.rect import Point
from game.errors import Refusal
from game.platforms.desktop.display import Display
from game.platforms.desktop.keyboard import Keyboard
from game.platforms.desktop.mouse import Mouse
from game.ui.input import Change, Dropped, Input, Key, Press, Quit
from game.ui.platform import RATE, Sound
from game.ui.room import Room
from game.ui.shown import Shown

DESKTOP_MARGIN = (16, 80)  # for the window's frame, its title bar and a task bar
SMALLEST_ROOM = (560, 320)  # text is never made so large that less than this is left
TOOLTIP_DELAY = 0.45
_SDL_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_WINDOWS_DPI_SCALING": "1",
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
    "SDL_IME_SHOW_UI": "1",
    "SDL_NO_SIGNAL_HANDLERS": "1",
}


def _size_for(desktop: tuple[int, int]) -> tuple[int, int]:
    """Most of the desktop, and 1280x720 if that fits on it."""
    width, height = desktop
    return (
        min(max(1280, int(width * 0.8)), width - DESKTOP_MARGIN[0]),
        min(max(720, int(height * 0.8)), height - DESKTOP_MARGIN[1]),
    )


def _opened(size: tuple[int, int] | None) -> pygame.Window:
    for hint, value in _SDL_HINTS.items():
        os.environ.setdefault(hint, value)
    no_display = "There is no display to open a window on. Use 'sideslip play duel --text' or 'sideslip run duel'."
    try:
        pygame.display.init()
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise Refusal(no_display)
        size = size or _size_for(pygame.display.get_desktop_sizes()[0])
        window = pygame.Window("Sideslip", size, resizable=True, allow_high_dpi=True)
    except pygame.error as error:
        raise Refusal(no_display) from error
    window.minimum_size = (800, 450)
    pygame.key.set_repeat(350, 70)
    pygame.key.stop_text_input()  # or an input method would swallow Space and the digits
    return window


@cache
def _has_a_speaker() -> bool:
    try:
        pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    return True


@cache
def _recording(sound: Sound) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=sound.samples())


class Window:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.window = _opened(size)
        self.display = Display()
        self.mouse = Mouse(self.display)
        self._keyboard = Keyboard(self.display)
        self._events = deque[pygame.Event]()
        self._shown: Shown | None = None
        self._room = Room(*self.window.size)
        self._scale = 1.0  # pixels to a unit
        self._still = 0.0  # seconds since the last input
        self._just_pressed: str | None = None  # a button, until the pointer or the focus leaves it
        self._taking_text = False
        self._is_painted = False  # since it was last put on the screen

    def room(self, text_size: float) -> Room:
        """A large window has larger text, as well as more room."""
        width, height = self.window.get_surface().size
        natural = max(1, min(width / 1536, height / 864), width / self.window.size[0])
        self._scale = min(natural * text_size, width / SMALLEST_ROOM[0], height / SMALLEST_ROOM[1])
        self._room = Room(width / self._scale, height / self._scale)
        return self._room

    def fill_the_screen(self, full: bool) -> None:
        if full:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def pasted(self) -> str:
        return pygame.scrap.get_text()

    def close(self) -> None:
        self.window.destroy()

    def play(self, sound: Sound) -> None:
        if _has_a_speaker():
            _recording(sound).stop()
            _recording(sound).play()

    # Input

    @property
    def is_stirring(self) -> bool:
        """Whether there has been input so lately that more is likely."""
        return self._still < TOOLTIP_DELAY

    def begin_frame(self, seconds: float) -> bool:
        """Fetch the input, and return whether a tooltip is due."""
        self._events += pygame.event.get()
        self.mouse.clock += seconds
        was_stirring = self.is_stirring
        self._still = 0 if self._events else self._still + seconds
        return was_stirring and not self.is_stirring

    def has_input(self) -> bool:
        return bool(self._events)

    def _point(self, position: Point) -> Point:
        units = self._room.width / self.window.size[0]
        return position[0] * units, position[1] * units

    def take_input(self) -> list[Input]:
        done = self._meaning_of(self._events.popleft())
        for each in done:
            node = self._shown.nodes.get(each.id) if self._shown and isinstance(each, Press) else None
            if node:
                self._just_pressed = node.id
            if node and node.role == "copy":
                pygame.scrap.put_text(str(node.value))
        if Key("Esc") in done and self._drop_the_typing():
            done.remove(Key("Esc"))
        changes = self._changed_fields(is_leaving=any(isinstance(each, Key | Quit | Dropped) for each in done))
        if changes and Key("Enter") in done:  # it only ends the typing
            done.remove(Key("Enter"))
        return [*changes, *done]

    def _drop_the_typing(self) -> bool:
        """Put back a line that is being typed over, and return whether there was one. A paragraph is never dropped."""
        field = self.display.typing_in
        if field is None or not field.is_changed or field.edited.multiline:
            return False
        field.put_back()
        return True

    def _changed_fields(self, is_leaving: bool) -> list[Input]:
        """A deferred field gives its text only when the player has done with it."""
        changes: list[Input] = []
        for id, field in self.display.fields.items():
            waits = self._shown and self._shown.nodes[id].deferred and id == self.display.focus and not is_leaving
            if field.is_changed and not waits:
                field.given = field.text
                changes.append(Change(id, field.given))
        return changes

    def _meaning_of(self, event: pygame.Event) -> list[Input]:
        mouse = self.mouse
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                return [Quit()]
            case pygame.DROPFILE:
                return [Dropped(Path(event.file))]
            case pygame.MOUSEMOTION:
                return mouse.move(self._point(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                return mouse.press(self._point(event.pos))
            case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                shift = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
                return mouse.release(self._point(event.pos), event.button != pygame.BUTTON_LEFT, shift)
            case pygame.MOUSEWHEEL:
                return mouse.wheel(event.precise_x, event.precise_y)
            case pygame.WINDOWLEAVE:
                return mouse.leave()
            case pygame.KEYDOWN if self._shown:
                return [*mouse.rest(), *self._keyboard.take(event, self._shown)]
        return self._keyboard.take(event, self._shown) if self._shown else []

    # Showing

    def show(self, shown: Shown) -> None:
        if self._shown and self._shown.top != shown.top:
            self.display.focus = None
            self.display.fields = {}
        if self._shown and self._shown.occasion != shown.occasion:
            self.mouse.let_go_of_buttons()
        self._shown = shown
        self.display.paint(shown, self._room, self.window.get_surface(), self._scale)
        self._show_a_tooltip()
        self._follow_the_typing()
        self._is_painted = True

    def _show_a_tooltip(self) -> None:
        """A button that has just been pressed has none, since that could hide its answer."""
        display = self.display
        target = display.target(display.focus) or (self.mouse.at and display.under(self.mouse.at))
        if target and target.node.id == self._just_pressed:
            return
        self._just_pressed = None
        if target and not (self.is_stirring or self.mouse.is_down):
            display.paint_tooltip(target)

    def end_frame(self) -> None:
        if self._is_painted:
            self.window.flip()
        self._is_painted = False

    def _follow_the_typing(self) -> None:
        """Text input is on only while there is a field to take it. An input method's choices stand by the caret."""
        field = self.display.typing_in
        is_typing = field is not None
        if field and (target := self.display.target(self.display.focus)):
            pixels = self.window.size[0] / self._room.width
            pygame.key.set_text_input_rect([round(each * pixels) for each in target.in_the_window(field.caret)])
        if is_typing and not self._taking_text:
            pygame.key.start_text_input()
        elif self._taking_text and not is_typing:
            pygame.key.stop_text_input()
        self._taking_text = is_typing
