"""Guests in a real browser."""

import io
import re
import socket
import subprocess
import time
from pathlib import Path

import pygame
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageStat

from game.content.catalogue import load_scenario
from game.drawing.paper import Pixels
from game.window.controls import Controls
from tests.host.browsers import Tab, program
from tests.host.guests import TableHost

SEED = 4  # of a short duel
PHONE = {"viewport": {"width": 844, "height": 390}, "device_scale_factor": 2, "has_touch": True, "is_mobile": True}
MANUAL = Path(__file__).parent.parent.parent / "docs" / "hosting.md"


def short(name):
    return replace(load_scenario(name), turn_limit=4)


def test_two_browsers_play_a_secret_duel_to_the_end_by_mouse(serving, chromium):
    served = serving(lambda: TableHost(short("blind-duel"), seed=SEED))
    battle = served.host.battle
    tabs = blue, red = [Tab(chromium, served, served.host.venue.links()[name]) for name in ("Blue", "Red")]
    plotting = blue.app.screens[-1].prompt
    q, r = battle.board.fleet.marker_of(0)
    blue.click_at(plotting.camera.point((q + 1, r - 1), 1))
    assert plotting.edited
    blue.screenshot("plotting")
    reloaded = False
    deadline = time.monotonic() + 100
    while battle.result is None:
        assert time.monotonic() < deadline
        for tab in tabs:
            tab.settle()
            if "Hint" in tab.buttons:
                tab.click("Hint")
                if tab is red and battle.board.turn == 3 and not reloaded:
                    draft = red.app.screens[-1].prompt.order()
                    red.page.reload()
                    red.page.wait_for_selector("#status", state="hidden")
                    assert red.app.screens[-1].prompt.order() == draft
                    reloaded = True
                tab.click("Commit")
    assert reloaded
    assert red.page.evaluate("recordings.size") > 1
    red.click("Review")
    red.screenshot("review")
    blue.screenshot("result")


def test_a_phone_plays_a_band_battle_by_touch(serving, chromium):
    served = serving(lambda: TableHost(short("band-duel"), ["guest", "captain"], seed=2))
    battle = served.host.battle
    phone = Tab(chromium, served, served.host.venue.links()["Blue"], **PHONE)
    assert phone.page.evaluate("[canvas.width, canvas.height]") == [1688, 780]
    phone.click("Say")
    phone.page.keyboard.insert_text("Zoë 宇宙!")
    phone.page.keyboard.press("Backspace")
    phone.click("Send")
    assert served.host.table.talk.remarks[-1].text == "Zoë 宇宙"
    while battle.result is None:
        if battle.board.turn == 3:
            phone.screenshot("phone")
        phone.settle()
        if "Commit" in phone.buttons:
            phone.click("Commit")
    assert sum(step.side == 0 for step in battle.history.steps) >= 3


def test_fingers_pan_and_pinch_the_map(serving, chromium):
    served = serving(lambda: TableHost("blind-duel"))
    phone = Tab(chromium, served, served.host.venue.links()["Blue"], **PHONE)
    camera = phone.app.screens[-1].mode.chart.camera
    screen = phone.page.context.new_cdp_session(phone.page)

    def sweep(*fingers):
        for step in range(6):
            points = [{"x": x + dx * step, "y": 150, "id": number} for number, (x, dx) in enumerate(fingers)]
            screen.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        time.sleep(0.1)
        phone.settle()

    zoom = camera.zoom
    middle = camera.middle
    sweep((200, 20))
    assert (camera.middle[0] < middle[0], camera.zoom) == (True, zoom)
    sweep((250, -10), (350, 10))
    assert 1.8 < camera.zoom / zoom < 2.2
    assert not phone.app.screens[-1].prompt.edited


def test_a_page_paints_what_the_window_would(serving, chromium):
    served = serving(lambda: TableHost(replace(load_scenario("ambush"), secret_plotting=True, aggressor=None)))
    tab = Tab(chromium, served, next(iter(served.host.venue.links().values())))

    def in_the_window():
        ui = Controls(tab.app.ui)
        ui.paper = Pixels(pygame.Surface((1280, 720)))
        tab.app.screens[-1].draw(ui)
        return Image.frombytes("RGB", (1280, 720), pygame.image.tobytes(ui.paper.surface, "RGB"))

    painted = Image.open(io.BytesIO(tab.screenshot("ambush"))).convert("RGB")
    assert max(ImageStat.Stat(ImageChops.difference(painted, served.ask(in_the_window))).mean) < 1.5


def test_a_replaced_link_says_so_however_it_is_tried(serving, chromium):
    served = serving(lambda: TableHost("blind-duel"))
    table = served.host.table
    tab = Tab(chromium, served, served.host.venue.links()["Blue"], **PHONE)
    page = tab.page

    def says_so(after):
        page.wait_for_selector("#status:has-text('This link was replaced')")
        tab.screenshot(f"replaced-{after}")
        page.evaluate("banner.textContent = ''")

    served.ask(lambda: table.issue_new_link(table.places[0]))
    says_so("at-once")
    page.touchscreen.tap(300, 200)
    says_so("click")
    assert page.reload().status == 410
    says_so("reload")
    page.goto(served.host.venue.links()["Blue"])
    page.wait_for_selector("#status", state="hidden")
    page.evaluate("hangUp()")  # as a lost network does
    served.until(lambda: not table.present.total())
    page.context.set_offline(True)
    served.ask(lambda: table.issue_new_link(table.places[0]))
    page.context.set_offline(False)
    says_so("online")
    assert not table.present.total()


def test_a_guest_plays_through_the_manuals_proxy(serving, chromium, tmp_path):
    served = serving(lambda: TableHost("blind-duel"))
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout key -out cert"
    subprocess.run([program("openssl"), *certify.split()], cwd=tmp_path, check=True, capture_output=True)
    location = re.search(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    folders = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {folders} server {{"
        f"listen 127.0.0.1:{port} ssl; ssl_certificate cert; ssl_certificate_key key;"
        f"{location.replace('7470', str(served.host.server.address.port))} }} }}"
    )
    command = [program("nginx", "/usr/sbin/nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as nginx:
        try:
            served.until(lambda: (tmp_path / "pid").exists())
            link = f"https://127.0.0.1:{port}/sideslip/{served.host.key('Blue')}"
            Tab(chromium, served, link, ignore_https_errors=True).click("burn", "Commit")
        finally:
            nginx.terminate()
    assert [each.order for each in served.host.table.held] == ["burn 1"]
