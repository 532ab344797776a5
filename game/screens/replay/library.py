"""The library of recorded battles."""

from functools import partial
from pathlib import Path

from game.drawing.rect import Rect
from game.errors import Refusal
from game.hosting.resuming import resume_with_guests
from game.play.battle import Battle
from game.play.seats import is_by_file
from game.records import library
from game.records.library import Listing
from game.records.reading import read_record
from game.records.writing import battles_folder
from game.saving import remove
from game.screens.app import App
from game.screens.controls import Action, Controls, DrawnScreen, Row, Spot
from game.screens.dialogs import Question, TextQuestion
from game.screens.glossary import player_label
from game.screens.replay.screen import Replay

PITCH = 58


class Library(DrawnScreen):
    def __init__(self, app: App, hosting: bool = False, flights: Path | None = None) -> None:
        """With `hosting`, a battle is resumed at a table for guests. `flights` is a folder of the school's."""
        super().__init__(app)
        self.hosting = hosting
        self.flights = flights
        self.first = 0
        self.refresh()

    def refresh(self) -> None:
        self.shelf = library.Shelf(self.flights)
        self._scroll(0)

    def _scroll(self, rows: float) -> None:
        so_far = self.shelf.first(max(0, self.first + round(rows)) + 1)
        self.first = max(0, len(so_far) - 1)

    def _resume(self, listing: Listing) -> None:
        self.app.start(resume_with_guests(listing.path) if self.hosting else Battle.resume(listing.path))

    def _rename(self, listing: Listing, title: str) -> None:
        if is_by_file(listing.players):
            raise Refusal("A battle by file keeps its title, since each player's copy must match the others'.")
        library.rename(listing.path, title)
        self.refresh()

    def _delete(self, listing: Listing) -> None:
        remove(listing.path)
        self.refresh()

    def draw(self, ui: Controls) -> None:
        theme = ui.theme
        page = ui.page(1100, ui.area.h)
        ui.box(ui.area, theme.ground)
        ui.spot(Spot(ui.area, wheel=lambda amount: self._scroll(-amount)))
        ui.text("Recorded flights" if self.flights else "Recorded battles", page.topleft, 24, face="bold")
        rows = int((page.h - 130) // PITCH)
        onward = self.shelf.first(self.first + rows + 1)[self.first :]
        for number, listing in enumerate(onward[:rows]):
            self._draw_listing(
                ui, Rect(page.x, page.y + 48 + PITCH * number, page.w, PITCH - 6), listing, self.first + number + 1
            )
        if not onward:
            ui.text("Everything that you play will be here.", (page.x, page.y + 56), 16, theme.dim)
        foot = Row(Rect(page.x, page.bottom - 38, page.w, 38))
        ui.button(foot.take_last(110), "Back", self.app.close, key="Esc")
        ui.button(
            foot.take_last(80),
            "Older",
            partial(self._scroll, rows) if len(onward) > rows else None,
            key="PgDn",
        )
        ui.button(foot.take_last(80), "Newer", partial(self._scroll, -rows) if self.first else None, key="PgUp")
        where = f"They are in {self.flights or battles_folder()}. Drop a record on the window to open it."
        ui.text(where, foot.rest.midleft, 12, theme.dim, anchor="midleft", width=foot.rest.w, wrap=True)
        if troubles := self.shelf.troubles:
            skipped = ui.text(
                f"Skipped {' '.join(troubles)}", (page.x, page.bottom - 70), 13, theme.danger, width=page.w
            )
            ui.tip(skipped, " ".join(troubles[:8]))

    def _draw_listing(self, ui: Controls, rect: Rect, listing: Listing, number: int) -> None:
        app = self.app
        header = listing.header
        row = Row(rect.inflate(-24, -20))
        ui.box(rect, ui.theme.panel, ui.theme.edge, 6)
        deleting = Question(
            app,
            "Delete this record?",
            f"{header.title} will be gone for good.",
            "Delete",
            partial(self._delete, listing),
        )
        actions: dict[str, Action | None] = {
            "Delete": partial(app.open, deleting),
            "Rename": lambda: app.open(TextQuestion(app, "Rename", header.title, partial(self._rename, listing))),
            "Host" if self.hosting else "Continue": None
            if listing.finished or self.flights
            else lambda: self._resume(listing),
            "Watch": lambda: app.open(Replay(app, read_record(listing.path), bool(self.flights))),
        }
        places = {label: row.take_last(76) for label in actions}
        for label, action in reversed(actions.items()):
            ui.button(places[label], label, action, size=13, name=f"{label} {number}")
        title = ui.text(header.title, (row.rest.x, rect.y + 6), 15, face="bold", width=row.rest.w / 2)
        ui.text(listing.outcome, (title.right + 14, rect.y + 8), 13, width=row.rest.right - title.right - 14)
        players = map(player_label, listing.players)
        sides = ", ".join(f"{side} ({player})" for side, player in zip(header.sides, players, strict=False))
        ui.text(
            f"{header.date[:16].replace('T', ' ')}    {sides}",
            (row.rest.x, rect.y + 28),
            12,
            ui.theme.dim,
            width=row.rest.w,
        )
