import socket
import subprocess
import sys

import pytest

import game
from game.hosting.address import LOOPBACK, Address
from game.school.classes import SchoolClass, list_classes
from game.screens.classroom.classes import Classes
from game.screens.lobby.opening import HostingQuestion, ask_to_host
from tests.hosting.interfaces import adapter, have


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    have(monkeypatch)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def opened(ui, screen):
    ui.app.open(screen)
    ui.settle()


def host_on_a_free_port(ui):
    ui.fill("Port", "0")
    ui.click("Start hosting")
    return ui.app.hosting.server.address.port


def test_a_table_listens_only_between_start_and_stop_and_keeps_its_links(window):
    ui = window()
    ui.click("Host a table", "A scenario", "Duel", "Start")
    port = host_on_a_free_port(ui)
    links = ui.app.hosting.venue.links()
    assert (is_listening(port), list(links)) == (True, ["Red", "watch", "referee"])
    ui.click("To the table", "Menu", "Lobby", "Stop hosting")
    assert not is_listening(port)
    ui.click("Continue")
    assert not is_listening(port)
    ui.click("Start hosting")
    assert ui.app.hosting.venue.links() == links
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
    assert [(table.battle.board.sides[each.side], each.order) for each in table.plots.held] == [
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
    ui.app.host = lambda venue, address: chosen.append(address)
    opened(ui, HostingQuestion(ui.app, "Host", Address("192.168.9.9", 8000), lambda: None))
    ui.click("Start hosting", "Other networks", "10.8.0.6 (tun0)", "Start hosting")
    ui.click("Other networks", "All of them", "Start hosting", "Reach: This computer only", "Start hosting")
    assert chosen == [Address(each, 8000) for each in ("192.168.1.20", "10.8.0.6", "0.0.0.0", LOOPBACK)]


def test_a_bad_port_or_proxy_is_refused_and_starts_nothing(window):
    ui = window()
    opened(ui, question := ask_to_host(ui.app, game.Battle("duel", 1, players=["human", "guest"])))
    for field, typed, why in [
        ("Port", "70000", "0 to 65535"),
        ("Port", "x", "a number"),
        ("Proxy or tunnel", "me", "web"),
    ]:
        ui.fill(field, typed)
        assert why in ui.app.notice
    assert (question.address, ui.app.hosting) == (Address(LOOPBACK, 7470), None)


def test_the_host_follows_a_rematch_from_the_table_or_from_the_lobby(window):
    ui = window()
    opened(ui, ask_to_host(ui.app, game.Battle("duel", 1, players=["human", "guest"])))
    port = host_on_a_free_port(ui)
    table = ui.screen.table
    for shown in ("To the table", "Menu"):
        table.rematch()
        ui.app.wait(0)
        ui.settle()
        assert "A rematch has begun" in ui.app.notice
        ui.click(shown)
    assert ui.app.screens[-2].battle is table.battle
    assert is_listening(port)


def test_a_game_that_cannot_host_says_so_and_offers_to_play_here(window):
    ui = window()
    ui.app.host = None
    opened(ui, ask_to_host(ui.app, game.Battle("duel", 1, players=["human", "guest"])))
    assert "Hosting needs the desktop game." in ui.words
    assert ui.buttons == ["Close", "Play it at this screen"]


def test_classes_are_listed_by_name_and_can_be_begun_taught_and_deleted(window):
    for title in ("9b", "9C", "9A"):
        (school_class := SchoolClass.new(title)).save()
    register = school_class.folder / "class.json"
    register.write_bytes(register.read_bytes()[:-5])
    ui = window()
    opened(ui, Classes(ui.app))
    assert [node.spoken for node in ui.nodes if node.label == "Delete"] == ["Delete: 9A", "Delete: 9b", "Delete: 9C"]
    assert [node.spoken for node in ui.nodes if node.label == "Teach"] == ["Teach: 9b", "Teach: 9C"]
    ui.click("Delete", "Agree", "New class")
    assert "Type a name" in ui.words
    ui.fill("New class's name", "8 Zoë")
    ui.click("New class", "Cancel", "New class")
    port = host_on_a_free_port(ui)
    assert is_listening(port)
    ui.click("Menu", "End the class")
    assert not is_listening(port)
    assert [each.title for each in list_classes()] == ["8 Zoë", "9b", "9C"]


def test_the_window_opens_without_loading_the_server():
    code = "import sys, game.cli; from game.platforms.desktop.launch import at_menu; at_menu(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, text=True).stdout.split()
    assert "game.screens.lobby.opening" in loaded
    assert not {"websockets", "ifaddr", "game.platforms.server"} & set(loaded)
