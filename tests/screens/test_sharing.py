"""Files, folders and links, through the screens."""

import sys

import pygame
import pytest

import game
from game.content.catalogue import built_in_scenarios, own_folder
from game.fleet.hangar import new_ship
from game.play.sent_copy import path_of_copy
from game.records.library import recorded
from game.school.lesson import built_in_lessons
from game.screens.receiving import open_files, open_link
from game.screens.replay.screen import Replay
from game.sharing.folder_file import pack
from tests.sharing.things import barge, crossing, files_in, put

SITE = "https://example.org/sideslip/"
PHONE = 360, 640


@pytest.fixture
def site(window):
    """Opens the game as the site. What it hands out is in `downloads`."""

    def open_site(battle=None):
        ui = window(battle, PHONE)
        ui.downloads = {}
        ui.app.site = SITE
        ui.app.hand_out = ui.downloads.update
        ui.app.redraw()
        ui.settle()
        return ui

    return open_site


def follow(ui, link):
    open_link(ui.app, link.partition("#")[2])
    ui.settle()


def drop(ui, files):
    open_files(ui.app, files)
    ui.settle()


def test_short_links_go_straight_there_but_ask_before_work_is_lost(site):
    ui = site()
    follow(ui, "#learn=coasting")
    assert ui.app.screens[2].lesson.title == "Coasting"
    drop(ui, {"ship.txt": b"Marigold\nHull: 200 tons\nManeuver drive A\nPower plant A"})
    ui.fill("text", "Daisy")
    follow(ui, "#play=three-way")
    assert "You will lose the ship that you are importing." in ui.words
    ui.click("Leave")
    assert ui.screen.battle.player_names == ["human", "cadet", "cadet"]
    for fragment in "play=duell", f"play={put('scenarios/a.toml', crossing('tug'))}", "learn=../duel.toml":
        with pytest.raises(game.Refusal, match="there is no such"):
            open_link(ui.app, fragment)


def test_a_scenario_a_ship_and_a_lesson_go_by_link(site, monkeypatch, tmp_path):
    ui = site()
    drop(ui, {"crossing.toml": crossing(), "barge.toml": barge()})
    ui.click("Share")
    links = {"Crossing": ui.node("Copy link").value}
    ui.app.open_file(new_ship("vector", "tug", "Marigold"))
    ui.settle()
    ui.click("Share")
    links["Marigold"] = ui.node("Copy link").value
    drop(ui, {"mine.toml": built_in_lessons()["burning"].read_bytes().replace(b"Burning", b"Mine")})
    ui.click("Menu", "Share")
    links["Mine"] = ui.node("Copy link").value
    monkeypatch.setenv("SIDESLIP_HOME", str(tmp_path / "theirs"))
    for title, link in links.items():
        follow(ui, link)
        assert (ui.screen.lesson.title == title) if title == "Mine" else (title in ui.words)
    assert set(files_in(own_folder())) == {"crossing.toml", "Marigold.toml", "mine.toml"}


def test_a_battle_is_shared_to_watch_or_to_try(site):
    battle = game.Battle("lite-duel", 1, players=["captain", "cadet"])
    battle.play()
    ui = site()
    ui.app.open(replay := Replay(ui.app, battle.record().as_record()))
    replay.seek(replay.playback.account.turn_starts[2] + 2)
    ui.settle()
    ui.click("More", "Share")
    to_watch = ui.node("Copy link").value
    ui.click("To try from turn 3")
    follow(ui, ui.node("Copy link").value)
    assert (ui.screen.battle.board.turn, ui.screen.battle.player_names) == (3, ["human", "cadet"])
    for _ in range(2):
        open_link(ui.app, to_watch.partition("#")[2])
    assert ui.screen.history.events[-1].text == battle.history.events[-1].text
    assert len(recorded()) == 3


def test_a_record_that_names_a_users_own_captain_loads_no_code(site, tmp_path, monkeypatch):
    (tmp_path / "stowaway.py").write_text("")
    monkeypatch.chdir(tmp_path)
    content = game.Battle("duel", 1, players=["human", "coast"]).record(tmp_path / "a.battle").path.read_bytes()
    drop(ui := site(), {"a.battle": content.replace(b'"coast"]', b'"stowaway:Captain"]', 1)})
    assert ui.screen.battle.player_names == ["human", "captain"]
    assert "stowaway" not in sys.modules


def test_the_site_hands_out_a_battle_by_file_and_names_no_folder(site, home):
    ui = site(battle := game.Battle("blind-duel", 1, players=["human", "friend"]))
    ui.click("Save the file to send")
    assert ui.downloads == {battle.recorder.path.name: battle.recorder.path.read_bytes()}
    seen = [ui.words]
    put("scenarios/broken.toml", b"title =")
    ways = (
        ["Watch", "Save 1"],
        ["Fight"],
        ["Hangar", "Save the file"],
        ["Teach a class"],
        ["Host a table"],
        ["Settings"],
    )
    for way in ways:
        ui.app.go_home()
        ui.settle()
        ui.click(*way)
        seen.append(ui.words)
    assert ui.downloads["broken.toml"] == b"title ="
    assert not [words for words in seen if str(home) in words or "Quit" in words or "Text size" in words]
    assert "needs the desktop game" in seen[4]


def test_a_folder_goes_from_the_site_to_the_desktop(site, window, tmp_path, monkeypatch):
    game.Battle("duel", 1).record()
    ui = site()
    ui.app.change("theme", "light")
    ui.click("Your files", "Save my folder")
    ((name, content),) = ui.downloads.items()
    (tmp_path / name).write_bytes(content)
    monkeypatch.setenv("SIDESLIP_HOME", str(tmp_path / "desktop"))
    ui = window()
    ui.click("Your files", "Open a folder")
    ui.type(str(tmp_path / name))
    ui.press("Enter")
    assert "2 new, 0 brought up to date" in ui.words
    ui.post(pygame.DROPFILE, file=str(tmp_path / name))
    ui.settle()
    assert "2 here already" in ui.words
    ui.press("Enter")
    assert "Continue" in ui.buttons
    assert ui.app.settings.theme == "light"


def test_the_player_is_told_of_what_is_kept_twice(site):
    put("scenarios/barge.toml", barge(1))
    theirs = pack()
    (put("scenarios/barge.toml", barge(2)).parent.parent / "lineages.json").unlink()
    drop(ui := site(), {"saved.zip": theirs})
    assert "scenarios/barge.toml stays, and the other is now barge-2.toml." in ui.words


def test_the_desktop_shares_a_file(window, home):
    ui = window()
    ui.app.open_file(put("scenarios/barge.toml", barge()))
    ui.settle()
    ui.click("Share")
    assert "Copy link" not in ui.buttons
    ui.click("Save the file", "Sideslip's exports")
    assert files_in(home / "exports") == {"barge.toml": barge()}


def test_a_scenario_and_the_kept_copy_of_a_battle_by_file_can_be_saved_and_deleted_but_no_ship_is_offered(site):
    ui = site()
    ship = new_ship("vector", "frigate", "Marigold")
    open_files(ui.app, {"copy.toml": built_in_scenarios()["duel"].read_bytes()})
    battle = game.Battle("duel", players=["human", "friend"])
    kept = path_of_copy(battle.record().as_record().header.id)
    ui.app.go_home()
    ui.settle()
    ui.click("Your files", "Save or delete a file")
    assert [node.label for node in ui.nodes if node.id.startswith("Option")] == ["copy.toml", kept.name]
    ui.click("copy.toml", "Delete", "Agree", "Save or delete a file", kept.name, "Save the file")
    assert (list(own_folder().iterdir()), ui.downloads) == ([ship], {kept.name: kept.read_bytes()})
    ui.click("Delete", "Agree")
    assert not kept.exists()
