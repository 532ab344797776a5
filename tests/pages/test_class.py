"""A class in real browsers: joining, voting, the teacher's board and the projector."""

import csv

import pytest

from game.school.attempts import Attempt
from game.school.classroom import Phase
from game.school.entries import Entry
from game.school.names import LONGEST_NAME
from game.screens.classroom.pupils import Paused
from tests.pages.fitting import check_fit

ANSWER = (-2, 2)  # lesson 1's ship is at (-4, 4), and coasts 2 hexes NE
MARKUP = "<img src=x onerror=alert(1)>"
NAMES = "Ada", "Bo", "Christopher", "Di", "Emmanuel", "Fatima", "Grace", "Hiroshi", "Isabella"
THIRTY = [
    *NAMES,
    *(f"{name} {initial}" for name in NAMES for initial in "BK"),
    "W" * LONGEST_NAME,
    "گل\u200cپری",
    "李小龍",
]


def join(visits, host, name, **options):
    pupil = visits.open("", **options)
    pupil.tab.type(host.register.code)
    pupil.tab.press("Tab")
    pupil.tab.type(name)
    pupil.keys("Enter", "Enter")
    return pupil


def call_a_vote(visits, host, pupil):
    visits.ask(lambda: host.classroom.start_vote(host.classroom.lessons[0]))
    pupil.settle()


def show_the_truth(visits, host, *visitors):
    visits.ask(lambda: setattr(host.classroom.vote, "phase", Phase.TRUTH))
    for each in visitors:
        each.settle()


def votes(visits, host):
    return visits.ask(lambda: {name: guess.clicked for name, guess in host.classroom.vote.guesses.items()})


def said(visitor):
    return " ".join(node.name for node in visitor.tab.accessibility())


def seat_thirty(host):
    """Every seventh is away, and every ninth is stuck."""
    classroom = host.classroom
    for number, name in enumerate(THIRTY, 1):
        desk = classroom.desk_of(classroom.school_class.enrol(name))
        desk.present = number % 7 != 0
        attempt = Attempt(classroom.lessons[number % 5])
        desk.open(attempt.battle, attempt)
        wrong = {"lesson": attempt.lesson.title, "kind": "prediction", "outcome": "stops by itself", "turn": 1}
        if number % 9 == 0:
            classroom.logbook.note(*(Entry(learner=name, **wrong) for _ in range(3)))


def test_the_teachers_screens_fit(visits):
    host = visits.host_class()
    classroom = host.classroom
    visits.ask(lambda: seat_thirty(host))
    teacher = visits.open(host.register.teachers_key)
    check_fit(teacher, "how-to-join")
    teacher.press("Tab: The class")
    assert "26 of 30 here" in teacher.words
    check_fit(teacher, "board")
    teacher.press("Pupil Ada")
    check_fit(teacher, "pupils-card")
    teacher.press("Show their track")
    check_fit(teacher, "flight")
    teacher.press("Back to the class", "Vote", "2. Burning")

    def cast():
        q, r = classroom.vote.battle.board.fleet.position_of(0)
        for number, name in enumerate(THIRTY):
            classroom.vote.cast(name, (q + number % 4, r - number % 3))

    visits.ask(cast)
    show_the_truth(visits, host, teacher)
    check_fit(teacher, "truth")
    teacher.press("End the vote", "Race")

    def race():
        for number, name in enumerate(THIRTY):
            for order in ("burn 1", "starboard, burn 1", "coast")[: number % 4]:
                classroom.race.enter(name).battle.act(order)
        classroom.pause(True)

    visits.ask(race)
    visits.serving.until(lambda: "Let them go on" in [node.spoken for node in teacher.app.shown.tree.walk()])
    check_fit(teacher, "race")


def test_a_pupil_joins_and_votes_by_touch_on_screens_that_fit(visits):
    host = visits.host_class()
    visits.ask(lambda: host.classroom.school_class.enrol("Ada"))
    pupil = visits.open("", size=(360, 640))
    for name, answer in (("Class code", host.register.code), ("Your name", "Ada")):
        pupil.press(name)
        pupil.type(answer)
    pupil.press("Join", "Join")
    assert "Type your PIN." in pupil.words
    check_fit(pupil, "joining")
    pupil.press("Your PIN")
    pupil.type(host.register.pupils[0].pin)
    pupil.press("Join")
    call_a_vote(visits, host, pupil)
    camera = pupil.screen.map.chart.camera
    assert camera.zoom >= 40
    pupil.press_board(camera.point(ANSWER, 1))
    assert votes(visits, host) == {"Ada": ANSWER}
    check_fit(pupil, "voting")
    visits.ask(lambda: (host.classroom.end_vote(), host.classroom.pause(True)))
    visits.serving.until(lambda: isinstance(pupil.screen, Paused))
    check_fit(pupil, "paused")


def test_a_pupil_joins_and_votes_by_keyboard(visits):
    host = visits.host_class()
    pupil = visits.open("", size=(1366, 768), touch=False)
    for typed in ("AAAAAA", host.register.code, "Ada"):  # each takes the focus in turn, and a wrong one is typed over
        pupil.type(typed)
        pupil.keys("Enter")
    check_fit(pupil, "new-pin")
    pupil.keys("Enter")
    call_a_vote(visits, host, pupil)
    pupil.keys("ArrowRight", "3")
    assert votes(visits, host) == {}
    pupil.keys("Enter")
    assert votes(visits, host) == {"Ada": ANSWER}


def test_a_pupil_joins_and_votes_from_the_accessibility_tree(visits):
    host = visits.host_class()
    pupil = visits.open("", touch=False)

    def activate(*names):
        for name in names:
            pupil.tab.activate("button", name)
            pupil.settle()

    pupil.tab.fill("Class code", "AAAAAA")
    pupil.tab.fill("Your name", "Zoë")
    activate("Join")
    assert "That is not the class code." in pupil.tab.run("() => document.querySelector('#announcer').textContent")
    pupil.tab.fill("Class code", host.register.code)
    activate("Join")
    assert host.register.pupils[0].pin in said(pupil)
    activate("Start flying")
    call_a_vote(visits, host, pupil)
    assert "Its last move was 2 hexes NE." in said(pupil)
    activate("Move the guess NE", "Vote")
    assert "Your vote is in: 1 hex NE of the ship." in said(pupil)
    assert "2 hexes NE of the ship" not in said(pupil)
    show_the_truth(visits, host, pupil)
    assert "The answer is 2 hexes NE of the ship." in said(pupil)


@pytest.mark.parametrize("block_storage", [False, True])
def test_a_reload_keeps_a_pupils_desk(visits, block_storage):
    host = visits.host_class()
    pupil = join(visits, host, "Ada", block_storage=block_storage)
    lesson = pupil.screen
    pupil.reload()
    assert pupil.screen is lesson
    assert "Commit" in pupil.buttons


def test_the_teacher_sees_markup_in_a_name_as_text_and_downloads_the_results(visits):
    host = visits.host_class()
    pupil = join(visits, host, MARKUP)
    call_a_vote(visits, host, pupil)
    pupil.press("Own hex", "Vote")
    visits.ask(host.classroom.end_vote)
    teacher = visits.open(host.register.teachers_key, size=(768, 1024))
    for name in ("Tab: The class", f"Pupil {MARKUP}", "Close"):
        teacher.press(name)
        assert MARKUP in teacher.words
        assert teacher.tab.run("() => document.images.length") == 0
    teacher.catch_downloads()
    teacher.press("Menu", "Save results")
    files = {name: content.decode("utf-8-sig") for name, content in (teacher.downloaded(), teacher.downloaded())}
    (row,) = csv.DictReader(files["9b.csv"].splitlines())
    assert (row["learner"], row["kind"], row["outcome"]) == (MARKUP, "vote", "stops by itself")
    assert "&lt;img src=x" in files["9b-summaries.html"]
