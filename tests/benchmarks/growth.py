"""Campaigns, the Hangar and hosted tables, at a usual size and at ten times that. Times are of one core."""

import os
import random
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from msgspec.structs import replace

import game
from game.campaign import steward, voyage
from game.campaign.reading import load_campaign
from game.campaign.run import Stage
from game.campaign.saves import SavedRun
from game.content.catalogue import built_in_classes
from game.export import exported
from game.fleet.hangar import ShipDraft, new_ship
from game.fleet.vessel import Vessel
from game.jobs.processes import fresh_processes
from game.people.character import Character
from game.platforms.desktop.app import prepare_to_draw
from tests.benchmarks.speed import crowd
from tests.benchmarks.waits import tour
from tests.hosting.guests import TableHost

FIRST_PLOTS = 5


def _in_folder(folder, work, *details):
    os.environ["SIDESLIP_HOME"] = folder
    prepare_to_draw()
    work(*details)
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) // 1000


def _case(title, *parts):
    """Each part is a function and its arguments. It has a new process, and all share a new player's folder."""
    print(f"  {title}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        for part in parts:
            with ProcessPoolExecutor(1, fresh_processes()) as process:
                megabytes = process.submit(_in_folder, folder, *part).result()
    print(f"    at most {megabytes} MB", flush=True)


def _hands(count):
    return [Character(name=f"Hand {number}") for number in range(count)]


def _fly(jumps, hands):
    """The enemies stay weak, so that the run reaches its last port."""
    campaign = replace(load_campaign("frontier"), jumps=(jumps, jumps), threat=(1, 1), patience=1000, credits=10**7)
    saved = SavedRun.start(voyage.set_out(campaign, 1, difficulty="easy"))
    run = saved.run
    run.ship.set_people([*run.ship.condition.people, *_hands(hands)])
    choices = steward.Steward(run, random.Random(1))
    start = time.process_time()
    while not (run.stage is Stage.PORT and run.here.jump == jumps - 1):
        if run.fight:
            battle = saved.battle()
            battle.seat(["captain"] * len(battle.seats))
            battle.play()
            saved.settle(battle)
        else:
            saved.do(lambda run: steward.take_a_step(run, "captain", choices))
    each = (time.process_time() - start) / (jumps - 1)
    start = time.process_time()
    exported(saved.path, ".html")
    print(
        f"    {each:.2f} s a jump, with its battles; a file of {saved.path.stat().st_size // 1000} kB; "
        f"its log as a web page in {time.process_time() - start:.2f} s"
    )


def campaigns():
    clicks = "Campaign", "Open run 1", "Shipyard", "Dockside", "Market", "Star map", "Ship's log", "Close", "Jump"
    for jumps, hands in ((3, 0), (30, 0), (3, 45)):
        _case(f"{jumps} jumps, {5 + hands} people", (_fly, jumps, hands), (tour, "  the last port", *clicks))


def _build(ships):
    for number in range(ships):
        rules = ("vector", "cepheus")[number % 2]
        kinds = [name for name, design in built_in_classes(rules).items() if design.armed]
        draft = ShipDraft(new_ship(rules, kinds[number // 2 % 5], f"Ship {number:03}"))
        draft.edit(Vessel.set_people, _hands(5))
        draft.save()


def hangar():
    editing = "Edit ship and crew", "Close"
    fighting = "Next battle", "Back"
    clicks = "Hangar", "Ship Ship 002", "Repair and heal", *editing, *fighting, "Retire", "Cancel", "Back"
    for ships in (20, 200):
        _case(f"{ships} ships", (_build, ships), (tour, "  clicks", *clicks, "Fight", "Back", "Skirmish"))


def _commit(players):
    """Return the milliseconds until every screen is at rest again, with all the frames that are drawn meanwhile."""
    player = next(each for each in players if "Commit" in each.buttons)
    start = time.process_time()
    player.press("Enter")
    return 1000 * (time.process_time() - start)


def _play_a_turn(ships, watchers, secret):
    """The first plots and the last are committed on the guests' screens, and those between straight at the table."""
    host = TableHost(game.Battle(crowd(ships, 5, secret_plotting=secret), 1, players=["guest"] * 2))
    table = host.table
    players = [host.join(name) for name in list(host.venue.keys())[:2]]
    for _ in range(watchers):
        host.join("watch")
    first = statistics.median(_commit(players) for _ in range(FIRST_PLOTS))
    between = ships - FIRST_PLOTS - 1
    start = time.process_time()
    for _ in range(between):
        place = table.awaited()[0]
        table.give(place, "coast", table.view_for(table.wanted_of(place)[0]), delegated=False, giver=None)
    each = 1000 * (time.process_time() - start) / between
    host.settle()
    last = _commit(players)
    print(f"    ms: a commit {first:.0f}, and the table's own part {each:.0f}; the last, with the move, {last:.0f}")
    assert host.battle.board.phase != "movement" or host.battle.board.turn == 2
    host.close()


def guests():
    for ships, watchers, secret in ((12, 1, False), (12, 28, False), (120, 1, False), (12, 1, True), (120, 1, True)):
        title = f"{ships} ships, {2 + watchers} guests, {'secret' if secret else 'open'} plots"
        _case(title, (_play_a_turn, ships, watchers, secret))
