"""The list of recorded battles, the last played first."""

from functools import partial
from pathlib import Path

from game.errors import Refusal
from game.hosting.resuming import resume_with_guests
from game.play.battle import Battle
from game.play.seats import is_by_file
from game.records import library
from game.records.library import Listing, Shelf
from game.records.reading import read_record
from game.records.writing import battles_folder
from game.saving import remove
from game.screens import forms
from game.screens.app import App, Screen
from game.screens.dialogs import Question
from game.screens.glossary import player_label
from game.screens.replay.screen import Replay
from game.screens.sharing import hand_out_file
from game.ui.lists import Pages, Search
from game.ui.nodes import Node
from game.ui.parts import page
from game.ui.room import Room
from game.ui.widgets import button, column, heading, row, text

READ_AT_ONCE = 12  # records, in a frame


def _particulars(listing: Listing) -> str:
    players = map(player_label, listing.players)
    sides = ", ".join(f"{side} ({player})" for side, player in zip(listing.header.sides, players, strict=False))
    return f"{listing.header.date[:16].replace('T', ' ')}. {listing.header.rules.capitalize()} rules. {sides}"


class Library(Screen):
    def __init__(self, app: App, hosting: bool = False, flights: Path | None = None) -> None:
        """With `hosting`, a battle is resumed at a table for guests. `flights` is a folder of the school's."""
        super().__init__(app)
        self.hosting = hosting
        self.flights = flights
        self._search = Search("the records")
        self._pages = Pages("records", READ_AT_ONCE)
        self._renaming: Path | None = None
        self._listings: list[Listing] = []
        self.refresh()

    def refresh(self) -> None:
        self.shelf = Shelf(self.flights)
        self._listings = self.shelf.first(self._pages.end)

    def update(self, seconds: float) -> bool:
        """The older records are read a few at a time, so that a long list opens at once."""
        before = len(self._listings)
        self._listings = self.shelf.first(before + READ_AT_ONCE)
        return len(self._listings) > before

    def _watch(self, listing: Listing) -> None:
        self.app.open(Replay(self.app, read_record(listing.path), bool(self.flights)))

    def _resume(self, listing: Listing) -> None:
        self.app.start(resume_with_guests(listing.path) if self.hosting else Battle.resume(listing.path))

    def _hand_out(self, listing: Listing) -> None:
        hand_out_file(self.app, listing.path)

    def _open(self, listing: Listing) -> None:
        if self.hosting and not listing.finished:
            self._resume(listing)
        else:
            self._watch(listing)

    def _toggle_renaming(self, listing: Listing) -> None:
        if is_by_file(listing.players):
            raise Refusal("A battle by file keeps its title, since each player's copy must match the others'.")
        self._renaming = None if self._renaming == listing.path else listing.path

    def _rename(self, listing: Listing, title: str) -> None:
        if not title:
            raise Refusal("A record needs a title.")
        library.rename(listing.path, title)
        listing.header = library.look_at(listing.path).header
        self._renaming = None

    def _delete(self, listing: Listing) -> None:
        remove(listing.path)
        self.refresh()

    def _ask_to_delete(self, listing: Listing) -> None:
        warning = f"{listing.header.title} will be gone for good."
        self.app.open(Question(self.app, "Delete this record?", warning, "Delete", partial(self._delete, listing)))

    def _line(self, number: int, listing: Listing) -> Node:
        title = listing.header.title
        actions = {"Watch": self._watch, "Rename": self._toggle_renaming, "Delete": self._ask_to_delete}
        if self.app.site:
            actions["Save"] = self._hand_out
        if not (listing.finished or self.flights):
            actions = {"Host" if self.hosting else "Continue": self._resume} | actions
        buttons = [
            button(f"{label} {number}", label, partial(action, listing), spoken=f"{label} {number}, {title}")
            for label, action in actions.items()
        ]
        name = heading(title, 2, size=15)
        if listing.path == self._renaming:
            name = forms.words("Title", title, partial(self._rename, listing), focus=True)
        about = column(name, text(listing.outcome), text(_particulars(listing), "dim"), gap=0, grow=1, width=280)
        return row(about, row(buttons, gap=4, wrap=True), wrap=True, pad=8, fill="panel", edge="edge")

    def view(self, room: Room) -> Node:
        found = [
            (number, each)
            for number, each in enumerate(self._listings, 1)
            if not self._search.typed
            or self._search.finds(each.header.title, each.outcome, _particulars(each), *each.ships)
        ]
        shown = self._pages.shown(found)
        nothing = "No record has those words." if self._listings else "Nothing has been recorded yet."
        where = f"They are in {self.flights or battles_folder()}. Drop a record on the window to open it."
        if self.app.site:
            where = "They are kept in this browser. Save gives you one as a file. Drop a record on the page to open it."
        return page(
            "Recorded flights" if self.flights else "Recorded battles",
            self._search.view([listing for _, listing in shown], self._open) if self._listings else None,
            column([self._line(*each) for each in shown] or text(nothing, "dim"), gap=6),
            [text(f"Skipped {trouble}", "danger") for trouble in self.shelf.troubles[:8]],
            text(where, "dim"),
            None if self.flights else text("A campaign's battles are in its ship's log, under Campaign.", "dim"),
            foot=[self._pages.turner(len(found)), button("Back", "Back", self.app.close, key="Esc")],
            topic=str(self._pages.end),
        )
