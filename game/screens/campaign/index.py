"""The campaigns that can be started, and the runs that are kept."""

from functools import partial
from pathlib import Path

from game.campaign.campaign import Campaign
from game.campaign.reading import all_campaigns
from game.campaign.run import Run
from game.campaign.saves import SavedRun, delete_run, read_run, run_files
from game.errors import BadFile
from game.screens.app import App, Screen
from game.screens.campaign.outset import Outset, run_screen
from game.screens.dialogs import Question
from game.screens.pictures import class_picture, portrait
from game.ui.lists import Pages, Search
from game.ui.nodes import Node
from game.ui.parts import card, page
from game.ui.room import Room
from game.ui.widgets import button, column, grid, heading, row, spacer, text

MOST_RUNS = 5  # at a time, since each must be read


class Campaigns(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.campaigns, troubles = all_campaigns()
        app.notify(" ".join(troubles[:1]))
        self._search = Search("your runs")
        self._pages = Pages("runs", MOST_RUNS)
        self.refresh()

    def refresh(self) -> None:
        self.paths = run_files()
        self._runs: dict[Path, Run | BadFile] = {}

    def _read(self, path: Path) -> Run | BadFile:
        """A run is read when it first comes into view."""
        if path not in self._runs:
            try:
                self._runs[path] = read_run(path)
            except BadFile as trouble:
                self._runs[path] = trouble
        return self._runs[path]

    def _open(self, path: Path) -> None:
        self.app.switch_to(run_screen(self.app, SavedRun.open(path)))

    def _ask_to_delete(self, path: Path) -> None:
        loss = "Its ship, its log and the records of its battles will be gone for good."
        self.app.open(Question(self.app, "Delete this run?", loss, "Delete", partial(self._delete, path)))

    def _delete(self, path: Path) -> None:
        delete_run(path)
        self.refresh()

    def view(self, room: Room) -> Node:
        found = [each for each in enumerate(self.paths, 1) if self._search.finds(each[1].parent.name)]
        shown = self._pages.shown(found)
        search = self._search.view([path for _, path in shown], self._open)
        blank = "No run has such a name." if self.paths else "Each run is saved as you play it, and is kept here."
        return page(
            "Campaigns",
            grid([self._campaign(*each) for each in enumerate(self.campaigns, 1)], least=340, gap=12),
            heading("Your runs", 2),
            search if len(self.paths) > MOST_RUNS or self._search.typed else None,
            column([self._run(*each) for each in shown] or text(blank, "dim"), gap=6),
            self._pages.turner(len(found)),
            foot=button("Back", "Back", self.app.close, key="Esc"),
        )

    def _campaign(self, number: int, campaign: Campaign) -> Node:
        app = self.app
        ships = [class_picture(app.theme, campaign.designs[each.ship_class], 48) for each in campaign.ships]
        about = f"{campaign.rules.capitalize()} rules, {campaign.length_in_words()}."
        if campaign.ideas:
            about += " It teaches as it goes."
        spoken = f"Start a run: {campaign.title}"
        start = button(
            f"Start {number}", "Start a run", lambda: app.open(Outset(app, campaign)), kind="large", spoken=spoken
        )
        return card(
            row(heading(campaign.title, 2, "accent", size=20, grow=1, width=130), row(ships, gap=0), wrap=True),
            text(campaign.opening),
            spacer(),
            row(text(about, "dim", grow=1, width=160), start, wrap=True),
        )

    def _run(self, number: int, path: Path) -> Node:
        run = self._read(path)
        delete = button(
            f"Delete run {number}", "Delete", partial(self._ask_to_delete, path), spoken=f"Delete run {number}"
        )
        if isinstance(run, BadFile):
            return card(row(text(self.app.words_for(run), "danger", grow=1, width=220), delete, wrap=True))
        about = text(f"{run.campaign.title}, {run.difficulty}. {run.tally()}", "dim")
        words = column(text(f"{run.ship.name}: {run.standing()}", face="bold"), about, gap=0, grow=1, width=220)
        label = "Look back" if run.over else "Continue"
        go_on = button(f"Open run {number}", label, partial(self._open, path), spoken=f"{label}: {run.ship.name}")
        return card(row(portrait(self.app.theme, run.ship.ship()), words, delete, go_on, wrap=True))
