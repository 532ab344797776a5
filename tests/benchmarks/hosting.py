"""A hosted table over loopback: how quick it is, what it costs, and whether orders survive drops and kills."""

import asyncio
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

import game
from game.hosting.places import read_arrangements
from game.hosting.table import HostedTable
from game.hosting.table_venue import TableGuest
from game.platforms.server.browser import Browser
from game.records.reading import read_record
from game.screens.lobby.screen import TableScreen
from tests.benchmarks.speed import percentile
from tests.helpers import scenario_text, ship

ROOM = 1280, 720
BOARD = 895, 562  # as a page of that size has it


class Process:
    """`sideslip host`, with no window."""

    def __init__(self, *arguments):
        command = [sys.executable, "-m", "game", "host", *map(str, arguments), "--no-window", "--json"]
        self.child = subprocess.Popen([*command, "--bind", "127.0.0.1"], stdout=subprocess.PIPE)
        self.told = json.loads(self.child.stdout.readline())
        self.links = self.told["links"]

    def cpu_seconds(self):
        figures = Path(f"/proc/{self.child.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(figures[11]) + int(figures[12])) / os.sysconf("SC_CLK_TCK")

    def most_megabytes(self):
        return int(Path(f"/proc/{self.child.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1000

    def kill(self):
        self.child.kill()
        self.child.wait()


class _Counted(ClientConnection):
    received = 0

    def data_received(self, data):
        self.received += len(data)
        super().data_received(data)


class Page:
    """Does what a browser's would. `delay` is added to each round trip."""

    def __init__(self, link, delay=0.0):
        self.link = link
        self.delay = delay
        self.frames = 0
        self.painted = asyncio.Event()

    async def open(self):
        self.frame = 0
        self.sent = 0
        self.socket = await connect(
            self.link.replace("http", "ws", 1), max_size=None, create_connection=_Counted, proxy=None
        )
        self._reading = asyncio.create_task(self._read())
        await self.answered("size", room=ROOM, boards={"board": BOARD})
        await self.quiet()
        return self

    async def _read(self):
        with suppress(ConnectionClosed):
            async for data in self.socket:
                if data:
                    self.frame = json.loads(data)["number"]
                    self.frames += 1
                    self.painted.set()
                    self._post({"frame": self.frame})

    async def _deliver(self, message):
        await asyncio.sleep(self.delay)
        with suppress(ConnectionClosed):
            await self.socket.send(message)

    def _post(self, message):
        self._delivery = asyncio.create_task(self._deliver(json.dumps(message)))

    async def send(self, kind, **fields):
        self.sent += 1
        self._post({"frame": self.frame, "number": self.sent, "done": {"type": kind} | fields})

    async def answered(self, kind, patience=2, **fields):
        """Send, and return the seconds until the next frame. If none comes, that is the patience."""
        self.painted.clear()
        start = time.perf_counter()
        await self.send(kind, **fields)
        with suppress(TimeoutError):
            await asyncio.wait_for(self.painted.wait(), patience)
        return time.perf_counter() - start

    async def quiet(self, seconds=0.12):
        with suppress(TimeoutError):
            while True:
                self.painted.clear()
                await asyncio.wait_for(self.painted.wait(), seconds + self.delay)


def _file(*sides, **options):
    path = Path(tempfile.mkdtemp(), "table.toml")
    path.write_text(scenario_text(*sides, secret_plotting=True, **options), encoding="utf-8")
    return path


def _lit_hexes(path, side):
    """Where they are on a guest's screen, found from the same screen in this process."""
    table = HostedTable(game.Battle(path, 1, players=["guest"] * 6))
    browser = Browser(lambda app: TableScreen(app, table, TableGuest(table, table.places[side])))
    while browser.frame(1):
        continue
    browser.shown.picture("board", BOARD)
    prompt = browser.screens[0].prompt
    q, r = prompt.board.fleet.marker_of(side)
    return [prompt.camera.point((q + dq, r + dr), 1) for dq, dr in prompt.draft.outlook.rows]


async def _hover(page, points, seconds):
    """Each move is to another lit hex, and is sent as soon as the last one's frame has come: the worst moment."""
    waits = []
    start = time.perf_counter()
    received = page.socket.received
    while time.perf_counter() - start < seconds:
        waits.append(await page.answered("hover", id="board", at=points[len(waits) % len(points)]))
    return waits, (page.socket.received - received) / seconds / 1000


async def _sweep(page, points, seconds):
    """As a mouse does, without waiting. Return the frames a second."""
    frames = page.frames
    for number in range(60 * seconds):
        await page.send("hover", id="board", at=points[number % len(points)])
        await asyncio.sleep(1 / 60)
    return (page.frames - frames) / seconds


async def _speed():
    places = [(0, -9), (9, -9), (9, 0), (0, 9), (-9, 9), (-9, 0)]
    path = _file(*(ship(f"Ship {n}", place, velocity=(1, 0)) for n, place in enumerate(places)))
    points = [_lit_hexes(path, side) for side in range(6)]
    for delay in (0, 0.1):
        host = Process(path, "--seed", 1, "--port", 0)
        pages = [await Page(link, delay=delay).open() for link in list(host.links.values())[:6]]
        outcomes = await asyncio.gather(*(_hover(*each, 10) for each in zip(pages, points, strict=True)))
        waits = [wait for each, _ in outcomes for wait in each]
        rates = await asyncio.gather(*(_sweep(*each, 3) for each in zip(pages, points, strict=True)))
        print(
            f"  six guests, with {1000 * delay:.0f} ms added: median {percentile(waits, 0.5):.0f} ms, "
            f"95% {percentile(waits, 0.95):.0f}; at most {max(rate for _, rate in outcomes):.0f} KB/s; "
            f"at least {min(rates):.0f} frames a second"
        )
        await asyncio.sleep(1)
        before = host.cpu_seconds()
        await asyncio.sleep(10)
        print(f"    then idle: {10 * (host.cpu_seconds() - before):.1f}% of a core; {host.most_megabytes():.0f} MB")
        host.kill()


def speed():
    asyncio.run(_speed())


def _plots(record):
    """Each side's, in order, with those that are held."""
    battle = read_record(record)
    given = [(step.side, step.order) for step in battle.history.steps if step.hidden]
    turn = battle.history.events[-1].turn
    held = [(each.side, each.order) for each in read_arrangements(battle.header.id).held if each.turn == turn]
    this_turn = {side for side, _ in given[2 * (turn - 1) :]}
    plots = given + [each for each in held if each[0] not in this_turn]
    return [[order for whose, order in plots if whose == side] for side in (0, 1)]


def _plot_for(number):
    """No plot is the same as the one before, so one that was given twice would show."""
    return ("port", "starboard")[number % 2]


async def _mishaps(drops, kills):
    dice = random.Random(1)
    host = Process(_file(ship("A", (0, 0), kind="tug"), ship("B", (0, 500), kind="tug"), turn_limit=2000), "--port", 0)
    record = Path(host.told["record"])
    pages = [await Page(link).open() for link in list(host.links.values())[:2]]
    mishaps = dice.sample(["drop"] * drops + ["kill"] * kills, drops + kills)
    lost = unanswered = 0
    for mishap in mishaps:
        counts = [len(each) for each in _plots(record)]
        side = dice.choice([side for side in (0, 1) if counts[side] == min(counts)])
        page = pages[side]
        for name in ("Space", "0", "←→"[counts[side] % 2]):
            await page.send("key", name=name)
            await page.quiet()
        patience = dice.choice([0.0005, 0.002, 0.005, 0.05])
        await page.answered("key", patience, name="Enter")
        answered = page.painted.is_set()
        unanswered += not answered
        if mishap == "drop":
            page.socket.transport.abort()
            await page.open()
        else:
            host.kill()
            host = Process(record)
            for each in pages:
                await each.open()
        lost += answered and len(_plots(record)[side]) != counts[side] + 1
    host.kill()
    plots = _plots(record)
    wrong = sum(order != _plot_for(number) for each in plots for number, order in enumerate(each))
    print(
        f"  {drops} drops and {kills} kills, {unanswered} of them before the order was answered: "
        f"{sum(map(len, plots))} orders stand, {lost} that were answered are lost, and {wrong} are wrong or repeated"
    )
    assert game.Battle.verify(read_record(record))


def mishaps():
    asyncio.run(_mishaps(100, 20))
