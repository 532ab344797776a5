import csv
import math
import re

import pytest

import game
from game.folders import home as own_home
from game.school.lesson import built_in_lessons
from game.school.logbook import Logbook
from game.screens.school.predicting import Predicting
from game.space.hexes import offset_in_words


def log():
    return Logbook(own_home())


def at_school(window):
    ui = window()
    ui.click("Learn")
    ui.type("Ada")
    ui.click("OK")
    return ui


def commit(ui, guess=None):
    """Commit the draft, and if asked to predict, click the true hex or the one that `guess` gives."""
    screen = ui.screen
    if isinstance(prompt := screen.prompt, Predicting):
        fleet, actual = screen.battle.board.fleet, screen.lesson.predict(screen.battle, prompt.order(), (0, 0)).actual
        assert 0 not in screen.mode.chart.markers
        ui.click("Commit")
        point = prompt.camera.point(guess(fleet) if guess else actual, 1)
        assert prompt.camera.rect.holds(point)
        ui.click_at(point)
        ui.click("Commit")
    else:
        ui.click("Commit")


def test_the_first_launch_asks_a_name_and_offers_lesson_one_and_progress_is_saved(window):
    ui = window()
    ui.click("Fly lesson 1")
    ui.type("Ada")
    ui.press("Enter")
    commit(ui, lambda fleet: fleet.position_of(0))
    commit(ui)
    commit(ui)
    ui.click("Next lesson")
    assert ui.screen.lesson.title == "Burning"
    again = window()
    assert "Fly lesson 1" not in again.buttons
    again.click("Learn")
    assert not again.screen.best["Coasting"].at_par
    assert [each.outcome for each in log().entries] == ["stops by itself", "right", "right", "passed"]


@pytest.mark.parametrize("name", built_in_lessons())
def test_every_lesson_by_mouse(window, name):
    ui = at_school(window)
    ui.click(game.Lesson(name).title)
    screen = ui.screen
    views = set()
    while not screen.over:
        ui.click("Hint")
        commit(ui)
        if screen.map:
            views.add((screen.map.chart.camera.middle, screen.map.chart.camera.zoom))
    assert len(views) <= 1  # the camera holds still
    assert log().entries[-1].flown_at_par
    assert not log().entries[-1].at_par  # for the hints
    assert {each.outcome for each in log().entries} <= {"right", "passed"}


def test_show_me_and_retry_do_not_count_as_a_pass(window):
    ui = at_school(window)
    ui.click("Rendezvous", "Show me")
    assert ui.screen.battle.result.winner == 0
    ui.click("Try it")
    commit(ui)
    ui.click("Retry")
    assert ui.screen.battle.board.turn == 1
    assert log().best_passes("Ada") == {}
    assert [(each.kind, each.outcome, each.hints) for each in log().entries if not each.is_a_guess] == [
        ("watched", "shown", None),
        ("attempt", "unfinished", 0),
    ]


def test_a_lone_learners_log_has_what_they_did_under_one_name(window):
    ui = at_school(window)
    ui.click(game.Lesson("bands").title, "Leave", "Burning", "Leave")
    assert log().entries == []
    ui.click("Burning", "burn", "Retry", "Leave")
    ui.fill("Who is flying", "a\u200dda")
    ui.fill("Who is racing", "Bo, bo")
    assert "Give 1 to 6 different names" in ui.words
    ui.fill("Who is racing", "ADA, Bo")
    ui.click("Race", "Commit", "Leave")
    assert [(each.learner, each.kind, each.outcome, each.turn) for each in log().entries] == [
        ("Ada", "attempt", "unfinished", 0),
        ("Ada", "race", "unfinished", 1),
    ]


def test_esc_closes_the_crew_list_and_then_opens_the_menu_without_leaving_the_lesson(window):
    ui = at_school(window)
    ui.click(game.Lesson("bands").title, "Crew")
    lesson = ui.screen
    ui.press("Esc")
    assert ui.screen is lesson
    assert not lesson.prompt.crew_list.is_open
    ui.press("Esc")
    assert "Settings" in ui.buttons
    assert lesson in ui.app.screens


def test_the_sandbox(window, home):
    ui = at_school(window)
    ui.click("Sandbox")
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


def test_par_needs_every_prediction_right_and_no_hint_and_the_flight_replays_and_exports(window, home):
    ui = at_school(window)
    ui.click("Burning")
    for _ in range(3):
        ui.click("burn")
        commit(ui)
    assert log().entries[-1].at_par
    ui.click("Save as CSV", "Sideslip's exports")
    rows = list(csv.DictReader((home / "exports" / "burning.csv").read_text("utf-8-sig").splitlines()))
    assert [(float(row["time_s"]), float(row["from_start_m"])) for row in rows] == [
        (0, 0),
        (6, 360),
        (12, 1080),
        (18, 2160),
    ]
    ui.click("Replay", "Close", "Leave", "Replays", "Watch 1")
    assert ui.screen.record.header.title == "Burning, by Ada"


def test_the_sandbox_compares_a_kick_with_a_steady_burn(window, home):
    ui = at_school(window)
    ui.click("Sandbox", "Burn: 1", "Commit", "Commit", "Commit")
    mode = ui.screen.map
    kicked = mode.chart.counters[0]
    assert dict(mode.physics.readout(mode.board, 0))["From start"] == "2,160 m"
    ui.click("A burn is: steady (½at²)")
    assert dict(mode.physics.readout(mode.board, 0))["From start"] == f"{10 * 18**2 // 2:,} m"
    assert math.dist(kicked, mode.chart.counters[0]) == pytest.approx(540 / 360 * mode.chart.camera.zoom)
    ui.click("Graphs", "Size of the graphs", "Menu", "Save as CSV", "Sideslip's exports")
    assert "steady_from_start_m" in (home / "exports" / "sandbox.csv").read_text("utf-8-sig")
    ui.click("Step back", "Undo")
    assert (ui.screen.battle.board.turn, ui.screen.prompt.decision.ship) == (2, 0)


def test_racers_at_one_screen_take_turns_and_leave_a_ghost(window):
    ui = at_school(window)
    ui.fill("Who is racing", "Ada, Bo")
    ui.click("Race")
    flying = []
    while "Commit" in ui.buttons:
        flying.append(ui.screen.racer.name)
        ui.screen.prompt.adopt(ui.screen.battle.hint()[0] if flying[-1] == "Bo" else "coast")
        ui.click("Commit")
    assert flying[:4] == ["Ada", "Bo", "Ada", "Bo"]
    assert [(each.learner, each.place) for each in log().entries] == [("Bo", 1), ("Ada", 2)]
    assert [name for name, _ in ui.screen.motions()] == ["Ada", "Bo"]
    ui.click("Race again")
    assert ui.screen.race.best.learner == "Bo"


def test_a_teachers_own_lesson_joins_the_menu_and_upsets_no_other(window, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(built_in_lessons()["burning"].read_text("utf-8").replace("Burning", "Mine"), "utf-8")
    ui = window()
    ui.app.open_file(path)
    ui.settle()
    ui.click("Menu", "Add to Flight school", "Leave", "Fight")
    assert "Mine" not in ui.buttons
    assert "mine.toml:" not in ui.app._notice
    ui.app.open_file(path)
    ui.settle()
    ui.click("Menu", "Add to Flight school", "Replace")
    assert [name for name in at_school(window).buttons if name.startswith("Mine")] == ["Mine"]


def test_the_frame_cannot_be_changed_to_give_a_prediction_away(window):
    ui = at_school(window)
    ui.click("Coasting")
    ui.press("F5")
    assert ui.screen.map.chart.riding is None


def test_the_physics_overlay_works_in_a_battle(window):
    ui = window(game.Battle("duel", 1, players=["human", "coast"]))
    ui.click("burn")
    plain = ui.pixels()
    ui.click("Physics")
    assert ui.pixels() != plain


def test_the_graphs_leave_a_dragged_sandbox_ship_on_the_map(window):
    ui = at_school(window)
    ui.click("Sandbox")
    chart = ui.screen.mode.chart
    ui.drag(ui.spot("position 1").rect.center, (chart.camera.rect.centerx, chart.camera.rect.bottom - 60))
    ui.click("Graphs")
    assert all(chart.camera.rect.holds(chart.counters[index]) for index in (0, 1))


def test_a_guess_by_buttons_starts_from_the_ship_and_is_said_in_words(window):
    ui = at_school(window)
    ui.click("Coasting", "Commit")
    assert "Commit" not in ui.buttons  # so that a second Enter is no guess
    ui.click("N", "SE")
    ui.press("↑")
    assert "Your guess: 1 hex N and 1 NE of the ship." in ui.words
    ui.click("Own hex", "Commit")
    assert "Not there. The answer is 2 hexes NE of the ship." in ui.words
    assert (log().entries[0].clicked, log().entries[0].outcome) == ((-4, 4), "stops by itself")
    ui.click("Undo", "Commit", "NE", "NE", "Commit")
    assert "Your first answer counts." in ui.words


def test_before_a_guess_the_words_give_the_last_move_and_leave_gravity_to_the_learner(window):
    ui = at_school(window)
    ui.click("Gravity and orbit", "Graphs")
    fleet = ui.screen.battle.board.fleet
    move = fleet.velocity_of(0)
    pulled = False
    for order in ui.screen.lesson.best_orders[:3]:
        ui.screen.prompt.adopt(order)
        ui.click("Physics")
        fleet = ui.screen.battle.board.fleet
        q, r = fleet.position_of(0)
        pulled |= fleet.velocity_of(0) != move
        assert (f"Its last move was {offset_in_words(*move)}." if any(move) else "It is at rest.") in ui.words
        assert not re.search("marker is|After this plot|moves [^|]* each turn|Acceleration", ui.words)
        commit(ui)
        end_q, end_r = ui.screen.battle.board.fleet.position_of(0)
        move = end_q - q, end_r - r
    assert pulled


def test_the_graphs_have_words_and_the_list_shows_a_pass_and_leads_on(window):
    ui = at_school(window)
    ui.press("Enter")
    for _ in range(3):
        commit(ui)
    ui.click("Graphs")
    assert "Position north, in m: 0 at 0 s; 360 at 6 s; 720 at 12 s; 1,080 at 18 s." in ui.words
    assert "Velocity north, in m/s: 60 at 0 s; 60 at 6 s; 60 at 12 s; 60 at 18 s." in ui.words
    ui.click("Leave")
    assert "1 of 14 lessons passed." in ui.words
    assert "Par: 3 turns, 0 pushes" in ui.words
    ui.press("Enter")
    assert ui.screen.lesson.title == "Burning"


def test_the_sandbox_is_arranged_by_buttons(window):
    ui = at_school(window)
    ui.click("Sandbox", "Arrange", "NE", "N", "Next ship", "Move: the ship", "SE", "Add a ship", "Add a ship")
    fleet = ui.screen.battle.board.fleet
    assert (fleet.velocity_of(0), fleet.position_of(1)) == ((1, -2), (-5, 8))
    assert fleet.position_of(2) != fleet.position_of(3)
    ui.click("Remove")
    assert ui.screen.battle.board.in_the_fight() == [0, 2, 3]
