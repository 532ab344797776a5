"""Three real browsers open behind one interface, which is `Tab`."""

from contextlib import ExitStack, contextmanager

from tests.pages import chromium, firefox, webkit
from tests.pages.tabs import Node, ScriptError, program, until

__all__ = ["BROWSERS", "Node", "ScriptError", "open_browser", "program", "until"]

BROWSERS = {"chromium": chromium.launch, "firefox": firefox.launch, "webkit": webkit.launch}


class Browser:
    def __init__(self, name, make_tab, cleanup):
        self.name = name
        self._make_tab = make_tab
        self._cleanup = cleanup

    def new_tab(self, size=(1280, 720), touch=False, reduced_motion=False, block_storage=False):
        tab = self._make_tab()
        self._cleanup.callback(tab.close)
        tab.open(touch=touch, reduced_motion=reduced_motion, block_storage=block_storage)
        tab.resize(size)
        return tab


@contextmanager
def open_browser(name):
    with BROWSERS[name]() as make_tab, ExitStack() as cleanup:
        yield Browser(name, make_tab, cleanup)
