"""The ways into the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.campaign.campaign import Campaign
from game.campaign.reading import load_campaign
from game.campaign.run import Difficulty
from game.campaign.saves import SavedRun, is_run
from game.captains import GUEST, HUMAN
from game.content.catalogue import is_campaign, is_lesson, is_scenario, load_scenario, load_ship, own_folder
from game.content.importing import read_ship, ship_text_in
from game.content.reading import read_text
from game.errors import BadFile
from game.folders import home
from game.play.arrival import check_arrival
from game.play.battle import Battle
from game.records.format import Record
from game.records.library import look_at
from game.records.reading import is_record, read_record
from game.school.desks import Desk
from game.school.lesson import Lesson
from game.school.logbook import Logbook
from game.window.app import App, Screen
from game.window.campaign.outset import Outset, run_screen
from game.window.desktop import Desktop
from game.window.hangar.editor import ConditionEditor
from game.window.hangar.screen import Hangar
from game.window.hosting.opening import ask_to_host
from game.window.menu import MainMenu
from game.window.progress import load_progress
from game.window.school.index import ask_a_newcomers_name
from game.window.school.lesson import LessonScreen
from game.window.screens.battle import BattleScreen
from game.window.screens.dialogs import confirm_loss
from game.window.screens.replay import Replay
from game.window.screens.saving import ask_where_to_save
from game.window.workshop.importer import Importer
from game.window.workshop.setup import SetUp
from game.window.workshop.ship import ShipEditor


def _is_a_first_duel(battle: Battle) -> bool:
    """The duel, against the computer, for someone who has yet to win a battle."""
    people = [battle.player_names[side] for side in battle.people]
    if people != [HUMAN] or battle.real_dice or battle.scenario.title != load_scenario("duel").title:
        return False
    progress = load_progress()
    return progress is not None and not progress.best


def _screen_of_battle(app: App, battle: Battle) -> Screen:
    """Nothing listens for a battle's guests until the player has said so."""
    if GUEST in battle.player_names:
        return ask_to_host(app, battle)
    screen = BattleScreen(app, battle)
    if not app.settings.all_controls and _is_a_first_duel(battle):
        screen.keep_it_simple()
    return screen


def _screen_of_lesson(app: App, lesson: Lesson) -> LessonScreen:
    return LessonScreen(app, Desk(app.settings.learner, Logbook(home()), []), lesson)


def _replay_with_notices(app: App, record: Record, notices: list[str]) -> Replay:
    app.notify(" ".join(notices))
    return Replay(app, record)


def _screen_for(path: Path) -> Callable[[App], Screen]:
    """Read a file, and return what makes its screen. A file that is no good is refused here, with no window needed."""
    if is_record(path):
        if look_at(path).finished:
            record = read_record(path)
            notices = Battle.check(record).notices if check_arrival(record).by_file else []
            return partial(_replay_with_notices, record=record, notices=notices)
        return partial(_screen_of_battle, battle=Battle.resume(path))
    if is_run(path):
        return partial(run_screen, saved=SavedRun.open(path))
    if path.suffix.lower() != ".toml":
        text = ship_text_in(path)
        if len((reading := read_ship(text)).understood) <= 1:  # any first line passes for a name
            raise BadFile(f"{path}: this is not a record, a .toml file or a ship to import: {reading.trouble}")
        return partial(Importer, text=text)
    if is_campaign(path):
        return partial(Outset, campaign=load_campaign(path))
    if is_lesson(path):
        return partial(_screen_of_lesson, lesson=Lesson(path))
    if is_scenario(path):
        rules = load_scenario(path).rules
        return lambda app: SetUp(app, rules, path)
    if load_ship(path).condition:
        return partial(Hangar if path.parent == own_folder() else ConditionEditor, path=path)
    return partial(ShipEditor, text=read_text(path), path=path)


def _switch_to_file(app: App, path: Path) -> None:
    app.switch_to(_screen_for(path)(app))


def _start(app: App, battle: Battle) -> None:
    """A question about hosting can be cancelled, back to wherever the battle was chosen."""
    screen = _screen_of_battle(app, battle)
    if screen.dialog:
        app.open(screen)
    else:
        app.switch_to(screen)


def at_menu(size: tuple[int, int] | None = None) -> Desktop:
    app = Desktop(size)
    app.open(MainMenu(app))
    app.confirm = partial(confirm_loss, app)
    app.open_file = partial(_switch_to_file, app)
    app.hand_out = partial(ask_where_to_save, app)
    app.start = partial(_start, app)
    return app


def open_menu() -> None:
    at_menu().run()


def _open_on(make_screen: Callable[[App], Screen]) -> None:
    app = at_menu()
    app.open(make_screen(app))
    app.run()


def open_file(path: Path) -> None:
    """Open the window on a record, a scenario, a ship, a lesson, a campaign, a run or a ship to import."""
    _open_on(_screen_for(path))


def open_lesson(lesson: Lesson) -> None:
    app = at_menu()
    app.open(screen := _screen_of_lesson(app, lesson))
    ask_a_newcomers_name(app, screen.desk)
    app.run()


def open_replay(record: Record) -> None:
    _open_on(partial(Replay, record=record))


def open_battle(battle: Battle) -> None:
    _open_on(partial(_screen_of_battle, battle=battle))


def open_campaign(campaign: Campaign, seed: int, difficulty: Difficulty) -> None:
    _open_on(partial(Outset, campaign=campaign, seed=seed, difficulty=difficulty))


def open_run(saved: SavedRun) -> None:
    _open_on(partial(run_screen, saved=saved))


def open_host(make_screen: Callable[[App], Screen], announce: Callable[[], None]) -> None:
    """`announce` is called once the window is known to open."""
    app = at_menu()
    app.open(make_screen(app))
    announce()
    app.run()
