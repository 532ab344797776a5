"""Run as a program, this builds the screens and presses their buttons in a Python with no pygame or pymunk."""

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


def fight_among_rocks(app):
    """One ship swings past a planet, one strikes a rock, and one is wrecked on the planet."""
    import game
    from game.export import exported
    from game.screens.opening import main_menu
    from tests.helpers import scenario, ship

    terrain = [{"kind": "planet", "position": (0, 0)}, {"kind": "asteroid", "position": (6, -2), "radius": 1}]
    blue = [ship("Swift", (1, 2), velocity=(0, -5)), ship("Blunt", (6, 1), velocity=(0, -3))]
    red = ship("Moth", (-3, 0), velocity=(4, 0))
    battle = game.Battle(scenario(blue, red, terrain=terrain), 1, players=["human", "coast"])
    app.open(main_menu(app))
    app.start(battle)
    while battle.play() is None:
        battle.act(battle.decision.options[0])
    assert battle.board.fleet.velocity_of(0) == (-2, -4)
    assert battle.board.fleet.position_of(1) == (6, 0)

    drawn = []
    for _ in range(40):
        app.frame(0.2)
        for wreck in app.screens[-1].mode.effects.wrecks:
            drawn.append([shard.position for shard in wreck.debris.shards])
    first, later, last = (abs(places[0] - places[len(places) // 2]) for places in drawn[:3])
    assert first < later < last
    report = exported(battle.recorder.path, ".html").decode()
    assert "<svg" in report
    assert "Blunt strikes the asteroid" in report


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
    fight_among_rocks(AtHome(Paper(Room(1280, 720)), Settings()))
    print(*sorted(met))


if __name__ == "__main__":
    sys.modules["pygame"] = sys.modules["pymunk"] = sys.modules["websockets"] = None
    main(*map(int, sys.argv[1:]))
