"""What comes to the site from outside: files that are dropped or picked, and links."""

import io
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from game.captains import HUMAN
from game.content.catalogue import built_in_scenarios, find, load_scenario
from game.errors import Refusal, suggest
from game.play.battle import Battle
from game.play.branching import branch
from game.puzzles.catalogue import puzzle_called, puzzle_of, today
from game.puzzles.puzzle import Puzzle
from game.records.format import Record
from game.records.reading import read_record
from game.school.lesson import built_in_lessons
from game.screens.app import App, Screen
from game.screens.choosing.setup import usual_opponent
from game.screens.folder import open_folder
from game.screens.menu import MainMenu
from game.screens.opening import screen_for, screen_to_import
from game.screens.puzzles.index import open_from_the_list
from game.screens.replay.screen import Replay
from game.sharing.folder_file import is_folder_file, unpack
from game.sharing.links import Files, Fought, Learn, Play, Solve, read_link
from game.sharing.records import content_of
from game.sharing.refighting import fight_again
from game.sharing.taking_in import take_in


def open_files(app: App, files: dict[str, bytes]) -> None:
    """Keep the files in the player's folder, and open the chief one. Their names are not trusted."""
    if not any(map(is_folder_file, files)):
        app.unless_unsaved(partial(_take_in_and_open, app, files))
    elif len(files) > 1:
        raise Refusal("A folder's file is opened by itself, without any other file.")
    else:
        folder = unpack(io.BytesIO(*files.values()), "The zip file")
        app.unless_unsaved(lambda: app.open(open_folder(app, folder)))


def _take_in_and_open(
    app: App, files: Mapping[str, bytes], screen_for: Callable[[Path], Callable[[App], Screen]] = screen_for
) -> None:
    taken = take_in(files)
    try:
        screen = screen_for(taken.paths[0])(app) if taken.paths else screen_to_import(app, taken.text)
    except Refusal:
        taken.batch.undo()
        raise
    app.switch_to(screen)


def open_link(app: App, fragment: str) -> None:
    """`fragment` is what follows the # of the site's address. An empty one opens nothing."""
    if not fragment:
        return
    match read_link(fragment):
        case Play(name):
            action = partial(_play, app, _built_in(name, built_in_scenarios(), "battle"))
        case Learn(name):
            action = partial(_learn, app, _built_in(name, built_in_lessons(), "lesson"))
        case Solve(id):
            action = partial(_solve, app, puzzle_called(id) if id else puzzle_of(today()))
        case Files(texts):
            action = partial(_take_in_and_open, app, {f"{stem}.toml": text.encode() for stem, text in texts.items()})
        case Fought() as fought:
            action = partial(_try if fought.to_try else _watch, app, fight_again(fought))
    app.unless_unsaved(action)


def _built_in(name: str, known: Mapping[str, Path], what: str) -> Path:
    if path := find(name, known):
        return path
    raise Refusal(f"The link names {name[:60]!r}, and there is no such {what}. {suggest(name[:60], known)}")


def _play(app: App, path: Path) -> None:
    scenario = load_scenario(path)
    opponents = [usual_opponent(scenario) for _ in scenario.sides[1:]]
    app.start(Battle(scenario, players=[HUMAN, *opponents]))


def _learn(app: App, path: Path) -> None:
    app.go_home()
    menu = app.screens[0]
    assert isinstance(menu, MainMenu)
    menu.open_school(path)


def _solve(app: App, puzzle: Puzzle) -> None:
    app.go_home()
    open_from_the_list(app, puzzle)


def _try(app: App, record: Record) -> None:
    app.start(branch(record, len(record.history.steps), record.seating.players))


def _replay_of(path: Path) -> Callable[[App], Screen]:
    """Even a battle that is unfinished is watched, and not played on."""
    return partial(Replay, record=read_record(path))


def _watch(app: App, record: Record) -> None:
    _take_in_and_open(app, {record.path.name: content_of(record)}, _replay_of)
