"""A host that runs in a thread, and the people who visit it in real browsers."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.hosting.guests import ClassHost, HomeHost, TableHost
from tests.pages.browsers import until

_FIND = """(name) => {
  const controls = [...document.querySelectorAll(".layers > :last-child :is(button, input, textarea)")];
  const found = controls.find((each) => each.dataset.id === name) ?? controls.find((each) => each.textContent === name);
  if (!found) return controls.map((each) => each.dataset.id).join(", ");
  found.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = found.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
_BUTTONS = """() => [...document.querySelectorAll(".layers > :last-child button:not([aria-disabled])")]
  .map((each) => each.dataset.id)"""
_SIZES = """() => [
  [document.body.clientWidth, document.body.clientHeight],
  Object.fromEntries([...document.querySelectorAll("canvas.board")]
    .map((each) => [each.dataset.id, [each.clientWidth, each.clientHeight]])),
]"""
_CORNER = """(id) => {
  const canvas = document.querySelector(`canvas[data-id="${id}"]`);
  canvas.scrollIntoView({ block: "nearest" });
  const { x, y } = canvas.getBoundingClientRect();
  return [x, y];
}"""


class Serving:
    """Only its own thread touches the host. `ask` runs a function there."""

    def __init__(self, make_host):
        self._thread = ThreadPoolExecutor(1)
        self._stopped = threading.Event()
        self.host = self.ask(make_host)
        self._thread.submit(self._serve)

    def _serve(self):
        if not self._stopped.is_set():
            self.host.server.serve_for(0.004)
            self._thread.submit(self._serve)

    def ask(self, question):
        return self._thread.submit(question).result(30)

    @contextmanager
    def paused(self):
        """The host does nothing meanwhile."""
        resumed = threading.Event()
        self._thread.submit(resumed.wait, 30)
        try:
            yield
        finally:
            resumed.set()

    def until(self, condition, seconds=20):
        deadline = time.monotonic() + seconds
        while not (answer := self.ask(condition)):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.005)
        return answer

    def close(self):
        self._stopped.set()
        self.ask(self.host.close)
        self._thread.shutdown()


class Visitor:
    """A tab, and the screens that the host runs for it. It presses by touch if the tab has that, or else by mouse."""

    def __init__(self, tab, serving, url, touch):
        self.tab = tab
        self.serving = serving
        self.touch = touch
        self._last_press = None, 0
        self.visit(lambda: tab.goto(url))

    def visit(self, go):
        """Do something after which the page connects."""
        lines = self.serving.host.server._lines
        before = self.ask(lambda: set(lines.values()))
        go()
        self.app = self.serving.until(lambda: next(iter(set(lines.values()) - before), None)).browser
        self.ask(lambda: self.app.change("animation_speed", 20))
        self.settle()

    def reload(self):
        self.visit(self.tab.reload)

    def ask(self, question):
        """Run a function in the host's thread."""
        return self.serving.ask(question)

    @property
    def screen(self):
        return self.app.screens[-1]

    def _is_at_rest(self):
        app = self.app
        room, boards = self.tab.run(_SIZES)

        def agrees():
            size = app.page.size
            is_known = [*size.room] == room and {id: [*each] for id, each in size.boards.items()} == boards
            return is_known and app.next_frame_at == float("inf") and not (app.frames_in_flight or app.has_input)

        return self.ask(lambda: not self.serving.host.hosting.update(0) and agrees())

    def settle(self):
        """Wait until the host has heard the page's input, and the page shows all that came of it."""
        for _ in range(2):
            self.tab.settle()
            self.ask(self.serving.host.server.stir)
            until(self._is_at_rest)
        assert not self.tab.errors

    def resize(self, size):
        self.tab.resize(size)
        self.settle()

    @property
    def buttons(self):
        return self.tab.run(_BUTTONS)

    @property
    def words(self):
        return self.tab.run("() => document.querySelector('main').innerText")

    def press_at(self, point):
        """Two presses in one place are kept far enough apart not to be a double-click."""
        place, then = self._last_press
        if place and abs(place[0] - point[0]) + abs(place[1] - point[1]) < 16:
            time.sleep(max(0, then + 0.42 - time.monotonic()))
        (self.tab.tap if self.touch else self.tab.click)(tuple(point))
        self._last_press = point, time.monotonic()
        self.settle()

    def point_of(self, name):
        """Find a control by its id or label, and scroll it into sight."""
        point = self.tab.run(_FIND, name)
        assert not isinstance(point, str), f"no '{name}' among {point}"
        return point

    def press(self, *names):
        for name in names:
            self.press_at(self.point_of(name))

    def on_the_page(self, point, board="board"):
        left, top = self.tab.run(_CORNER, board)
        return left + point[0], top + point[1]

    def press_board(self, point, board="board"):
        self.press_at(self.on_the_page(point, board))

    def press_spot(self, name, board="board"):
        spots = self.ask(lambda: [spot for spot in self.app.shown.easels[board].spots if spot.name == name])
        self.press_board(spots[-1].rect.center, board)

    def keys(self, *keys):
        for key in keys:
            self.tab.press(key)
            self.settle()

    def type(self, text):
        self.tab.type(text)
        self.settle()

    def fill(self, id, text):
        """Type over what a field holds, and Tab on."""
        self.press(id)
        self.tab.press("Control+a")
        self.tab.type(text)
        self.keys("Tab")

    def screenshot(self, name):
        """It is taken only if SIDESLIP_SCREENSHOTS names a folder."""
        if folder := os.environ.get("SIDESLIP_SCREENSHOTS"):
            self.tab.screenshot(f"{folder}/{name}.png")


class Visits:
    """Starts hosts, and opens their links in one browser."""

    def __init__(self, browser):
        self.browser = browser
        self.serving = None
        self._tabs = []

    def _host(self, make_host):
        self.close()
        self.serving = Serving(make_host)
        return self.serving.host

    def host_table(self, battle, players=None, seed=1):
        return self._host(lambda: TableHost(battle, players, seed))

    def host_class(self):
        return self._host(ClassHost)

    def at_home(self, make_screen=None, **options):
        """Open the whole game at its menu, or at a screen above that."""
        self._host(lambda: HomeHost(make_screen))
        return self.open("", **options)

    def ask(self, question):
        return self.serving.ask(question)

    def open(self, key, size=(390, 844), touch=True, **options):
        """`key` ends the link: `host.key("Blue")` at a table, and "" or the teacher's key for a class."""
        self._tabs.append(self.browser.new_tab(size=size, touch=touch, **options))
        url = f"http://127.0.0.1:{self.serving.host.server.address.port}/{key}"
        return Visitor(self._tabs[-1], self.serving, url, touch)

    def close(self):
        while self._tabs:
            self._tabs.pop().close()
        if self.serving:
            self.serving.close()
            self.serving = None
