"""The browsers' drivers and the audits are tried on small pages."""

import base64
import hashlib
import itertools
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image

from tests.pages.audit import faults_of_access, faults_of_layout
from tests.pages.browsers import Node, ScriptError, until

SIZE = (400, 500)
STYLE = """body { margin: 0; font: 16px sans-serif; } button, input { font: inherit; min-width: 44px; height: 44px; }
    .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; font-size: 2px; }"""
PAD = "<div id=pad style='height: 300px; touch-action: none'></div><input aria-label=Name><button>Go</button>"
RECORDER = """window.heard = [];
    pad.onpointerdown = (event) => pad.setPointerCapture(event.pointerId);
    for (const type of ["pointerdown", "pointermove", "pointerup", "click", "wheel", "keydown"])
        document.addEventListener(type, (event) => {
            const {clientX, clientY, pointerType, pointerId, key, ctrlKey, shiftKey, deltaY, isTrusted} = event;
            heard.push({type, at: [Math.round(clientX), Math.round(clientY)], pointerType, pointerId, key, ctrlKey,
                        shiftKey, deltaY, isTrusted});
            if (type === "wheel" || key === "F6") event.preventDefault();
        }, {passive: false});"""


@pytest.fixture(scope="module")
def page():
    """Gives a function that serves a page under a strict policy and returns its address."""
    pages = {}
    numbers = itertools.count()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            html, policy = pages.get(self.path, ("", ""))
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Security-Policy", policy)
            self.end_headers()
            self.wfile.write(html.encode())

        def log_message(self, *_):
            pass

    def serve(body, script="", viewport="width=device-width"):
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        path = f"/{next(numbers)}"
        pages[path] = (
            f"<!doctype html><html lang=en><title>Trial</title><meta name=viewport content='{viewport}'>"
            f"<link rel=icon href=data:,><style>{STYLE}</style><body>{body}<script>{script}</script>",
            f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; img-src data:; "
            "frame-ancestors 'none'",
        )
        return f"http://127.0.0.1:{server.server_port}{path}"

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield serve
        server.shutdown()


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_tab(SIZE)


def heard(tab, *types):
    tab.settle()
    return [event for event in tab.run("() => window.heard.splice(0)") if event["type"] in types]


def test_scripts_take_arguments_and_are_awaited(tab, page):
    tab.goto(page(""))
    assert tab.run("async (a, b) => ({sum: a + b.n})", 1, {"n": 2}) == {"sum": 3}
    assert tab.run("() => {}") is None
    with pytest.raises(ScriptError, match="adrift"):
        tab.run("() => { throw new Error('adrift'); }")


def test_the_viewport_is_exact(tab, page, tmp_path):
    tab.goto(page("<div style='position: fixed; inset: 0; border: 1px solid red'></div>"))
    for size in (180, 320), (1920, 1080), SIZE:
        tab.resize(size)
        tab.screenshot(tmp_path / "page.png")
        with Image.open(tmp_path / "page.png") as picture:
            assert picture.size == size
            corners = [picture.convert("RGB").getpixel(corner) for corner in ((0, 0), (size[0] - 1, size[1] - 1))]
            assert corners == [(255, 0, 0), (255, 0, 0)]


def test_the_mouse_arrives(tab, page):
    tab.goto(page(PAD, RECORDER))
    tab.hover((20, 30))
    assert heard(tab, "pointermove")[-1]["at"] == [20, 30]
    tab.click((50, 60))
    assert [(event["at"], event["isTrusted"]) for event in heard(tab, "click")] == [([50, 60], True)]
    tab.drag((10, 10), (130, 70))
    assert [event["at"] for event in heard(tab, "pointerdown", "pointerup")] == [[10, 10], [130, 70]]
    for dy, ctrl in (120, False), (120, False), (-120, True), (120, False):
        tab.wheel((90, 90), 0, dy, ctrl=ctrl)
        event = until(lambda: heard(tab, "wheel"))[0]
        assert (event["at"], event["deltaY"] > 0, event["ctrlKey"]) == ([90, 90], dy > 0, ctrl)


def test_keys_arrive(tab, page):
    tab.goto(page(PAD, RECORDER))
    tab.run("() => document.querySelector('button').focus()")
    tab.press("Shift+Tab")
    assert tab.run("() => document.hasFocus() && document.activeElement.matches('input:focus-visible')")
    tab.type("Zoë + 1!")
    assert tab.run("() => document.activeElement.value") == "Zoë + 1!"
    heard(tab)
    keys = ["ArrowUp", "F6", "Escape", "PageDown", "+", "Tab", "Enter"]
    for key in keys:
        tab.press(key)
    assert [event.get("key", "click") for event in heard(tab, "keydown", "click")] == [*keys, "click"]


def test_fingers_arrive(browser, page):
    with closing(browser.new_tab(SIZE, touch=True)) as tab:
        tab.goto(page(PAD, RECORDER))
        tab.tap((50, 60))
        events = heard(tab, "pointerdown", "click")
        assert [(event["type"], event["at"]) for event in events] == [("pointerdown", [50, 60]), ("click", [50, 60])]
        if browser.name != "webkit":
            assert (events[0]["pointerType"], events[0]["isTrusted"]) == ("touch", True)
            assert tab.run("() => matchMedia('(pointer: coarse)').matches")
        tab.drag((10, 10), (130, 70), touch=True)
        ends = [(event["pointerType"], event["at"]) for event in heard(tab, "pointerdown", "pointerup", "click")]
        assert ends == [("touch", [10, 10]), ("touch", [130, 70])]
        tab.pinch((200, 100), 60, 180)
        events = heard(tab, "pointerdown", "pointerup")
        assert [event["type"] for event in events] == ["pointerdown", "pointerdown", "pointerup", "pointerup"]
        assert sorted(event["at"][0] for event in events) == [110, 170, 230, 290]
        assert tab.errors == []


def test_tabs_keep_their_own_settings_and_errors(browser, tab, page):
    settings = """() => {
        let stores = true;
        try { localStorage.setItem("seat", "1"); } catch { stores = false; }
        return [stores, matchMedia("(prefers-reduced-motion: reduce)").matches];
    }"""
    with closing(browser.new_tab(SIZE, reduced_motion=True, block_storage=True)) as other:
        tab.goto(page(""))
        script = """onclick = () => {
                document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = true"}));
                Promise.reject(Error("lost"));
                throw Error("adrift");
            };
            throw Error("early");"""
        other.goto(page("", script))
        other.click((10, 10))
        assert (tab.run(settings), other.run(settings)) == ([True, False], [False, True])
        errors = "\n".join(other.errors)
        assert "adrift" in errors and "lost" in errors and "script-src" in errors
        assert "early" in errors or browser.name == "webkit"
        tab.reload()
        assert tab.run("() => localStorage.seat") == "1"
        assert tab.errors == []


def test_a_screen_reader_reads_and_operates_the_page(tab, page):
    body = """<main><h1>Market</h1><p>Ore is dear.</p><p hidden>Secret</p><div inert><button>Behind</button></div>
        <button id=buy aria-pressed=false>Buy</button><button aria-label=Sell disabled>S</button>
        <button aria-expanded=true>More</button><input aria-label=Tons value=12><p class=unseen>Turn 3</p></main>"""
    tab.goto(page(body, "buy.onclick = () => buy.setAttribute('aria-pressed', true)"))
    tab.activate("button", "Buy")
    tab.fill("Tons", "7")
    assert tab.run("() => document.querySelector('input').value") == "7"
    assert tab.accessibility() == [
        Node("main", ""),
        Node("heading", "Market"),
        Node("text", "Ore is dear."),
        Node("button", "Buy", {"pressed"}),
        Node("button", "Sell", {"disabled"}),
        Node("button", "More", {"expanded"}),
        Node("textbox", "Tons"),
        Node("text", "Turn 3"),
    ]
    for name in "Behind", "Sell":
        with pytest.raises(LookupError):
            tab.activate("button", name)


CLEAN = f"""<main><h1 style='line-height: 1'>Orders</h1><p class=unseen>Turn 3 of the battle</p>
    <div style='position: relative'><canvas class=board></canvas>
        <button style='position: absolute; left: 0'><span>Zoom</span></button>
        <span style='position: absolute; left: 90px; pointer-events: none'>Range 4</span></div>
    <div id=list style='height: 100px; overflow: auto'>
        <div style='position: sticky; top: 0; height: 20px; background: white'>Ships</div>
        {"<div><button>Fire</button> at will</div>" * 9}</div>
    <label>Name <input value='{"long " * 30}'></label><div inert><button style='height: 9px'>Behind</button></div>
    <p style='margin-bottom: 60px'>{"The convoy drifts on. " * 60}</p>
    <button style='position: fixed; bottom: 0'>Done</button></main>"""
FAULTY = {
    "The page scrolls sideways": "<div style='width: 600px'>Wide</div>",
    'The div "Wide" scrolls sideways': "<div style='overflow: auto'><p style='width: 600px'>Wide</div>",
    '"Two" is cut off by the div': "<div style='height: 20px; overflow: hidden'>One<br>Two</div>",
    '"Low" is cut off by the page': "<p style='position: fixed; top: 600px'>Low</p><div style='height: 900px'></div>",
    '"Left" is cut off by the page': "<p style='margin-left: -20px'>Left",
    '"Deep" is cut off by the page': "<style>body { overflow: hidden }</style><p style='margin-top: 900px'>Deep",
    "with an ellipsis": "<p style='width: 30px; overflow: hidden; text-overflow: ellipsis'>Dreadnought",
    'The button "Far" is covered by the div#lid': """<div style='margin-top: 900px; position: relative'>
        <button>Far</button><div id=lid style='position: absolute; inset: 0'></div></div>""",
    '"Under" is covered by the div#lid': "<p>Under</p><div id=lid style='position: fixed; inset: 0'></div>",
    '"A" overlaps the button "B"': "<button>A</button><button style='margin-left: -3px'>B</button>",
    '"Fine" is set in 13 px': "<p style='font-size: 13px'>Fine",
    "is 44 by 39 px, under 40 px": "<button style='height: 39px'>A</button>",
    "by 20 px, under 40 px": "<input type=range style='height: 20px'>",
    "is 300 by 119 px, under 120 px": "<canvas class=board height=119></canvas>",
}


def test_a_clean_page_passes_and_stays_where_it_was_scrolled(tab, page):
    tab.goto(page(CLEAN))
    tab.run("() => { document.getElementById('list').scrollTop = 70; scrollTo(0, 30); }")
    assert faults_of_layout(tab, touch=True) == []
    assert tab.run("() => [document.getElementById('list').scrollTop, scrollY]") == [70, 30]
    assert faults_of_access(tab) == []
    assert tab.errors == []


@pytest.mark.parametrize("fault", FAULTY)
def test_each_fault_of_layout_is_named(tab, page, fault):
    tab.goto(page(FAULTY[fault]))
    assert fault in " ".join(faults_of_layout(tab, touch=True))


def test_small_buttons_will_do_for_a_mouse(tab, page):
    tab.goto(page("<button style='height: 30px'>A</button>"))
    assert faults_of_layout(tab, touch=False) == []


@pytest.mark.parametrize("viewport", ["user-scalable=no", "width=device-width, maximum-scale=1"])
def test_zoom_may_not_be_forbidden(tab, page, viewport):
    tab.goto(page("", viewport=viewport))
    assert faults_of_layout(tab, touch=False) == ["The viewport meta forbids zoom."]


def test_faults_of_access_are_named(tab, page):
    tab.goto(page("<main><button></button><p style='color: #ccc'>Faint</p></main>"))
    nameless, faint = faults_of_access(tab)
    assert "button-name" in nameless and "color-contrast" in faint
