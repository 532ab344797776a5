"""What the map tells before a move is what then happens, and what the review says afterwards."""

import re

import pytest

import game
from game.drawing import marks
from game.drawing.labels import square
from game.drawing.rect import Rect
from game.engine import events
from game.records.reading import read_record
from game.review.verdict import Review
from game.screens.replay.review import ReviewScreen
from game.screens.stage.vector.plotting import Plotting
from tests.helpers import scenario, ship

QUIET = {"tactics": 0}


def plots_of(ui, battle):
    """Yield each of the player's plots. Whatever else is asked gets its usual answer."""
    while battle.decision:
        if isinstance(ui.screen.prompt, Plotting):
            yield ui.screen.prompt
        ui.click("Commit")


def duel_by_intercepting(window, seed):
    """Return the battle, and the words that were on the screen as each turn's plot was committed."""
    ui = window(battle := game.Battle("duel", seed, players=["human", "captain"]))
    shown = {}
    for _ in plots_of(ui, battle):
        ui.click("Intercept")
        shown[battle.board.turn] = ui.words
    return battle, shown


def test_the_figures_before_a_plot_are_those_of_its_review(window):
    battle, shown = duel_by_intercepting(window, 1)
    reviewed = []
    for mistake in Review(read_record(battle.recorder.path), 0).finished().mistakes:
        if figures := re.search(r"Yours deals (.*?) and takes (.*?)\.", mistake.reason):
            assert "you deal {} and take {}.".format(*figures.groups()) in shown[mistake.board.turn]
            reviewed.append(mistake.reason)
    assert any("best answer" in reason for reason in reviewed)


def test_the_odds_while_plotting_are_those_of_the_shot_unless_the_screen_says_why_not(window):
    battle, shown = duel_by_intercepting(window, 0)
    as_promised = 0
    for shot in (each for each in battle.history.events if isinstance(each, events.Shot) and each.ships[0] == 0):
        gun = "Turret" if "Turret" in shot.text else "Nose laser"
        is_as_promised = f"{gun}: {shot.roll.chance:.0%} to hit" in shown[shot.turn]
        assert is_as_promised or re.search("may make another plot|may fire first", shown[shot.turn])
        as_promised += is_as_promised
    assert as_promised >= 3


@pytest.mark.parametrize("name", ["duel", "fleet-action"])
def test_the_decision_is_framed_and_no_nameplate_covers_a_lit_hex_or_a_ship(window, name, monkeypatch):
    plates = []
    monkeypatch.setattr("game.drawing.nameplates.Nameplate.draw", lambda plate, rect: plates.append(rect))
    ui = window(battle := game.Battle(name, 3, players=["human", "captain"]))
    for _, prompt in zip(range(6), plots_of(ui, battle), strict=False):
        ui.click("Hint")
        camera = prompt.camera
        q, r = battle.board.fleet.marker_of(prompt.index)
        lit = camera.points([(q + dq, r + dr) for dq, dr in prompt.draft.outlook.rows], 1)
        assert camera.zoom >= 27.9 and all(map(camera.rect.holds, lit))
        plates.clear()
        ui.app.redraw()
        ui.settle()
        covered = [square(at, 0.45 * camera.zoom) for at in lit]
        covered += [square(at, prompt.chart.radius) for at in prompt.chart.counters.values()]
        assert plates and not any(plate.overlapped(covered) for plate in plates)
        assert name != "duel" or not prompt.warning()


def test_hull_bars_have_one_length(window):
    ui = window(game.Battle(scenario(ship("Al", (0, 0)), ship("Indefatigable II", (9, -3))), 1))
    boxes = [mark for mark in ui.app.shown.easels["board"].marks if isinstance(mark, marks.Box)]
    bars = [Rect(*box.place).w for box in boxes if Rect(*box.place).h == 3]
    assert len(bars) == 4 and len(set(bars)) == 1


def test_a_rock_ahead_is_marked_though_it_is_out_of_view(window):
    rock = {"kind": "asteroid", "position": [0, -60], "radius": 1}
    ui = window(game.Battle(scenario(ship("Ada", (0, 0), velocity=(0, -20), crew=QUIET), terrain=[rock]), 1))
    camera = ui.screen.prompt.camera
    assert not camera.rect.holds(camera.point((0, -60)))
    assert "Crash in 3 turns" in ui.words and "time to turn aside" in ui.words
    assert not ui.screen.prompt.warning()


def test_a_ship_that_cannot_stop_is_not_sent_to_look_for_its_stopping_square(window):
    sides = ship("Ada", (0, 0), velocity=(0, -1), crew=QUIET, fuel=0, kind="tug"), ship("Bo", (0, 70), crew=QUIET)
    ui = window(game.Battle(scenario(*sides, boundary=80), 1, players=["human", "coast"]))
    ui.screen.keep_it_simple()
    ui.click("Commit")
    assert "this ship cannot stop" in ui.words and "square" not in ui.words
    assert not ui.screen.prompt.warning()


def test_slingshot_has_one_deadline_and_flies_on_once_it_is_on_course(window):
    ui = window(battle := game.Battle("slingshot", 1, players=["human"]))
    assert "Turn 1 of 10" in ui.words and "by turn 10" in ui.words
    while "Fly on" not in ui.buttons:
        ui.click("Hint")
        ui.click("Fly on" if "Fly on" in ui.buttons else "Commit")
        if battle.result:
            break
    asked = sum(step.order != "coast" for step in battle.history.steps[1:])
    assert battle.result.winner == 0 and asked < battle.board.turn - 2


def test_the_review_draws_the_answer_that_hurt(window):
    battle = game.Battle("duel", 4, players=["cadet", "captain"])
    battle.record()
    battle.play()
    ui = window()
    ui.app.open(ReviewScreen(ui.app, read_record(battle.recorder.path), 0))
    ui.settle()
    hurt = 0
    for letter, mistake in zip("ABC", ui.screen.review.mistakes, strict=True):
        shots = [each for each in battle.history.events if isinstance(each, events.Shot) and each.ships[1] == 0]
        damage = sum(shot.damage for shot in shots if shot.turn == mistake.board.turn)
        ui.click(f"Plot {letter}")
        assert (f": {damage:,} on your" in ui.words) == (damage > 0)
        hurt += damage > 0
    assert hurt


def test_the_guns_odds_are_for_the_enemy_that_the_map_shows_a_shot_at(window):
    enemies = [ship("Astern", (0, 2), kind="lifeboat"), ship("Ahead", (0, -5), kind="lifeboat")]
    sides = ship("Ada", (0, 0), "N", kind="privateer", crew=QUIET), enemies
    ui = window(game.Battle(scenario(*sides), 1, players=["human", "coast"]))
    assert "best shot is at Ahead" in ui.words and "outside its arc" not in ui.words


def test_the_shading_says_when_it_could_not_try_every_answer(window):
    for acceleration, is_sampled in ((4, False), (20, True)):
        gun = {"name": "Gun", "mount": "fixed", "damage": 200, "penetration": 90, "ranges": [4, 8, 16]}
        dart = {"title": "Dart", "acceleration": acceleration, "manoeuvre": 3, "hits": [200, 400], "guns": [gun]}
        sides = ship("Ada", (0, 0), kind="dart"), ship("Bo", (0, -9), kind="dart")
        ui = window(game.Battle(scenario(*sides, classes={"dart": dart}), 1))
        assert ("too many answers" in ui.words) == is_sampled


def test_the_main_button_gives_a_hinted_launch(window):
    sides = ship("Ada", (0, 0), "N", crew=QUIET, missiles=2), ship("Bo", (0, -6), kind="lifeboat")
    ui = window(battle := game.Battle(scenario(*sides), 1, players=["human", "coast"]))
    while battle.decision.kind != "fire":
        ui.click("Commit")
    ui.click("Hint")
    assert ui.node("Commit").label == "Launch"
    ui.click("Commit")
    assert len(battle.board.missiles) == 1


def test_a_target_that_is_picked_for_a_ship_comes_before_the_concentrated_one(window):
    enemies = [ship("Left", (-1, -4), kind="lifeboat"), ship("Right", (1, -5), kind="lifeboat")]
    battle = game.Battle(scenario(ship("Ada", (0, 0), "N"), enemies), 3, players=["human", "coast"])
    battle.act("concentrate on Left")
    ui = window(battle)
    ui.click_at(ui.screen.mode.chart.counters[2], button=3)
    while battle.decision.kind != "fire":
        ui.click("Commit")
    assert "fire at Right" in ui.words
