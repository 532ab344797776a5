"""The ship's log of a run, with a replay of each battle."""

from functools import partial

from game.campaign.run import Entry
from game.campaign.saves import SavedRun
from game.drawing.rect import Rect
from game.export import exported
from game.records.reading import read_record
from game.screens.app import App
from game.screens.controls import Controls, DrawnDialog, Spot
from game.screens.replay.screen import Replay

WIDTH = 900
MARGIN = 170  # for the day and the system
BUTTON = 76


class ShipsLog(DrawnDialog):
    """It opens at its last lines."""

    def __init__(self, app: App, saved: SavedRun) -> None:
        super().__init__(app)
        self.saved = saved
        self.log = saved.run.log
        self.last = len(self.log) - 1  # of the entries that are shown
        self.first = 0

    def _scroll(self, lines: float) -> None:
        if lines > 0 or self.first > 0:
            self.last = min(len(self.log) - 1, self.last + max(round(lines), -self.first))

    def _watch(self, record: str) -> None:
        self.app.open(Replay(self.app, read_record(self.saved.record_path(record))))

    def _export(self) -> None:
        title = f"{self.saved.run.ship.name} log"
        self.app.exports.start(title, ".html", partial(exported, self.saved.path.absolute(), ".html"))

    def _height_of(self, ui: Controls, entry: Entry) -> float:
        return max(28 if entry.record else 0, ui.measure(entry.text, 13, width=WIDTH - MARGIN - BUTTON - 10)[1] + 5)

    def draw(self, ui: Controls) -> None:
        run = self.saved.run
        body, foot = self.frame(ui, f"The log of {run.ship.name}", WIDTH, min(640, ui.area.h - 170))
        ui.spot(Spot(body, wheel=lambda notches: self._scroll(-2 * notches)))
        self.first = self.last + 1
        room = body.h
        while self.first and (room := room - self._height_of(ui, self.log[self.first - 1])) >= 0:
            self.first -= 1
        top = body.y
        for number in range(self.first, self.last + 1):
            self._draw_entry(ui, Rect(body.x, top, body.w, 24), number)
            top += self._height_of(ui, self.log[number])
        page = max(1, self.last - self.first)
        ui.button(foot.take(90), "Earlier", partial(self._scroll, -page) if self.first else None, key="PgUp")
        later = partial(self._scroll, page) if self.last < len(self.log) - 1 else None
        ui.button(foot.take(90), "Later", later, key="PgDn")
        ui.button(foot.take_last(170), "Save as a web page", self._export)

    def _draw_entry(self, ui: Controls, rect: Rect, number: int) -> None:
        entry = self.log[number]
        theme = ui.theme
        if number == self.first or self.log[number - 1].day != entry.day:
            where = f"Day {entry.day}, {self.saved.run.systems[entry.system].name}"
            ui.text(where, rect.topleft, 13, theme.dim, width=MARGIN - 10)
        colour = theme.accent if entry.record else theme.ink
        ui.text(entry.text, (rect.x + MARGIN, rect.y), 13, colour, width=WIDTH - MARGIN - BUTTON - 10, wrap=True)
        if entry.record:
            place = Rect(rect.right - BUTTON, rect.y - 2, BUTTON, 24)
            ui.button(place, "Watch", partial(self._watch, entry.record), size=13, name=f"Watch {entry.record}")
