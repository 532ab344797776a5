"""The main menu."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.campaign.saves import last_played, latest_unfinished_run
from game.captains import PEOPLE
from game.drawing.hexes.emblem import draw_emblem
from game.errors import Refusal
from game.folders import home
from game.play.battle import Battle
from game.puzzles.catalogue import puzzle_of, today
from game.puzzles.solved import load_solved
from game.records.library import latest_unfinished
from game.school.lesson import built_in_lessons
from game.school.logbook import Logbook
from game.screens.app import App, Screen
from game.screens.campaign.index import Campaigns
from game.screens.choosing.setup import SetUp
from game.screens.choosing.skirmish import SkirmishBuilder
from game.screens.classroom.classes import Classes
from game.screens.dialogs import ABOUT, Help, Option, Picker, SettingsDialog, topics_of
from game.screens.first_readings import first_readings
from game.screens.folder import FilesDialog
from game.screens.hangar.screen import Hangar
from game.screens.puzzles.index import PuzzleList, open_from_the_list
from game.screens.replay.library import Library
from game.screens.school.index import School, ask_a_newcomers_name
from game.screens.workshop.importer import Importer
from game.ui.easel import Easel
from game.ui.nodes import Action, Node
from game.ui.room import Room
from game.ui.widgets import board, button, column, heading, row, scroller, spacer, text
from game.words import plural

WIDTH = 580
SHOWPIECE = "ambush"


class Door(NamedTuple):
    """A main button, with a line about it and some smaller buttons beside it."""

    label: str
    go: Action
    about: str
    beside: Mapping[str, Action] = {}


class MainMenu(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._builder: SkirmishBuilder | None = None
        self._unread = first_readings()
        self.refresh()

    def read_ahead(self) -> bool:
        return next(self._unread, None) is not None

    def refresh(self) -> None:
        played = {path: path.stat().st_mtime for path in filter(None, [latest_unfinished(PEOPLE)])}
        if run := latest_unfinished_run():
            played[run] = last_played(run)
        self._unfinished = max(played, key=played.__getitem__, default=None)  # a battle or a run
        self._has_flown = bool(Logbook(home()).entries)
        self._streak = load_solved()[0].streak(today())

    def _teach(self) -> None:
        self.app.open(Classes(self.app))

    def open_school(self, lesson: Path | None = None) -> None:
        """It goes straight on to a lesson, if it is given the file of one that is listed."""
        self.app.open(school := School(self.app, self._teach))
        if lesson:
            school.start(next(each for each in school.desk.lessons if each.path == lesson))
        ask_a_newcomers_name(self.app, school.desk)

    def _set_up(self, hosting: bool = False) -> None:
        self.app.open(SetUp(self.app, hosting=hosting))

    def _host(self) -> None:
        app = self.app
        if app.site:
            raise Refusal("Hosting needs the desktop game. Here, friends can share this screen or play by file.")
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
        first = next(iter(built_in_lessons().values()))
        lesson = {} if self._has_flown else {"Fly lesson 1": partial(self.open_school, first)}
        streak = f". Your streak is {plural(self._streak, 'day')}" if self._streak else ", with no dice"
        doors = [
            Door("Fight", self._set_up, "A duel or a scenario, against the computer or friends", ways_to_fight),
            Door("Campaign", lambda: app.open(Campaigns(app)), "One ship and its crew, across a star map"),
            Door(
                "Learn",
                self.open_school,
                "Flight school: how things move in space",
                lesson | {"Teach a class": self._teach},
            ),
            Door(
                "Puzzles",
                lambda: app.open(PuzzleList(app)),
                f"Find the plot that cannot fail{streak}",
                {"Today's puzzle": lambda: open_from_the_list(app, puzzle_of(today()))},
            ),
            Door(
                "Watch",
                lambda: app.open(Library(app)),
                "Replay or export your battles. A campaign's are in its ship's log",
                {"Watch the computer fight": self._watch_the_computer},
            ),
        ]
        if self._unfinished:
            doors.insert(0, Door("Continue", partial(app.open_file, self._unfinished), "Where you left off"))
        return doors

    def view(self, room: Room) -> Node:
        app = self.app
        first, *others = self._doors()
        lines = column(
            heading("Sideslip", size=64 if room.wide else 36),
            text("Starship battles in which nothing stops by itself", "dim", size=16),
            column(_door(first, is_first=True), map(_door, others), gap=22),
            row(
                button("Your files", "Your files", lambda: app.open(FilesDialog(app))),
                button("Settings", "Settings", lambda: app.open(SettingsDialog(app))),
                button("Help", "Help", lambda: app.open(Help(app, "Help", topics_of("menu", room))), key="F1"),
                button("About", "About", lambda: app.open(Help(app, "About", ABOUT))),
                None if app.site else button("Quit", "Quit", app.ask_to_quit),
                wrap=True,
            ),
            gap=16,
            widest=WIDTH,
        )
        menu = scroller("page", "The main menu", spacer(), lines, spacer(), gap=0, pad=12, grow=1)
        if not room.wide:
            return column(menu, fill="ground")
        picture = board("Emblem", "Two ships turn and burn round each other", _draw_emblem, grow=0.8)
        return row(menu, picture, gap=0, align="stretch", fill="ground")


def _door(door: Door, is_first: bool = False) -> Node:
    main = button(
        door.label,
        door.label,
        door.go,
        key="Enter" if is_first else "",
        kind="primary" if is_first else "large",
        grow=1,
        width=150,
        height=52,
    )
    beside = row([button(label, label, action) for label, action in door.beside.items()], gap=4, wrap=True)
    about = column(text(door.about), beside if door.beside else None, gap=4, grow=100, width=260)
    return row(main, about, gap=10, wrap=True)


def _draw_emblem(easel: Easel) -> None:
    draw_emblem(easel, easel.area)
