"""The game's screens as the site runs them."""

from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.engine.view import Account, revealed
from game.errors import Refusal
from game.export.studio import Studio
from game.platforms.own_game import OwnGame
from game.platforms.page.messages import Size
from game.platforms.page.platform import Page
from game.platforms.site.paper import with_every_font
from game.records.format import Record
from game.records.reading import damage_in
from game.rules import rules_called
from game.saving import dated_stem
from game.screens.exports import Exports
from game.screens.opening import main_menu
from game.ui.nodes import Action, Node
from game.ui.widgets import button, row, text


class Downloads(Exports):
    """The browser downloads each file, and paints a picture itself."""

    def __init__(self, notify: Callable[[str], None], page: Page) -> None:
        super().__init__(notify)
        self._page = page

    def start(self, title: str, suffix: str, make: Callable[[], bytes], reads: Path | None = None) -> None:
        super().start(title, suffix, partial(with_every_font, make) if suffix == ".pdf" else make, reads)

    def start_from_record(self, record: Record, suffix: str) -> None:
        if suffix == ".gif":
            raise Refusal("A GIF needs the desktop game. Share this battle as a file, and open it there.")
        if suffix != ".png":
            super().start_from_record(record, suffix)
            return
        title = record.header.title
        with damage_in(record.path):
            studio = Studio(rules_called(record.header.rules), Account(revealed(record.history)), title)
            self._page.stills[name := f"{dated_stem(title)}{suffix}"] = studio.tracks()
        self.notify(f"Downloaded {name}")

    def deliver(self, name: Path, content: bytes) -> None:
        self._page.files[str(name)] = content
        self.notify(f"Downloaded {name}")


class Site(OwnGame):
    def __init__(self, address: str) -> None:
        self.page = Page(Size((1280, 720)))
        super().__init__(self.page)
        self.site = address
        self.exports = Downloads(self.notify, self.page)
        self.hand_out = lambda files: self.page.files.update(files)
        self.arrivals = deque[Action]()  # each opens a link, or some files
        self._storage_trouble = ""
        self._is_heeded = False  # the player has put that trouble's notice away
        self._wants_stillness = False  # as its page last said
        self.open(main_menu(self))

    @property
    def would_lose_work(self) -> bool:
        """Whether the browser should ask before the tab is closed."""
        return bool(self.exports.errands) or any(screen.unsaved for screen in self.screens)

    def tell_of_storage(self, trouble: str) -> None:
        if trouble != self._storage_trouble:
            self._storage_trouble = trouble
            self._is_heeded = False
            if not trouble:
                self.notify("This browser is keeping your games again.")
            self.redraw()
            self.guarded_frame(0)

    def _heed(self) -> None:
        self._is_heeded = True

    def _notices(self) -> list[Node]:
        """Trouble with the storage is on every screen until the player puts it away, and then on the main menu."""
        if not self._storage_trouble or (self._is_heeded and len(self.screens) > 1):
            return super()._notices()
        heed = None if self._is_heeded else button("Heed the storage", "OK", self._heed)
        trouble = row(text(self._storage_trouble, live=True, grow=1), heed, pad=8, fill="raised", edge="danger")
        return [*super()._notices(), trouble]

    def frame(self, seconds: float) -> bool:
        if self.page.size.still != self._wants_stillness:
            self._wants_stillness = self.page.size.still
            self.settings = replace(self.settings, reduced_motion=self._wants_stillness)  # it is not saved
        while self.arrivals:
            super().frame(0)  # the input that came before it
            self._attempt(self.arrivals.popleft())
            self.redraw()
        return super().frame(seconds)
