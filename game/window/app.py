"""A stack of screens, with the input that reaches it. It shows in the window, or in a guest's browser."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from game.drawing.theme import Theme, theme
from game.errors import Refusal
from game.play.battle import Battle
from game.saving import Batch, Bulletin, catch_up, unsaved
from game.ui.input import Drag, Dropped, Hover, MoveView, Preview, Quit
from game.ui.nodes import Action, Node
from game.ui.platform import Platform
from game.ui.room import Room
from game.ui.shown import Shown
from game.ui.textbox import Clipboard
from game.ui.widgets import column, keys, restyled, text
from game.window.exports import Exports, progress_of
from game.window.settings import Settings
from game.words import listed

NOTICE_SECONDS = 8.0


class Screen:
    dialog = False  # drawn over the screen beneath, which waits
    lets_time_pass = False  # the screen beneath it goes on
    places_notices = False  # its view holds `app.notices()`. Otherwise they go beneath it

    def __init__(self, app: "App") -> None:
        self.app = app
        self.number = next(app.screen_numbers)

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

    def view(self, room: Room) -> Node:
        """Return the screen as it now is. It may be asked for at any time, and gives no order."""
        raise NotImplementedError


class App:
    at_home: bool  # whether its player is at this computer, and so may reach its files
    clipboard: Clipboard  # of the desktop

    def __init__(self, platform: Platform, settings: Settings) -> None:
        self.platform = platform
        self.settings = settings
        self.shortcuts: dict[str, Action] = {}  # that every screen has
        self.screen_numbers = count()
        self.shown: Shown | None = None
        self.screens: list[Screen] = []
        self.exports = Exports(self.notify)
        self.last_kept: Batch | None = None  # the files of the ships last kept, which the hangar can put back
        self._notice = ""
        self._notice_left = 0.0
        self._viewing: Screen | None = None  # whose view is being made
        self._is_stale = True  # what is shown is out of date
        self._bulletin = Bulletin(self.at_home)
        self.confirm: Callable[[str, Action], None] = lambda loss, action: None  # asks before work is lost
        self.open_file: Callable[[Path], None] = lambda path: None
        self.start: Callable[[Battle], None] = lambda battle: None  # in place of whatever is open
        self.hand_out: Callable[[dict[str, bytes]], None] = lambda files: None  # by name, for the player to keep
        self.wait: Callable[[float], None] = time.sleep  # between frames. A host serves its guests meanwhile

    @property
    def theme(self) -> Theme:
        return theme(self.settings.theme)

    @property
    def room(self) -> Room:
        return self.platform.room(self.settings.ui_scale)

    # The stack

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.redraw()

    def _keep_only(self, kept: int) -> None:
        while len(self.screens) > kept:
            self.screens.pop().on_closing()
        if self.screens:
            self.screens[-1].refresh()
        self.redraw()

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
        self.redraw()

    @property
    def notice(self) -> str:
        return self._notice if self._notice_left > 0 else self._bulletin.trouble

    def notices(self) -> list[Node]:
        """Only the top screen is given any."""
        if self._viewing is not self.screens[-1]:
            return []
        notice = column(text(self.notice, live=True), id="Notice", pad=8, fill="raised", edge="thrust")
        return [notice, *progress_of(self.exports)] if self.notice else progress_of(self.exports)

    def words_for(self, refusal: Refusal) -> str:
        """Return what this player may read of a refusal. A screen that a browser can show puts none in words itself."""
        return str(refusal)

    def tell_of_files(self, notices: list[str]) -> None:
        """Give notices that may name this computer's files to whoever is at this computer."""
        self.notify(" ".join(notices))

    def change(self, setting: str, value: object) -> None:
        self.settings = replace(self.settings, **{setting: value})
        self.redraw()

    # Frames

    def redraw(self) -> None:
        self._is_stale = True

    def frame(self, seconds: float) -> bool:
        """Take input, let time pass and show whatever has changed. Return whether more frames are wanted."""
        may_have_changed = False
        while self.screens and self.platform.has_input():
            if may_have_changed or (self.shown and self.shown.occasion != self.screens[-1].occasion):
                self._show()  # so that the input meets the controls as they now are
            may_have_changed = bool(self._attempt(self._take_input))
            self.redraw()
        if not self.screens:
            return False
        if 0 < self._notice_left <= seconds:
            self.redraw()
        self._notice_left -= seconds
        top = self.screens[-1]
        running = self.screens[-2:] if top.lets_time_pass else [top]
        moving = [self._attempt(partial(screen.update, seconds)) for screen in running]
        busy = any(moving) or self.screens[-1:] != [top]
        busy |= self.exports.update()
        if news := self._bulletin.news():
            self.notify(" ".join(news))
            busy = True
        if self.screens and (busy or self._is_stale):
            self._is_stale = False
            self._show()
        return busy

    def _attempt(self, action: Action) -> object:
        try:
            return action()
        except Refusal as refusal:
            self.notify(self.words_for(refusal))
            return True

    def _take_input(self) -> bool:
        """Return whether it may have changed the controls."""
        inputs = self.platform.take_input()
        for done in inputs:
            if isinstance(done, Quit):
                self.ask_to_quit()
            elif isinstance(done, Dropped):
                self.unless_unsaved(partial(self.open_file, done.path))
            elif self.shown:
                self.shown.take(done)
        return not all(isinstance(done, Hover | Preview | MoveView | Drag) for done in inputs)

    def _layer_of(self, screen: Screen, room: Room) -> Node:
        self._viewing = screen
        node = screen.view(room)
        if not screen.places_notices:
            node = column(restyled(node, grow=1), self.notices(), gap=0)
        return replace(node, id=f"Screen {screen.number}", children=(keys(self.shortcuts), *node.children))

    def _show(self) -> None:
        room = self.room
        first = max((n for n, screen in enumerate(self.screens) if not screen.dialog), default=0)
        try:
            layers = [self._layer_of(screen, room) for screen in self.screens[first:]]
            self.shown = Shown(layers, self.screens[-1].occasion, self.theme, room.touch, self.shown)
            self.platform.show(self.shown)
        except Refusal as refusal:  # a damaged record
            self._back_to_the_menu(self.words_for(refusal))
