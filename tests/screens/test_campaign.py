from itertools import combinations

import pytest

from game.campaign import voyage
from game.campaign.reading import load_campaign
from game.campaign.run import Enemies, Stage
from game.campaign.saves import SavedRun, read_run, run_files
from game.drawing.canvas import Canvas
from game.drawing.marks import Text
from game.drawing.rect import Rect
from game.drawing.starmap import draw_star_map, upright_height
from game.drawing.theme import theme


def in_port_after_a_battle(window):
    ui = window()
    ui.click("Campaign", "Start 1", "Poacher", "Roll another crew", "Difficulty: Easy", "Set out")
    ui.click("Contract 1", "Jump", "Leave it to the captain", "Carry on")
    return ui


def test_a_run_starts_fights_and_comes_back(window):
    ui = in_port_after_a_battle(window)
    run = read_run(run_files()[0])
    assert (run.ship.name, run.difficulty, run.stage, run.victories) == ("Poacher", "easy", Stage.PORT, 1)
    ui.click("Ship's log", f"Watch {next(each.record for each in run.log if each.record)}", "Close", "Close")
    ui.click("Contract 2", "Jump", "To battle", "Commit")
    steps = len(ui.screen.battle.history.steps)
    again = window()
    again.click("Continue")
    assert len(again.screen.battle.history.steps) == steps
    again.click("Menu", "Main menu", "Campaign", "Delete run 1", "Delete")
    assert run_files() == []


def test_an_ordinary_visit_takes_three_clicks(window):
    run = voyage.set_out(load_campaign("frontier"), 1)
    with run.ship.changing() as board:
        run.ship.upkeep.set_damage(board.ships[0], "hull", 300)
    saved = SavedRun.start(run)
    ui = window()
    ui.click("Continue", "Make ready", "Contract 1", "Jump")
    run = read_run(saved.path)
    assert (run.ship.condition.damage, run.stage, run.here.jump) == ({}, Stage.BATTLE, 1)


def test_a_ship_with_no_jump_drive_and_no_money_still_gets_out_of_port(window):
    run = voyage.set_out(load_campaign("trade-run"), 1)
    run.credits = 0
    with run.ship.changing() as board:
        run.ship.upkeep.set_damage(board.ships[0], "j-drive", 3)
    saved = SavedRun.start(run)
    window().click("Continue", "Contract 1", "Fit to jump", "Jump")
    run = read_run(saved.path)
    assert (run.here.jump, run.debt) == (1, 9000)


def test_the_contract_follows_a_fight_with_strangers_as_a_battle_of_its_own(window):
    run = voyage.set_out(load_campaign("trade-run"), 1)
    run.rivals = Enemies(names=["Lien"], classes=["skiff"], crew="green", returning=True)
    voyage.jump(run, run.here.ahead[0])
    SavedRun.start(run)
    ui = window()
    ui.click("Continue", "Fight", "Leave it to the captain", "Carry on", "To battle")
    assert ui.screen.battle.scenario.title == run.contract_of(run.here).title
    assert ui.screen.battle.result is None


def test_damage_reads_as_what_is_left_and_a_deal_says_what_it_does(window):
    run = voyage.set_out(load_campaign("trade-run"), 1)
    run.ship.set_damage("hull", 1)
    SavedRun.start(run)
    ui = window()
    ui.click("Continue", "Dockside")
    assert "Hull | 9 of 10 left" in ui.words
    assert "Sand | 20 of 20 left" in ui.words
    label = ui.node("Hiring 1").label
    ui.click("Hiring 1")
    before, after = ({each.name for each in one.ship.people()} for one in (run, ui.screen.run))
    (gone,) = before - after
    assert label.startswith(f"Replace {gone}: Cr")


@pytest.mark.parametrize("width", [195, 320])
def test_the_names_on_an_upright_star_map_keep_apart(width):
    for seed in range(8):
        run = voyage.set_out(load_campaign("trade-run"), seed)
        for system in run.systems:
            system.name = "Makeweight Gate"
        canvas = Canvas((width, upright_height(run)), theme("dark"))
        draw_star_map(canvas, canvas.area, run)
        names = [Rect(*mark.at, mark.width, 1) for mark in canvas.marks if isinstance(mark, Text)]
        assert all(canvas.area.contains(name) for name in names)
        assert not any(one.overlaps(other) for one, other in combinations(names, 2))
