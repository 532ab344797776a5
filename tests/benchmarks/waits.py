"""How long each feature keeps a player waiting, at the usual size and at ten times that."""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pygame
import tomlkit

import game
from game.content.catalogue import built_in_classes, own_folder
from game.fleet.skirmish import Force, Skirmish
from game.folders import home
from game.platforms.desktop.app import prepare_to_draw
from game.rules import RULE_SETS
from tests.benchmarks.speed import percentile
from tests.helpers import scenario, ship
from tests.screens.driver import Driver

SIZES = (12, 120)  # ships


def fleets(rules, ships, turns=12):
    """A scenario file of two random fleets, in the player's folder."""
    dice, names = random.Random(ships), [name for name, design in built_in_classes(rules).items() if design.armed]
    data = Skirmish(rules, [Force(dice.choices(names, k=ships // 2)) for _ in "ab"], title=f"{ships} ships").data()
    own_folder().mkdir(parents=True, exist_ok=True)
    path = own_folder() / f"{rules}-{ships}.toml"
    path.write_text(tomlkit.dumps(data | {"turn_limit": turns} | ({"boundary": 200} if rules == "vector" else {})))
    return path


def _command(*words):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "game", *map(str, words)], check=True, capture_output=True)
    return f"{time.perf_counter() - start:.2f}"


def commands():
    out = Path(tempfile.mkdtemp())
    print(f"  seconds: help {_command('--help')}, list {_command('list')}, crew {_command('crew', 'navy')}")
    for rules in RULE_SETS:
        for ships in SIZES:
            path, record = fleets(rules, ships), out / f"{rules}-{ships}.battle"
            times = {
                "check": _command("check", path),
                "run": _command("run", path, "--seed", 1, "--record", record),
                "check record": _command("check", record),
                "print": _command("print", path, record.with_suffix(".pdf")),
                **{
                    kind: _command("export", record, record.with_suffix(f".{kind}"))
                    for kind in ("csv", "png", "html", "gif")
                },
            }
            print(f"  {rules}, {ships} ships:", ", ".join(f"{name} {each}" for name, each in times.items()), flush=True)


def decisions():
    for rules in RULE_SETS:
        for ships in SIZES:
            figures = []
            for player in ("cadet", "captain", "admiral"):
                battle, times = game.Battle(fleets(rules, ships, turns=5), 1, players=[player] * 2), []
                while battle.decision:
                    start = time.perf_counter()
                    battle.act(battle.computer_order())
                    times.append(time.perf_counter() - start)
                figures.append(f"{player} {percentile(times, 0.95):.1f}/{percentile(times, 1):.0f}")
            print(f"  {rules}, {ships} ships, ms an order (95%/worst):", ", ".join(figures), flush=True)
    for count in (6, 60):
        people = [{"name": "Hand", "count": count // 2, "weapon": "rifle", "armour": "mesh"}] * 2
        boarders = [each | {"name": "Boarder", "side": "Blue", "room": "hold"} for each in people]
        crowded = scenario(ship("A", (0, 20)), ship("B", (0, 0), people=people + boarders))
        battle, times = game.Battle(crowded, 1, players=["captain"] * 2), []
        while battle.decision:
            start, aboard = time.perf_counter(), battle.decision.kind == "aboard"
            battle.act(battle.computer_order())
            times += [time.perf_counter() - start] * aboard
        print(f"  a fight aboard, {count} a side: worst {percentile(times, 1):.0f} ms")


def _click(window, name):
    """The milliseconds of work from a click to its frame. The window has read ahead, as it does between clicks."""
    while window.app.read_ahead():
        pass
    point = window.pixel_of(node) if (node := window.node(name)) else window.pixel(window.spot(name).rect.center)
    start = time.process_time()
    window.post(pygame.MOUSEBUTTONDOWN, pos=point, button=1)
    window.post(pygame.MOUSEBUTTONUP, pos=point, button=1)
    window.app.frame(0)
    taken = time.process_time() - start
    window.settle()
    return f"{name} {1000 * taken:.0f}"


def tour(label, *names):
    window = Driver((1920, 1080))
    print(f"  {label}, ms:", ", ".join(_click(window, name) for name in names), flush=True)
    window.close()


def clicks():
    prepare_to_draw()
    shutil.rmtree(home(), ignore_errors=True)
    tour("menus", "Fight", "All: fleets", "Back", "Learn", "Cancel", "Back", "Campaign", "Back", "Hangar", "Back")
    tour("the builder", "Skirmish", "Surprise me", "Rules: Cepheus", "Add a side", "Undo", "Edit")
    edits = "More Arrives on turn", "Undo", "Add a ship", "Undo"
    editing = "Edit", *edits, "Make a ship from this class", "Save", "Close", "Save"
    for rules in RULE_SETS:
        for ships in SIZES:
            card = f"own: {fleets(rules, ships).name}"
            way_in = "Fight", card, "Referee's options"
            tour(f"{rules}, {ships} ships", *way_in, *editing, "Close", "Start", "Hint", "Commit")
            shutil.rmtree(own_folder())
    battle = game.Battle("fleet-action", 1, players=["captain"] * 2)
    path = battle.record().path
    battle.play()
    for count in (30, 300):
        for number in range(count):
            shutil.copy(path, path.with_stem(f"copy {number}"))
        tour(f"{count} records", "Watch", "Back")


def memory():
    script = (
        "import game, resource\n"
        "from tests.benchmarks.speed import crowd\n"
        "from tests.screens.driver import Driver\n"
        "battle = game.Battle(crowd(200, 100), 1, players=['captain'] * 2)\n"
        "window = Driver((1920, 1080), battle, settle=False)\n"
        "while battle.decision: window.app.frame(5)\n"
        "print(f'  200 ships for {battle.board.turn} turns, in the window:',"
        " resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, 'MB')\n"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
