"""The main menu."""

from functools import partial

from pygame import FRect

from game.campaign.saves import last_played, latest_unfinished_run
from game.drawing.hexes.emblem import draw_emblem
from game.records.library import latest_unfinished, recorded
from game.rules import RULE_SETS
from game.school import logbook
from game.window.app import App, Screen
from game.window.campaign.index import Campaigns
from game.window.controls import Action, Controls
from game.window.hangar.screen import Hangar
from game.window.school.index import School
from game.window.screens.dialogs import ABOUT, Help, SettingsDialog
from game.window.screens.library import Library
from game.window.workshop.importer import Importer
from game.window.workshop.setup import SetUp
from game.window.workshop.skirmish import SkirmishBuilder

SEASONED = 10  # battles, after which the first lesson is no longer offered


class MainMenu(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._builder: SkirmishBuilder | None = None
        self.refresh()

    def refresh(self) -> None:
        played = {path: path.stat().st_mtime for path in filter(None, [latest_unfinished()])}
        if run := latest_unfinished_run():
            played[run] = last_played(run)
        self._unfinished = max(played, key=played.__getitem__, default=None)  # a battle or a run
        self._newcomer = len(recorded()) < SEASONED and not logbook.entries()

    def _first_lesson(self) -> None:
        self.app.open(school := School(self.app))
        school.start(0)

    def _set_up(self, rules: str) -> None:
        self.app.open(SetUp(self.app, rules))

    def _skirmish(self) -> None:
        """Open the skirmish builder, with the fleets as they were last left."""
        builder = self._builder = self._builder or SkirmishBuilder(self.app)
        self.app.open(builder)
        builder.refresh()

    def _continue(self) -> None:
        if self._unfinished:
            self.app.open_file(self._unfinished)

    def _entries(self) -> dict[str, Action]:
        app = self.app
        entries: dict[str, Action] = {}
        if self._unfinished:
            entries["Continue"] = self._continue
        if self._newcomer:
            entries["New here? Fly lesson 1"] = self._first_lesson
        for name, rules in RULE_SETS.items():
            entries.setdefault(rules.title, partial(self._set_up, name))
        return entries | {
            "Campaign": lambda: app.open(Campaigns(app)),
            "Skirmish": self._skirmish,
            "Hangar": lambda: app.open(Hangar(app)),
            "Import a ship": lambda: app.open(Importer(app)),
            "Flight school": lambda: app.open(School(app)),
            "Recorded battles": lambda: app.open(Library(app)),
            "Settings": lambda: app.open(SettingsDialog(app)),
            "About": lambda: app.open(Help(app, "About", ABOUT)),
            "Quit": app.quit,
        }

    def draw(self, ui: Controls) -> None:
        theme = ui.theme
        area = ui.area
        draw_emblem(ui, FRect(area.w * 0.4, 0, area.w * 0.6, area.h))
        left, top = area.w * 0.09, area.centery - 290
        ui.text("Sideslip", (left - 3, top), 64, face="bold")
        ui.text("Starship battles in which nothing stops by itself", (left, top + 88), 16, theme.dim)
        entries = self._entries()
        pitch = min(52, (area.h - top - 144) / len(entries))
        for number, (label, action) in enumerate(entries.items()):
            rect = FRect(left, top + 136 + pitch * number, 280, pitch - 8)
            ui.button(
                rect, label, action, key="" if number else "Enter", style="plain" if number else "primary", size=17
            )
