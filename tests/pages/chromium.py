"""Playwright drives Chromium. Each tab is a context of one browser."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.pages.tabs import STATES, Branch, Tab, program

REPORT_BREACHES = """addEventListener("securitypolicyviolation", (breach) =>
    reportError(new Error(`Content-Security-Policy: ${breach.violatedDirective} blocked ${breach.blockedURI}`)))"""
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, {get() { throw new DOMException("Access is denied.", "SecurityError"); }})"""


@contextmanager
def launch():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as browser:
        yield lambda: ChromiumTab(browser)


def _role(node):
    """Chromium's own roles, which ARIA does not have, begin with a capital."""
    role = node.get("role", {}).get("value", "")
    if node["ignored"]:
        return ""
    if role[:1].isupper():
        return {"StaticText": "text", "DisclosureTriangle": "button"}.get(role, "")
    return role


class ChromiumTab(Tab):
    def __init__(self, browser):
        super().__init__()
        self._browser = browser
        self._errors = []

    def open(self, touch, reduced_motion, block_storage):
        motion = "reduce" if reduced_motion else "no-preference"
        context = self._cleanup.enter_context(
            self._browser.new_context(has_touch=touch, reduced_motion=motion, ignore_https_errors=True)
        )
        context.add_init_script(REPORT_BREACHES)
        if block_storage:
            context.add_init_script(BLOCK_STORAGE)
        context.on("weberror", lambda failure: self._errors.append(failure.error.stack or failure.error.message))
        self._take_up(context.new_page())

    def _take_up(self, page):
        self._page = page
        self._send = page.context.new_cdp_session(page).send
        page.bring_to_front()

    def go_on_in_a_new_tab(self):
        page = self._page.context.new_page()
        page.set_viewport_size(self._page.viewport_size)
        return self.go_back_to(page)

    def go_back_to(self, other):
        left = self._page
        self._take_up(other)
        return left

    def close_other(self, other):
        other.close()

    @property
    def errors(self):
        if not self._page.is_closed():
            self.settle()
        return list(self._errors)

    def goto(self, url):
        self._page.goto(url)

    def reload(self):
        self._page.reload()

    def click(self, point):
        self._page.mouse.click(*point)

    def hover(self, point):
        self._page.mouse.move(*point)

    def wheel(self, point, dx, dy, ctrl=False):
        self.hover(point)
        if ctrl:
            self._page.keyboard.down("Control")
        self._page.mouse.wheel(dx, dy)
        if ctrl:
            self._page.keyboard.up("Control")
        self.settle()

    def press(self, keys):
        self._page.keyboard.press(keys)

    def type(self, text):
        self._page.keyboard.type(text)

    def screenshot(self, path):
        self._page.screenshot(path=path, caret="initial")

    def _evaluate(self, promise):
        return self._page.evaluate(promise)

    def _resize(self, width, height):
        self._page.set_viewport_size({"width": width, "height": height})

    def _drag_mouse(self, path):
        self.hover(path[0])
        self._page.mouse.down()
        for point in path[1:]:
            self.hover(point)
        self._page.mouse.up()

    def _touch(self, *paths):
        for step, points in enumerate(zip(*paths, strict=True)):
            fingers = [{"id": finger, "x": x, "y": y} for finger, (x, y) in enumerate(points)]
            kind = "touchMove" if step else "touchStart"
            self._send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        self._send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.settle()

    def _tree(self):
        nodes = {node["nodeId"]: node for node in self._send("Accessibility.getFullAXTree")["nodes"]}

        def branch(node):
            values = {each["name"]: each["value"].get("value") for each in node.get("properties", [])}
            return Branch(
                role=_role(node),
                name=node.get("name", {}).get("value", ""),
                states=[state for state in STATES if values.get(state) in (True, "true")],
                handle=node.get("backendDOMNodeId"),
                children=[branch(nodes[child]) for child in node.get("childIds", []) if child in nodes],
            )

        return branch(next(node for node in nodes.values() if "parentId" not in node)).children

    def _focus(self, handle):
        self._send("DOM.focus", {"backendNodeId": handle})

    def _activate(self, handle):
        element = self._send("DOM.resolveNode", {"backendNodeId": handle})["object"]["objectId"]
        script = "function () { this.focus(); this.click(); }"
        self._send("Runtime.callFunctionOn", {"objectId": element, "functionDeclaration": script, "userGesture": True})
