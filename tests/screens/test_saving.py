"""What a player sees and keeps when saving fails."""

import errno
import os
import shutil
from multiprocessing.connection import Connection

import pygame
import pytest

import game
from game.campaign import voyage
from game.campaign.reading import load_campaign
from game.campaign.saves import SavedRun, read_run, run_files


@pytest.fixture
def full_disk():
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.fill = lambda: patch.setattr(os, "replace", full)
        yield patch


def test_a_run_outlasts_a_full_disk_and_the_main_menu(window, full_disk):
    SavedRun.start(voyage.set_out(load_campaign("frontier"), 1))
    ui = window()
    ui.click("Campaign", "Open run 1")
    full_disk.fill()
    ui.screen.saved.do(lambda run: voyage.jump(run, run.here.ahead[0]))
    ui.click("Main menu")
    assert "the disk is full. Play goes on" in ui.app._notice
    ui.click("Campaign", "Open run 1")
    assert len(ui.screen.run.route) == 2
    ui.post(pygame.QUIT)
    ui.settle()
    assert ui.screen.text == "You will lose what could not be saved of the run."
    full_disk.undo()
    ui.press("Esc")
    ui.post(pygame.QUIT)
    ui.settle()
    assert (ui.app.screens, len(read_run(run_files()[0]).route)) == ([], 2)


def test_a_second_window_on_a_run_goes_on_in_a_copy_and_says_so(window):
    first = SavedRun.start(voyage.set_out(load_campaign("frontier"), 1))
    ui = window()
    ui.click("Campaign", "Open run 1")
    first.do(lambda run: voyage.jump(run, run.here.ahead[0]))
    ui.screen.saved.do(lambda run: run.note("A step."))
    ui.settle()
    assert "goes on here as a copy" in ui.app._notice
    assert sorted(len(read_run(path).route) for path in run_files()) == [1, 2]


def test_a_cancelled_export_whose_pipe_breaks_as_on_windows_is_only_told(window, monkeypatch):
    def broken(*_):
        raise BrokenPipeError

    ui = window()
    ui.click("Fight", "Print kit", "Cancel .pdf")
    monkeypatch.setattr(Connection, "poll", broken)
    ui.settle()
    assert (ui.app.exports.errands, "was cancelled" in ui.app._notice) == ({}, True)


def test_a_ship_whose_seal_is_on_another_computer_does_not_coast_until_it_is_told_to(window, home, tmp_path):
    battle = game.Battle("blind-duel", players=["human", "friend"])
    path = battle.record(tmp_path / "m.battle").path
    battle.delegation.hand_over(0)
    battle.act("burn 1")
    shutil.rmtree(home)
    battle.act("coast")
    ui = window(game.Battle.resume(path))
    ui.press("Space")
    assert (ui.screen.battle.board.turn, "coast" in ui.buttons) == (1, True)
    ui.click("Commit")
    assert any(event.kind == "lost-seal" for event in ui.screen.battle.history.events)
