"""The ship's log of a run, with a replay of each battle."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from game.campaign.run import Entry
from game.campaign.saves import SavedRun
from game.export import exported
from game.records.reading import read_record
from game.screens.app import App
from game.screens.dialogs import Dialog
from game.screens.replay.screen import Replay
from game.ui.lists import Pages, Search
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import button, column, row, scroller, text

MOST_LINES = 150  # at a time


class ShipsLog(Dialog):
    """It opens at its last lines."""

    def __init__(self, app: App, saved: SavedRun) -> None:
        super().__init__(app)
        self.saved = saved
        self.run = saved.run
        self._search = Search("the log")
        self._pages = Pages("lines", MOST_LINES)
        self._pages.turn_to(max(0, len(self.run.log) - 1) // MOST_LINES * MOST_LINES)

    def _watch(self, record: str) -> None:
        self.app.open(Replay(self.app, read_record(self.saved.record_path(record))))

    def _export(self) -> None:
        path = self.saved.path.absolute()
        self.app.exports.start(f"{self.run.ship.name} log", ".html", partial(exported, path, ".html"), path.parent)

    def _dated(self, entry: Entry) -> str:
        return f"Day {entry.day}, {self.run.systems[entry.system].name}"

    def _line(self, entry: Entry) -> Node:
        if not entry.record:
            return text(entry.text)
        watch = button(
            f"Watch {entry.record}", "Watch", partial(self._watch, entry.record), spoken=f"Watch: {entry.text}"
        )
        return row(text(entry.text, "accent", grow=1, width=160), watch, wrap=True)

    def _day(self, date: str, entries: Iterable[Entry]) -> Node:
        lines = column(map(self._line, entries), gap=4, grow=1, width=300)
        return row(text(date, "dim", face="bold", width=160), lines, wrap=True, align="start")

    def view(self, room: Room) -> Node:
        found = [entry for entry in self.run.log if self._search.finds(self._dated(entry), entry.text)]
        days = [self._day(date, entries) for date, entries in groupby(self._pages.shown(found), self._dated)]
        blank = text("The log has no such words.", "dim", live=True)
        body = (
            self._search.view(),
            scroller("Log", "The log", days or blank, self._pages.turner(len(found)), opens_at="end", grow=1),
        )
        export = button("Save as a web page", "Save as a web page", self._export, key="Enter", kind="primary")
        return self.frame(room, f"The log of {self.run.ship.name}", body, foot=export, width=900, filled=True)
