"""The main menu."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from game.campaign.saves import last_played, latest_unfinished_run
from game.captains import PEOPLE
from game.drawing.hexes.emblem import draw_emblem
from game.drawing.rect import Rect
from game.folders import home
from game.play.battle import Battle
from game.records.library import latest_unfinished
from game.school.logbook import Logbook
from game.screens.app import App
from game.screens.campaign.index import Campaigns
from game.screens.choosing.setup import SetUp
from game.screens.classroom.classes import Classes
from game.screens.controls import Action, Controls, DrawnScreen, Row, Style
from game.screens.dialogs import ABOUT, Help, Option, Picker, SettingsDialog
from game.screens.hangar.screen import Hangar
from game.screens.replay.library import Library
from game.screens.school.index import School, ask_a_newcomers_name
from game.screens.workshop.importer import Importer
from game.screens.workshop.skirmish import SkirmishBuilder

DOOR = 168  # the width of each main button
WIDTH = 560
PITCH = 74
SHOWPIECE = "ambush"


class Door(NamedTuple):
    """A main button, with a line about it and some smaller buttons beside it."""

    label: str
    go: Action
    about: str
    beside: Mapping[str, Action] = {}


class MainMenu(DrawnScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._builder: SkirmishBuilder | None = None
        self.refresh()

    def refresh(self) -> None:
        played = {path: path.stat().st_mtime for path in filter(None, [latest_unfinished(PEOPLE)])}
        if run := latest_unfinished_run():
            played[run] = last_played(run)
        self._unfinished = max(played, key=played.__getitem__, default=None)  # a battle or a run
        self._has_flown = bool(Logbook(home()).entries)

    def _teach(self) -> None:
        self.app.open(Classes(self.app))

    def _school(self, first_lesson: bool = False) -> None:
        self.app.open(school := School(self.app, self._teach))
        if first_lesson:
            school.start(school.desk.lessons[0])
        ask_a_newcomers_name(self.app, school.desk)

    def _set_up(self, hosting: bool = False) -> None:
        self.app.open(SetUp(self.app, "vector", hosting=hosting))

    def _host(self) -> None:
        app = self.app
        options = [
            Option("A scenario", "", partial(self._set_up, hosting=True)),
            Option("Skirmish", "", partial(self._skirmish, hosting=True)),
            Option("A saved battle", "", lambda: app.open(Library(app, hosting=True))),
        ]
        app.open(Picker(app, "Host a table", options))

    def _skirmish(self, hosting: bool = False) -> None:
        """Open the skirmish builder, with the fleets as they were last left."""
        builder = self._builder = self._builder or SkirmishBuilder(self.app)
        self.app.open(builder)
        builder.refresh()
        if hosting:
            builder.seat_guests()

    def _watch_the_computer(self) -> None:
        self.app.start(Battle(SHOWPIECE, players=["captain", "captain"]))

    def _doors(self) -> list[Door]:
        app = self.app
        ways_to_fight: dict[str, Action] = {
            "Skirmish": self._skirmish,
            "Host a table": self._host,
            "Hangar": lambda: app.open(Hangar(app)),
            "Import a ship": lambda: app.open(Importer(app)),
        }
        lesson = {} if self._has_flown else {"Fly lesson 1": partial(self._school, first_lesson=True)}
        doors = [
            Door("Fight", self._set_up, "A duel or a scenario, against the computer or friends", ways_to_fight),
            Door("Campaign", lambda: app.open(Campaigns(app)), "One ship and its crew, across a star map"),
            Door(
                "Learn",
                self._school,
                "Flight school: how things move in space",
                lesson | {"Teach a class": self._teach},
            ),
            Door(
                "Watch",
                lambda: app.open(Library(app)),
                "Every battle that you have played, to replay or export",
                {"Watch the computer fight": self._watch_the_computer},
            ),
        ]
        if self._unfinished:
            doors.insert(0, Door("Continue", partial(app.open_file, self._unfinished), "Where you left off"))
        return doors

    def draw(self, ui: Controls) -> None:
        app = self.app
        area = ui.area
        draw_emblem(ui, Rect(area.w * 0.5, 0, area.w * 0.5, area.h))
        doors = self._doors()
        left = area.w * 0.07
        top = area.centery - (PITCH * len(doors) + 180) / 2
        ui.text("Sideslip", (left - 3, top), 64, face="bold")
        ui.text("Starship battles in which nothing stops by itself", (left, top + 88), 16, ui.theme.dim)
        for number, door in enumerate(doors):
            self._draw_door(ui, Rect(left, top + 136 + PITCH * number, WIDTH, PITCH - 16), door, first=not number)
        last = Row(Rect(left, top + 140 + PITCH * len(doors), WIDTH, 30))
        ui.button(last.take(80), "Settings", lambda: app.open(SettingsDialog(app)), size=13)
        ui.button(last.take(80), "About", lambda: app.open(Help(app, "About", ABOUT)), size=13)
        ui.button(last.take(80), "Quit", app.ask_to_quit, size=13)

    def _draw_door(self, ui: Controls, rect: Rect, door: Door, first: bool) -> None:
        row = Row(rect)
        style: Style = "primary" if first else "plain"
        ui.button(row.take(DOOR, 16), door.label, door.go, key="Enter" if first else "", style=style, size=21)
        ui.text(door.about, (row.rest.x, rect.y + (13 if door.beside else rect.h / 2)), 14, anchor="midleft")
        small = Row(Rect(row.rest.x, rect.bottom - 27, row.rest.w, 26))
        for label, action in door.beside.items():
            ui.button(small.take(ui.measure(label, 12)[0] + 18, 4), label, action, size=12)
