"""The ways into the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.campaign.campaign import Campaign
from game.campaign.run import Difficulty
from game.campaign.saves import SavedRun
from game.hosting.address import Address
from game.hosting.venue import Venue
from game.platforms.desktop.app import Desktop
from game.play.battle import Battle
from game.puzzles.puzzle import Puzzle
from game.records.format import Record
from game.school.lesson import Lesson
from game.screens.app import App, Screen
from game.screens.campaign.outset import Outset, run_screen
from game.screens.opening import main_menu, screen_for, screen_of_battle, screen_of_lesson
from game.screens.puzzles.index import open_from_the_list
from game.screens.replay.screen import Replay
from game.screens.saving import ask_where_to_save
from game.screens.school.index import ask_a_newcomers_name
from game.screens.venues import open_hosts_screens

if TYPE_CHECKING:
    from game.platforms.server.hosting import Hosting


def _take_charge(app: Desktop, hosting: "Hosting") -> None:
    app.hosting = hosting
    open_hosts_screens(app, hosting.venue, hosting.close)


def _host(app: Desktop, venue: Venue, address: Address) -> None:
    from game.platforms.server.hosting import Hosting  # websockets is slow to import

    _take_charge(app, Hosting(venue, address))


def at_menu(size: tuple[int, int] | None = None) -> Desktop:
    app = Desktop(size)
    app.hand_out = partial(ask_where_to_save, app)
    app.host = partial(_host, app)
    app.open(main_menu(app))
    return app


def open_menu() -> None:
    at_menu().run()


def _open_on(make_screen: Callable[[App], Screen]) -> None:
    app = at_menu()
    app.open(make_screen(app))
    app.run()


def open_file(path: Path) -> None:
    """Open the window on a record, a scenario, a ship, a lesson, a campaign, a run or a ship to import."""
    _open_on(screen_for(path))


def open_lesson(lesson: Lesson) -> None:
    app = at_menu()
    app.open(screen := screen_of_lesson(app, lesson))
    ask_a_newcomers_name(app, screen.desk)
    app.run()


def open_puzzle(puzzle: Puzzle) -> None:
    app = at_menu()
    open_from_the_list(app, puzzle)
    app.run()


def open_replay(record: Record) -> None:
    _open_on(partial(Replay, record=record))


def open_battle(battle: Battle) -> None:
    _open_on(partial(screen_of_battle, battle=battle))


def open_campaign(campaign: Campaign, seed: int, difficulty: Difficulty) -> None:
    _open_on(partial(Outset, campaign=campaign, seed=seed, difficulty=difficulty))


def open_run(saved: SavedRun) -> None:
    _open_on(partial(run_screen, saved=saved))


def open_host(hosting: "Hosting", announce: Callable[[], None]) -> None:
    """`announce` is called once the window is known to open."""
    app = at_menu()
    _take_charge(app, hosting)
    announce()
    app.run()
