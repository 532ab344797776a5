"""The result, the replay, its charts and the review, as a guest reaches them after a duel."""

import pytest

import game
from game.screens.battle.keeping import KeepShips
from tests.pages.fitting import check_fit

LAST_TURN = 4
_TIMELINE = """() => {
  const slider = document.querySelector("input[type=range]");
  const { x, y, width, height } = slider.getBoundingClientRect();
  return {
    left: x, width, y: y + height / 2,
    notch: slider.valueAsNumber, last: Number(slider.max), spoken: slider.getAttribute("aria-valuetext"),
  };
}"""


@pytest.fixture
def blue(visits):
    """A guest who has coasted under fire for three turns, and then surrendered."""
    battle = game.Battle("duel", 5, players=["coast", "captain"])
    while battle.board.turn < LAST_TURN or battle.decision.side != 0:
        battle.give(battle.computer_order())
    battle.seat(["guest", "captain"])
    blue = visits.open(visits.host_table(battle).key("Blue"))
    blue.press("Menu")
    blue.press(next(name for name in blue.buttons if name.startswith("Surrender")), "Agree")
    return blue


def test_each_screen_after_a_duel_fits(blue):
    check_fit(blue, "result")
    blue.press("Replay")
    check_fit(blue, "replay")
    blue.press("More")
    check_fit(blue, "replay-menu")
    blue.press("Charts")
    check_fit(blue, "charts")
    blue.press("Close", "More", "Review")
    check_fit(blue, "review")


def test_the_timeline_follows_a_finger_and_the_keys(blue, browser):
    by_touch = browser.name != "webkit"  # its driver only pretends to touch, which the browser's own slider ignores
    blue.press("Replay")
    replay = blue.screen
    line = blue.tab.run(_TIMELINE)
    assert (line["notch"], line["spoken"]) == (line["last"], f"Turn {LAST_TURN} of {LAST_TURN}")
    assert blue.ask(lambda: blue.app.shown.easels["marks"].marks)

    end, middle, start = ((line["left"] + 8 + share * (line["width"] - 16), line["y"]) for share in (1, 0.5, 0))
    blue.tab.drag(end, middle, touch=by_touch)
    blue.settle()
    assert abs(blue.tab.run(_TIMELINE)["notch"] - line["last"] / 2) <= 1
    assert 1 < blue.ask(lambda: replay.playback.board.turn) < LAST_TURN
    blue.tab.drag(middle, start, touch=by_touch)
    blue.settle()
    assert (replay.playback.shown, blue.tab.run(_TIMELINE)["spoken"]) == (0, "The set-up")

    blue.keys("2", "2")
    second_turn = blue.tab.run(_TIMELINE)
    assert second_turn["spoken"] == f"Turn 2 of {LAST_TURN}"
    blue.tab.run("() => document.querySelector('input[type=range]').focus()")
    blue.keys("ArrowLeft")
    assert blue.tab.run(_TIMELINE)["spoken"] == f"Turn 1 of {LAST_TURN}"
    blue.keys("ArrowRight", "ArrowRight")
    assert blue.tab.run(_TIMELINE)["notch"] == second_turn["notch"] + 1
    blue.keys("End")
    assert replay.playback.caught_up


def test_the_reviews_findings_are_in_the_accessibility_tree(blue):
    blue.tab.activate("button", "Review")
    blue.settle()
    review = blue.screen.review
    nodes = blue.tab.accessibility()
    said = " ".join(node.name for node in nodes)
    assert "Red led" in said
    assert "The chance of Blue: " in said
    assert f"0% after turn {LAST_TURN}." in said
    assert review.mistakes
    for mistake in review.mistakes:
        assert ("heading", mistake.heading) in [node[:2] for node in nodes]
        assert f"Better: {mistake.in_words(mistake.better)}" in said
        assert mistake.reason.lower() in said.lower()
    for words in ("you plotted: coast, facing", "Your plot moves Vigilant", "The better plot moves Vigilant"):
        assert said.count(words) == len(review.mistakes)
    blue.tab.activate("button", "Side: Red")
    blue.settle()
    assert "The chance of Red: " in " ".join(node.name for node in blue.tab.accessibility())


def test_keeping_ships_and_taking_over_fit(visits):
    battle = game.Battle("fleet-action", 1, players=["captain"] * 2)
    record = battle.record().path
    battle.play()
    visitor = visits.at_home(lambda app: KeepShips(app, battle))
    check_fit(visitor, "keeping")
    visitor.ask(lambda: visitor.app.open_file(record))
    visitor.settle()
    visitor.press("More", "Take over from here")
    check_fit(visitor, "taking-over")
