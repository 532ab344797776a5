"""The game in its own window on this computer, and its frame loop."""

import gc
import signal
import time
from typing import TYPE_CHECKING

from game.platforms.desktop.window import Window
from game.platforms.own_game import OwnGame
from game.saving import catch_up

if TYPE_CHECKING:
    from game.platforms.server.hosting import Hosting

FRAME_SECONDS = 1 / 60
IDLE_SECONDS = 0.05


def prepare_to_draw() -> None:
    """For a process that draws frames until it is told to stop."""
    gc.freeze()  # what is loaded by now stays, and no collection need look at it
    gc.set_threshold(10_000, 300)  # small collections fit in a frame, and the large ones that do not are rare
    signal.signal(signal.SIGTERM, signal.default_int_handler)


class Desktop(OwnGame):
    hosting: "Hosting | None" = None

    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.window = Window(size)
        super().__init__(self.window)
        self.pasted = self.window.pasted
        self.shortcuts["F11"] = lambda: self.change("full_screen", not self.settings.full_screen)
        if self.settings.full_screen:
            self.window.fill_the_screen(True)

    def change(self, setting: str, value: object) -> None:
        super().change(setting, value)
        if setting == "full_screen":
            self.window.fill_the_screen(bool(value))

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
                busy |= self.read_ahead()
                last = began
                self.wait(max(0, began + (FRAME_SECONDS if busy else IDLE_SECONDS) - time.perf_counter()))
        finally:
            self._rescue()
            self.quit()
            catch_up()
            self.window.close()
            self.exports.finish_all()
