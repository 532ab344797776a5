"""What the server refuses."""

import asyncio
import json
import stat
import sys

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from game.hosting import guards, table_venue
from game.platforms.server import listening as server


def fetched(host, path):
    async def fetch():
        reader, writer = await asyncio.open_connection("127.0.0.1", host.server.address.port)
        writer.write(f"GET {path} HTTP/1.1\r\nHost: table\r\n\r\n".encode())
        reply = await reader.read()
        writer.close()
        return reply.decode()

    return host.run(fetch())


def opened(host, key, **details):
    async def open_socket():
        return await connect(f"ws://127.0.0.1:{host.server.address.port}/{key}", proxy=None, **details)

    return host.run(open_socket())


@pytest.mark.parametrize("path", ["/", "/favicon.ico", "/../pyproject.toml", "/" + "A" * 22, "/%C3%A9"])
def test_a_request_with_no_key_gets_nothing(table, path):
    head, _, body = fetched(table("duel"), path).partition("\r\n\r\n")
    assert (head.split()[1], body) == ("404", "")


def test_the_page_is_served_under_any_prefix_and_may_run_only_its_own_script(table):
    host = table("duel")
    reply = fetched(host, f"/games/sideslip/{host.key('Blue')}?from=chat")
    assert "<main>" in reply
    assert "default-src 'none'; script-src 'sha256-" in reply


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "null", "http://127.0.0.1:1"])
def test_another_sites_page_is_refused_even_with_a_key(table, origin):
    host = table("duel")
    with pytest.raises(InvalidStatus, match="403"):
        opened(host, host.key("Blue"), origin=origin)


@pytest.mark.parametrize(
    "message",
    [
        "nonsense",
        b"\xff\xfe",
        "[" * 5000,
        json.dumps({"frame": 0, "done": {"type": "size", "room": [800, 60000]}}),
        json.dumps({"frame": 0, "done": {"type": "hover", "id": "board", "at": [1e300, 0]}}),
        json.dumps({"frame": 0, "done": {"type": "dropped", "path": "duel.toml"}}),
        json.dumps({"frame": 0, "done": {"type": "change", "id": "text", "value": "x" * 9000}}),
    ],
    ids=["words", "bytes", "nested", "huge screen", "far away", "the desktop's own", "long"],
)
def test_a_malformed_message_cuts_off_its_sender_alone(table, message):
    host = table("blind-duel")
    blue, red = host.join("Blue"), host.join("Red")
    host.run(red.socket.send(message))
    host.until(lambda: red.closed)
    blue.press("Enter")
    assert len(host.table.plots.held) == 1


def test_a_flood_is_cut_off(table):
    host = table("duel")
    red = host.join("Red")

    async def flood():
        for _ in range(2 * guards.MOST_SAVED_UP):
            await red.socket.send('{"frame": 0}')

    host.run(flood())
    host.until(lambda: red.closed)
    assert red.closed.reason == "Too many messages."


def test_a_page_that_reads_nothing_holds_nobody_up(table):
    host = table("blind-duel")
    blue = host.join("Blue")
    silent = opened(host, host.key("watch"), max_size=None)
    host.run(silent.send(json.dumps({"frame": 0, "done": {"type": "size", "room": [800, 600]}})))
    for number in range(3 * server.IN_FLIGHT):
        frames = len(blue.frames)
        host.table.tell(f"Line {number}")
        host.until(lambda frames=frames: len(blue.frames) > frames)
    assert max(line.browser.frames_in_flight for line in host.server._lines.values()) == server.IN_FLIGHT


def test_watchers_and_idle_sockets_are_limited_and_leave_room_for_the_players(table, monkeypatch):
    monkeypatch.setattr(table_venue, "MOST_WATCHERS", 1)
    host = table("duel")
    blue = host.join("Blue")
    host.join("watch")
    assert "watchers" in host.join("watch").closed.reason
    port = host.server.address.port
    idle = [host.run(asyncio.open_connection("127.0.0.1", port)) for _ in range(guards.MOST_FROM_ONE + 1)]
    assert host.run(idle[-1][0].read()) == b""
    blue.click("Menu")
    assert "Settings" in blue.buttons
    for _, writer in idle:
        writer.close()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_the_host_can_read_the_keys(table, home):
    table("duel")
    assert [stat.S_IMODE(path.stat().st_mode) for path in (home / "tables").iterdir()] == [0o600]
