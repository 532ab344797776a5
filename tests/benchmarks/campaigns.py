"""How hard the campaigns are, whether any choice is always best, and whether runs end and survive a kill."""

import random
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from game.campaign import market, port, steward, voyage
from game.campaign.reading import built_in_campaigns, load_campaign
from game.campaign.run import Stage
from game.campaign.saves import SavedRun
from game.fleet.encounter import TRADE_GOODS

campaign = cache(load_campaign)


def _report(name, runs, player, difficulty="normal"):
    with ProcessPoolExecutor() as pool:
        start = time.perf_counter()
        report = steward.report(list(steward.simulate(campaign(name), runs, player, difficulty, 10_000, pool)))
    ships = ", ".join(f"{each['name']} {each['won'] / each['runs']:.0%}" for each in report["ships"])
    print(
        f"  {name}, {difficulty}, {player}: {report['won'] / runs:.0%} of {runs} won ({ships}); "
        f"median {report['median_battles']} battles; {time.perf_counter() - start:.0f} s",
        flush=True,
    )


def levels():
    for name in built_in_campaigns():
        for player, runs in (("cadet", 150), ("captain", 300), ("admiral", 60)):
            _report(name, runs, player)
        _report(name, 150, "captain", "easy")
        _report(name, 30, "captain", "hard")


def random_runs():
    for name in built_in_campaigns():
        _report(name, 1000, "random")


def _won_with(name, refit, seed):
    """The run begins with the refit, and with its price less in hand than a purse that could buy any."""
    run = voyage.set_out(campaign(name), seed, seed % 3)
    run.credits = max(each.price for each in run.campaign.refits)
    port.accept(run, port.refit_deal(run, refit))
    return steward.play_run(run, "captain").stage is Stage.WON


def choices(runs=90):
    for name in built_in_campaigns():
        print(f"  {name}, with each first refit: {', '.join(each.name for each in campaign(name).ships)}")
        with ProcessPoolExecutor() as pool:
            for number, refit in enumerate(campaign(name).refits):
                won = list(pool.map(partial(_won_with, name, number), range(runs)))
                print(f"    {refit.title}: {', '.join(f'{3 * sum(won[ship::3]) / runs:.0%}' for ship in range(3))}")
    best = Counter()
    for seed in range(1000):
        run = voyage.set_out(campaign("frontier"), seed, seed % 3)
        here, there = run.here.market, run.systems[run.here.ahead[0]].market
        gains = {
            goods: market.most_to_buy(run, here, goods)
            * (market.selling_price(run, there, goods) - market.asking_price(run, here, goods))
            for goods in TRADE_GOODS
        }
        best[max(gains, key=gains.get) if max(gains.values()) > 0 else "none"] += 1
    print(f"  the best trade over the first jump, in 1,000 maps: {dict(best.most_common())}")


_PLAYER = """
import random, sys
from pathlib import Path
from game.campaign import steward
from game.campaign.saves import SavedRun
saved = SavedRun.open(Path(sys.argv[1]))
while not saved.run.over:
    if saved.run.fight:
        battle = saved.battle()
        battle.seat(["captain"] * len(battle.seats))
        battle.watchers.append(lambda: print(len(saved.run.log), len(battle.history.steps), flush=True))
        battle.play()
        saved.settle(battle)
    else:
        saved.do(lambda run: steward.at_random(run, random))
    print(len(saved.run.log), 0, flush=True)
"""


def kills(count=100):
    """The child says how far it has got. The run must open at least that far on."""
    dice = random.Random(1)
    whole = in_battle = 0
    saved = None
    for seed in range(count):
        if saved is None or saved.run.over:
            saved = SavedRun.start(voyage.set_out(campaign(list(built_in_campaigns())[seed % 2]), seed))
        with subprocess.Popen([sys.executable, "-c", _PLAYER, saved.path], stdout=subprocess.PIPE, text=True) as child:
            first = child.stdout.readline()
            time.sleep(dice.uniform(0, 0.1))
            child.kill()
            *_, last_whole_line, _ = (first + child.stdout.read()).split("\n")
        told = tuple(map(int, last_whole_line.split()))
        saved = SavedRun.open(saved.path)
        steps = len(saved.battle().history.steps) if saved.battle_has_begun else 0
        in_battle += bool(steps)
        if (len(saved.run.log), steps) >= told:
            whole += 1
        else:
            print(f"  {saved.path} had got to {told}, and opens at {len(saved.run.log), steps}")
    print(f"  {whole} of {count} killed runs open with every completed step; {in_battle} were killed in a battle")
