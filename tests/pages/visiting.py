"""A host that runs in a thread, and the people who visit it in real browsers."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.hosting.guests import ClassHost, HomeHost, TableHost
from tests.pages.browsers import until
from tests.pages.using import PageUser

_SIZES = """() => [
  [document.body.clientWidth, document.body.clientHeight],
  Object.fromEntries([...document.querySelectorAll("canvas.board")]
    .map((each) => [each.dataset.id, [each.clientWidth, each.clientHeight]])),
]"""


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


class Visitor(PageUser):
    """A tab, and the screens that the host runs for it."""

    def __init__(self, tab, serving, url, touch):
        super().__init__(tab, touch)
        self.serving = serving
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

    def press_spot(self, name, board="board"):
        spots = self.ask(lambda: [spot for spot in self.app.shown.easels[board].spots if spot.name == name])
        self.press_board(spots[-1].rect.center, board)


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
