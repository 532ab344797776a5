"""Which screen a file, a battle or a lesson opens on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.campaign.reading import load_campaign
from game.campaign.saves import SavedRun, is_run
from game.captains import GUEST, HUMAN
from game.content.catalogue import is_campaign, is_lesson, is_party, is_scenario, load_scenario, load_ship, own_folder
from game.content.importing.pasting import can_be_joined, edited_text, text_to_import
from game.content.party import load_party
from game.content.reading import read_text
from game.errors import using_file
from game.folders import home
from game.play.arrival import check_arrival
from game.play.battle import Battle
from game.play.progress import load_progress
from game.records.format import Record
from game.records.library import look_at
from game.records.reading import is_record, read_record
from game.school.desks import Desk
from game.school.lesson import Lesson
from game.school.logbook import Logbook
from game.screens.app import App, Screen
from game.screens.battle.screen import BattleScreen
from game.screens.campaign.outset import Outset, run_screen
from game.screens.choosing.setup import SetUp
from game.screens.dialogs import confirm_loss
from game.screens.folder import open_folder
from game.screens.hangar.editor import ConditionEditor
from game.screens.hangar.screen import Hangar
from game.screens.lobby.opening import ask_to_host
from game.screens.menu import MainMenu
from game.screens.puzzles.screen import PuzzleScreen
from game.screens.replay.screen import Replay
from game.screens.school.lesson import LessonScreen
from game.screens.workshop.importer import Importer
from game.screens.workshop.ship import ShipEditor
from game.sharing.folder_file import is_folder_file, unpack


def _is_a_first_duel(battle: Battle) -> bool:
    """The duel, against the computer, for someone who has yet to win a battle."""
    people = [battle.player_names[side] for side in battle.people]
    if people != [HUMAN] or battle.real_dice or battle.scenario.title != load_scenario("duel").title:
        return False
    progress = load_progress()
    return progress is not None and not progress.best


def screen_of_battle(app: App, battle: Battle) -> Screen:
    """Nothing listens for a battle's guests until the player has said so."""
    if GUEST in battle.player_names:
        return ask_to_host(app, battle)
    screen = BattleScreen(app, battle)
    if not app.settings.all_controls and _is_a_first_duel(battle):
        screen.keep_it_simple()
    return screen


def screen_of_lesson(app: App, lesson: Lesson) -> LessonScreen:
    return LessonScreen(app, Desk(app.settings.learner, Logbook(home()), []), lesson)


def _replay_with_notices(app: App, record: Record, notices: list[str]) -> Replay:
    app.notify(" ".join(notices))
    return Replay(app, record)


def screen_to_import(app: App, text: str) -> Importer:
    """Characters join any that are being imported, and are offered to the ship that the hangar has open."""
    ship = None
    for screen in app.screens:
        if isinstance(screen, Hangar):
            ship = screen.ships.path
        elif isinstance(screen, Importer) and can_be_joined(screen.text, text):
            text = edited_text(screen.text, f"{screen.text}\n{text}")
            ship = screen.signing_on.place
    return Importer(app, text, ship, lambda path: app.open(Hangar(app, path)))


def screen_for(path: Path) -> Callable[[App], Screen]:
    """Read a file, and return what makes its screen. A file that is no good is refused here, with no window needed."""
    if is_folder_file(path.name):
        with using_file(path), path.open("rb") as file:
            return partial(open_folder, folder=unpack(file, path))
    if is_record(path):
        if look_at(path).finished:
            record = read_record(path)
            notices = Battle.check(record).notices if check_arrival(record).by_file else []
            return partial(_replay_with_notices, record=record, notices=notices)
        return partial(screen_of_battle, battle=Battle.resume(path))
    if is_run(path):
        return partial(run_screen, saved=SavedRun.open(path))
    if path.suffix.lower() != ".toml":
        return partial(screen_to_import, text=text_to_import(path))
    if is_party(path):
        load_party(path)
        return partial(screen_to_import, text=text_to_import(path))
    if is_campaign(path):
        return partial(Outset, campaign=load_campaign(path))
    if is_lesson(path):
        return partial(screen_of_lesson, lesson=Lesson(path))
    if is_scenario(path):
        load_scenario(path)
        return partial(SetUp, path=path)
    if load_ship(path).condition:
        return partial(Hangar if path.parent == own_folder() else ConditionEditor, path=path)
    return partial(ShipEditor, text=read_text(path), path=path)


def _switch_to_file(app: App, path: Path) -> None:
    app.switch_to(screen_for(path)(app))


def _start(app: App, battle: Battle) -> None:
    """A question about hosting can be cancelled, back to wherever the battle was chosen."""
    screen = screen_of_battle(app, battle)
    if screen.dialog:
        app.open(screen)
    else:
        app.switch_to(screen)


def main_menu(app: App) -> MainMenu:
    """Return the menu, and let the app do all that someone who has the whole game can."""
    app.confirm = partial(confirm_loss, app)
    app.open_file = partial(_switch_to_file, app)
    app.start = partial(_start, app)
    app.open_puzzle = lambda puzzle: app.open(PuzzleScreen(app, puzzle))
    return MainMenu(app)
