import csv

from game.school import desks
from game.school.classes import class_folders, delete_class
from tests.hosting.pupils import downloads, finish_the_race, guess, predict, vote


def test_a_new_pupil_is_flying_at_once_and_finds_their_progress_next_week(school):
    host = school()
    ada = host.pupil("Ada")
    assert ada.screen.lesson.title == "Coasting"
    for _ in range(3):
        predict(ada, (2, -2))
    pin = host.register.pupils[0].pin
    host.close()
    host = school()
    assert host.pupil("Bo").app.screens[0].best == {}
    assert host.pupil(" ADA ", pin).screen.best["Coasting"].at_par


def test_another_pupils_name_opens_nothing_without_their_pin(school):
    host = school()
    host.pupil("Ada")
    pin = host.register.pupils[0].pin
    other = host.pupil("ada", f"{(int(pin) + 1) % 10_000:04}")
    for _ in range(4):
        other.press("Enter")
    assert "not the PIN" in other.screen.trouble
    other.fill("Your PIN", pin)
    other.press("Enter")
    assert "Wait" in other.screen.trouble


def test_wrong_codes_are_slowed_down_on_any_page_from_that_address(school):
    host = school()
    first = host.stranger()
    first.type("AAAAAA")
    first.press(*["Enter"] * 10)
    assert "not the class code" in first.screen.trouble
    second = host.stranger()
    second.type(host.register.code)
    second.press("Enter")
    assert "Wait" in second.screen.trouble


def test_a_reload_keeps_the_seat_and_signing_out_does_not(school):
    host = school()
    ada = host.pupil("Ada")
    predict(ada, (2, -2))
    ada.drop()
    again = host.stranger(ada.ticket)
    assert again.screen.battle.board.turn == 2
    again.click("Leave", "Sign out")
    assert again.ticket == ""
    assert type(host.stranger(ada.ticket).screen).__name__ == "Joining"


def test_the_board_shows_who_is_stuck_and_the_misconceptions(school, monkeypatch):
    host = school()
    ada, _ = host.pupil("Ada"), host.pupil("Bo")
    for _ in range(3):
        predict(ada, (0, 0))
    assert [desk.trouble() for desk in host.classroom.all_desks()] == ["3 wrong guesses", ""]
    monkeypatch.setattr(desks, "STUCK_AFTER_SECONDS", 0)
    assert host.classroom.all_desks()[1].trouble().startswith("no move")
    teacher = host.teacher()
    teacher.click("Tab: The class", "Pupil Ada", "Show their track")
    assert teacher.screen.show.battle is ada.app.screens[1].battle


def test_the_teacher_sets_a_lesson_and_pauses_everyone(school):
    host = school()
    ada, teacher = host.pupil("Ada"), host.teacher()
    teacher.click("Set a lesson", "4. Turn and burn to stop")
    ada.click("port")
    teacher.click("Pause")
    late = host.pupil("Bo")
    assert ada.buttons == late.buttons == []
    host.classroom.all_desks()[0].last_move_at -= desks.STUCK_AFTER_SECONDS
    host.settle()
    assert host.classroom.all_desks()[0].trouble() == ""  # waiting is not being stuck
    teacher.click("Pause")
    assert ada.screen.prompt.order() == "port"
    assert late.screen.lesson.title == "Turn and burn to stop"


def test_a_vote_shows_the_guesses_and_then_the_truth(school):
    host = school()
    pupils = [host.pupil(name) for name in ("Ada", "Bo", "Cy")]
    teacher = host.teacher()
    teacher.click("Vote", "1. Coasting")
    for pupil, place in zip(pupils, [(-2, 2), (-4, 4), (-4, 4)], strict=True):
        vote(pupil, place)
    teacher.click("Onward")
    vote(pupils[1], (-2, 2))  # too late
    teacher.click("Onward")
    assert host.classroom.vote.tally() == {(-2, 2): 1, (-4, 4): 2}
    assert [each.outcome for each in host.classroom.logbook.entries] == ["right", "stops by itself", "stops by itself"]
    teacher.click("Onward", "End the vote")
    assert pupils[0].screen.lesson.title == "Coasting"


def test_the_whole_class_races_at_once_for_ten_minutes_at_most(school, monkeypatch):
    monkeypatch.setattr("game.screens.classroom.teacher.GLANCE_SECONDS", 0)
    host = school()
    ada, bo, teacher = host.pupil("Ada"), host.pupil("Bo"), host.teacher()
    teacher.click("Race")
    bo.click("burn", "Commit", "Leave", "Back to the race")
    finish_the_race(ada)
    assert not host.classroom.race.over
    host.hosting.update(600)
    host.settle()
    assert (host.classroom.race.verdict(), "Commit" in bo.buttons) == ("Ada wins", False)
    assert [(each.learner, each.place) for each in host.classroom.logbook.entries] == [("Ada", 1), ("Bo", 2)]
    teacher.click("Back to the class")
    assert "Coasting" in ada.buttons


def test_the_results_keep_names_as_text_and_a_pupil_or_a_class_can_be_deleted(school, home):
    host = school()
    for name in ("=<b>Zoë", "Bo"):
        predict(host.pupil(name), (0, 0))
    teacher = host.teacher()
    teacher.click("Menu", "Save results")
    files = downloads(teacher)
    assert {row["learner"] for row in csv.DictReader(files["9b.csv"].splitlines())} == {"'=<b>Zoë", "Bo"}
    assert "=&lt;b&gt;Zoë" in files["9b-summaries.html"]
    assert "Stops by itself" in files["9b-summaries.html"]
    teacher.click("Tab: The class", "Pupil =<b>Zoë", "Remove", "Remove")
    assert not any("zoë" in f"{path} {path.read_text('utf-8')}".lower() for path in home.rglob("*.*") if path.is_file())
    host.close()
    delete_class(class_folders()[0])
    assert not [path for path in home.rglob("*") if path.is_file() and path.suffix != ".lock"]


def test_a_pupil_downloads_their_figures_and_reaches_nothing_of_the_hosts(school, home):
    host = school()
    ada = host.pupil("Ada")
    predict(ada, (2, -2))
    ada.click("Menu")
    assert set(ada.buttons) == {"Resume", "Replay", "Save as CSV", "Settings", "Leave"}
    ada.click("Save as CSV")
    assert len(downloads(ada)["coasting.csv"].splitlines()) == 3
    ada.click("Leave")
    assert not {"Replays", "Worksheets", "Teach a class", "Learner", "Back"} & set(ada.buttons)
    assert {path.name for path in home.iterdir()} == {"classes", "locks"}


def test_an_empty_field_is_asked_for_and_is_no_wrong_try(school):
    host = school()
    host.pupil("Ada")
    pupil = host.stranger()
    pupil.fill("Your name", "Ada")
    pupil.press(*["Enter"] * 11)
    assert "Type the class code." in pupil.words
    assert "Your PIN" not in pupil.words  # which would tell that the name is known
    pupil.fill("Class code", host.register.code)
    pupil.press(*["Enter"] * 7)
    assert "Type your PIN." in pupil.words
    pupil.fill("Your name", "Ada B")
    assert "Your PIN" not in pupil.words
    pupil.press("Enter")
    assert [each.name for each in host.register.pupils] == ["Ada", "Ada B"]


def test_the_projector_has_no_pin_and_tells_the_guesses_and_the_answer_only_in_their_turn(school):
    host = school()
    ada, teacher = host.pupil("Ada"), host.teacher()
    host.classroom.all_desks()[0].pin = pin = "her PIN"
    seen = [teacher.words]
    teacher.click("Tab: The class", "Pupil Ada")
    seen.append(teacher.words)
    teacher.click("PIN")
    assert pin in teacher.words
    teacher.click("Show their track")
    seen.append(teacher.words)
    teacher.click("Back to the class", "Vote", "1. Coasting")
    ada.click("N", "Vote")
    assert "vote for" not in teacher.words
    teacher.click("Onward")
    assert "1 vote for 1 hex N of the ship." in teacher.words
    assert not any(words in teacher.words + ada.words for words in ("The answer", "it goes here", "marker"))
    teacher.click("Onward")
    assert all("The answer is 2 hexes NE of the ship." in each.words for each in (teacher, ada))
    seen.append(teacher.words)
    teacher.click("End the vote", "Race")
    assert pin not in " ".join([*seen, teacher.words])


def test_the_board_follows_who_is_stuck_and_who_has_left(school, monkeypatch):
    monkeypatch.setattr("game.screens.classroom.teacher.GLANCE_SECONDS", 0)
    host = school()
    ada, bo, teacher = host.pupil("Ada"), host.pupil("Bo"), host.teacher()
    teacher.click("Tab: The class")
    assert "2 of 2 here" in teacher.words
    for _ in range(2):
        predict(ada, (0, 0))
    guess(ada, (0, 0))
    bo.drop()
    host.settle()
    assert all(words in teacher.words for words in ("1 of 2 here", "Stuck: Ada", "Away: Bo", "Stops by itself"))
    card = [node.label for node in teacher.node("Pupil Ada").walk() if node.role == "text"]
    assert card == ["Ada", "0 done", "Coasting, turn 3", "Stuck: 3 wrong guesses"]


def test_a_pupils_pin_does_not_stay_on_the_screen_for_the_next(school):
    host = school()
    ann = host.pupil("Ann")
    pin = ann.screen.desk.pin
    ann.click("Leave", "My PIN")
    assert pin in ann.words
    ann.click("Sign out")
    assert pin not in ann.words
