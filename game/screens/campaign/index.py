"""The campaigns that can be started, and the runs that are kept."""

from functools import partial
from pathlib import Path

from game.campaign.campaign import Campaign
from game.campaign.reading import all_campaigns
from game.campaign.run import Run
from game.campaign.saves import SavedRun, delete_run, read_run, run_files
from game.drawing.rect import Rect
from game.errors import BadFile
from game.screens.app import App
from game.screens.campaign.outset import Outset, run_screen
from game.screens.campaign.page import draw_caption, split_foot
from game.screens.controls import Controls, DrawnScreen, Row, Spot
from game.screens.dialogs import Question

CARD = 216  # its height
CARDS = 2  # at a time
PITCH = 58


class Campaigns(DrawnScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.campaigns, troubles = all_campaigns()
        app.notify(" ".join(troubles[:1]))
        self.first_campaign = 0
        self.first_run = 0
        self.refresh()

    def refresh(self) -> None:
        self.paths = run_files()
        self._runs: dict[Path, Run | BadFile] = {}
        self._scroll(0)

    def _read(self, path: Path) -> Run | BadFile:
        """A run is read when it first comes into view."""
        if path not in self._runs:
            try:
                self._runs[path] = read_run(path)
            except BadFile as trouble:
                self._runs[path] = trouble
        return self._runs[path]

    def _scroll(self, rows: float) -> None:
        self.first_run = max(0, min(len(self.paths) - 1, self.first_run + round(rows)))

    def _start(self, campaign: Campaign) -> None:
        self.app.open(Outset(self.app, campaign))

    def _delete(self, path: Path) -> None:
        delete_run(path)
        self.refresh()

    def draw(self, ui: Controls) -> None:
        ui.box(ui.area, ui.theme.ground)
        ui.spot(Spot(ui.area, wheel=lambda notches: self._scroll(-notches)))
        body, foot = split_foot(ui.page(1200, 860), 38)
        ui.text("Campaigns", body.topleft, 24, face="bold")
        shown = self.campaigns[self.first_campaign : self.first_campaign + CARDS]
        cards = Row(Rect(body.x, body.y + 46, body.w + 14, CARD)).share([body.w] * CARDS, 14)
        for card, campaign in zip(cards, shown, strict=False):
            self._draw_campaign(ui, card, campaign)
        if len(self.campaigns) > CARDS:
            following = self.first_campaign + CARDS if self.first_campaign + CARDS < len(self.campaigns) else 0
            turn = partial(setattr, self, "first_campaign", following)
            ui.button(Rect(body.right - 150, body.y + 2, 150, 30), "More campaigns", turn, size=13)
        top = draw_caption(ui, "Your runs", (body.x, body.y + CARD + 62)) + 4
        rows = max(1, int((body.bottom - top + 6) // PITCH))
        for line, path in enumerate(self.paths[self.first_run : self.first_run + rows]):
            self._draw_run(ui, Rect(body.x, top + PITCH * line, body.w, PITCH - 6), path, self.first_run + line + 1)
        if not self.paths:
            ui.text("Each run is saved as you play it, and is kept here.", (body.x, top), 15, ui.theme.dim)
        ui.button(foot.take_last(110), "Back", self.app.close, key="Esc")
        if len(self.paths) > rows:
            older = partial(self._scroll, rows) if self.first_run + rows < len(self.paths) else None
            ui.button(foot.take_last(80), "Older", older, key="PgDn")
            ui.button(foot.take_last(80), "Newer", partial(self._scroll, -rows) if self.first_run else None, key="PgUp")

    def _draw_campaign(self, ui: Controls, rect: Rect, campaign: Campaign) -> None:
        theme = ui.theme
        ui.box(rect, theme.panel, theme.edge, 8)
        body, foot = split_foot(rect.inflate(-32, -24), 36)
        ui.text(campaign.title, body.topleft, 20, theme.accent, "bold", width=body.w)
        ui.paragraph(campaign.opening, Rect(body.x, body.y + 32, body.w, body.h - 26), 13.5)
        start = partial(self._start, campaign)
        ui.button(foot.take_last(140), "Start a run", start, style="primary", name=f"Start {campaign.title}")
        about = f"{campaign.rules.capitalize()} rules, {campaign.length_in_words()}"
        if campaign.ideas:
            about += ". It teaches as it goes"
        ui.text(about, foot.rest.midleft, 13, theme.dim, anchor="midleft", width=foot.rest.w)

    def _draw_run(self, ui: Controls, rect: Rect, path: Path, number: int) -> None:
        app = self.app
        theme = ui.theme
        run = self._read(path)
        row = Row(rect.inflate(-24, -20))
        ui.box(rect, theme.panel, theme.edge, 6)
        text = "Its ship, its log and the records of its battles will be gone for good."
        asking = Question(app, "Delete this run?", text, "Delete", partial(self._delete, path))
        deleting = row.take_last(76)
        if isinstance(run, BadFile):
            ui.text(str(run), row.rest.midleft, 12, theme.danger, anchor="midleft", width=row.rest.w, wrap=True)
        else:
            label = "Look back" if run.over else "Continue"
            ui.button(
                row.take_last(100),
                label,
                lambda: app.switch_to(run_screen(app, SavedRun.open(path))),
                size=13,
                name=f"Open run {number}",
            )
            title = ui.text(run.ship.name, (row.rest.x, rect.y + 6), 15, face="bold", width=row.rest.w / 2)
            ui.text(run.standing(), (title.right + 14, rect.y + 8), 13, width=row.rest.right - title.right - 14)
            about = f"{run.campaign.title}, {run.difficulty}. {run.tally()}"
            ui.text(about, (row.rest.x, rect.y + 28), 12, theme.dim, width=row.rest.w)
        ui.button(deleting, "Delete", partial(app.open, asking), size=13, name=f"Delete run {number}")
