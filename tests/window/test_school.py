import pytest

import game
from game.school import logbook
from game.school.lesson import built_in_lessons
from game.window.school.predicting import Predicting


def commit(ui, guess=None):
    """Commit the draft, and if asked to predict, click the true hex or the one that `guess` gives."""
    screen = ui.screen
    if isinstance(prompt := screen.prompt, Predicting):
        fleet, actual = screen.battle.board.fleet, screen.lesson.predict(screen.battle, prompt.order(), (0, 0)).actual
        assert 0 not in screen.mode.chart.markers
        ui.click("Commit")
        point = prompt.camera.point(guess(fleet) if guess else actual, 1)
        assert prompt.camera.rect.collidepoint(point)
        ui.click_at(point)
    else:
        ui.click("Commit")


def test_the_first_launch_offers_lesson_one_and_progress_is_saved(window):
    ui = window()
    ui.press("Enter")
    screen = ui.screen
    commit(ui, lambda fleet: fleet.position_of(0))
    assert screen.prediction.verdict == "stops by itself"
    commit(ui)
    commit(ui)
    ui.click("Next lesson")
    assert ui.screen.lesson.title == "Burning"
    again = window()
    assert "New here? Fly lesson 1" not in again.buttons
    again.click("Flight school")
    assert again.screen.best["Coasting"].at_par
    assert [each.outcome for each in logbook.entries()] == ["stops by itself", "right", "right", "passed"]


@pytest.mark.parametrize("name", built_in_lessons())
def test_every_lesson_by_mouse(window, name):
    ui = window()
    ui.click("Flight school", game.Lesson(name).title)
    screen = ui.screen
    while ui.screen is screen:
        ui.click("Hint")
        commit(ui)
    assert logbook.entries()[-1].at_par
    assert {each.outcome for each in logbook.entries()} <= {"right", "passed"}


def test_show_me_and_retry_do_not_count_as_a_pass(window):
    ui = window()
    ui.click("Flight school", "Rendezvous", "Show me")
    assert ui.screen.screen.battle.result.winner == 0
    ui.click("Try it")
    commit(ui)
    ui.click("Retry")
    assert ui.screen.battle.board.turn == 1
    assert logbook.best_passes("Learner") == {}


def test_the_sandbox(window, home):
    ui = window()
    ui.click("Flight school", "Sandbox")
    screen, camera = ui.screen, ui.screen.mode.chart.camera
    ui.drag(ui.spot("velocity 1").rect.center, camera.point((-8, 2), 1))
    ui.drag(ui.spot("position 2").rect.center, camera.point((-2, 4)))
    ui.click_at(camera.point((0, 0)))
    before = screen.battle.board.picture()
    ui.click("Commit", "Commit")
    assert screen.battle.board.fleet.position.tolist() == [[-8, -1], [2, 2], [0, 0]]
    ui.click("Step back", "Step back")
    assert screen.battle.board.picture() == before
    assert not list(home.glob("battles/*"))


def test_the_class_race_leaves_a_ghost(window):
    ui = window()
    ui.click("Flight school", "Race 6")
    screen = ui.screen
    assert len(screen.battle.board.sides) == 6
    ui.click("Menu", "Main menu", "Flight school", "Race 1")
    screen = ui.screen
    while ui.screen is screen:
        ui.click("Hint", "Commit")
    ui.click("Rematch", "Commit")
    assert len(ui.screen.ghost.track) == screen.battle.board.turn + 1


def test_the_physics_overlay_works_in_a_battle(window):
    ui = window(game.Battle("duel", 1, players=["human", "coast"]))
    ui.click("burn")
    plain = ui.pixels()
    ui.click("Physics")
    assert ui.pixels() != plain
