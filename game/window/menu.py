"""The main menu."""

from functools import partial

from pygame import FRect

from game.campaign.saves import last_played, latest_unfinished_run
from game.drawing.hexes.emblem import draw_emblem
from game.folders import home
from game.records.library import latest_unfinished, recorded
from game.rules import RULE_SETS
from game.school.logbook import Logbook
from game.window.app import App, Screen
from game.window.campaign.index import Campaigns
from game.window.classroom.classes import Classes
from game.window.controls import Action, Controls, Row, Style
from game.window.hangar.screen import Hangar
from game.window.school.index import School, ask_a_newcomers_name
from game.window.screens.dialogs import ABOUT, Help, Picker, SettingsDialog
from game.window.screens.library import Library
from game.window.workshop.importer import Importer
from game.window.workshop.setup import SetUp
from game.window.workshop.skirmish import SkirmishBuilder

SEASONED = 10  # battles, after which the first lesson is no longer offered


def _modes() -> dict[str, str]:
    """The first rule set of each kind of battle, by the kind's title."""
    modes: dict[str, str] = {}
    for name, rules in RULE_SETS.items():
        modes.setdefault(rules.title, name)
    return modes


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
        self._newcomer = len(recorded()) < SEASONED and not Logbook(home()).entries

    def _teach(self) -> None:
        self.app.open(Classes(self.app))

    def _school(self, first_lesson: bool = False) -> None:
        self.app.open(school := School(self.app, self._teach))
        if first_lesson:
            school.start(school.desk.lessons[0])
        ask_a_newcomers_name(self.app, school.desk)

    def _set_up(self, rules: str, hosting: bool = False) -> None:
        self.app.open(SetUp(self.app, rules, hosting=hosting))

    def _host(self) -> None:
        app = self.app
        options: list[tuple[str, str, Action]] = [
            (title, "", partial(self._set_up, rules, hosting=True)) for title, rules in _modes().items()
        ]
        options += [
            ("Skirmish", "", partial(self._skirmish, hosting=True)),
            ("A saved battle", "", lambda: app.open(Library(app, hosting=True))),
        ]
        app.open(Picker(app, "Host a table", options))

    def _skirmish(self, hosting: bool = False) -> None:
        """Open the skirmish builder, with the fleets as they were last left."""
        builder = self._builder = self._builder or SkirmishBuilder(self.app)
        self.app.open(builder)
        builder.refresh()
        if hosting:
            builder.seat_guests()

    def _continue(self) -> None:
        if self._unfinished:
            self.app.open_file(self._unfinished)

    def _rows(self) -> list[dict[str, Action]]:
        app = self.app
        rows: list[dict[str, Action]] = []
        if self._unfinished:
            rows.append({"Continue": self._continue})
        if self._newcomer:
            rows.append({"New here? Fly lesson 1": partial(self._school, first_lesson=True)})
        for title, rules in _modes().items():
            rows.append({title: partial(self._set_up, rules)})
        return [
            *rows,
            {"Campaign": lambda: app.open(Campaigns(app))},
            {"Flight school": self._school},
            {"Host a table": self._host, "Teach a class": self._teach},
            {"Skirmish": self._skirmish, "Recorded battles": lambda: app.open(Library(app))},
            {"Hangar": lambda: app.open(Hangar(app)), "Import a ship": lambda: app.open(Importer(app))},
            {
                "Settings": lambda: app.open(SettingsDialog(app)),
                "About": lambda: app.open(Help(app, "About", ABOUT)),
                "Quit": app.quit,
            },
        ]

    def draw(self, ui: Controls) -> None:
        theme = ui.theme
        area = ui.area
        draw_emblem(ui, FRect(area.w * 0.4, 0, area.w * 0.6, area.h))
        left, top = area.w * 0.09, area.centery - 290
        ui.text("Sideslip", (left - 3, top), 64, face="bold")
        ui.text("Starship battles in which nothing stops by itself", (left, top + 88), 16, theme.dim)
        rows = self._rows()
        pitch = min(52, (area.h - top - 144) / len(rows))
        for number, entries in enumerate(rows):
            places = Row(FRect(left, top + 136 + pitch * number, 308, pitch - 8)).share([300] * len(entries), 8)
            style: Style = "plain" if number else "primary"
            for place, (label, action) in zip(places, entries.items(), strict=True):
                ui.button(
                    place,
                    label,
                    action,
                    key="" if number else "Enter",
                    style=style,
                    size=17 if len(entries) == 1 else 14,
                )
