"""What a tab can do, whichever browser it is in."""

import json
import os
import shutil
import time
from abc import ABC, abstractmethod
from contextlib import ExitStack
from typing import NamedTuple

import pytest

STEPS = 6  # of a drag or a pinch
PATIENCE = 30  # seconds
STATES = ("disabled", "pressed", "expanded", "checked")
FIELDS = ("textbox", "searchbox", "spinbutton", "combobox")
ROLES_WITHOUT_MEANING = ("", "generic", "none", "presentation", "paragraph", "label", "rowgroup")
ROLES_THAT_SAY_THEIR_TEXT = ("button", "link", "heading", "cell", "columnheader", "rowheader", "option", "tab")


def program(*names):
    """The test is skipped without the program, unless the environment says that it must be there."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    if os.environ.get("SIDESLIP_TEST_EVERYTHING"):
        pytest.fail(f"{names[0]} is not installed")
    pytest.skip(f"{names[0]} is not installed")


def until(condition, what="it"):
    """Returns the condition's first true answer."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := condition()):
        assert time.monotonic() < deadline, f"{what} never happened"
        time.sleep(0.02)
    return answer


class ScriptError(Exception):
    """A script given to `Tab.run` threw."""


class Node(NamedTuple):
    """A screen reader says this of one thing. Static text has the role "text"."""

    role: str
    name: str
    states: frozenset = frozenset()


class Branch(NamedTuple):
    """A browser's accessibility tree is made of these. Only that browser understands the handle."""

    role: str
    name: str
    states: list
    handle: object
    children: list


def _flattened(branches, said=""):
    """Text is left out where the name of the button, heading or cell around it has said it already."""
    for branch in branches:
        name = " ".join(branch.name.split())
        if branch.role == "text":
            if name not in said:
                yield Node("text", name), branch.handle
            continue
        if branch.role not in ROLES_WITHOUT_MEANING:
            yield Node(branch.role, name, frozenset(branch.states)), branch.handle
        if branch.role not in FIELDS:
            yield from _flattened(branch.children, name if branch.role in ROLES_THAT_SAY_THEIR_TEXT else said)


def _path(start, end):
    return [
        tuple(round(a + (b - a) * step / STEPS) for a, b in zip(start, end, strict=True)) for step in range(STEPS + 1)
    ]


class Tab(ABC):
    """Points are CSS pixels from the viewport's top left corner. No two tabs share storage, focus or a mouse."""

    def __init__(self):
        self._cleanup = ExitStack()

    def close(self):
        self._cleanup.close()

    def run(self, script, *args):
        """Calls the function whose source is given, awaits it, and returns its result by way of JSON."""
        answer = self._evaluate(f"""(async () => {{
            try {{ return JSON.stringify({{value: await ({script}\n)(...{json.dumps(args)})}}); }}
            catch (error) {{ return JSON.stringify({{error: `${{error}}\\n${{error?.stack}}`}}); }}
        }})()""")
        outcome = json.loads(answer)
        if "error" in outcome:
            raise ScriptError(outcome["error"])
        return outcome.get("value")

    def settle(self):
        """Waits until the page has drawn what it was given."""
        self.run("() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done())))")

    def resize(self, size):
        self._resize(*size)
        until(lambda: self.run("() => [innerWidth, innerHeight]") == list(size), f"a viewport of {size}")
        self.settle()

    def tap(self, point):
        self._touch([point])

    def drag(self, start, end, touch=False):
        if touch:
            self._touch(_path(start, end))
        else:
            self._drag_mouse(_path(start, end))

    def pinch(self, middle, from_distance, to_distance):
        """Two fingers, side by side, go from one distance apart to the other."""
        x, y = middle
        self._touch(*(_path((x + side * from_distance / 2, y), (x + side * to_distance / 2, y)) for side in (-1, 1)))

    def accessibility(self):
        return [node for node, _ in self._nodes()]

    def activate(self, role, name):
        self._activate(self._only((role,), name))
        self.settle()

    def fill(self, name, text):
        """Moves the focus to the field and types over what it holds."""
        self._focus(self._only(FIELDS, name))
        self.press("Control+a")
        self.press("Backspace")
        self.type(text)

    def _nodes(self):
        self.settle()
        return list(_flattened(self._tree()))

    def _only(self, roles, name):
        nodes = self._nodes()
        alike = [(node, handle) for node, handle in nodes if node.role in roles]
        found = [(node, handle) for node, handle in alike if node.name == name]
        if len(found) != 1:
            names = [node.name for node, _ in alike]
            raise LookupError(f"{len(found)} of the role {'/'.join(roles)} are named {name!r}, among {names}")
        node, handle = found[0]
        if "disabled" in node.states:
            raise LookupError(f"The {node.role} {name!r} is disabled")
        return handle

    @property
    @abstractmethod
    def errors(self):
        """These are the uncaught errors and breaches of the Content-Security-Policy since the tab was opened."""

    @abstractmethod
    def goto(self, url): ...

    @abstractmethod
    def reload(self): ...

    @abstractmethod
    def go_on_in_a_new_tab(self):
        """It shares this one's storage. Return the tab that was left, for `go_back_to` or `close_other`."""

    @abstractmethod
    def go_back_to(self, other):
        """Return the tab that was left."""

    @abstractmethod
    def close_other(self, other):
        """It is closed without a question."""

    @abstractmethod
    def click(self, point): ...

    @abstractmethod
    def hover(self, point): ...

    @abstractmethod
    def wheel(self, point, dx, dy, ctrl=False): ...

    @abstractmethod
    def press(self, keys):
        """Keys have the names of `KeyboardEvent.key`, or "Space", and are joined by "+"."""

    @abstractmethod
    def type(self, text): ...

    @abstractmethod
    def screenshot(self, path): ...

    @abstractmethod
    def _evaluate(self, promise): ...

    @abstractmethod
    def _resize(self, width, height): ...

    @abstractmethod
    def _drag_mouse(self, path): ...

    @abstractmethod
    def _touch(self, *paths):
        """Each finger goes down at the start of its path and up at the end."""

    @abstractmethod
    def _tree(self):
        """Returns the branches under the document."""

    @abstractmethod
    def _focus(self, handle): ...

    @abstractmethod
    def _activate(self, handle): ...
