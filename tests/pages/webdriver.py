"""Firefox and WebKit both take their input as WebDriver's actions."""

import re
import tempfile
from abc import abstractmethod
from pathlib import Path

from selenium.webdriver import Keys

from tests.pages.tabs import Tab

DOWN = {"type": "pointerDown", "button": 0}
UP = {"type": "pointerUp", "button": 0}
PAUSE = {"type": "pause"}


def _key(name):
    if len(name) == 1:
        return name
    if name == "Enter":
        return Keys.RETURN  # Keys.ENTER is on the number pad
    return getattr(Keys, re.sub("(?<=[a-z])(?=[A-Z])", "_", name).upper())


def _keyboard(*actions):
    return {"type": "key", "id": "keyboard", "actions": actions}


def _chord(*keys):
    downs = [{"type": "keyDown", "value": key} for key in keys]
    return downs + [{"type": "keyUp", "value": key} for key in reversed(keys)]


def _pointer(kind, number, *actions):
    return {"type": "pointer", "id": f"{kind} {number}", "parameters": {"pointerType": kind}, "actions": actions}


def _move(point):
    return {"type": "pointerMove", "x": round(point[0]), "y": round(point[1]), "duration": 0}


def _stroke(path):
    return [_move(path[0]), DOWN, *map(_move, path[1:]), UP]


class WebDriverTab(Tab):
    """Each tab is a browser of its own, because its settings, storage and focus belong to the whole browser."""

    def _new_folder(self):
        return Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))

    def _start(self, process):
        self._cleanup.enter_context(process)
        self._cleanup.callback(process.terminate)
        return process

    @abstractmethod
    def _perform(self, *sources): ...

    @abstractmethod
    def _new_window(self): ...

    @abstractmethod
    def _switch_to(self, window): ...

    def go_on_in_a_new_tab(self):
        size = self.run("() => [innerWidth, innerHeight]")
        left = self.go_back_to(self._new_window())
        self.resize(size)
        return left

    def go_back_to(self, other):
        left = self._driver.current_window_handle
        self._switch_to(other)
        return left

    def close_other(self, other):
        here = self.go_back_to(other)
        self._driver.close()
        self._switch_to(here)

    def _evaluate(self, promise):
        return self._driver.execute_async_script(f"{promise}.then(arguments[0])")

    def click(self, point):
        self._drag_mouse([point])

    def hover(self, point):
        self._perform(_pointer("mouse", 0, _move(point)))

    def wheel(self, point, dx, dy, ctrl=False):
        scroll = _move(point) | {"type": "scroll", "deltaX": round(dx), "deltaY": round(dy), "origin": "viewport"}
        sources = [{"type": "wheel", "id": "wheel", "actions": [PAUSE, scroll]}]  # WebKit undoes it on a last pause
        if ctrl:
            down, up = _chord(Keys.CONTROL)
            sources.append(_keyboard(down, PAUSE, up))
        self.hover(point)
        self._perform(*sources)
        self.settle()

    def press(self, keys):
        self._perform(_keyboard(*_chord(*map(_key, re.split(r"(?<=\w)\+", keys)))))

    def type(self, text):
        if text:
            self._perform(_keyboard(*(action for letter in text for action in _chord(letter))))

    def _drag_mouse(self, path):
        self._perform(_pointer("mouse", 0, *_stroke(path)))

    def _touch(self, *paths):
        self._perform(*(_pointer("touch", finger, *_stroke(path)) for finger, path in enumerate(paths)))
        self.settle()
