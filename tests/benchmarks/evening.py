"""How long Even it up takes, in the window, from its button to its answer."""

import random
import time
from statistics import median

from game.fleet.points import ratings
from game.fleet.skirmish import CREWS
from game.platforms.desktop.app import FRAME_SECONDS, IDLE_SECONDS
from game.rules import RULE_SETS
from tests.screens.driver import Driver


def _run_frames(ui, while_so):
    """At the window's own pace."""
    while while_so():
        began = time.perf_counter()
        pause = FRAME_SECONDS if ui.app.frame(FRAME_SECONDS) else IDLE_SECONDS
        time.sleep(max(0, began + pause - time.perf_counter()))


def _choose_fleets(builder, dice, ships):
    """Each side has ships of up to two classes, and the two have none in common."""
    classes = dice.sample(ratings(builder.skirmish.rules).flying, 4)
    for side, own in enumerate((classes[:2], classes[2:])):
        while len(builder.skirmish.forces[side].ships) > ships:
            builder.remove_ship(side, 0)
        while len(builder.skirmish.forces[side].ships) < ships:
            builder.add_ship(side)
        for number in range(ships):
            builder.choose_class(side, number, dice.choice(own))
        builder.choose_crew(side, dice.choice(CREWS))


def waits(rule_sets=RULE_SETS, count=5):
    ui = Driver()
    ui.click("Skirmish")
    builder = ui.screen.builder
    _run_frames(ui, lambda: not ui.screen.preview.estimate.odds.outcomes)  # by when the worker has started
    for rules in rule_sets:
        builder.choose_rules(rules)
        for ships in (4, 12):
            dice = random.Random(f"{rules} {ships}")
            seconds = []
            copies = 0
            for _ in range(count):
                _choose_fleets(builder, dice, ships // 2)
                began = time.perf_counter()
                builder.even_up()
                _run_frames(ui, lambda: builder.evening)
                seconds.append(time.perf_counter() - began)
                blue, red = builder.skirmish.forces
                copies += blue.in_order() == red.in_order()
            times = f"median {median(seconds):.1f} s, longest {max(seconds):.1f} s"
            print(f"  {rules}, {ships} ships: {times}; {copies} of {count} ended in a copy", flush=True)
    ui.close()
