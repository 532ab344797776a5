"""A stack of screens, with the input that reaches it."""

from functools import partial
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from game.drawing.theme import Theme
from game.errors import Refusal
from game.ui.input import Change, Drag, Hover, Input, MoveView, Preview
from game.ui.nodes import Action, Node
from game.ui.parts import with_notices
from game.ui.platform import Platform
from game.ui.room import Room
from game.ui.shown import Shown
from game.ui.widgets import column, keys, text

NOTICE_SECONDS = 8.0


class Layer:
    """A screen or a dialog, as the stack knows it."""

    dialog = False  # drawn over the screen beneath, which waits
    lets_time_pass = False  # the screen beneath it goes on
    places_notices = False  # its view holds the stack's `notices()`. Otherwise they go at its foot

    def __init__(self, stack: "Stack") -> None:
        self.number = next(stack.screen_numbers)

    @property
    def unsaved(self) -> str:
        """What would be lost if the screen closed now, such as "your changes to Scout". Empty if nothing would."""
        return ""

    def rescue(self) -> Path | None:
        """Write what is unsaved to a new file, if it is worth one, when there is no chance to ask."""
        return None

    @property
    def occasion(self) -> object:
        """This changes whenever the screen's buttons come to mean something else."""
        return self

    def refresh(self) -> None:
        """The screen has come back to the top."""

    def on_closing(self) -> None:
        """The screen has left the stack for good."""

    def update(self, seconds: float) -> bool:
        """Let time pass, and say whether another frame is wanted."""
        return False

    def read_ahead(self) -> bool:
        """Between frames, do a little of what a click would wait for. Return whether there was anything to do."""
        return False

    def view(self, room: Room) -> Node:
        """Return the screen as it now is. It may be asked for at any time, and gives no order."""
        raise NotImplementedError


class Stack:
    def __init__(self, platform: Platform) -> None:
        self.platform = platform
        self.shortcuts: dict[str, Action] = {}  # that every screen has
        self.screen_numbers = count()
        self.shown: Shown | None = None
        self.screens: list[Layer] = []
        self._notice = ""
        self._notice_left = 0.0
        self._refused_entries = 0
        self._viewing: Layer | None = None  # whose view is being made
        self._is_stale = True  # what is shown is out of date

    @property
    def theme(self) -> Theme:
        raise NotImplementedError

    @property
    def room(self) -> Room:
        raise NotImplementedError

    # Opening and closing

    def open(self, screen: Layer) -> None:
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

    def close_from(self, screen: Layer) -> None:
        """Close a screen, and any dialogs above it."""
        self._keep_only(self.screens.index(screen))

    def go_home(self) -> None:
        self._keep_only(1)

    def switch_to(self, screen: Layer) -> None:
        """Open a screen straight above the main menu."""
        self.go_home()
        self.open(screen)

    def quit(self) -> None:
        self._keep_only(0)

    # Notices

    def notify(self, message: str) -> None:
        self._notice = message
        self._notice_left = NOTICE_SECONDS + len(message) / 40 if message else 0
        self.redraw()

    @property
    def notice(self) -> str:
        return self._notice if self._notice_left > 0 else ""

    def notices(self) -> list[Node]:
        """Only the top screen is given any."""
        return self._notices() if self._viewing is self.screens[-1] else []

    def _notices(self) -> list[Node]:
        if not self.notice:
            return []
        return [column(text(self.notice, live=True), id="Notice", pad=8, fill="raised", edge="thrust")]

    def words_for(self, refusal: Refusal) -> str:
        """Return what this player may read of a refusal. A screen that a browser can show puts none in words itself."""
        return str(refusal)

    def give_up(self, message: str) -> None:
        """Go back to the first screen, when the others cannot go on."""
        self.notify(message)
        self.go_home()

    # Frames

    def redraw(self) -> None:
        self._is_stale = True

    @property
    def _occasion(self) -> object:
        """A click that leaves a field is dropped if the field's text is refused, so that the refusal is seen."""
        return self.screens[-1].occasion, self._refused_entries

    def frame(self, seconds: float) -> bool:
        """Take input, let time pass and show whatever has changed. Return whether more frames are wanted."""
        may_have_changed = False
        while self.screens and self.platform.has_input():
            if may_have_changed or (self.shown and self.shown.occasion != self._occasion):
                self._show()  # so that the input meets the controls as they now are
            may_have_changed = bool(self._attempt(self._take_input))
            self.redraw()
        if not self.screens:
            return False
        busy = self._let_time_pass(seconds)
        if self.screens and (busy or self._is_stale):
            self._is_stale = False
            self._show()
        return busy

    def read_ahead(self) -> bool:
        return bool(self.screens) and self.screens[-1].read_ahead()

    def _let_time_pass(self, seconds: float) -> bool:
        if 0 < self._notice_left <= seconds:
            self.redraw()
        self._notice_left -= seconds
        top = self.screens[-1]
        running = self.screens[-2:] if top.lets_time_pass else [top]
        moving = [self._attempt(partial(screen.update, seconds)) for screen in running]
        return any(moving) or self.screens[-1:] != [top]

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
            try:
                self._obey(done)
            except Refusal:
                if isinstance(done, Change):
                    self._refused_entries += 1
                raise
        return not all(isinstance(done, Hover | Preview | MoveView | Drag) for done in inputs)

    def _obey(self, done: Input) -> None:
        if self.shown:
            self.shown.take(done)

    def _view_of(self, screen: Layer, room: Room) -> Node:
        self._viewing = screen
        node = screen.view(room)
        if not screen.places_notices:
            node = with_notices(node, self.notices())
        return replace(node, id=f"Screen {screen.number}", children=(keys(self.shortcuts), *node.children))

    def _show(self) -> None:
        room = self.room
        first = max((n for n, screen in enumerate(self.screens) if not screen.dialog), default=0)
        try:
            layers = [self._view_of(screen, room) for screen in self.screens[first:]]
            self.shown = Shown(layers, self._occasion, self.theme, room.touch, self.shown)
            self.platform.show(self.shown)
        except Refusal as refusal:  # a damaged record
            self.give_up(self.words_for(refusal))
