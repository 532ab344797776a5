"""The window, its stack of screens and the frame loop."""

import gc
import os
import time
from collections.abc import Callable
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import FRect

from game.drawing.canvas import Canvas, Point
from game.drawing.theme import theme
from game.errors import Refusal
from game.window.controls import Action, Controls
from game.window.settings import load_settings, save_settings

SMALLEST_LAYOUT = (1120, 630)
TOOLTIP_DELAY, NOTICE_SECONDS, IDLE_SECONDS = 0.45, 6.0, 0.05


class Screen:
    dialog = False  # drawn over the screen beneath, which waits

    def __init__(self, app: "App") -> None:
        self.app = app

    def refresh(self) -> None:
        """Called when the screen comes back to the top."""

    def update(self, seconds: float) -> bool:
        """Let time pass, and say whether another frame is wanted."""
        return False

    def draw(self, ui: Controls) -> None:
        raise NotImplementedError


def _open_window(size: tuple[int, int] | None) -> pygame.Window:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    no_display = "There is no display to open a window on. Use 'sideslip play duel --text' or 'sideslip run duel'."
    try:
        pygame.display.init()
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise Refusal(no_display)
        width, height = pygame.display.get_desktop_sizes()[0]
        size = size or (max(1280, int(width * 0.8)), max(720, int(height * 0.8)))
        window = pygame.Window("Sideslip", size, resizable=True, allow_high_dpi=True)
    except pygame.error as error:
        raise Refusal(no_display) from error
    window.minimum_size = (800, 450)
    pygame.key.set_repeat(350, 70)
    return window


class App:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        gc.set_threshold(100_000)  # a full collection drops frames, and drawing makes no cycles
        self.window = _open_window(size)
        self.settings, trouble = load_settings()
        self.screens: list[Screen] = []
        self.ui = Controls(self._canvas())
        self._notice, self._notice_left, self._still = "", 0.0, 0.0
        self.on_drop: Callable[[Path], None] = lambda path: None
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

    def notify(self, message: str) -> None:
        self._notice, self._notice_left = message, NOTICE_SECONDS + len(message) / 40 if message else 0

    def change(self, setting: str, value: object) -> None:
        self.settings = replace(self.settings, **{setting: value})
        if setting == "full_screen":
            self.window.set_fullscreen(desktop=True) if value else self.window.set_windowed()
        try:
            save_settings(self.settings)
        except OSError as error:
            self.notify(f"The settings cannot be saved: {error.strerror}.")

    def run(self) -> None:
        clock, busy, then = pygame.Clock(), True, time.perf_counter()
        while self.screens:
            clock.tick(60 if busy else 1 / IDLE_SECONDS)
            now = time.perf_counter()
            busy, then = self.frame(min(now - then, 0.1)) or self._still < TOOLTIP_DELAY, now
        self.window.destroy()

    def frame(self, seconds: float) -> bool:
        """Take input, let time pass and draw if anything has changed. Return whether more frames are wanted."""
        events = pygame.event.get()
        for number, event in enumerate(events, 1):
            if self.screens and self._attempt(lambda: self._handle(event)) and number < len(events):  # noqa: B023
                self._draw()  # so that the next event meets the controls as they now are
        if not self.screens:
            return False
        due = self._still < TOOLTIP_DELAY <= self._still + seconds or 0 < self._notice_left <= seconds
        self._still, self._notice_left = 0 if events else self._still + seconds, self._notice_left - seconds
        top = self.screens[-1]
        busy = bool(self._attempt(lambda: top.update(seconds))) or self.screens[-1] is not top
        if events or busy or due or not self.ui.spots:
            self._draw()
            self.window.flip()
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
                self.quit()
            case pygame.MOUSEMOTION:
                ui.move(self._point(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                ui.press(self._point(event.pos))
            case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                ui.release(self._point(event.pos), event.button)
                return True
            case pygame.MOUSEWHEEL:
                ui.scroll(event.precise_y)
            case pygame.TEXTINPUT if ui.typing:
                ui.typing(event.text)
            case pygame.DROPFILE:
                self.on_drop(Path(event.file))
                return True
            case pygame.KEYUP:
                self._held.discard(event.scancode)
            case pygame.KEYDOWN if event.scancode not in self._held:
                if event.scancode in (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER):
                    self._held.add(event.scancode)  # a held Enter commits once
                ui.key(event.scancode, bool(event.mod & pygame.KMOD_SHIFT))
                return True
        return False

    def _draw(self) -> None:
        ui, canvas = self.ui, self._canvas()
        ui.surface, ui.scale, ui.theme = canvas.surface, canvas.scale, canvas.theme
        first = max((n for n, screen in enumerate(self.screens) if not screen.dialog), default=0)
        for screen in self.screens[first:]:
            ui.clear()
            try:
                screen.draw(ui)
            except Refusal as refusal:  # a damaged record
                self.notify(str(refusal))
                self.go_home()
                break
        ui.keys["F11"] = lambda: self.change("full_screen", not self.settings.full_screen)
        if self._notice_left > 0:
            width = min(460, ui.measure(self._notice)[0] + 2)
            rect = FRect((0, 0), ui.measure(self._notice, width=width)).inflate(28, 18)
            rect.midtop = ui.area.w * 0.3, 54  # over a battle's map, clear of its objectives
            ui.box(rect, ui.theme.raised, ui.theme.thrust, 6)
            ui.text(self._notice, (rect.x + 14, rect.y + 9), width=width, wrap=True)
        ui.hovered = ui.under(ui.mouse)
        if self._still >= TOOLTIP_DELAY:
            ui.draw_tooltip()
