"""A host in this process, and scripted guests who reach it over loopback."""

import asyncio
import json
import time

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

import game
from game.hosting.address import LOOPBACK, Address
from game.hosting.class_venue import ClassVenue
from game.hosting.table import HostedTable
from game.hosting.table_venue import TableVenue
from game.hosting.venue import Guest as Admitted
from game.platforms.server.hosting import Hosting
from game.school.classes import SchoolClass
from game.screens.opening import main_menu
from tests.screens.driver import Player

BOARD = 800, 560  # the size that a scripted page gives every board


class Guest(Player):
    """Does what a page would. It finds the buttons by looking at its own screens in the host."""

    def __init__(self, host, key, size=(1280, 720), ticket=""):
        self.host = host
        self.size = size
        self.frames = []
        self.frame = 0
        self.sent = 0
        self.ticket = ticket
        self.closed = None
        self.app = None
        before = set(host.server._lines.values())
        self.socket = host.run(self._connect(f"ws://{LOOPBACK}:{host.server.address.port}/{key}"))
        self._reading = host.server._loop.create_task(self._read())
        self.send("size", room=size, ticket=ticket, boards={"board": BOARD, "deck": BOARD})
        host.until(lambda: self.frames or self.closed)
        self.app = next((line.browser for line in set(host.server._lines.values()) - before), None)
        if self.app:
            self.app.change("animation_speed", 20)
        host.guests.append(self)
        host.settle()

    async def _connect(self, url):
        return await connect(url, max_size=None, proxy=None)

    async def _read(self):
        try:
            while True:
                if data := await self.socket.recv():
                    self.frames.append(data)
                    frame = json.loads(data)
                    self.frame = frame["number"]
                    self.ticket = frame.get("ticket", self.ticket)
                    await self.socket.send(json.dumps({"frame": self.frame}))
                    if self.app and not set(self.app.shown.boards) <= set(self.app.page.size.boards):
                        boards = dict.fromkeys(self.app.shown.boards, BOARD)
                        await self.socket.send(self._message("size", room=self.size, boards=boards))
        except ConnectionClosed as closed:
            self.closed = closed.rcvd or True

    def _message(self, kind, frame=None, **fields):
        self.sent += 1
        done = {"type": kind} | fields
        return json.dumps({"frame": self.frame if frame is None else frame, "number": self.sent, "done": done})

    def send(self, kind, **fields):
        self.host.run(self.socket.send(self._message(kind, **fields)))

    def drop(self):
        """As a network does, with no goodbye."""
        self.socket.transport.abort()
        self.host.until(lambda: not self.app.guest.is_connected)

    def click_node(self, node, **fields):
        self.send("press", id=node.id, **fields)
        self.host.settle()

    def click_at(self, point, board=None, **fields):
        self.send("click", id=board or self.main_board, at=point, **fields)
        self.host.settle()

    def press(self, *keys):
        for key in keys:
            self.send("key", name=key)
            self.host.settle()

    def type(self, text):
        """Put text in the screen's first field, in place of what it holds."""
        self.fill(next(node.id for node in self.nodes if node.role == "field"), text)

    def fill(self, id, text):
        self.send("change", id=id, value=text)
        self.host.settle()


class Host:
    def __init__(self, venue, *first_screen):
        self.venue = venue
        self.hosting = Hosting(venue, Address(LOOPBACK, 0), *first_screen)
        self.server = self.hosting.server
        self.guests = []

    def run(self, work):
        return self.server._loop.run_until_complete(asyncio.wait_for(work, 10))

    def until(self, condition, seconds=10):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            self.server.serve_for(0.002)

    def _is_still(self):
        lines = self.server._lines.values()
        return not self.hosting.update(0) and all(
            line.browser.next_frame_at == float("inf") and not line.browser.frames_in_flight for line in lines
        )

    def settle(self):
        """Until every guest's screen is at rest, and has been sent."""
        for _ in range(2):
            self.server.stir()
            self.server.serve_for(0.003)
            self.until(self._is_still)

    def close(self):
        self.hosting.close()


class TableHost(Host):
    def __init__(self, battle, players=None, seed=1):
        if not isinstance(battle, game.Battle):
            battle = game.Battle(battle, seed, players=players or ["guest", "guest"])
        self.table = HostedTable(battle)
        super().__init__(TableVenue(self.table))

    @property
    def battle(self):
        return self.table.battle

    @property
    def orders(self):
        return [step.order for step in self.battle.history.steps if step.side is not None]

    def key(self, name):
        return self.venue.keys()[name]

    def join(self, name, **details):
        return Guest(self, self.key(name), **details)


class Home:
    """A venue that lets anyone in, as its one guest."""

    def __init__(self):
        self.guest = Admitted()

    def opens_to(self, key):
        return True

    knows = opens_to

    def admit(self, key, ticket, peer):
        return self.guest

    def close(self):
        self.guest.dismiss("The test is over.")

    def _do_nothing(self, *arguments):
        pass

    claim = open_at = dismiss_the_unwelcome = update = _do_nothing


class HomeHost(Host):
    """Its one page has the whole game, so that every screen can be tried in a browser."""

    def __init__(self, make_screen=None):
        super().__init__(Home(), lambda app, guest: main_menu(app))
        app = self.hosting._browser_of(self.venue.guest)
        app.at_home = True
        if make_screen:
            app.open(make_screen(app))


class ClassHost(Host):
    def __init__(self, title="9B"):
        super().__init__(ClassVenue(SchoolClass.called(title)))
        self.classroom = self.venue.classroom
        self.register = self.venue.school_class.register

    def teacher(self):
        return Guest(self, self.register.teachers_key)

    def stranger(self, ticket=""):
        return Guest(self, "", ticket=ticket)

    def pupil(self, name, pin=""):
        guest = self.stranger()
        guest.fill("Class code", self.register.code.lower())
        guest.fill("Your name", name)
        guest.press("Enter")
        if pin:
            guest.fill("Your PIN", pin)
            guest.press("Enter")
        if "Start flying" in guest.buttons:
            guest.click("Start flying")
        return guest
