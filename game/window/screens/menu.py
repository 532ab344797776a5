"""The main menu."""

from functools import partial

from pygame import FRect

from game.drawing.hexes.emblem import draw_emblem
from game.play.battle import Battle
from game.records.library import latest_unfinished, recorded
from game.rules import RULE_SETS, of_the_same_mode
from game.school import logbook
from game.window.app import App, Screen
from game.window.controls import Action, Controls
from game.window.school.index import School
from game.window.screens.battle import BattleScreen
from game.window.screens.dialogs import ABOUT, Help, SettingsDialog
from game.window.screens.library import Library
from game.window.screens.setup import SetUp
from game.window.workshop.importer import Importer
from game.window.workshop.skirmish import SkirmishBuilder

SEASONED = 10  # battles, after which the first lesson is no longer offered


class MainMenu(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._builder: SkirmishBuilder | None = None
        self.refresh()

    def refresh(self) -> None:
        self._unfinished = latest_unfinished()
        self._newcomer = len(recorded()) < SEASONED and not logbook.entries()

    def _first_lesson(self) -> None:
        self.app.open(school := School(self.app))
        school.start(0)

    def _set_up(self, rules: str) -> None:
        self.app.open(SetUp(self.app, rules))

    def _skirmish(self) -> None:
        """The fleets stay as they were left."""
        builder = self._builder = self._builder or SkirmishBuilder(self.app)
        self.app.open(builder)
        builder.refresh()

    def _continue(self) -> None:
        if self._unfinished:
            self.app.open(BattleScreen(self.app, Battle.resume(self._unfinished)))

    def draw(self, ui: Controls) -> None:
        app = self.app
        theme = ui.theme
        area = ui.area
        draw_emblem(ui, FRect(area.w * 0.4, 0, area.w * 0.6, area.h))
        left, top = area.w * 0.09, area.centery - 290
        ui.text("Sideslip", (left - 3, top), 64, face="bold")
        ui.text("Starship battles in which nothing stops by itself", (left, top + 88), 16, theme.dim)
        entries: dict[str, Action] = {"Continue": self._continue} if self._unfinished else {}
        entries |= {"New here? Fly lesson 1": self._first_lesson} if self._newcomer else {}
        firsts = {name: rules for name, rules in RULE_SETS.items() if name == of_the_same_mode(name)[0]}
        entries |= {
            **{rules.title: partial(self._set_up, name) for name, rules in firsts.items()},
            "Skirmish": self._skirmish,
            "Import a ship": lambda: app.open(Importer(app)),
            "Flight school": lambda: app.open(School(app)),
            "Recorded battles": lambda: app.open(Library(app)),
            "Settings": lambda: app.open(SettingsDialog(app)),
            "About": lambda: app.open(Help(app, "About", ABOUT)),
            "Quit": app.quit,
        }
        for number, (label, action) in enumerate(entries.items()):
            pitch = min(52, (area.h - top - 144) / len(entries))
            rect = FRect(left, top + 136 + pitch * number, 280, pitch - 8)
            ui.button(
                rect, label, action, key="" if number else "Enter", style="plain" if number else "primary", size=17
            )
