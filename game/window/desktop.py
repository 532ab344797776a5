"""The game's own window on this computer, and its frame loop."""

import gc
import os
import signal
import time

import pygame

from game.drawing.paper import Pixels
from game.errors import Refusal
from game.saving import catch_up
from game.window import sounds
from game.window.app import App
from game.window.mishaps import note_error
from game.window.settings import SettingChanges, load_settings

DESKTOP_MARGIN = (16, 80)  # for the window's frame, its title bar and a task bar
FRAME_SECONDS = 1 / 60
IDLE_SECONDS = 0.05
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


def prepare_to_draw() -> None:
    """For a process that draws frames until it is told to stop."""
    gc.freeze()  # what is loaded by now stays, and no collection need look at it
    gc.set_threshold(100_000)  # a full collection drops frames, and drawing makes no cycles
    signal.signal(signal.SIGTERM, signal.default_int_handler)


class Desktop(App):
    at_home = True

    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.window = _open_window(size)
        settings, trouble = load_settings()
        super().__init__(settings)
        self.ui.clipboard = pygame.scrap
        self._setting_changes = SettingChanges()
        self._taking_text = False
        self._failed_last_frame = False
        self.notify(trouble)
        if self.settings.full_screen:
            self.window.set_fullscreen(desktop=True)

    @property
    def size(self) -> tuple[int, int]:
        return self.window.size

    def _fresh_paper(self) -> Pixels:
        return Pixels(self.window.get_surface())

    def _events(self) -> list[pygame.Event]:
        return pygame.event.get()

    def _shift_is_held(self) -> bool:
        return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)

    def _draw(self) -> None:
        super()._draw()
        self.ui.keys["F11"] = lambda: self.change("full_screen", not self.settings.full_screen)
        self._follow_text_box()

    def _show(self) -> None:
        self.window.flip()

    def play(self, sound: sounds.Sound) -> None:
        sounds.play(sound)

    def change(self, setting: str, value: object) -> None:
        super().change(setting, value)
        if setting == "full_screen" and value:
            self.window.set_fullscreen(desktop=True)
        elif setting == "full_screen":
            self.window.set_windowed()
        self._setting_changes.add(setting, value)

    def run(self) -> None:
        prepare_to_draw()
        last = time.perf_counter()
        try:
            while self.screens:
                began = time.perf_counter()
                busy = self.guarded_frame(min(began - last, 0.1)) or self.is_stirring
                last = began
                self.wait(max(0, began + (FRAME_SECONDS if busy else IDLE_SECONDS) - time.perf_counter()))
        finally:
            self._rescue()
            self.quit()
            catch_up()
            self.window.destroy()

    def guarded_frame(self, seconds: float) -> bool:
        """After an error that nobody foresaw, the work is kept and the menu comes back."""
        try:
            busy = self.frame(seconds)
        except Exception as error:
            if len(self.screens) <= 1 and self._failed_last_frame:  # the menu itself cannot go on
                raise
            self._failed_last_frame = True
            self._back_to_the_menu(note_error(error))
            self.ui.clear()
            return True
        self._failed_last_frame = False
        return busy

    def _follow_text_box(self) -> None:
        """Text input is on only while there is a box to take it."""
        ui = self.ui
        if ui.typing:
            units = self.size[0] / ui.area.w
            pygame.key.set_text_input_rect([round(figure * units) for figure in ui.caret])
        if ui.typing and not self._taking_text:
            pygame.key.start_text_input()
        elif self._taking_text and not ui.typing:
            pygame.key.stop_text_input()
        self._taking_text = ui.typing is not None
