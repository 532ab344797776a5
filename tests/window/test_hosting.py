import socket

import pytest

from game.host.address import LOOPBACK
from game.window.hosting import opening


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    monkeypatch.setattr(opening, "address_on_the_network", lambda: None)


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
    ui.click("Fight", "Three flags", "Secret plotting")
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
