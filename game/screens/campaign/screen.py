"""A run: its ship at the left, and beside that the port, the strangers or the battle that is next."""

from collections.abc import Callable

from game.campaign.campaign import Campaign
from game.campaign.run import Run, Stage, money
from game.campaign.saves import SavedRun
from game.drawing.rect import Rect
from game.screens.app import App, Screen
from game.screens.campaign.battle import RunBattle
from game.screens.campaign.briefing import Briefing
from game.screens.campaign.encounter import Meeting
from game.screens.campaign.ending import Ending
from game.screens.campaign.log import ShipsLog
from game.screens.campaign.page import Page
from game.screens.campaign.port import Port, Visit
from game.screens.campaign.ship_panel import ShipPanel
from game.screens.controls import Controls, DrawnScreen, Row
from game.words import plural

TOP = 52
PANEL = 300
MARGIN = 16


class RunScreen(DrawnScreen):
    def __init__(self, app: App, saved: SavedRun, outset: Callable[[App, Campaign], Screen]) -> None:
        """`outset` makes the screen that starts another run."""
        super().__init__(app)
        self.saved = saved
        self.outset = outset
        self.run = saved.run
        self.visit = Visit(self.run.route[-1])
        self._goes_to_the_battle = saved.battle_has_begun  # a run that was left in mid-battle opens there
        self.refresh()

    @property
    def occasion(self) -> object:
        return self.page

    def refresh(self) -> None:
        if self.visit.system != self.run.route[-1]:
            self.visit = Visit(self.run.route[-1])
        self.panel = ShipPanel(self.run)
        self.page = self._page()

    def _page(self) -> Page:
        run = self.run
        match run.stage:
            case Stage.PORT:
                return Port(run, self._do, self.visit)
            case Stage.ENCOUNTER:
                return Meeting(run, self._do)
            case Stage.BATTLE:
                return Briefing(run, self._do, self.saved.battle_has_begun, self._fight)
        return Ending(run, self._do, lambda: self.app.switch_to(self.outset(self.app, run.campaign)))

    def _do(self, step: Callable[[Run], object]) -> None:
        try:
            self.saved.do(step)
        finally:
            self.refresh()

    def _fight(self, left_to_the_captain: bool) -> None:
        self.app.open(RunBattle(self.app, self.saved, left_to_the_captain))

    def _read_log(self) -> None:
        self.app.open(ShipsLog(self.app, self.saved))

    def update(self, seconds: float) -> bool:
        if self._goes_to_the_battle:
            self._goes_to_the_battle = False
            self._fight(left_to_the_captain=False)
        return self.page.update(seconds)

    def draw(self, ui: Controls) -> None:
        theme = ui.theme
        area = ui.area
        top = Rect(0, 0, area.w, TOP)
        panel = Rect(0, TOP, PANEL, area.h - TOP)
        ui.box(area, theme.ground)
        for rect in (top, panel):
            ui.box(rect, theme.panel)
        ui.line(top.bottomleft, top.bottomright, theme.edge)
        ui.line(panel.topright, panel.bottomright, theme.edge)
        self._draw_top(ui, Row(top.inflate(-2 * MARGIN, -16)))
        self.panel.draw(ui, panel.inflate(-2 * MARGIN + 4, -2 * MARGIN))
        self.page.draw(ui, Rect(PANEL, TOP, area.w - PANEL, area.h - TOP).inflate(-2 * MARGIN, -2 * MARGIN + 4))
        ui.notices_at = Rect(PANEL, 4, area.w - PANEL - 240, TOP - 8)

    def _draw_top(self, ui: Controls, row: Row) -> None:
        run = self.run
        theme = ui.theme
        tip = "The run is saved at every step."
        ui.button(row.take_last(100), "Main menu", self.app.go_home, key="Esc", tip=tip, size=13)
        ui.button(row.take_last(100), "Ship's log", self._read_log, key="F5", size=13)
        patience = plural(run.campaign.patience, "day")
        facts = (
            (PANEL - 6, run.here.name, f"{run.campaign.title}, {run.difficulty}: day {run.day}", ""),
            (130, money(run.credits), "in hand", "Keep some back: a ship that is beaten must be ransomed."),
            (124, f"Jump {run.here.jump} of {run.jumps}", f"{run.victories} of {run.battles} won", ""),
            (
                250,
                f"{plural(run.days_to_spare, 'day')} to spare",
                f"threat +{run.delay} from days in port" if run.delay else "before your enemies grow stronger",
                f"Every {patience} in port give your enemies time to add a level of threat, for the rest of the run.",
            ),
        )
        for width, figure, caption, tip in facts:
            place = row.take(width)
            ui.text(figure, (place.x, place.y - 3), 16, face="bold", width=place.w)
            ui.text(caption, (place.x, place.y + 19), 12, theme.dim, width=place.w)
            ui.tip(place, tip)
