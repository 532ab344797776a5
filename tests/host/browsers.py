"""Real browsers, and a host that runs beside them in a thread."""

import os
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest


def program(*names):
    """The test is skipped without it, unless the environment says that it must be there."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    if os.environ.get("SIDESLIP_TEST_EVERYTHING"):
        pytest.fail(f"{names[0]} is not installed")
    pytest.skip(f"{names[0]} is not installed")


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


class Tab:
    """A page in Chromium. It finds the buttons by looking at its own screens in the host."""

    def __init__(self, chromium, serving, url, **device):
        self.serving = serving
        self.touch = device.get("has_touch", False)
        self.errors = []
        self.page = chromium.new_context(**{"viewport": {"width": 1280, "height": 720}} | device).new_page()
        self.page.on("pageerror", self.errors.append)
        lines = serving.host.server._lines
        before = serving.ask(lambda: set(lines))
        self.page.goto(url)
        self._key = serving.until(lambda: next(iter(set(lines) - before), None))
        self.app = lines[self._key].guest
        serving.ask(lambda: self.app.change("animation_speed", 20))
        self.settle()

    def settle(self):
        app = self.app
        time.sleep(0.03)
        self.serving.until(lambda: app.ui.spots and app.next_frame_at == float("inf") and not app.frames_in_flight)
        assert not self.errors

    @property
    def buttons(self):
        return self.serving.ask(lambda: [spot.name for spot in self.app.ui.spots if spot.action])

    def on_the_page(self, point):
        return [figure * self.app.size[0] / self.app.ui.area.w for figure in point]

    def click_at(self, point):
        self.app.ui.clock += 1  # so that it is no double-click
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.on_the_page(point))
        self.settle()

    def click(self, *names):
        for name in names:
            self.settle()
            spots = self.serving.ask(lambda name=name: [spot for spot in self.app.ui.spots if spot.name == name])
            assert spots, f"no '{name}' among {self.buttons}"
            self.click_at(spots[-1].rect.center)

    def screenshot(self, name):
        """Kept only if SIDESLIP_SCREENSHOTS names a folder."""
        folder = os.environ.get("SIDESLIP_SCREENSHOTS")
        return self.page.screenshot(path=f"{folder}/{name}.png" if folder else None)
