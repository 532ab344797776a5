"""The ways into the window."""

from game.battle import Battle
from game.window.app import App
from game.window.screens.battle import BattleScreen
from game.window.screens.menu import MainMenu


def at_menu(size: tuple[int, int] | None = None) -> App:
    app = App(size)
    app.open(MainMenu(app))
    return app


def open_menu() -> None:
    at_menu().run()


def open_battle(battle: Battle) -> None:
    app = at_menu()
    app.open(BattleScreen(app, battle))
    app.run()
