"""The choice of an address. The interfaces are made up, and nothing listens at any of them."""

import asyncio
import errno

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.cli import hosting as command
from game.cli import main
from game.errors import Refusal
from game.hosting.address import LOOPBACK, Address, usual_address
from game.hosting.networks import networks
from game.platforms.server import listening as server
from tests.hosting.interfaces import adapter, have

LO = adapter("lo", "127.0.0.1/8", "::1/128")
WIFI = adapter("wlan0", "fe80::1/64", "2001:db8::5/64", "192.168.1.20/24")
DOCKER = adapter("docker0", "172.17.0.1/16")
VPN = adapter("tun0", "10.8.0.6/24")


@pytest.mark.parametrize(
    ("adapters", "likeliest"),
    [
        ([LO], LOOPBACK),
        ([LO, VPN, DOCKER, WIFI], "192.168.1.20"),
        ([LO, DOCKER, adapter("wlp2s0", "10.42.0.1/24")], "10.42.0.1"),
        ([LO, DOCKER, VPN, adapter("eth0", "169.254.7.9/16")], "169.254.7.9"),
        ([LO, DOCKER, VPN], "10.8.0.6"),
        ([adapter("office", "10.1.0.2/32"), adapter("en0", "172.20.10.2/28")], "172.20.10.2"),
        ([adapter("utun4", "100.101.1.2/10"), adapter("en0", "10.0.0.4/8")], "10.0.0.4"),
        ([VPN, adapter("eth0", "fe80::1/64", "fd00::7/64")], "fd00::7"),
        (
            [
                adapter("Ethernet 2", "192.168.56.1/24", device="VirtualBox Host-Only Ethernet Adapter"),
                adapter("vEthernet (WSL)", "172.28.0.1/20", device="Hyper-V Virtual Ethernet Adapter"),
                adapter("Ethernet 3", "10.9.0.2/24", device="TAP-Windows Adapter V9"),
                adapter("Bluetooth Network Connection", "169.254.3.3/16", device="Bluetooth Device"),
                adapter("Local Area Connection* 2", "192.168.137.1/24", device="Wi-Fi Direct Virtual Adapter"),
            ],
            "192.168.137.1",
        ),
    ],
    ids=["alone", "VPN", "hotspot", "switch", "only a VPN", "unnamed tunnel", "Mac", "IPv6", "Windows hotspot"],
)
def test_the_likeliest_address_is_chosen(monkeypatch, adapters, likeliest):
    have(monkeypatch, *adapters)
    assert usual_address() == Address(likeliest, 7470)


def test_every_address_that_a_browser_can_open_is_offered_whatever_the_systems_order(monkeypatch):
    @given(st.permutations([LO, WIFI, DOCKER, VPN]))
    def offered(adapters):
        have(monkeypatch, *adapters)
        assert [each.address for each in networks()] == ["192.168.1.20", "2001:db8::5", "10.8.0.6", "172.17.0.1"]

    offered()


@pytest.mark.parametrize(
    ("earlier", "now"),
    [("192.168.9.9", "192.168.1.20"), ("10.8.0.6", "10.8.0.6"), (LOOPBACK, LOOPBACK), ("0.0.0.0", "0.0.0.0")],
)
def test_an_earlier_address_is_kept_only_while_the_computer_has_it(monkeypatch, earlier, now):
    have(monkeypatch, LO, VPN, WIFI)
    assert usual_address(Address(earlier, 8000)) == Address(now, 8000)


def test_a_host_that_listens_everywhere_links_to_its_likeliest_address(monkeypatch):
    have(monkeypatch, LO, VPN, WIFI)
    assert Address("0.0.0.0").link("key") == "http://192.168.1.20:7470/key"
    assert Address("::").link("key") == "http://[2001:db8::5]:7470/key"


class NoServer:
    def __init__(self, venue, address, *joints):
        self.address = address
        self.stir = self.close = self.serve_for = lambda: None


@pytest.mark.parametrize("what", ["duel", "school"])
def test_the_command_leaves_last_weeks_address_and_says_so(monkeypatch, capsys, home, what):
    monkeypatch.setattr("game.platforms.server.hosting.Server", NoServer)
    monkeypatch.setattr(command, "_serve_with_no_window", lambda venue, serve_for, announce: announce())
    have(monkeypatch, adapter("wlan0", "192.168.9.9/24"))
    main(["host", what, "--no-window"])
    assert "http://192.168.9.9:7470/" in capsys.readouterr().out
    again = ["host", str(next(home.glob("battles/*"), what)), "--no-window"]
    have(monkeypatch, VPN, adapter("wlan0", "192.168.1.20/24"))
    main(again)
    out, err = capsys.readouterr()
    assert "http://192.168.1.20:7470/" in out
    assert "192.168.9.9" not in out
    assert "--bind can pick another of this computer's addresses: 10.8.0.6 (tun0)." in out
    assert "send them out again" in err
    main([*again, "--bind", "10.8.0.6"])
    assert "http://10.8.0.6:7470/" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (10048, "that port is in use"),
        (10049, "no such address"),
        (10013, "keeps that port for itself"),
        (errno.EADDRNOTAVAIL, "no such address"),
        (10050, "the system's own words"),
    ],
)
def test_a_failure_to_listen_is_told_in_words_on_any_system(monkeypatch, code, cause):
    async def refuse(*arguments, **details):
        raise OSError(code, "the system's own words")

    monkeypatch.setattr(server, "serve", refuse)
    with pytest.raises(Refusal, match=cause):
        server.Server(None, Address(LOOPBACK, 0), None, None)


def test_the_server_uses_a_selector_loop_whatever_the_systems_default_is(table, monkeypatch):
    monkeypatch.setattr(asyncio, "new_event_loop", asyncio.AbstractEventLoop)
    assert isinstance(table("duel").server._loop, asyncio.SelectorEventLoop)
