"""Batches, frames and start-up."""

import os
import random
import statistics
import subprocess
import sys
import time
import timeit
from functools import partial

import pygame
from msgspec.structs import replace

import game
from game.content.catalogue import built_in_scenarios, duel_of, load_scenario
from game.platforms.desktop.app import prepare_to_draw
from game.rules import RULE_SETS
from game.school.lesson import built_in_lessons
from game.screens.stage.vector.plotting import Plotting
from tests.helpers import scenario, ship
from tests.screens.driver import Driver

KINDS = ("fighter", "scout", "corsair", "patrol-cruiser", "destroyer")


def crowd(ships, turns, spread=25, **options):
    """Two scattered fleets whose guns cannot sink each other, so that the battle runs its full length."""
    dice, classes = random.Random(ships), game.Battle("duel").scenario.classes
    tough = {
        kind: {"title": kind, "silhouette": classes[kind].silhouette, "hits": [900_000, 1_000_000]}
        | {key: getattr(classes[kind], key) for key in ("acceleration", "manoeuvre", "sideslip")}
        | {"guns": [{"name": "Turret", "mount": "turret", "damage": 20, "penetration": 50, "ranges": [4, 8, 16]}]}
        for kind in KINDS
    }

    def fleet(way):
        places = [(way * dice.randint(0, spread), dice.randint(-spread, spread)) for _ in range(ships // 2)]
        return [ship(f"Ship {n}", place, kind=dice.choice(KINDS)) for n, place in enumerate(places)]

    return scenario(fleet(-1), fleet(1), classes=tough, turn_limit=turns, **options)


def percentile(samples, share):
    return 1000 * sorted(samples)[int(share * (len(samples) - 1))]


def batches():
    for name, battles in (
        ("duel", 1000),
        ("fleet-action", 100),
        *((duel_of(rules), 100) for rules in list(RULE_SETS)[1:]),
    ):
        start = time.process_time()
        ship_turns = game.simulate(name, battles, seed=5000).report()["ship_turns"]
        print(f"  {name}: {ship_turns / (time.process_time() - start):,.0f} ship-turns/s")


def forks():
    for name in ("duel", "fleet-action", *(duel_of(rules) for rules in list(RULE_SETS)[1:])):
        battle = game.Battle(name, 1, players=["captain"] * 2)
        while battle.board.turn < 3:
            battle.act(battle.computer_order())
        fork = timeit.timeit(partial(battle.fork, 1), number=2000) / 2000
        view = timeit.timeit(partial(battle.view, 0), number=2000) / 2000
        print(f"  {name}: a fork {fork * 1e6:.0f} µs, a view {view * 1e6:.0f} µs")


def _timed_frames(window, each_frame, count=300):
    times = []
    for number in range(count):
        each_frame(number)
        start = time.perf_counter()
        window.app.frame(1 / 60)
        times.append(time.perf_counter() - start)
    median, most, worst = (percentile(times, share) for share in (0.5, 0.95, 1))
    return f"median {median:.1f} ms, 95% within {most:.1f}, worst {worst:.1f}"


def _hovering(window):
    """On the map the pointer goes from one lit hex to the next, and comes to each for the first time."""
    prompt = window.screen.prompt
    pixels = [(500 + n * 7 % 500, 250 + n * 3 % 400) for n in range(300)]
    if isinstance(prompt, Plotting):
        window.click("Frame")
        q, r = prompt.board.fleet.marker_of(prompt.index)
        pixels = [window.pixel(prompt.camera.point((q + dq, r + dr), 1)) for dq, dr in prompt.draft.outlook.rows]
    return _timed_frames(window, lambda n: window.post(pygame.MOUSEMOTION, pos=pixels[n]), len(pixels))


def frames():
    prepare_to_draw()
    for label, setting, turn in (
        ("12 ships", "fleet-action", 3),
        ("200 ships", crowd(200, 50), 11),
        ("12 band ships", "band-fleet", 3),
    ):
        battle = game.Battle(setting, 1, players=["captain"] * 2)
        while battle.board.turn < turn or battle.decision.side or battle.decision.kind == "fire":
            battle.act(battle.computer_order())
        battle.seat(["human", "captain"])
        battle.record()
        window = Driver((1920, 1080), battle)
        window.post(pygame.MOUSEBUTTONDOWN, pos=(700, 400), button=1)
        panning = _timed_frames(
            window, lambda n, window=window: window.post(pygame.MOUSEMOTION, pos=(700 + n % 90 * 2, 400 + n % 50))
        )
        window.post(pygame.MOUSEBUTTONUP, pos=(700, 400), button=1)
        hovering = _hovering(window)
        lines = sum(bool(event.text) for event in battle.history.events)
        battle.seat(["captain"] * 2)
        window.screen.prompt = None
        print(f"  {label}, {lines:,} log lines\n    panning: {panning}\n    hovering: {hovering}")
        print(f"    captains playing: {_timed_frames(window, lambda n: None, 600)}")
        window.close()


def launch():
    script = (
        "import game.cli, game.platforms.desktop.app as d; d.Desktop.run = lambda app: app.frame(0); game.cli.main([])"
    )
    times = []
    for _ in range(5):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", script], check=True)
        times.append(time.perf_counter() - start)
    print(f"  to the menu's first frame and exit: {statistics.median(times):.2f} s")
    window = Driver((1920, 1080), game.Battle("fleet-action", 1, players=["human", "captain"]))
    pygame.time.set_timer(pygame.QUIT, 5000, 1)
    start = os.times()
    window.app.run()
    end = os.times()
    print(
        f"  idle: {(end.user + end.system - start.user - start.system) / (end.elapsed - start.elapsed):.1%} of a core"
    )


def _giants():
    """The largest Cepheus ships, whose every order is slow."""
    duel = load_scenario("band-duel")
    sides = [replace(side, ships=[replace(side.ships[0], ship_class="dreadnought")]) for side in duel.sides]
    return replace(duel, sides=sides, turn_limit=4)


def admiral():
    names = ("duel", "fleet-action", "ambush", "missile-duel", "race", "orbit", "convoy")
    bands = [name for name in built_in_scenarios() if load_scenario(name).rules != "vector"]
    for name, setting in {**{name: name for name in (*names, *bands)}, "dreadnoughts": _giants()}.items():
        battle = game.Battle(setting, 0)
        battle.seat(["admiral"] * len(battle.board.sides))
        times = []
        while battle.decision:
            start = time.perf_counter()
            order = battle.computer_order()
            times.append(time.perf_counter() - start)
            battle.act(order)
        print(f"  {name}: 95% within {percentile(times, 0.95):.0f} ms, worst {percentile(times, 1):.0f}")


def hints():
    dice, times = random.Random(1), []
    for name in list(built_in_lessons()) * 10:
        lesson = game.Lesson(name)
        attempt = lesson.begin()
        while attempt.decision and attempt.board.turn <= 4:
            start = time.perf_counter()
            lesson.hint(attempt)
            times.append(time.perf_counter() - start)
            attempt.act(dice.choice(attempt.decision.options))
            attempt.play()
    print(f"  a lesson's hint, along random plots: worst {percentile(times, 1):.0f} ms")
