"""A run on a phone, and each of its screens at every size."""

from functools import partial

from game.campaign import voyage
from game.campaign.run import Stage
from game.campaign.saves import SavedRun, read_run, run_files
from game.screens.campaign.index import Campaigns
from game.screens.campaign.outset import run_screen
from tests.campaign.runs import campaign, meeting, worn
from tests.pages.fitting import check_fit


def visit(visits, run):
    return visits.at_home(partial(run_screen, saved=SavedRun.start(run)))


def test_a_run_is_started_and_fought_by_touch(visits):
    SavedRun.start(voyage.set_out(campaign("trade-run"), 1))
    visitor = visits.at_home(Campaigns)
    check_fit(visitor, "campaigns")
    visitor.press("Start 1", "Ship 2", "Difficulty: Easy")
    visitor.fill("Ship's name", "Zoë")
    check_fit(visitor, "outset")
    visitor.press("Set out", "Contract 1", "Jump")
    check_fit(visitor, "briefing")
    visitor.press("Leave it to the captain", "Carry on", "Ship's log")
    check_fit(visitor, "ships-log")
    run = read_run(run_files()[0])
    assert (run.ship.name, run.difficulty, run.battles) == ("Zoë", "easy", 1)


def test_a_port_fits(visits):
    visitor = visit(visits, worn())
    for tab in ("Star map", "Shipyard", "Dockside", "Market"):
        visitor.press(tab)
        check_fit(visitor, f"port-{tab}")
    visitor.press("Sell machinery")
    assert not visitor.screen.run.cargo


def test_strangers_fit(visits):
    visitor = visit(visits, meeting())
    check_fit(visitor, "strangers")
    visitor.press("Go on")
    assert visitor.screen.run.stage is Stage.BATTLE


def test_the_ending_fits(visits):
    run = worn()
    run.stage = Stage.LOST
    visitor = visit(visits, run)
    check_fit(visitor, "ending")
    assert "The run is over" in visitor.words
