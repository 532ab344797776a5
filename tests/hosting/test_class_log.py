"""A class's log is what each pupil did, and is on the disk as soon as they have done it."""

import errno

import pytest

from game.cli import main
from game.errors import Refusal
from game.saving import catch_up, disk
from game.school import desks
from game.school.classes import SchoolClass
from game.school.classroom import SECONDS_TO_COME_BACK
from tests.hosting.pupils import downloads, finish_the_race, guess, predict, vote
from tests.school.results import rows_of, summary_of

COASTING = (2, -2)  # the ship's move in lesson 1


def after_a_kill(kind, *columns):
    """What the next host would find, if this one died now."""
    return rows_of(SchoolClass.called("9B").logbook.table(), kind, *columns)


def saved_results(teacher):
    teacher.click("Menu", "Save results")
    files = downloads(teacher)
    assert files["9b.csv"] == SchoolClass.called("9B").logbook.table().decode("utf-8-sig")
    return files["9b.csv"], files["9b-summaries.html"]


def test_an_attempt_is_one_row_from_the_first_thing_done_in_it_and_first_answers_count(school):
    host = school()
    ada, bo, _ = (host.pupil(name) for name in ("Ada", "Bo", "Cy"))
    guess(ada, (0, 0))
    ada.click("Undo")
    predict(ada, COASTING)
    ada.click("Undo")  # the whole move
    predict(ada, COASTING)
    predict(ada, COASTING)
    ada.drop()
    guess(bo, (0, 0))
    bo.click("Retry", "Hint")
    assert host.classroom.all_desks()[1].trouble() == ""  # the second try is not over
    bo.click("Retry", "Retry")
    assert host.classroom.all_desks()[1].trouble() == "2 tries"
    table, page = saved_results(host.teacher())
    assert rows_of(table, "attempt", "learner", "outcome", "turn", "hints", "wrong_predictions") == [
        ("Ada", "unfinished", "2", "0", "1"),
        ("Bo", "unfinished", "0", "0", "1"),
        ("Bo", "unfinished", "0", "1", "0"),
    ]
    assert rows_of(table, "prediction", "learner", "turn", "outcome") == [
        ("Ada", "1", "stops by itself"),
        ("Ada", "2", "right"),
        ("Bo", "1", "stops by itself"),
    ]
    assert summary_of(page, "Ada") == {"Coasting": ["not yet", "1", "0", "1 of 2", "1 unfinished."]}
    assert summary_of(page, "Bo") == {"Coasting": ["not yet", "2", "1", "0 of 1", "2 unfinished."]}
    assert summary_of(page, "Cy") == {}
    predict(host.stranger(ada.ticket), COASTING)
    assert after_a_kill("attempt", "learner", "outcome")[1:] == [("Bo", "unfinished"), ("Ada", "passed")]


def test_watching_show_me_is_no_attempt_no_hint_and_not_the_pupils_track(school, monkeypatch):
    host = school()
    ada, teacher = host.pupil("Ada"), host.teacher()
    own = ada.screen.battle
    for _ in range(3):
        predict(ada, COASTING)
    ada.click("Show me", "Show me")
    monkeypatch.setattr(desks, "STUCK_AFTER_SECONDS", 0)
    (desk,) = host.classroom.all_desks()
    assert (desk.doing(), desk.trouble()) == ("Coasting, watching Show me", "")
    table, page = saved_results(teacher)
    assert rows_of(table, "attempt", "outcome", "hints") == [("passed", "0")]
    assert rows_of(table, "watched", "hints") == [("",), ("",)]
    assert summary_of(page, "Ada") == {"Coasting": ["par", "1", "0", "3 of 3", "Watched Show me (×2)."]}
    teacher.click("Tab: The class", "Pupil Ada", "Show their track")
    assert teacher.screen.show.battle is own


def test_a_vote_is_logged_as_it_is_cast_and_the_projector_frames_every_guess(school):
    host = school()
    ada, bo, teacher = host.pupil("Ada"), host.pupil("Bo"), host.teacher()
    teacher.click("Vote", "1. Coasting")
    vote(ada, (-4, 4))
    vote(ada, (-2, 2))
    assert after_a_kill("vote", "learner", "outcome") == [("Ada", "right")]
    teacher.click("End the vote", "Vote", "1. Coasting")
    far = [(5, 0), (-13, 8)]  # nine hexes from the ship, to either side
    for pupil, place in zip((ada, bo), far, strict=True):
        pupil.screen.map.chart.camera.zoom_by(0.3)
        vote(pupil, place)
    teacher.click("Onward")
    camera = teacher.screen.show.map.chart.camera
    assert all(camera.rect.inflate(-30, -30).holds(camera.point(place, 1)) for place in far)
    assert after_a_kill("vote", "learner", "clicked_q") == [("Ada", "-2"), ("Ada", "5"), ("Bo", "-13")]


def test_a_race_is_logged_move_by_move_and_waits_for_nobody_who_has_left(school):
    host = school()
    ada, bo, cy, di = (host.pupil(name) for name in ("Ada", "Bo", "Cy", "Di"))
    teacher = host.teacher()
    di.drop()
    teacher.click("Race")
    race = host.classroom.race
    assert list(race.racers) == ["Ada", "Bo", "Cy"]
    cy.drop()
    bo.click("burn", "Commit")
    finish_the_race(ada)
    seconds = str(race.racers["Ada"].seconds)
    columns = "learner", "outcome", "place", "race_seconds"
    assert after_a_kill("race", *columns) == [("Bo", "unfinished", "", ""), ("Ada", "passed", "1", seconds)]
    bo.drop()
    host.hosting.update(SECONDS_TO_COME_BACK / 2)
    bo = host.stranger(bo.ticket)
    assert "Commit" in bo.buttons  # a reload costs the last racer nothing
    bo.click("Leave")
    host.hosting.update(SECONDS_TO_COME_BACK)
    assert race.over
    assert [racer.name for _, racer in race.standings()] == ["Ada", "Bo"]
    assert after_a_kill("race", *columns) == [("Ada", "passed", "1", seconds), ("Bo", "failed", "2", "")]


def test_a_removed_pupil_is_not_logged_again_by_the_race(school):
    host = school()
    ada, bo, teacher = host.pupil("Ada"), host.pupil("Bo"), host.teacher()
    teacher.click("Race")
    ada.click("Commit")
    bo.click("Commit")
    host.classroom.remove(host.classroom.all_desks()[0])  # as from a card that was open on a second screen
    teacher.click("End the race", "End it")
    assert after_a_kill("race", "learner", "place") == [("Bo", "1")]


def test_a_name_keeps_its_joiner_and_a_look_alike_needs_the_pin(school):
    host = school()
    name = "گل\u200cپری"
    host.pupil(name)
    assert "Your PIN" in host.pupil(name.replace("\u200c", "")).words
    assert "can be seen" in host.pupil("\u3164\u200d").screen.trouble
    assert [each.name for each in SchoolClass.called("9B").register.pupils] == [name]


def test_a_pupil_joins_and_predicts_while_the_disk_is_full_and_it_catches_up(school, monkeypatch, home):
    def full():
        raise OSError(errno.ENOSPC, "No space left on device")

    host = school()
    teacher = host.teacher()
    with monkeypatch.context() as patch:
        patch.setattr(disk, "turn_to_write", full)
        ada = host.stranger()
        ada.fill("Class code", host.register.code)
        ada.fill("Your name", "Ada")
        ada.press("Enter")
        pin = ada.screen.desk.pin
        ada.click("Start flying")
        predict(ada, (0, 0))
        for guest in (ada, teacher):
            assert "the disk is full" in guest.app._bulletin.trouble
            assert str(home) not in guest.app._bulletin.trouble
        assert after_a_kill("prediction", "outcome") == [("stops by itself",)]  # this program still has it
        assert not list(home.rglob("school.jsonl"))
    catch_up()
    assert after_a_kill("attempt", "outcome", "turn") == [("unfinished", "1")]
    assert SchoolClass.called("9B").pupil_called("Ada").pin == pin


def test_a_class_has_one_host_and_a_cut_register_refuses_only_its_own_class(school, capsys):
    host = school("Year 9B")
    with pytest.raises(Refusal, match="hosted already"):
        school("year 9b")
    host.close()
    register = host.venue.school_class.folder / "class.json"
    for length in (40, 0):
        register.write_bytes(register.read_bytes()[:length])
        with pytest.raises(SystemExit, match="2"):
            main(["host", "school", "--class", "Year 9B", "--no-window", "--bind", "127.0.0.1", "--port", "0"])
        assert "class.json: the class cannot be read" in capsys.readouterr().err
        assert SchoolClass.called("9B").register.title == "9B"
    assert school("9B").pupil("Ada").screen.lesson.title == "Coasting"
