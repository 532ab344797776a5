import json
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

from game.cli import hosting


def test_a_host_with_no_window_prints_its_links_and_keeps_them_after_a_kill():
    def host(*arguments):
        command = [sys.executable, "-m", "game", "host", *arguments, "--bind", "127.0.0.1", "--no-window", "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
            try:
                told = json.loads(child.stdout.readline())
                with build_opener(ProxyHandler({})).open(told["links"]["Red"], timeout=10) as page:
                    assert b"<main>" in page.read()
            finally:
                child.kill()
        return told

    first = host("duel", "--port", "0")
    assert list(first["links"]) == ["Blue", "Red", "watch", "referee"]
    assert host(first["record"]) == first


def test_bad_arguments_are_refused(sideslip, home):
    def refusal(*arguments):
        return sideslip("host", "duel", "--no-window", "--bind", "127.0.0.1", *arguments, fails=True)

    assert "nobody can play at this screen" in refusal("--players", "human,guest")
    assert "by file" in refusal("--players", "friend,guest")
    assert "0 to 65535" in refusal("--port", "70000")
    assert "not a web address" in refusal("--url", "example.org")
    assert "not an IP address" in sideslip("host", "duel", "--no-window", "--bind", "my pc", fails=True)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in refusal("--port", taken.getsockname()[1])
    assert not home.exists()


def test_a_host_with_no_window_names_a_rematchs_record_and_goes_on_with_it(sideslip, monkeypatch):
    told = []

    def rematch(venue, serve_for, announce):
        announce()
        table = venue.table
        table.rematch()
        table.issue_new_link(table.places[0])
        told.extend(venue.notices())

    monkeypatch.setattr(hosting, "_serve_with_no_window", rematch)
    options = "--bind", "127.0.0.1", "--no-window", "--json"
    first = sideslip("host", "duel", "--port", 0, *options)
    again = sideslip("host", first["record"], *options)
    assert told[0] == f"A rematch has begun. Its record is {again['record']}"
    assert [name for name, link in again["links"].items() if link != first["links"][name]] == ["Blue"]
