"""What a player does with the game's page, whether it is a guest's or the site's."""

import base64
import os
import time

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
_CORNER = """(id) => {
  const canvas = document.querySelector(`canvas[data-id="${id}"]`);
  canvas.scrollIntoView({ block: "nearest" });
  const { x, y } = canvas.getBoundingClientRect();
  return [x, y];
}"""
_CATCH_DOWNLOADS = """() => {
  window.downloads = {};
  window.download = (name, content) => { downloads[name] = content; };
}"""
_TAKE_A_DOWNLOAD = """async () => {
  const [name, content] = Object.entries(downloads)[0] ?? [];
  if (!name) return null;
  delete downloads[name];
  const reader = new FileReader();
  await new Promise((done) => { reader.onload = done; reader.readAsDataURL(content); });
  return [name, reader.result.split(",")[1]];
}"""


class PageUser:
    """It presses by touch if the tab has that, or else by mouse."""

    def __init__(self, tab, touch):
        self.tab = tab
        self.touch = touch
        self._last_press = None, 0

    def settle(self):
        raise NotImplementedError

    def resize(self, size):
        self.tab.resize(size)
        self.settle()

    def catch_downloads(self):
        self.tab.run(_CATCH_DOWNLOADS)

    def downloaded(self, seconds=90):
        """Return the name and content of the next file that the page hands to the browser."""
        deadline = time.monotonic() + seconds
        while not (found := self.tab.run(_TAKE_A_DOWNLOAD)):
            assert time.monotonic() < deadline and "was not made" not in self.words, self.words
            time.sleep(0.1)
        self.settle()
        return found[0], base64.b64decode(found[1])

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
