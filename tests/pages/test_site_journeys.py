"""Whole games on the site, on an upright phone. In each, the tab is closed halfway and play goes on offline."""

import csv
import random

import game
from game.folders import SCENARIOS
from tests.pages.test_lessons import LAYERS, PLOTS, predicted

ROCKS_AND_GRAVITY = b"""
title = "Rocks and gravity"
rules = "vector"
turn_limit = 6
terrain = [
    { kind = "planet", position = [0, 0] },
    { kind = "asteroid", position = [3, -4], radius = 1 },
    { kind = "asteroid", position = [-3, 3], radius = 1, velocity = [1, 0] },
]
sides = [
    { name = "Blue", ships = [{ name = "Near", class = "frigate", position = [-1, 4], velocity = [0, -3] }] },
    { name = "Red", ships = [{ name = "Far", class = "frigate", position = [6, -9], velocity = [-1, 2] }] },
]
"""
_BOARDS = "() => [...document.querySelectorAll('canvas.board')].map((canvas) => canvas.dataset.id)"
_STORED_LINES = """async () => {
  const result = (request) => new Promise((done) => { request.onsuccess = () => done(request.result); });
  const database = await result(indexedDB.open("sideslip"));
  const range = IDBKeyRange.bound(["battles/"], ["battles0"]);
  const blocks = await result(database.transaction("blocks").objectStore("blocks").getAll(range));
  database.close();
  return (await new Blob(blocks).text()).split("\\n").length;
}"""
_COMMIT_AND_STOP = """(milliseconds) => new Promise((done) => {
  const stop = () => { watched.worker.terminate(); done(watched.heard >= commit); };
  document.querySelector("[data-id=Commit]").click();
  const commit = watched.sent;
  if (milliseconds) setTimeout(stop, milliseconds);
  else watched.onFrame = () => watched.heard >= commit && stop();
})"""


def go_offline_and_come_back(player, link=""):
    player.wait_until_kept()
    player.published.is_online = False
    player.close_and_come_back(link)


def fight_to_the_end(player, name, orders_before_closing):
    for _ in range(orders_before_closing):
        assert player.take_the_hint()
    player.wait_for_one_of("Hint")
    turn = player.words.splitlines()[0]
    go_offline_and_come_back(player)
    player.press("Continue")
    player.wait_for_one_of("Hint")
    assert player.words.splitlines()[0] == turn
    player.screenshot(f"site-{name}")
    boards = set()
    while player.take_the_hint():
        boards.update(player.tab.run(_BOARDS))
    player.screenshot(f"site-{name}-result")
    return boards


def test_a_duel(player):
    player.open()
    player.press("Fight", "Start")
    fight_to_the_end(player, "duel", 5)
    player.press("Review")
    player.wait_for("chance")
    player.screenshot("site-review")


def test_a_scenario_of_ones_own_with_rocks_and_gravity(player):
    player.open()
    player.drop({"rocks.toml": ROCKS_AND_GRAVITY})
    player.press("Start")
    fight_to_the_end(player, "rocks", 2)


def test_a_cepheus_boarding(player, tmp_path):
    customs = (SCENARIOS / "band-customs.toml").read_text("utf-8")
    (path := tmp_path / "customs.toml").write_text(f'boarding = "personal"\n{customs}', "utf-8")
    battle = game.Battle(path, 2, players=["captain"] * 2)
    while battle.decision.kind != "aboard":
        battle.act(battle.computer_order())
    battle.seat(["human", "captain"])
    player.open()
    player.drop({"boarding.battle": battle.record(tmp_path / "boarding.battle").path.read_bytes()})
    assert "deck" in fight_to_the_end(player, "boarding", 1)


def test_three_lessons(player):
    def fly(plots):
        for plot in plots:
            player.press(*plot, "Commit")
            if player.wait_for_one_of("Own hex", "Commit", "Next lesson") == "Own hex":
                player.press(*predicted(player.tab.run(LAYERS)), "Commit", "Commit")
        player.wait_for_one_of("Next lesson")

    first, second, third, *_ = PLOTS.values()
    player.open("#learn=coasting")
    player.type("Ada")
    player.press("OK")
    fly(first)
    player.press("Next lesson")
    fly(second)
    go_offline_and_come_back(player)
    player.press("Learn", "Fly the next")
    fly(third)
    player.screenshot("site-lesson")
    player.close_and_come_back()
    player.press("Learn", "Save attempts as CSV")
    rows = csv.DictReader(player.downloaded()[1].decode("utf-8-sig").splitlines())
    passes = [(row["learner"], row["lesson"]) for row in rows if row["outcome"] == "passed"]
    assert passes == [("Ada", title) for title in list(PLOTS)[:3]]


def test_two_jumps_of_a_campaign(player):
    def jump():
        player.press("Contract 1", "Jump")
        while (way := player.wait_for_one_of("Leave it to the captain", "Go on", "Carry on")) != "Carry on":
            player.press(way)
        player.press("Carry on")

    player.open()
    player.press("Campaign", "Start 1", "Difficulty: Easy", "Set out")
    player.wait_for("A captain wins")
    jump()
    port = player.words.splitlines()[:2]
    go_offline_and_come_back(player)
    player.press("Continue")
    assert player.words.splitlines()[:2] == port
    player.screenshot("site-port")
    jump()
    assert player.words.splitlines()[:2] != port


def test_fifty_closes_at_random_moments_lose_no_order_that_was_shown(player):
    """The worker is stopped at some time after Commit, or just as the frame that answers it comes."""
    dice = random.Random(1)
    player.open("#play=fleet-action")
    shown = 0
    for _ in range(50):
        player.wait_for_one_of("Hint")
        before = player.tab.run(_STORED_LINES)
        was_shown = player.tab.run(_COMMIT_AND_STOP, dice.choice([0, dice.randrange(1, 30), dice.randrange(30, 300)]))
        player.close_and_come_back()
        assert player.tab.run(_STORED_LINES) >= before + was_shown
        shown += was_shown
        player.press("Continue")
    assert shown >= 15
