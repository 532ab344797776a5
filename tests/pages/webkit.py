"""Selenium drives WebKitGTK's MiniBrowser, on a virtual screen."""

import os
import subprocess
from contextlib import contextmanager

from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

from tests.pages.tabs import PATIENCE, Branch, program
from tests.pages.webdriver import WebDriverTab

# The toolbar and the search bar would keep the window wider than a phone.
NARROW_BARS = "window > box > box, searchbar > revealer > box { margin-right: -400px; }"

# The driver tells an element's role and name, but has no tree. Order, text and states come from the document.
TREE = """
    const branches = (parent) => [...parent.childNodes].flatMap((node) => {
        if (node instanceof Text) {
            const folded = parent.matches("details:not([open])");
            return getComputedStyle(parent).visibility === "visible" && !folded ? [node.data] : [];
        }
        if (!(node instanceof Element) || node.matches("[inert], [aria-hidden=true]")) return [];
        if (!node.checkVisibility() && getComputedStyle(node).display !== "contents") return [];
        const states = Object.entries({
            disabled: ":disabled, [aria-disabled=true]", pressed: "[aria-pressed=true]",
            expanded: "[aria-expanded=true], details[open] > summary", checked: "input:checked, [aria-checked=true]",
        }).filter(([, selector]) => node.matches(selector)).map(([state]) => state);
        const plain = node.matches(":is(div, span, p):not([role])");
        return plain ? branches(node) : [[node, states, branches(node)]];
    });
    const modal = document.querySelector("dialog:modal");
    return modal ? [[modal, [], branches(modal)]] : branches(document.body);
"""

# No real pointer stands behind these events, so a request to capture one has to be ignored.
PRETEND_FINGERS = """(paths) => {
    const targets = paths.map((path) => document.elementFromPoint(...path[0]));
    const send = (type, step) => paths.forEach((path, finger) => targets[finger].dispatchEvent(new PointerEvent(type, {
        bubbles: true, cancelable: true, pointerType: "touch", pointerId: 10 + finger, isPrimary: finger === 0,
        clientX: path[step][0], clientY: path[step][1], buttons: type === "pointerup" ? 0 : 1,
        button: type === "pointermove" ? -1 : 0,
    })));
    const {setPointerCapture, releasePointerCapture} = Element.prototype;
    Object.assign(Element.prototype, {setPointerCapture() {}, releasePointerCapture() {}});
    send("pointerdown", 0);
    for (let step = 1; step < paths[0].length; step++) send("pointermove", step);
    send("pointerup", paths[0].length - 1);
    Object.assign(Element.prototype, {setPointerCapture, releasePointerCapture});
}"""

PRETEND_CTRL_WHEEL = """(clientX, clientY, deltaX, deltaY) => document.elementFromPoint(clientX, clientY).dispatchEvent(
    new WheelEvent("wheel", {bubbles: true, cancelable: true, ctrlKey: true, clientX, clientY, deltaX, deltaY}))"""

LISTEN = """() => {
    if (window.pageErrors) return;
    const errors = window.pageErrors = [];
    addEventListener("error", (event) => errors.push(`${event.message} (line ${event.lineno})`));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (breach) =>
        errors.push(`Content-Security-Policy: ${breach.violatedDirective} blocked ${breach.blockedURI}`));
}"""


@contextmanager
def launch():
    for name in "WebKitWebDriver", "Xvfb", "xdotool":
        program(name)
    yield WebKitTab


class WebKitTab(WebDriverTab):
    """The driver falls short in three ways.

    It has no touch, so a tap is a click of the mouse, and moving fingers are events made by a script.
    It drops Control from the wheel, so that too is an event made by a script.
    It runs nothing before a page has loaded, so `errors` misses what goes wrong until then.
    """

    def __init__(self):
        super().__init__()
        self._errors = []

    def open(self, touch, reduced_motion, block_storage):
        home = self._new_folder()
        (home / "gtk-3.0").mkdir()
        (home / "gtk-3.0/gtk.css").write_text(NARROW_BARS)
        (home / "gtk-3.0/settings.ini").write_text(f"[Settings]\ngtk-enable-animations={int(not reduced_motion)}\n")
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "2600x1600x24", "-nolisten", "tcp"]
        screen = self._start(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
        environment = os.environ | {
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "GDK_BACKEND": "x11",
            "HOME": str(home),
            "XDG_CONFIG_HOME": str(home),
            "NO_AT_BRIDGE": "1",
        }
        options = WebKitGTKOptions()
        options.add_argument("--automation")
        options.add_argument("--enable-smooth-scrolling=false")
        if block_storage:
            options.add_argument("--enable-html5-local-storage=false")
        service = WebKitGTKService(program("WebKitWebDriver"), env=environment)
        self._driver = self._cleanup.enter_context(WebKitGTK(options, service))
        # The screen has no window manager to give the window the focus.
        command = ["xdotool", "search", "--sync", "--onlyvisible", "--class", "MiniBrowser", "windowfocus"]
        subprocess.run(command, env=environment, check=True, timeout=PATIENCE)

    @property
    def errors(self):
        self.settle()
        self._gather_errors()
        return list(self._errors)

    def _gather_errors(self):
        self._errors += self.run("() => window.pageErrors?.splice(0) ?? []")

    def goto(self, url):
        self._gather_errors()
        self._driver.get(url)
        self.run(LISTEN)

    def reload(self):
        self._gather_errors()
        self._driver.refresh()
        self.run(LISTEN)

    def _new_window(self):
        return self._driver.execute("newWindow", {"type": "window"})["value"]["handle"]  # a new tab would stay hidden

    def _switch_to(self, window):
        self._driver.switch_to.window(window)

    def screenshot(self, path):
        self._driver.save_screenshot(path)

    def tap(self, point):
        self.click(point)

    def wheel(self, point, dx, dy, ctrl=False):
        if ctrl:
            self.hover(point)
            self.run(PRETEND_CTRL_WHEEL, *point, dx, dy)
            self.settle()
        else:
            super().wheel(point, dx, dy)

    def _touch(self, *paths):
        self.run(PRETEND_FINGERS, paths)
        self.settle()

    def _perform(self, *sources):
        self._driver.execute("actions", {"actions": sources})

    def _resize(self, width, height):
        self.settle()
        toolbar = self._driver.get_window_size()["height"] - self.run("() => innerHeight")
        self._driver.set_window_size(width, height + toolbar)

    def _tree(self):
        def branch(found):
            if isinstance(found, str):
                return Branch("text", found, [], None, [])
            element, states, children = found
            return Branch(element.aria_role, element.accessible_name, states, element, list(map(branch, children)))

        return list(map(branch, self._driver.execute_script(TREE)))

    def _focus(self, handle):
        self._driver.execute_script("arguments[0].focus()", handle)

    def _activate(self, handle):
        self._driver.execute_script("arguments[0].focus(); arguments[0].click()", handle)
