"""The window, its stack of screens and the frame loop."""

import gc
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import FRect

from game.drawing.canvas import Canvas, Point
from game.drawing.theme import theme
from game.errors import Refusal
from game.window.controls import Action, Controls
from game.window.mishaps import note_error
from game.window.settings import load_settings, save_settings

SMALLEST_LAYOUT = (1120, 630)
DESKTOP_MARGIN = (16, 80)  # for the window's frame, its title bar and a task bar
TOOLTIP_DELAY = 0.45
NOTICE_SECONDS = 6.0
IDLE_SECONDS = 0.05
_SDL_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_WINDOWS_DPI_SCALING": "1",
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
    "SDL_IME_SHOW_UI": "1",
    "SDL_NO_SIGNAL_HANDLERS": "1",
}


class Screen:
    dialog = False  # drawn over the screen beneath, which waits

    def __init__(self, app: "App") -> None:
        self.app = app

    @property
    def unsaved(self) -> str:
        """What would be lost if the screen closed now, such as "your changes to Scout". Empty if nothing would."""
        return ""

    def rescue(self) -> Path | None:
        """Write what is unsaved to a new file, if it is worth one, when there is no chance to ask."""
        return None

    @property
    def occasion(self) -> object:
        """Changes whenever the screen's buttons come to mean something else."""
        return self

    def refresh(self) -> None:
        """Called when the screen comes back to the top."""

    def update(self, seconds: float) -> bool:
        """Let time pass, and say whether another frame is wanted."""
        return False

    def draw(self, ui: Controls) -> None:
        raise NotImplementedError


def _size_for(desktop: tuple[int, int]) -> tuple[int, int]:
    """Most of the desktop, and 1280x720 if that fits on it."""
    width, height = desktop
    return (
        min(max(1280, int(width * 0.8)), width - DESKTOP_MARGIN[0]),
        min(max(720, int(height * 0.8)), height - DESKTOP_MARGIN[1]),
    )


def _open_window(size: tuple[int, int] | None) -> pygame.Window:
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


class App:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        gc.set_threshold(100_000)  # a full collection drops frames, and drawing makes no cycles
        self.window = _open_window(size)
        self.settings, trouble = load_settings()
        self.screens: list[Screen] = []
        self.ui = Controls(self._canvas())
        self._notice = ""
        self._notice_left = 0.0
        self._still = 0.0  # seconds since the last input
        self._taking_text = False
        self._failed_last_frame = False
        self.confirm: Callable[[str, Action], None] = lambda loss, action: None  # asks before work is lost
        self.open_file: Callable[[Path], None] = lambda path: None
        self._held: set[int] = set()
        self.notify(trouble)
        if self.settings.full_screen:
            self.window.set_fullscreen(desktop=True)

    def _canvas(self) -> Canvas:
        """Large windows get larger type as well as more room, but the layout never gets too small to fit."""
        surface = self.window.get_surface()
        natural = max(1, min(surface.width / 1536, surface.height / 864), surface.width / self.window.size[0])
        fitting = min(surface.width / SMALLEST_LAYOUT[0], surface.height / SMALLEST_LAYOUT[1])
        return Canvas(surface, min(natural * self.settings.ui_scale, fitting), theme(self.settings.theme))

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.ui.focus = None

    def close(self) -> None:
        self.screens.pop()
        self.screens[-1].refresh()
        self.ui.focus = None

    def close_from(self, screen: Screen) -> None:
        """Close a screen, and any dialogs above it."""
        del self.screens[self.screens.index(screen) + 1 :]
        self.close()

    def go_home(self) -> None:
        del self.screens[1:]
        self.screens[0].refresh()

    def switch_to(self, screen: Screen) -> None:
        """Open a screen straight above the main menu."""
        self.go_home()
        self.open(screen)

    def quit(self) -> None:
        self.screens.clear()

    def unless_unsaved(self, action: Action) -> None:
        """Do something that closes every screen, but ask first if work would be lost."""
        if losses := [screen.unsaved for screen in self.screens if screen.unsaved]:
            self.confirm(" and ".join(losses), action)
        else:
            action()

    def _rescue(self) -> str:
        """Keep what can be kept of the unsaved work, and say where it is."""
        kept = []
        for screen in self.screens:
            with suppress(Refusal):
                if screen.unsaved and (path := screen.rescue()):
                    kept.append(f"Your unsaved work is in {path}.")
        return " ".join(kept)

    def _back_to_the_menu(self, message: str) -> None:
        self.notify(f"{message} {self._rescue()}".strip())
        self.go_home()

    def notify(self, message: str) -> None:
        self._notice = message
        self._notice_left = NOTICE_SECONDS + len(message) / 40 if message else 0

    def change(self, setting: str, value: object) -> None:
        self.settings = replace(self.settings, **{setting: value})
        if setting == "full_screen" and value:
            self.window.set_fullscreen(desktop=True)
        elif setting == "full_screen":
            self.window.set_windowed()
        try:
            if old := save_settings(self.settings):
                self.notify(f"The settings that could not be read are kept in {old}.")
        except OSError as error:
            self.notify(f"The settings cannot be saved: {error.strerror}.")

    def run(self) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        clock = pygame.Clock()
        busy = True
        try:
            while self.screens:
                seconds = clock.tick(60 if busy else 1 / IDLE_SECONDS) / 1000
                busy = self.guarded_frame(min(seconds, 0.1)) or self._still < TOOLTIP_DELAY
        finally:
            self._rescue()
            self.window.destroy()

    def guarded_frame(self, seconds: float) -> bool:
        """After an error that nobody foresaw, the work is kept and the menu comes back."""
        try:
            return self.frame(seconds)
        except Exception as error:
            if len(self.screens) <= 1 and self._failed_last_frame:  # the menu itself cannot go on
                raise
            self._failed_last_frame = True
            self._back_to_the_menu(note_error(error))
            self.ui.clear()
            return True

    def frame(self, seconds: float) -> bool:
        """Take input, let time pass and draw if anything has changed. Return whether more frames are wanted."""
        events = pygame.event.get()
        for number, event in enumerate(events, 1):
            if self.screens and self._attempt(lambda: self._handle(event)) and number < len(events):  # noqa: B023
                self._draw()  # so that the next event meets the controls as they now are
        if not self.screens:
            return False
        due = self._still < TOOLTIP_DELAY <= self._still + seconds or 0 < self._notice_left <= seconds
        self._still = 0 if events else self._still + seconds
        self._notice_left -= seconds
        self.ui.clock += seconds
        top = self.screens[-1]
        busy = bool(self._attempt(lambda: top.update(seconds))) or self.screens[-1] is not top
        if events or busy or due or not self.ui.spots:
            self._draw()
            self.window.flip()
        self._failed_last_frame = False
        return busy

    def _attempt(self, action: Action) -> object:
        try:
            return action()
        except Refusal as refusal:
            self.notify(str(refusal))
            return True

    def _point(self, position: tuple[int, int]) -> Point:
        units = self.ui.surface.width / self.window.size[0] / self.ui.scale
        return position[0] * units, position[1] * units

    def _handle(self, event: pygame.Event) -> bool:
        """Return whether the event may have changed the controls."""
        ui = self.ui
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.unless_unsaved(self.quit)
            case pygame.DROPFILE:
                self.unless_unsaved(partial(self.open_file, Path(event.file)))
            case pygame.KEYDOWN:
                repeated = event.scancode in self._held
                self._held.add(event.scancode)
                ui.key(event, repeated)
            case pygame.KEYUP:
                self._held.discard(event.scancode)
                return False
            case pygame.TEXTINPUT if ui.typing:
                ui.typing.type(event.text)
            case pygame.TEXTEDITING if ui.typing:
                ui.typing.compose(event.text)
            case _:
                return self._handle_pointer(event)
        return True

    def _handle_pointer(self, event: pygame.Event) -> bool:
        ui = self.ui
        match event.type:
            case pygame.MOUSEMOTION:
                ui.move(self._point(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                ui.press(self._point(event.pos))
            case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                ui.shift = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
                ui.release(self._point(event.pos), event.button)
                return True
            case pygame.MOUSEWHEEL if abs(event.precise_y) >= abs(event.precise_x):
                ui.scroll(event.precise_y)
        return False

    def _follow_text_box(self) -> None:
        """Text input is on only while there is a box to take it."""
        ui = self.ui
        if ui.typing:
            units = self.window.size[0] / ui.area.w
            pygame.key.set_text_input_rect([round(figure * units) for figure in ui.caret])
        if ui.typing and not self._taking_text:
            pygame.key.start_text_input()
        elif self._taking_text and not ui.typing:
            pygame.key.stop_text_input()
        self._taking_text = ui.typing is not None

    def _draw_notice(self, ui: Controls) -> None:
        if place := ui.notices_at:
            size = 13.0
            rect = FRect(
                place.topleft, (place.w, max(place.h, ui.measure(self._notice, size, width=place.w - 28)[1] + 6))
            )
        else:
            size = 14
            rect = FRect((0, 0), ui.measure(self._notice, width=min(460, ui.measure(self._notice)[0] + 2))).inflate(
                30, 18
            )
            rect.midtop = ui.area.w * 0.3, 54
        ui.box(rect, ui.theme.raised, ui.theme.thrust, 6)
        ui.text(self._notice, (rect.x + 14, rect.centery), size, anchor="midleft", width=rect.w - 28, wrap=True)

    def _draw(self) -> None:
        ui = self.ui
        canvas = self._canvas()
        ui.surface = canvas.surface
        ui.scale = canvas.scale
        ui.theme = canvas.theme
        ui.occasion = self.screens[-1].occasion
        first = max((n for n, screen in enumerate(self.screens) if not screen.dialog), default=0)
        for screen in self.screens[first:]:
            ui.clear()
            try:
                screen.draw(ui)
            except Refusal as refusal:  # a damaged record
                self._back_to_the_menu(str(refusal))
                break
        self._follow_text_box()
        ui.keys["F11"] = lambda: self.change("full_screen", not self.settings.full_screen)
        if self._notice_left > 0:
            self._draw_notice(ui)
        ui.hovered = ui.under(ui.mouse)
        if self._still >= TOOLTIP_DELAY:
            ui.draw_tooltip()
