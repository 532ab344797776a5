"""How a page reaches its host, and that it paints what the window would."""

import re
import socket
import subprocess
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageFilter, ImageStat

from game.content.catalogue import load_scenario
from game.export.bitmaps.painter import Painter
from tests.pages.browsers import program, until
from tests.pages.visiting import Visitor

MANUAL = Path(__file__).parent.parent.parent / "docs" / "hosting.md"


def test_a_page_paints_a_board_as_the_window_would(visits, tmp_path):
    host = visits.host_table(replace(load_scenario("ambush"), secret_plotting=True, aggressor=None))
    guest = visits.open(host.key(host.table.places[0].name), size=(1280, 720), touch=False)
    guest.tab.screenshot(tmp_path / "page.png")
    easel = guest.app.shown.easels["board"]
    surface = pygame.Surface(easel.area.size)
    Painter(surface, 1).paint(easel.marks)
    above_the_tools = 0, 0, surface.width, surface.height - 50
    window = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB")).crop(above_the_tools)
    left, top = map(round, guest.on_the_page((0, 0)))
    page = Image.open(tmp_path / "page.png").convert("RGB").crop((left, top, left + window.width, top + window.height))
    page, window = (each.filter(ImageFilter.GaussianBlur(1.5)) for each in (page, window))  # as they smooth unalike
    assert max(ImageStat.Stat(ImageChops.difference(page, window)).mean) < 1.5
    assert max(ImageStat.Stat(ImageChops.difference(page, ImageChops.offset(window, 9, 9))).mean) > 1.5


def test_a_replaced_link_says_so_however_it_is_tried(visits):
    host = visits.host_table("blind-duel")
    tab = visits.open(host.key("Blue")).tab

    def says_so():
        until(lambda: "This link was replaced" in tab.run("() => document.body.innerText"))
        assert not tab.run("() => document.querySelector('main').innerText")
        tab.run("() => { document.querySelector('[role=status]').textContent = '' }")

    visits.ask(lambda: host.table.issue_new_link(host.table.places[0]))
    says_so()
    tab.activate("button", "Try again")
    says_so()
    tab.reload()
    says_so()
    assert not host.table.attendance.present.total()


def test_a_page_whose_line_drops_comes_back_by_itself(visits):
    host = visits.host_table("blind-duel")
    blue = visits.open(host.key("Blue"))
    blue.press("burn")
    blue.visit(lambda: visits.ask(lambda: [each.connection.transport.abort() for each in host.server._lines.values()]))
    blue.press("burn", "Commit")
    assert [each.order for each in host.table.plots.held] == ["burn 2"]


def test_a_guest_plays_through_the_manuals_proxy(visits, tmp_path):
    if visits.browser.name != "chromium":
        pytest.skip("only Chromium is told to trust the certificate")
    host = visits.host_table("blind-duel")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout key -out cert"
    subprocess.run([program("openssl"), *certify.split()], cwd=tmp_path, check=True, capture_output=True)
    location = re.search(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    folders = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {folders} server {{"
        f"listen 127.0.0.1:{port} ssl; ssl_certificate cert; ssl_certificate_key key;"
        f"{location.replace('7470', str(host.server.address.port))} }} }}"
    )
    command = [program("nginx", "/usr/sbin/nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    tab = visits.browser.new_tab()
    with subprocess.Popen(command) as nginx:
        try:
            until((tmp_path / "pid").exists)
            link = f"https://127.0.0.1:{port}/sideslip/{host.key('Blue')}"
            Visitor(tab, visits.serving, link, touch=False).press("burn", "Commit")
        finally:
            nginx.terminate()
            tab.close()
    assert [each.order for each in host.table.plots.held] == ["burn 1"]
