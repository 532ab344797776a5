"""The ways into the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content.catalogue import is_scenario, load_scenario, load_ship, own_folder
from game.content.importing import read_ship, ship_text_in
from game.content.reading import read_text
from game.errors import BadFile
from game.play.battle import Battle
from game.records.format import SUFFIX, Record
from game.records.library import look_at
from game.records.reading import read_record
from game.school.lesson import Lesson, is_lesson
from game.window.app import App, Screen
from game.window.hangar.editor import ConditionEditor
from game.window.hangar.screen import Hangar
from game.window.menu import MainMenu
from game.window.school.lesson import LessonScreen
from game.window.screens.battle import BattleScreen
from game.window.screens.dialogs import confirm_loss
from game.window.screens.replay import Replay
from game.window.workshop.importer import Importer
from game.window.workshop.setup import SetUp
from game.window.workshop.ship import ShipEditor


def _screen_for(path: Path) -> Callable[[App], Screen]:
    """Read a file, and return what makes its screen. A file that is no good is refused here, with no window needed."""
    if path.suffix.lower() == SUFFIX:
        if look_at(path).finished:
            return partial(Replay, record=read_record(path), screen_for=BattleScreen)
        return partial(BattleScreen, battle=Battle.resume(path))
    if path.suffix.lower() != ".toml":
        text = ship_text_in(path)
        if len((reading := read_ship(text)).understood) <= 1:  # any first line passes for a name
            raise BadFile(f"{path}: this is not a record, a .toml file or a ship to import: {reading.trouble}")
        return partial(Importer, text=text)
    if is_lesson(path):
        return partial(LessonScreen, lesson=Lesson(path))
    if is_scenario(path):
        rules = load_scenario(path).rules
        return lambda app: SetUp(app, rules, path)
    if load_ship(path).condition:
        return partial(Hangar if path.parent == own_folder() else ConditionEditor, path=path)
    return partial(ShipEditor, text=read_text(path), path=path)


def _switch_to_file(app: App, path: Path) -> None:
    app.switch_to(_screen_for(path)(app))


def at_menu(size: tuple[int, int] | None = None) -> App:
    app = App(size)
    app.open(MainMenu(app))
    app.confirm = partial(confirm_loss, app)
    app.open_file = partial(_switch_to_file, app)
    return app


def open_menu() -> None:
    at_menu().run()


def open_file(path: Path) -> None:
    """Open the window on a record, a scenario, a ship, a lesson or a ship to import."""
    make_screen = _screen_for(path)
    app = at_menu()
    app.open(make_screen(app))
    app.run()


def open_lesson(lesson: Lesson) -> None:
    app = at_menu()
    app.open(LessonScreen(app, lesson))
    app.run()


def open_replay(record: Record) -> None:
    app = at_menu()
    app.open(Replay(app, record, BattleScreen))
    app.run()


def open_battle(battle: Battle) -> None:
    app = at_menu()
    app.open(BattleScreen(app, battle))
    app.run()
