"""One player's screens, with their settings and their work in hand. It shows in the window, or in a browser."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.drawing.theme import Theme, theme
from game.errors import Refusal
from game.folders import home
from game.hosting.address import Address
from game.hosting.venue import Venue
from game.play.battle import Battle
from game.play.settings import Settings
from game.puzzles.puzzle import Puzzle
from game.saving import Batch, Bulletin, catch_up, unsaved
from game.screens.exports import Exports, progress_of
from game.ui.input import Dropped, Input, Quit
from game.ui.nodes import Action, Node
from game.ui.platform import Platform
from game.ui.room import Room
from game.ui.stack import Layer, Stack
from game.words import listed


class Screen(Layer):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.app = app

    def keep_up(self) -> bool:
        """Follow what is hosted, even under another screen or with the player away. Return whether it gave an order."""
        return False

    def close_unless_unsaved(self) -> None:
        """Close the screen, but ask first if its work would be lost."""
        if self.unsaved:
            self.app.confirm(self.unsaved, self.app.close)
        else:
            self.app.close()


class App(Stack):
    at_home: bool  # whether its player is at this computer, and so may reach its files
    site = ""  # the address of the site, if that is where this runs. Its player has no folders to look in

    def __init__(self, platform: Platform, settings: Settings) -> None:
        super().__init__(platform)
        self.settings = settings
        self.exports = Exports(self.notify)
        self.last_kept: Batch | None = None  # the files of the ships last kept, which the hangar can put back
        self._bulletin = Bulletin(self.at_home)
        self.confirm: Callable[[str, Action], None] = lambda loss, action: None  # asks before work is lost
        self.open_file: Callable[[Path], None] = lambda path: None
        self.start: Callable[[Battle], None] = lambda battle: None  # in place of whatever is open
        self.open_puzzle: Callable[[Puzzle], None] | None = None  # over whatever is open. A guest has no puzzles
        self.hand_out: Callable[[dict[str, bytes]], None] = lambda files: None  # by name, for the player to keep
        self.pasted: Callable[[], str] | None = None  # gives the clipboard's text, where a button can read that
        self.host: Callable[[Venue, Address], None] | None = None  # starts hosting, where there are sockets

    @property
    def theme(self) -> Theme:
        return theme(self.settings.theme)

    @property
    def room(self) -> Room:
        return self.platform.room(self.settings.ui_scale)

    def change(self, setting: str, value: object) -> None:
        self.settings = replace(self.settings, **{setting: value})
        self.redraw()

    # Unsaved work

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

    def give_up(self, message: str) -> None:
        super().give_up(f"{message} {self._rescue()}".strip())

    # Notices

    def without_folders(self, words: str) -> str:
        """The site's player has no folders to look in, so there a file is called by its name alone."""
        folders = rf"{re.escape(str(home()))}(?:[/\\][\w-]+)*[/\\]"
        return re.sub(folders, "", words) if self.site else words

    def words_for(self, refusal: Refusal) -> str:
        return self.without_folders(str(refusal))

    @property
    def notice(self) -> str:
        return self.without_folders(super().notice or self._bulletin.trouble)

    def _notices(self) -> list[Node]:
        return [*super()._notices(), *progress_of(self.exports)]

    def tell_of_files(self, notices: list[str]) -> None:
        """Give notices that may name this computer's files to whoever is at this computer."""
        self.notify(" ".join(notices))

    # Frames

    def keep_up(self) -> bool:
        gave_orders = [screen.keep_up() for screen in list(self.screens) if isinstance(screen, Screen)]
        return any(gave_orders)

    def _let_time_pass(self, seconds: float) -> bool:
        busy = super()._let_time_pass(seconds)
        busy |= self.exports.update()
        if news := self._bulletin.news():
            self.notify(" ".join(news))
        return busy or bool(news)

    def _obey(self, done: Input) -> None:
        match done:
            case Quit():
                self.ask_to_quit()
            case Dropped():
                self.unless_unsaved(partial(self.open_file, done.path))
            case _:
                super()._obey(done)
