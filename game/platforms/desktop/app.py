"""The game in its own window on this computer, and its frame loop."""

import gc
import signal
import time
from typing import TYPE_CHECKING

from game.platforms.desktop.window import Window
from game.platforms.mishaps import note_error
from game.play.settings import SettingChanges, load_settings
from game.saving import catch_up
from game.screens.app import App

if TYPE_CHECKING:
    from game.platforms.server.hosting import Hosting

FRAME_SECONDS = 1 / 60
IDLE_SECONDS = 0.05


def prepare_to_draw() -> None:
    """For a process that draws frames until it is told to stop."""
    gc.freeze()  # what is loaded by now stays, and no collection need look at it
    gc.set_threshold(10_000, 300)  # small collections fit in a frame, and the large ones that do not are rare
    signal.signal(signal.SIGTERM, signal.default_int_handler)


class Desktop(App):
    at_home = True
    hosting: "Hosting | None" = None

    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.window = Window(size)
        settings, trouble = load_settings()
        super().__init__(self.window, settings)
        self.pasted = self.window.pasted
        self.shortcuts["F11"] = lambda: self.change("full_screen", not self.settings.full_screen)
        self._setting_changes = SettingChanges()
        self._failed_last_frame = False
        self.notify(trouble)
        if self.settings.full_screen:
            self.window.fill_the_screen(True)

    def change(self, setting: str, value: object) -> None:
        super().change(setting, value)
        if setting == "full_screen":
            self.window.fill_the_screen(bool(value))
        self._setting_changes.add(setting, value)

    def frame(self, seconds: float) -> bool:
        if self.window.begin_frame(seconds):
            self.redraw()
        busy = super().frame(seconds)
        self.window.end_frame()
        return busy

    def wait(self, seconds: float) -> None:
        """A host serves its guests between frames."""
        if self.hosting and self.hosting.server.is_open:
            self.hosting.server.serve_for(seconds)
            self.keep_up()
        else:
            time.sleep(seconds)

    def run(self) -> None:
        prepare_to_draw()
        last = time.perf_counter()
        try:
            while self.screens:
                began = time.perf_counter()
                busy = self.guarded_frame(min(began - last, 0.1)) or self.window.is_stirring
                last = began
                self.wait(max(0, began + (FRAME_SECONDS if busy else IDLE_SECONDS) - time.perf_counter()))
        finally:
            self._rescue()
            self.quit()
            catch_up()
            self.window.close()

    def guarded_frame(self, seconds: float) -> bool:
        """After an error that nobody foresaw, the work is kept and the menu comes back."""
        try:
            busy = self.frame(seconds)
        except Exception as error:
            if len(self.screens) <= 1 and self._failed_last_frame:  # the menu itself cannot go on
                raise
            self._failed_last_frame = True
            self.give_up(note_error(error))
            self.shown = None
            return True
        self._failed_last_frame = False
        return busy
