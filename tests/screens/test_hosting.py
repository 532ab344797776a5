import socket

import pytest

from game.hosting.address import LOOPBACK, Address
from game.screens.lobby.opening import Doorway
from tests.hosting.interfaces import adapter, have


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    have(monkeypatch)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def host_on_a_free_port(ui):
    ui.click("Port")
    ui.type("0")
    ui.click("OK", "Start hosting")
    return ui.screen.hosting.server.address.port


def test_a_table_listens_only_between_start_and_stop_and_keeps_its_links(window):
    ui = window()
    ui.click("Host a table", "A scenario", "Duel", "Start")
    port = host_on_a_free_port(ui)
    links = ui.screen.hosting.links()
    assert (is_listening(port), list(links)) == (True, ["Red", "watch", "referee"])
    ui.click("To the table", "Menu", "Lobby", "Stop hosting")
    assert not is_listening(port)
    ui.click("Continue")
    assert not is_listening(port)
    ui.click("Start hosting")
    assert ui.screen.hosting.links() == links
    ui.app.quit()
    assert not is_listening(port)


def test_two_people_at_the_hosts_screen_still_hand_it_over(window):
    ui = window()
    ui.click("Fight", "Three flags", "Secret plotting: On")
    first, second, third = ui.screen.scenario.side_names
    ui.click(f"{second}: Person", f"{third}: Guest", "Start")
    host_on_a_free_port(ui)
    table = ui.screen.table
    ui.click("To the table", "Sit down", "burn", "Commit")
    assert "Commit" not in ui.buttons
    ui.click("Sit down")
    assert not ui.screen.mode.board.fleet.thrust.any()
    ui.click("Commit")
    assert [each.name for each in table.awaited()] == [third]
    assert [(table.battle.board.sides[each.side], each.order) for each in table.held] == [
        (first, "burn 1"),
        (second, "coast"),
    ]
    ui.app.quit()


def test_a_battle_with_guests_can_be_played_here_instead(window):
    ui = window()
    ui.click("Host a table", "Skirmish", "Start", "Play it at this screen")
    assert ui.screen.battle.player_names == ["human", "human"]


def test_the_host_is_offered_the_likeliest_network_and_can_pick_another(window, monkeypatch):
    have(monkeypatch, adapter("tun0", "10.8.0.6/24"), adapter("wlan0", "192.168.1.20/24"))
    ui = window()
    chosen = []  # nothing listens
    ui.app.open(Doorway(ui.app, "Host", Address("192.168.9.9", 8000), chosen.append, {}))
    ui.hover((0, 0))
    ui.click("Start hosting", "Other networks", "10.8.0.6 (tun0)", "Start hosting")
    ui.click("Other networks", "All of them", "Start hosting", "Reach: This computer only", "Start hosting")
    assert chosen == [Address(each, 8000) for each in ("192.168.1.20", "10.8.0.6", "0.0.0.0", LOOPBACK)]
