"""Run as a program, this builds the screens and presses their buttons in a Python that cannot import pygame."""

import importlib
import pkgutil
import random
import sys
from collections import deque


class Paper:
    """A platform that draws each board, and shows nothing."""

    def __init__(self, room):
        self._room = room
        self.inputs = deque()

    def room(self, text_size):
        return self._room

    def has_input(self):
        return bool(self.inputs)

    def take_input(self):
        return [self.inputs.popleft()]

    def show(self, shown):
        for id in shown.boards:
            shown.picture(id, (400, 300))

    def play(self, sound):
        pass


def main(presses, seed):
    import game.screens
    from game.play.settings import Settings
    from game.screens.app import App
    from game.screens.opening import main_menu
    from game.ui.input import Press
    from game.ui.room import Room
    from tests.screens.places import PLACES, SLOW_OR_FINAL

    class AtHome(App):
        at_home = True

    for module in pkgutil.walk_packages(game.screens.__path__, "game.screens."):
        importlib.import_module(module.name)
    dice = random.Random(seed)
    met = set()
    for go_there in PLACES.values():
        app = AtHome(Paper(Room(*dice.choice([(1280, 720), (390, 844)]))), Settings())
        app.open(main_menu(app))
        go_there(app, dice)
        for _ in range(presses):
            app.frame(0.01)
            met.add(type(app.screens[-1]).__name__)
            buttons = [id for id, node in app.shown.nodes.items() if node.role == "button" and id not in SLOW_OR_FINAL]
            app.platform.inputs.append(Press(dice.choice(buttons)))
        app.quit()
    print(*sorted(met))


if __name__ == "__main__":
    sys.modules["pygame"] = sys.modules["websockets"] = None
    main(*map(int, sys.argv[1:]))
