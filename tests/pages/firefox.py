"""Marionette drives Firefox. The viewport, the console and the accessibility tree are reached from its own window."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from marionette_driver.marionette import Marionette

from tests.pages.tabs import Branch, program, until
from tests.pages.webdriver import WebDriverTab

FINGER, MOUSE = 1, 6  # Firefox's flags for a coarse pointer, and for a fine one that hovers
REFUSE_ALL_STORAGE = 2

LISTEN = """
    window.accessibility = Cc["@mozilla.org/accessibilityService;1"].getService(Ci.nsIAccessibilityService);
    window.pageErrors = [];
    Services.console.registerListener((message) => {
        if (message instanceof Ci.nsIScriptError && message.flags === Ci.nsIScriptError.errorFlag
            && /^(content javascript|CSP)/.test(message.category) && !/^(chrome|resource):/.test(message.sourceName))
            window.pageErrors.push(`${message.errorMessage} (line ${message.lineNumber})`);
    });
"""
RESIZE = """
    const [width, height] = arguments;
    window.gBrowser.selectedBrowser.style.cssText =
        `min-width: ${width}px; max-width: ${width}px; min-height: ${height}px; max-height: ${height}px`;
"""
TREE = """
    const flags = Ci.nsIAccessibleStates;
    const STATES = {disabled: flags.STATE_UNAVAILABLE, pressed: flags.STATE_PRESSED,
                    expanded: flags.STATE_EXPANDED, checked: flags.STATE_CHECKED};
    const handles = window.handles = [];
    const branch = (node) => {
        const state = {};
        node.getState(state, {});
        const roles = {[Ci.nsIAccessibleRole.ROLE_TEXT_LEAF]: "text", [Ci.nsIAccessibleRole.ROLE_SUMMARY]: "button"};
        return [roles[node.role] ?? node.computedARIARole, node.name ?? "",
                Object.keys(STATES).filter((name) => state.value & STATES[name]), handles.push(node) - 1,
                Array.from({length: node.childCount}, (_, index) => branch(node.getChildAt(index)))];
    };
    const browser = window.gBrowser.selectedBrowser;
    const page = window.accessibility.getAccessibleFor(browser)?.firstChild;
    return page?.QueryInterface(Ci.nsIAccessibleDocument).browsingContext === browser.browsingContext && branch(page);
"""


@contextmanager
def launch():
    path = program("firefox-esr", "firefox")
    yield lambda: FirefoxTab(path)


def _branch(role, name, states, handle, children):
    return Branch(role, name, states, handle, [_branch(*child) for child in children])


class FirefoxTab(WebDriverTab):
    def __init__(self, path):
        super().__init__()
        self._path = path

    def open(self, touch, reduced_motion, block_storage):
        profile = self._new_folder()
        preferences = {
            "marionette.port": 0,
            "accessibility.enable_all_cache_domains": True,
            "dom.ipc.processPrelaunch.enabled": False,
            "dom.w3c_touch_events.enabled": int(touch),
            "general.smoothScroll": False,
            "ui.allPointerCapabilities": FINGER if touch else MOUSE,
            "ui.primaryPointerCapabilities": FINGER if touch else MOUSE,
            "ui.prefersReducedMotion": int(reduced_motion),
        }
        if block_storage:
            preferences["network.cookie.cookieBehavior"] = REFUSE_ALL_STORAGE
        lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()]
        (profile / "user.js").write_text("".join(lines))
        command = [self._path, "--headless", "--marionette", "--remote-allow-system-access", "--profile", profile]
        screen = {"MOZ_HEADLESS_WIDTH": "4000", "MOZ_HEADLESS_HEIGHT": "2400"}
        with (profile / "log").open("w") as log:
            self._start(subprocess.Popen(command, env=os.environ | screen | {"HOME": profile}, stdout=log, stderr=log))
        port_file = profile / "MarionetteActivePort"
        port = until(lambda: port_file.exists() and port_file.read_text(), "Firefox's start")
        self._driver = Marionette("127.0.0.1", int(port))
        self._driver.start_session()
        self._cleanup.callback(self._driver.delete_session, send_request=False)
        self._in_the_window(LISTEN)
        self.goto("about:blank")

    def _in_the_window(self, script, *args):
        with self._driver.using_context("chrome"):
            return self._driver.execute_script(script, args, sandbox="system")

    @property
    def errors(self):
        self.settle()
        return self._in_the_window("return window.pageErrors")

    def goto(self, url):
        self._driver.navigate(url)

    def reload(self):
        self._driver.refresh()

    def _new_window(self):
        return self._driver.open(type="tab")["handle"]

    def _switch_to(self, window):
        self._driver.switch_to_window(window)

    def screenshot(self, path):
        Path(path).write_bytes(self._driver.screenshot(format="binary", full=False))

    def _evaluate(self, promise):
        return self._driver.execute_async_script(f"{promise}.then(arguments[0])", sandbox=None)

    def _perform(self, *sources):
        self._driver.actions.perform(sources)

    def _resize(self, width, height):
        self._driver.set_window_rect(width=width + 200, height=height + 200)
        self._in_the_window(RESIZE, width, height)

    def _tree(self):
        return _branch(*until(lambda: self._in_the_window(TREE), "Firefox's accessibility tree")).children

    def _focus(self, handle):
        self._in_the_window("window.handles[arguments[0]].takeFocus()", handle)
        self.settle()

    def _activate(self, handle):
        self._focus(handle)
        self._in_the_window("window.handles[arguments[0]].doAction(0)", handle)
