import shutil

import pygame
import pytest

import game
from game.engine.loop import Loop
from game.records.reading import read_record
from game.window.screens.replay import Replay
from tests.helpers import as_json, scenario, ship


def recorded(name="duel"):
    battle = game.Battle(name, 3, players=["captain", "captain"])
    battle.record()
    battle.play()
    return battle


@pytest.mark.parametrize("name", ["duel", "band-duel"])
def test_watching_runs_no_rules(window, monkeypatch, name):
    battle = recorded(name)
    monkeypatch.setattr(Loop, "__init__", None)
    ui = window()
    ui.click("Watch", "Watch 1")
    playback = ui.screen.playback
    assert as_json(playback.board.picture()) == as_json(battle.board.picture())
    track = ui.spot("timeline").rect
    ui.drag(track.center, track.midleft)
    assert playback.board.turn == 0
    ui.click("turn ›", "turn ›", "turn ›", "‹ turn")
    assert playback.board.turn == 2
    shown = playback.shown
    ui.click("phase ›", "‹ phase", "event ›", "‹ event")
    assert playback.shown == shown
    ui.click("Charts", "Close", "Play")
    assert playback.caught_up


def test_taking_over_starts_a_new_record(window, home):
    path = recorded().recorder.path
    before, ui = path.read_bytes(), window()
    ui.click("Watch", "Watch 1")
    ui.click_at(ui.spot("timeline").rect.center)
    ui.click("Take over from here", "Blue: Captain", "Red: Person", "Start", "Commit")
    assert ui.screen.battle.board.turn > 1
    assert path.read_bytes() == before
    assert len(list(home.glob("battles/*.battle"))) == 2


def test_the_library_renames_deletes_and_skips_what_it_cannot_read(window, home):
    path = recorded().recorder.path
    (home / "battles" / "junk.battle").write_text("junk")
    ui = window()
    ui.click("Watch")
    assert ui.screen.shelf.troubles == ["junk.battle: this is not a Sideslip record, or its first line is missing."]
    ui.click("Rename 1")
    ui.type("Friday’s game")
    ui.press("Enter")
    assert read_record(path).header.title == "Friday’s game"
    ui.click("Delete 1", "Cancel")
    assert path.exists()
    ui.click("Delete 1", "Delete")
    assert not path.exists()


def test_the_library_pages_to_its_oldest_record_and_no_further(window, home):
    path = recorded().recorder.path
    for number in range(14):
        shutil.copy(path, path.with_stem(f"copy {number}"))
    ui = window()
    ui.click("Watch")
    assert "Watch 15" not in ui.buttons
    ui.press("PgDn", "PgDn", "PgDn")
    assert "Watch 15" in ui.buttons
    assert "Watch 16" not in ui.buttons
    ui.press("PgUp", "PgUp")
    assert "Watch 1" in ui.buttons


def test_the_viewer_exports(window, home):
    recorded()
    ui = window()
    ui.click("Watch", "Watch 1", "Table")
    (job,) = ui.app.exports.jobs.values()
    ui.click("Close")
    job.process.join()
    ui.settle()
    (table,) = home.glob("exports/*.csv")
    assert f"Saved {table}" in ui.app._notice


def test_an_export_shows_its_progress_and_can_be_cancelled(window, home):
    recorded()
    ui = window()
    ui.click("Watch", "Watch 1", "GIF")
    (job,) = ui.app.exports.jobs.values()
    ui.click("Cancel .gif")
    job.process.join()
    ui.settle()
    assert f"{job.path.name} was cancelled." in ui.app._notice
    assert not list(home.glob("exports/*"))


def secret_battle(players):
    sides = ship("A", (0, 0), crew={"tactics": 0}), ship("B", (0, -90), crew={"tactics": 0})
    return game.Battle(scenario(*sides, secret_plotting=True), 1, players=players)


def test_each_side_has_its_own_view_and_unrevealed_plots_are_in_none(window):
    battle = secret_battle(["human", "human"])
    for order in ("burn 2", "coast", "burn 5"):
        battle.act(order)
    ui = window()
    ui.app.open(Replay(ui.app, read_record(battle.record().path)))
    ui.settle()
    viewer = ui.screen
    assert viewer.playback.board.fleet.velocity_of(0) == (0, -2)
    viewer.seek(battle.history.ends[2])
    speeds = []
    for _ in range(3):
        speeds.append(viewer.playback.board.fleet.velocity_of(0))
        ui.click("View")
    assert speeds == [(0, -2), (0, -2), (0, 0)]  # the referee, Blue, Red


def test_play_by_file(window, tmp_path):
    mine = window(battle := secret_battle(["human", "friend"]))
    mine.click("Sit down", "burn", "Commit")
    assert mine.screen.handing_over
    sent = tmp_path / "sent.battle"
    sent.write_bytes(battle.recorder.path.read_bytes())
    theirs = window()
    theirs.post(pygame.DROPFILE, file=str(sent))
    theirs.settle()
    theirs.click("Sit down")
    assert theirs.screen.mode.board.fleet.velocity_of(0) == (0, 0)
    theirs.click("burn", "Commit")
    fleet = game.Battle.resume(sent).board.fleet
    assert (fleet.position_of(0), fleet.position_of(1)) == ((0, -1), (0, -91))
