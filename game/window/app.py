"""A stack of screens, with the input that reaches it. It shows in the window, or in a guest's browser."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import FRect

from game.drawing.canvas import Canvas, Point
from game.drawing.paper import Paper
from game.drawing.theme import theme
from game.errors import Refusal
from game.play.battle import Battle
from game.saving import Batch, Bulletin, catch_up, unsaved
from game.window.controls import Action, Controls
from game.window.exports import Exports
from game.window.settings import Settings
from game.window.sounds import Sound
from game.words import listed

SMALLEST_LAYOUT = (1120, 630)
TOOLTIP_DELAY = 0.45
NOTICE_SECONDS = 6.0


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

    def on_closing(self) -> None:
        """Called when the screen has left the stack for good."""

    def update(self, seconds: float) -> bool:
        """Let time pass, and say whether another frame is wanted."""
        return False

    def draw(self, ui: Controls) -> None:
        raise NotImplementedError


class App:
    at_home: bool  # whether its player is at this computer, and so may reach its files

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.screens: list[Screen] = []
        self.ui = Controls(self._canvas())
        self.exports = Exports(self.notify)
        self.last_kept: Batch | None = None  # the files of the ships last kept, which the hangar can put back
        self._notice = ""
        self._notice_left = 0.0
        self._notice_is_new = False  # it has yet to be drawn
        self._bulletin = Bulletin(self.at_home)
        self._still = 0.0  # seconds since the last input
        self._held: set[int] = set()
        self.confirm: Callable[[str, Action], None] = lambda loss, action: None  # asks before work is lost
        self.open_file: Callable[[Path], None] = lambda path: None
        self.start: Callable[[Battle], None] = lambda battle: None  # in place of whatever is open
        self.hand_out: Callable[[dict[str, bytes]], None] = lambda files: None  # by name, for the player to keep
        self.wait: Callable[[float], None] = time.sleep  # between frames. A host serves its guests meanwhile

    # What the window and a guest's browser each supply

    @property
    def size(self) -> tuple[int, int]:
        """In the units that the pointer moves in. A dense screen has more pixels than that."""
        raise NotImplementedError

    def _fresh_paper(self) -> Paper:
        raise NotImplementedError

    def _events(self) -> list[pygame.Event]:
        raise NotImplementedError

    def _shift_is_held(self) -> bool:
        raise NotImplementedError

    def _show(self) -> None:
        """Show what was last drawn."""
        raise NotImplementedError

    def play(self, sound: Sound) -> None:
        raise NotImplementedError

    # The stack

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.ui.focus = None

    def _keep_only(self, count: int) -> None:
        while len(self.screens) > count:
            self.screens.pop().on_closing()
        if self.screens:
            self.screens[-1].refresh()
        self.ui.focus = None

    def close(self) -> None:
        self._keep_only(len(self.screens) - 1)

    def close_from(self, screen: Screen) -> None:
        """Close a screen, and any dialogs above it."""
        self._keep_only(self.screens.index(screen))

    def go_home(self) -> None:
        self._keep_only(1)

    def switch_to(self, screen: Screen) -> None:
        """Open a screen straight above the main menu."""
        self.go_home()
        self.open(screen)

    def quit(self) -> None:
        self._keep_only(0)

    def unless_unsaved(self, action: Action) -> None:
        """Do something that closes every screen, but ask first if work would be lost."""
        if losses := [screen.unsaved for screen in self.screens if screen.unsaved]:
            self.confirm(" and ".join(losses), action)
        else:
            action()

    def ask_to_quit(self) -> None:
        """Ask first if work would be lost: that of a screen, or any that a failing disk has left in memory."""
        catch_up()
        if waiting := dict.fromkeys(each.what.lower() for each in unsaved()):
            self.confirm(f"what could not be saved of {listed(list(waiting))}", self.quit)
        else:
            self.unless_unsaved(self.quit)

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
        self._notice_is_new = True

    def words_for(self, refusal: Refusal) -> str:
        """Return what this player may read of a refusal. A screen that a browser can show puts none in words itself."""
        return str(refusal)

    def tell_of_files(self, notices: list[str]) -> None:
        """Give notices that may name this computer's files to whoever is at this computer."""
        self.notify(" ".join(notices))

    def change(self, setting: str, value: object) -> None:
        self.settings = replace(self.settings, **{setting: value})

    # Frames

    @property
    def is_stirring(self) -> bool:
        """Whether there has been input so lately that more is likely."""
        return self._still < TOOLTIP_DELAY

    def _canvas(self) -> Canvas:
        """Large windows get larger type as well as more room, but the layout never gets too small to fit."""
        paper = self._fresh_paper()
        width, height = paper.size
        natural = max(1, min(width / 1536, height / 864), width / self.size[0])
        fitting = min(width / SMALLEST_LAYOUT[0], height / SMALLEST_LAYOUT[1])
        return Canvas(paper, min(natural * self.settings.ui_scale, fitting), theme(self.settings.theme))

    def frame(self, seconds: float) -> bool:
        """Take input, let time pass and draw if anything has changed. Return whether more frames are wanted."""
        events = self._events()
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
        busy = bool(self._attempt(lambda: top.update(seconds))) or self.screens[-1:] != [top]
        busy |= self.exports.update()
        if news := self._bulletin.news():
            self.notify(" ".join(news))
            busy = True
        if self.screens and (events or busy or due or self._notice_is_new or not self.ui.spots):
            self._draw()
            self._show()
        return busy

    def _attempt(self, action: Action) -> object:
        try:
            return action()
        except Refusal as refusal:
            self.notify(self.words_for(refusal))
            return True

    def _point(self, position: Point) -> Point:
        units = self.ui.area.w / self.size[0]
        return position[0] * units, position[1] * units

    def _handle(self, event: pygame.Event) -> bool:
        """Return whether the event may have changed the controls."""
        ui = self.ui
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.ask_to_quit()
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
                ui.shift = self._shift_is_held()
                ui.release(self._point(event.pos), event.button)
                return True
            case pygame.MOUSEWHEEL if abs(event.precise_y) >= abs(event.precise_x):
                ui.scroll(event.precise_y)
        return False

    def _draw_notice(self, ui: Controls, notice: str) -> None:
        if place := ui.notices_at:
            size = 13.0
            rect = FRect(place.topleft, (place.w, max(place.h, ui.measure(notice, size, width=place.w - 28)[1] + 6)))
        else:
            size = 14
            rect = FRect((0, 0), ui.measure(notice, width=min(460, ui.measure(notice)[0] + 2))).inflate(30, 18)
            rect.midtop = ui.area.w * 0.3, 54
        ui.box(rect, ui.theme.raised, ui.theme.thrust, 6)
        ui.text(notice, (rect.x + 14, rect.centery), size, anchor="midleft", width=rect.w - 28, wrap=True)

    def _draw(self) -> None:
        ui = self.ui
        canvas = self._canvas()
        ui.paper = canvas.paper
        ui.scale = canvas.scale
        ui.theme = canvas.theme
        ui.occasion = self.screens[-1].occasion
        first = max((n for n, screen in enumerate(self.screens) if not screen.dialog), default=0)
        for screen in self.screens[first:]:
            ui.clear()
            try:
                screen.draw(ui)
            except Refusal as refusal:  # a damaged record
                self._back_to_the_menu(self.words_for(refusal))
                break
        self.exports.draw(ui)
        if notice := self._notice if self._notice_left > 0 else self._bulletin.trouble:
            self._draw_notice(ui, notice)
        self._notice_is_new = False
        ui.hovered = ui.under(ui.mouse)
        if self._still >= TOOLTIP_DELAY:
            ui.draw_tooltip()
