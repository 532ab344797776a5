"""The ways into the window."""

from functools import partial
from pathlib import Path

from game.content.catalogue import is_scenario, load_scenario
from game.content.reading import read_text
from game.play.battle import Battle
from game.records.format import SUFFIX, Record
from game.records.library import look_at
from game.records.reading import read_record
from game.school.lesson import Lesson, is_lesson
from game.window.app import App
from game.window.school.lesson import LessonScreen
from game.window.screens.battle import BattleScreen
from game.window.screens.menu import MainMenu
from game.window.screens.replay import Replay
from game.window.screens.setup import SetUp
from game.window.workshop.ship import ShipEditor


def _open_dropped(app: App, path: Path) -> None:
    if path.suffix.lower() != SUFFIX and is_lesson(path):
        app.switch_to(LessonScreen(app, Lesson(path)))
    elif path.suffix.lower() != SUFFIX:
        app.switch_to(
            SetUp(app, load_scenario(path).rules, path) if is_scenario(path) else ShipEditor(app, read_text(path), path)
        )
    elif look_at(path).finished:
        app.switch_to(Replay(app, read_record(path)))
    else:
        app.switch_to(BattleScreen(app, Battle.resume(path)))


def at_menu(size: tuple[int, int] | None = None) -> App:
    app = App(size)
    app.open(MainMenu(app))
    app.on_drop = partial(_open_dropped, app)
    return app


def open_menu() -> None:
    at_menu().run()


def open_lesson(lesson: Lesson) -> None:
    app = at_menu()
    app.open(LessonScreen(app, lesson))
    app.run()


def open_replay(record: Record) -> None:
    app = at_menu()
    app.open(Replay(app, record))
    app.run()


def open_battle(battle: Battle) -> None:
    app = at_menu()
    app.open(BattleScreen(app, battle))
    app.run()
