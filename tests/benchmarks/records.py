"""Opening, seeking and surviving a kill."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import game
from game.records.reading import read_record
from game.rules import RULE_SETS
from game.screens.replay.screen import Replay
from tests.benchmarks.speed import crowd, percentile
from tests.benchmarks.waits import fleets
from tests.screens.driver import Driver


def seeking():
    battle = game.Battle(crowd(20, 500, spread=10), 1, players=["captain"] * 2)
    path = battle.record().path
    battle.play()
    del battle
    window, dice, times = Driver((1920, 1080)), random.Random(1), []
    start = time.perf_counter()
    window.app.open(viewer := Replay(window.app, read_record(path)))
    window.app.frame(0)
    print(f"  500 turns, 20 ships, {path.stat().st_size / 1e6:.0f} MB: opens in {time.perf_counter() - start:.2f} s")
    for _ in range(500):
        start = time.perf_counter()
        viewer.seek(dice.randrange(len(viewer.history.events)))
        assert viewer.playback.board.ships
        times.append(time.perf_counter() - start)
    print(f"  a seek: median {percentile(times, 0.5):.1f} ms, worst {percentile(times, 1):.1f}")
    window.close()


def sizes():
    for rules in RULE_SETS:
        figures = []
        for ships in (48, 480):
            battle = game.Battle(fleets(rules, ships, turns=4), 1, players=["captain"] * 2)
            path = battle.record().path
            battle.play()
            figures.append(f"{ships} ships {path.stat().st_size / ships / 1000:.1f} kB")
        print(f"  {rules}, for each ship over 4 turns: {', '.join(figures)}", flush=True)


def kills():
    """The child says how many steps it has completed. The record must hold them all."""
    script = (
        "import game, sys\n"
        "battle = game.Battle(sys.argv[1], int(sys.argv[2]), players=['captain'] * 2)\n"
        "battle.record(sys.argv[3])\n"
        "battle.watchers.append(lambda: print(len(battle.history.steps), flush=True))\n"
        "battle.play()\n"
    )
    dice, whole, midway = random.Random(1), 0, 0
    for seed in range(100):
        path = Path(tempfile.mkdtemp(), "killed.battle")
        command = [sys.executable, "-c", script, ("fleet-action", "band-fleet")[seed % 2], str(seed), str(path)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
            first = child.stdout.readline()
            time.sleep(dice.uniform(0, 0.1))
            child.kill()
            completed = int((first + child.stdout.read()).split()[-1])
        battle = game.Battle.resume(path)
        midway += battle.result is None
        whole += (
            len(battle.history.steps) >= completed and bool(battle.play()) and game.Battle.verify(read_record(path))
        )
    print(f"  {whole} of 100 killed battles resume with every completed order; {midway} were killed midway")
